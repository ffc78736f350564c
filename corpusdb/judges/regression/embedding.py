"""Implements `--judge embedding`, which also compares the embeddings of sentences and tokens."""

from collections.abc import Mapping
from typing import ClassVar

from corpusdb.judges.regression.lexical import LexicalJudge
from corpusdb.text.models.embedding import MODEL
from corpusdb.text.models.pretrained import Pretrained


class EmbeddingJudge(LexicalJudge):
    """The lexical judge, with the features that need the embedding model."""

    tier, similarity, sentences_a_second = "embedding", "embedding", 200
    checks_support = True
    pretrained: ClassVar[Mapping[str, Pretrained]] = {"embedding": MODEL}

    @classmethod
    def require_installed(cls) -> None:
        MODEL.require_modules()

"""The judge that also compares the embeddings of sentences and of their tokens."""

from collections.abc import Mapping
from typing import ClassVar

from corpusdb.metrics.judges.lexical import LexicalJudge
from corpusdb.text.models.embedding import MODEL, Embedding
from corpusdb.text.models.pretrained import Pretrained
from corpusdb.text.similarity import load_embedding


class EmbeddingJudge(LexicalJudge):
    """The lexical judge, with the features that need the embedding model."""

    pretrained: ClassVar[Mapping[str, Pretrained]] = {"embedding": MODEL}

    @classmethod
    def signature(cls) -> dict[str, str]:
        return super().signature() | {"similarity": MODEL.signature}

    def _embedding(self) -> Embedding:
        return load_embedding()

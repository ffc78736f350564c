"""The one interface of `--similarity`, and the lexical measure, which needs no download."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from corpusdb.errors import CorpusError
from corpusdb.text.models import embedding
from corpusdb.text.porter import stem
from corpusdb.text.words import FUNCTION_WORDS, fold

SIMILARITIES = ("adw", "embedding", "lexical")


class Similarity(Protocol):
    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        """Each pair's similarity, from 0 to 1, whatever other texts are given.

        A value that is not above `floor` may be given as 0.
        """


def content_words(text: str) -> list[str]:
    """The words of `text`, folded, without function words."""
    return [word for word in fold(text).split() if word not in FUNCTION_WORDS]


def content_stems(text: str) -> set[str]:
    """Their stems."""
    return set(map(stem, content_words(text)))


class Lexical:
    """The cosine of two texts' sets of content stems."""

    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        wide = list(map(content_stems, columns))
        values = [
            len(one & other) / ((len(one) * len(other)) ** 0.5 or 1)
            for one in map(content_stems, rows)
            for other in wide
        ]
        return np.reshape(values, (len(rows), len(columns))).astype(float)


def describe(name: str) -> str:
    """A similarity as a signature names it."""
    if name not in SIMILARITIES:
        raise CorpusError(f"no similarity is named {name!r}; choose {', '.join(SIMILARITIES)}")
    return embedding.MODEL.signature if name == "embedding" else name


def check_threshold(threshold: float) -> float:
    """Refuse a threshold that no similarity could have."""
    if not 0 <= threshold <= 1:
        raise CorpusError(f"--threshold is {threshold}; make it a similarity from 0 to 1")
    return float(threshold)


def load_similarity(name: str) -> Similarity:
    """One instance for each process, so that its caches serve every docset."""
    if name == "embedding":
        return load_embedding()
    places = os.getenv("CORPUSDB_WORDNET"), os.getenv("CORPUSDB_SPACY_MODEL")
    return _load_adw(places) if name == "adw" else Lexical()


def load_embedding() -> embedding.Embedding:
    """The embedding model that the environment names."""
    return _load_embedding(embedding.MODEL.source, embedding.MODEL.revision)


@cache
def _load_embedding(source: str, revision: str) -> embedding.Embedding:
    return embedding.Embedding()


@cache
def _load_adw(places: tuple[str | None, ...]) -> Similarity:
    from corpusdb.text.adw import ADW

    return ADW()

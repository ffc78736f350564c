"""The one interface of `--similarity`, and the lexical measure, which needs no download."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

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


def stem_table(texts: Sequence[str]) -> csr_array:
    """A row for each text and a column for each stem, with a 1 where the text has the stem."""
    numbers, columns, starts = dict[str, int](), list[int](), [0]
    for text in texts:
        own = dict.fromkeys(map(stem, content_words(text)))
        columns += (numbers.setdefault(each, len(numbers)) for each in own)
        starts.append(len(columns))
    table = np.ones(len(columns)), np.array(columns, np.int32), np.array(starts, np.int32)
    return csr_array(table, (len(texts), len(numbers)))


class Lexical:
    """The cosine of two texts' sets of content stems."""

    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        held = stem_table([*rows, *columns])
        tall, wide = held[: len(rows)], held[len(rows) :]
        sizes = np.outer(tall.sum(axis=1), wide.sum(axis=1))
        return np.asarray((tall @ wide.T).toarray() / np.maximum(sizes, 1) ** 0.5)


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

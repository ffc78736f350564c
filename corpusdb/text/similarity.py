"""Defines the interface of the `--similarity` measures, and those that need no download."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, count, pairwise
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from corpusdb.errors import CorpusError
from corpusdb.text.models import embedding
from corpusdb.text.stems import stems_in_order
from corpusdb.text.words import unicode_terms

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SIMILARITIES = ("adw", "embedding", "lexical")


class Similarity(Protocol):
    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        """Return each pair's similarity, from 0 to 1, whatever other texts are given.

        A value that is not above `floor` may be given as 0.
        """


def term_table(
    rows: Sequence[Sequence[str]], most_dense: int = 0
) -> "csr_array | NDArray[np.float64]":
    """Return a column for each term of some rows, in order of first use, with 1 where a row has it.

    With `most_dense` cells or more, the table is sparse.
    """
    numbers = defaultdict[str, int](count().__next__)
    columns = np.fromiter(map(numbers.__getitem__, chain(*rows)), np.int32)
    cells = np.arange(len(rows), dtype=np.int32).repeat(list(map(len, rows))), columns
    if len(rows) * len(numbers) < most_dense:
        table = np.zeros((len(rows), len(numbers)))
        table[cells] = 1
        return table
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(columns)), cells), (len(rows), len(numbers))).sign()


class Lexical:
    """The cosine of two texts' sets of content stems."""

    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        return _cosines(term_table(list(map(stems_in_order, [*rows, *columns]))), len(rows))


class Characters:
    """The cosine of two texts' sets of short runs of characters, which suits any language."""

    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        return _cosines(term_table(list(map(_runs, [*rows, *columns]))), len(rows))


def _runs(text: str) -> list[str]:
    # In a script with no spaces each character is a term, so pairs stand for its words.
    terms = unicode_terms(text)
    within = (f" {term} "[at : at + 4] for term in terms for at in range(max(len(term) - 1, 1)))
    return [*within, *(a + b for a, b in pairwise(terms) if len(a + b) == 2)]


def _cosines(held: "csr_array", rows: int) -> NDArray[np.float64]:
    tall, wide = held[:rows], held[rows:]
    sizes = np.outer(tall.sum(axis=1), wide.sum(axis=1))
    return np.asarray((tall @ wide.T).toarray() / np.maximum(sizes, 1) ** 0.5)


def describe(name: str) -> str:
    """Return the name that a signature gives a similarity."""
    if name not in (*SIMILARITIES, "characters"):
        raise CorpusError(f"no similarity is named {name!r}; choose {', '.join(SIMILARITIES)}")
    return embedding.MODEL.signature if name == "embedding" else name


def check_threshold(threshold: float) -> float:
    """Refuse a threshold that no similarity could have."""
    if not 0 <= threshold <= 1:
        raise CorpusError(f"--threshold is {threshold}; make it a similarity from 0 to 1")
    return float(threshold)


def load_similarity(name: str) -> Similarity:
    """Return a similarity by name. A process loads each model once, for all docsets."""
    if name == "embedding":
        return load_embedding()
    if name == "characters":
        return Characters()
    places = os.getenv("CORPUSDB_WORDNET"), os.getenv("CORPUSDB_SPACY_MODEL")
    return _load_adw(places) if name == "adw" else Lexical()


def load_embedding() -> embedding.Embedding:
    """Return the embedding model that the environment names."""
    return _load_embedding(embedding.MODEL.source, embedding.MODEL.revision)


@cache
def _load_embedding(source: str, revision: str) -> embedding.Embedding:
    return embedding.Embedding()


@cache
def _load_adw(places: tuple[str | None, ...]) -> Similarity:
    from corpusdb.text.adw import ADW

    return ADW()

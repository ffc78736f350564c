"""The one interface of `--similarity`, and the lexical measure, which needs no download."""

import os
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, count, filterfalse, pairwise
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusdb.errors import CorpusError
from corpusdb.text.models import embedding
from corpusdb.text.porter import stem
from corpusdb.text.words import FUNCTION_WORDS, fold, unicode_terms

SIMILARITIES = ("adw", "embedding", "lexical")


class Similarity(Protocol):
    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        """Each pair's similarity, from 0 to 1, whatever other texts are given.

        A value that is not above `floor` may be given as 0.
        """


# A docset's sentences are asked for by several steps in turn.
@lru_cache(maxsize=1024)
def content_words(text: str) -> tuple[str, ...]:
    """The words of `text`, folded, without function words."""
    return tuple(filterfalse(FUNCTION_WORDS.__contains__, fold(text).split()))


@lru_cache(maxsize=1024)
def content_stems(text: str) -> frozenset[str]:
    """Their stems."""
    return frozenset(map(stem, content_words(text)))


def stem_table(texts: Sequence[str]) -> csr_array:
    """A row for each text and a column for each stem, with a 1 where the text has the stem."""
    return _term_table(map(stem, content_words(text)) for text in texts)


def _term_table(rows: Iterable[Iterable[str]]) -> csr_array:
    own = [list(dict.fromkeys(row)) for row in rows]
    numbers = dict(zip(dict.fromkeys(chain(*own)), count()))
    columns = np.fromiter(map(numbers.__getitem__, chain(*own)), np.int32)
    starts = np.cumsum([0, *map(len, own)], dtype=np.int32)
    return csr_array((np.ones(len(columns)), columns, starts), (len(own), len(numbers)))


class Lexical:
    """The cosine of two texts' sets of content stems."""

    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        return _cosines(stem_table([*rows, *columns]), len(rows))


class Characters:
    """The cosine of two texts' sets of short runs of characters, which suits any language."""

    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        return _cosines(_term_table(map(_runs, [*rows, *columns])), len(rows))


def _runs(text: str) -> list[str]:
    # In a script with no spaces each character is a term, so pairs stand for its words.
    terms = unicode_terms(text)
    within = (f" {term} "[at : at + 4] for term in terms for at in range(max(len(term) - 1, 1)))
    return [*within, *(a + b for a, b in pairwise(terms) if len(a + b) == 2)]


def _cosines(held: csr_array, rows: int) -> NDArray[np.float64]:
    tall, wide = held[:rows], held[rows:]
    sizes = np.outer(tall.sum(axis=1), wide.sum(axis=1))
    return np.asarray((tall @ wide.T).toarray() / np.maximum(sizes, 1) ** 0.5)


def describe(name: str) -> str:
    """A similarity as a signature names it."""
    if name not in (*SIMILARITIES, "characters"):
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
    if name == "characters":
        return Characters()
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

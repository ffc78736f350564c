"""Finds the stems and n-grams that features and baselines count, and their document frequencies."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from corpusdb.records import ENGLISH
from corpusdb.text.porter import stem
from corpusdb.text.words import STOP_WORDS, fold, unicode_terms

Array = NDArray[np.float64]


@lru_cache(maxsize=1 << 17)
def _term(word: str) -> str:
    return word if word in STOP_WORDS else f"{stem(word)}-"


def tokens(text: str, language: str = ENGLISH) -> list[str]:
    """Return a text's tokens: stop words as they are, and other words as a stem and a hyphen."""
    if language != ENGLISH:
        return [f"{word}-" for word in unicode_terms(text)]
    return list(map(_term, fold(text).split()))


def is_content(gram: str) -> bool:
    """Return whether a token or n-gram has more than stop words."""
    return "-" in gram


def ngrams(own: Sequence[str], n: int) -> list[str]:
    """Return the n-grams of some tokens, except those that have only stop words."""
    return list(filter(is_content, map(" ".join, zip(*(own[i:] for i in range(n)), strict=False))))


def terms_of(texts: Iterable[str]) -> set[str]:
    """Return the unigrams and bigrams of some sentences."""
    return {gram for stems in map(tokens, texts) for n in (1, 2) for gram in ngrams(stems, n)}


class Background(NamedTuple):
    """A number of documents, and how many of them hold each unigram and bigram."""

    documents: int
    holding: Mapping[str, int]

    def idf(self, gram: str) -> float:
        """Return a term's idf. It is smoothed, so that with no documents every term weighs 1."""
        return math.log((1 + self.documents) / (1 + self.holding.get(gram, 0))) + 1


def count_matrix(rows: Sequence[Iterable[str]]) -> tuple[sparse.csr_array, list[str]]:
    """Return a table of how often each row has each term, and the list of terms."""
    counts = list(map(Counter, rows))
    terms = sorted(set(chain(*counts)))
    column = {term: number for number, term in enumerate(terms)}
    parts = (
        np.fromiter(chain(*(row.values() for row in counts)), float),
        np.fromiter(map(column.__getitem__, chain(*counts)), np.int32),
        np.cumsum([0, *map(len, counts)], dtype=np.int32),
    )
    matrix = sparse.csr_array(parts, shape=(len(rows), len(terms)))
    matrix.sort_indices()
    return matrix, terms


def unit_rows(counts: sparse.csr_array, weights: Sequence[float] | Array) -> sparse.csr_array:
    """Weight each term, and scale each row to length 1, so that products are cosines."""
    weighted = counts.multiply(np.asarray(weights, float)).tocsr()
    lengths = np.sqrt(weighted.multiply(weighted).sum(axis=1))
    return weighted.multiply(1 / np.maximum(lengths, 1e-12)[:, None]).tocsr()

"""Implements the extractor, which rates sentences by their words and position, and takes the best.

For each kind of label, a ridge regression rates the words. A last regression weighs those ratings
and the plain features, each alone and in pairs.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from corpusdb.summarize.features import SourceSentence, eligible
from corpusdb.summarize.problem import Budget, Solution
from corpusdb.summarize.terms import Array
from corpusdb.text.words import unicode_terms

FEATURES = (
    *("is_first", "position", "place", "is_last", "length", "sentences"),
    *("centrality", "novelty", "title_overlap"),
)
_FORMAT = "extractor 1"
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_ASCII_WORD = re.compile(r"[a-z0$%]+")


def words_of(text: str) -> list[str]:
    """Return a text's words in lower case, with 0 for each number."""
    text = _DIGITS.sub("0", text.lower())
    return (
        _ASCII_WORD.findall(text)
        if text.isascii()
        else unicode_terms(text) + re.findall("[$%]", text)
    )


def terms_of(text: str) -> set[str]:
    """Return a text's words, and its pairs of words. The first is paired with the start."""
    words = words_of(text)
    return {*words, *map(" ".join, pairwise(["^", *words]))}


class Encoded(NamedTuple):
    """A docset's sentences, as the extractor's term vectors and features."""

    terms: sparse.csr_array
    """Each sentence's tf-idf vector, at length 1."""
    features: Array


@dataclass
class Vocabulary:
    """The terms that count, each with its idf."""

    terms: Sequence[str]
    idf: Array

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def encode(self, sentences: Sequence[SourceSentence]) -> Encoded:
        """Return the sentences' vectors and features."""
        terms, count = [terms_of(each.text) for each in sentences], len(sentences)
        found = np.fromiter(map(self._columns.get, chain(*terms), repeat(-1)), np.int32)
        rows = np.arange(count).repeat([len(each) for each in terms])[found >= 0]
        # Sorted, since a set's order would change the sums' last digits from run to run.
        columns = np.sort(rows * len(self.terms) + found[found >= 0]) - rows * len(self.terms)
        values = self.idf[columns]
        values = values / np.sqrt(np.bincount(rows, values**2, count))[rows]
        _, firsts, local = np.unique(columns, return_index=True, return_inverse=True)
        others = np.bincount(local, values)[local] - values
        starts = np.searchsorted(rows, np.arange(count + 1)).astype(np.int32)
        parts = values.astype(np.float32), columns.astype(np.int32), starts
        sizes = Counter(each.document for each in sentences)
        titles = {title: terms_of(title) for title in {each.title for each in sentences}}
        position = np.array([each.position for each in sentences])
        size = np.array([sizes[each.document] for each in sentences])
        features = (
            position == 0,
            np.log1p(position),
            position / size,
            position == size - 1,
            np.log1p([len(each) for each in terms]),
            np.full(count, np.log(count)),
            np.bincount(rows, values * others, count) / np.sqrt(values @ others + 1e-9),
            np.bincount(rows[firsts], values[firsts] ** 2, count),
            [
                len(own & titles[s.title]) / (len(titles[s.title]) + 1)
                for s, own in zip(sentences, terms, strict=True)
            ],
        )
        return Encoded(sparse.csr_array(parts, (count, len(self.terms))), np.column_stack(features))


def with_ratings(features: Array, ratings: Array) -> Array:
    """Return the features with each word rating, its gap to the docset's best, and its rank."""
    ranks = np.log1p((-ratings).argsort(axis=0, kind="stable").argsort(axis=0))
    return np.hstack([features, ratings, ratings - ratings.max(axis=0), ranks])


def in_pairs(standard: Array) -> Array:
    """Return a column of ones, the given columns, and the product of each two columns."""
    padded = np.hstack([np.ones((len(standard), 1)), standard.clip(-4, 4)])
    first, second = np.triu_indices(padded.shape[1])
    return np.asarray(padded[:, first] * padded[:, second])


def distinct(
    order: Iterable[int], sentences: Sequence[SourceSentence], most: float
) -> Iterable[int]:
    """Yield sentence numbers in order, skipping any that repeats one already yielded.

    A sentence repeats another if they share over `most` of the shorter one's words and bigrams.
    """
    taken: list[set[Any]] = []
    for number in order:
        words = unicode_terms(sentences[number].text)
        own = {*words, *pairwise(words)}
        if all(len(own & other) <= most * min(len(own), len(other)) for other in taken):
            taken.append(own)
            yield number


@dataclass
class Extractor:
    """A fitted model, all of it plain data."""

    vocabulary: Vocabulary
    word_weights: Mapping[str, Array]
    """The weight of each term, for each kind of label."""
    mean: Array
    spread: Array
    pair_weights: Array
    sentences: int = 3
    """How many sentences a summary has, unless a limit is given."""
    overlap: float = 0.5
    """The greatest share of their terms that two sentences of a summary may have in common."""

    def ranked(self, sentences: Sequence[SourceSentence]) -> tuple[list[int], Array]:
        """Return the sentences that a summary may take, the best first, and each one's rating."""
        terms, features = self.vocabulary.encode(sentences)
        words = np.column_stack([terms @ each for each in self.word_weights.values()])
        standard = (with_ratings(features, words) - self.mean) / self.spread
        ratings = (in_pairs(standard) @ self.pair_weights).round(6)
        is_fit = eligible([each.text for each in sentences], sentences[0].language)
        return [n for n in (-ratings).argsort(kind="stable").tolist() if is_fit[n]], ratings

    def summarize(self, sentences: Sequence[SourceSentence], budget: Budget) -> Solution:
        """Return the best sentences that fit, and do not repeat each other."""
        (order, ratings), room, taken = self.ranked(sentences), budget.limit, []
        fitting = (number for number in order if budget.lengths[number] <= room)
        for number in distinct(fitting, sentences, self.overlap):
            room -= budget.lengths[number]
            taken.append(number)
        return Solution(tuple(sorted(taken)), float(ratings[taken].sum()))

    def to_json(self) -> str:
        """Return the model as it is stored and saved."""
        fields = {"format": _FORMAT, **vars(self), "vocabulary": list(self.vocabulary.terms)}
        return json.dumps(fields | {"idf": self.vocabulary.idf}, default=np.ndarray.tolist)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Return the model that `to_json` wrote. Any other text raises a built-in error."""
        data = json.loads(text)
        arrays = [np.array(data[name], float) for name in ("idf", "mean", "spread", "pair_weights")]
        words = {kind: np.array(each, float) for kind, each in dict(data["word_weights"]).items()}
        terms, width = list(map(str, data["vocabulary"])), len(FEATURES) + 3 * len(words)
        sizes = [
            len(terms),
            width,
            width,
            (width + 1) * (width + 2) // 2,
            *[len(terms)] * len(words),
        ]
        sized = zip([*arrays, *words.values()], sizes, strict=True)
        is_whole = all(each.shape == (size,) and np.isfinite(each).all() for each, size in sized)
        if data["format"] != _FORMAT or not (is_whole and words and int(data["sentences"]) > 0):
            raise ValueError
        settings = int(data["sentences"]), float(data["overlap"])
        return cls(Vocabulary(terms, arrays[0]), words, arrays[1], arrays[2], arrays[3], *settings)

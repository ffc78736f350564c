"""Measures how much of a claim each source sentence has, and what it adds to the others.

A claim's terms are weighted by their rarity in the documents. They are its stems (`word`), its
pairs of stems (`pair`) or its tokens, which match by their embeddings (`token`). Each kind gives:

cover: the share of the claim that the sentence has.
gap: how far the sentence's cover is below the best sentence's.
gain: the share that the sentence newly covers, when the best few are chosen one after another.
unique, first: the share that no other sentence has, and that no earlier one has.

With `own_` before its name, a feature sets the sentence against those of its own document.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence, Set
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from corpusdb.judges.judge import Array
from corpusdb.records import ENGLISH
from corpusdb.text.porter import stem
from corpusdb.text.similarity import load_embedding
from corpusdb.text.stems import content_stems
from corpusdb.text.words import fold, unicode_terms, unicode_words

_ROUNDS = 4
_STEM_LETTERS = 5
"""Outside English, this many of a word's first letters stand for its stem."""
_MOST_CELLS = 1 << 22
"""Claims are taken in groups, so that sentences times words stay under this."""


class Matches(NamedTuple):
    """How well each sentence (a row) matches each term of some claims, from 0 to 1."""

    table: Array
    shares: Array
    """Each term's share of its claim."""
    starts: list[int]
    """Each claim's first column."""

    def by_claim(self, values: Array) -> Array:
        """Return, for each claim, the weighted sum of some values of its terms."""
        return np.add.reduceat(values * self.shares, self.starts, axis=-1)

    def gains(self) -> Array:
        """Return what each sentence newly covers of each claim, or 0 if it is not chosen."""
        gains = np.zeros((len(self.table), len(self.starts)))
        sizes = [end - start for start, end in pairwise([*self.starts, len(self.shares)])]
        left, claims, terms = self.table, np.arange(len(sizes)), np.arange(len(self.shares))
        for _ in range(_ROUNDS):
            # Rounded, so that the first of two equal sentences is chosen on any machine.
            best = (new := self.by_claim(left).round(6)).argmax(axis=0)
            gains[best, claims] += new[best, claims]
            left = np.maximum(left - left[best.repeat(sizes), terms], 0)
        return gains

    def features(self, kind: str) -> dict[str, Array]:
        """Return the features of each sentence and claim, by names like `word_gain`."""
        table, cover = self.table, self.by_claim(self.table)
        earlier = np.zeros_like(table)
        np.maximum.accumulate(table[:-1], axis=0, out=earlier[1:])
        second = np.minimum(table, earlier).max(axis=0)
        # A small addition says nearly as much as a large one, hence the roots.
        return {
            f"{kind}_cover": cover,
            f"{kind}_gap": cover - cover.max(axis=0),
            f"{kind}_gain": np.sqrt(self.gains()),
            f"{kind}_unique": np.sqrt(self.by_claim(np.maximum(table - second, 0))),
            f"{kind}_first": np.sqrt(self.by_claim(np.maximum(table - earlier, 0))),
        }

    def by_document(self, kind: str, firsts: Sequence[int]) -> dict[str, Array]:
        """Return `features` and the `own_` features, given each document's first row."""
        own = whole = self.features(kind)
        if firsts[1:]:
            parts = [
                self._replace(table=p).features(kind) for p in np.split(self.table, firsts[1:])
            ]
            own = {name: np.vstack([each[name] for each in parts]) for name in whole}
        return whole | {f"own_{name}": own[name] for name in own if name != f"{kind}_cover"}

    def held_by(self, rows: Sequence[int], claim: int) -> float:
        """Return the share of one claim that some sentences have between them."""
        return float(self.by_claim(self.table[rows].max(axis=0))[claim])


def _stems(language: str, text: str) -> list[str]:
    if language == ENGLISH:
        return list(map(stem, fold(text).split()))
    return [term[:_STEM_LETTERS] for term in unicode_terms(text)]


def _is_content(term: str) -> bool:
    """Guess whether a term is a content word, in a language with no list of function words.

    Short words are taken for function words, except in a script with no case, such as Han.
    """
    return len(term) > 3 or term.isdigit() or term.upper() == term


class _Index:
    """The terms of each sentence."""

    def __init__(self, sentences: Sequence[str], terms_of: Callable[[str], Set[Hashable]]):
        self._terms_of, self._held = terms_of, list(map(terms_of, sentences))

    def matches(self, claims: Sequence[str]) -> Matches:
        terms = [sorted(self._terms_of(claim), key=str) or [""] for claim in claims]
        numbers = {term: n for n, term in enumerate(dict.fromkeys(chain(*terms)))}
        wanted = set(numbers)
        shared = [wanted.intersection(each) for each in self._held]
        table, rows = np.zeros((len(shared), len(numbers))), np.arange(len(shared))
        table[rows.repeat([*map(len, shared)]), [*map(numbers.__getitem__, chain(*shared))]] = 1
        table = table[:, [*map(numbers.__getitem__, chain(*terms))]]
        return _weighted(table, table.sum(axis=0), list(map(len, terms)))


def _weighted(table: Array, holders: Array, sizes: list[int]) -> Matches:
    rarity, starts = np.log((len(table) + 1) / (holders + 0.5)), np.cumsum([0, *sizes[:-1]])
    return Matches(table, rarity / np.add.reduceat(rarity, starts).repeat(sizes), starts.tolist())


class Coverage:
    """The sentences of some documents, ready to be matched with any claims."""

    def __init__(self, sentences: Sequence[str], language: str = ENGLISH) -> None:
        self.sentences, self._language = sentences, language

    @cached_property
    def words(self) -> _Index:
        """The index of stems, without function words."""
        if self._language == ENGLISH:
            return _Index(self.sentences, content_stems)
        return _Index(
            self.sentences, lambda text: set(filter(_is_content, _stems(self._language, text)))
        )

    @cached_property
    def pairs(self) -> _Index:
        """The index of each two stems that follow one another."""
        return _Index(self.sentences, lambda text: set(pairwise(_stems(self._language, text))))

    def tokens(self, claims: Sequence[str]) -> tuple[Matches, dict[str, Array]]:
        """Return the matches of the claims' tokens, and the features of whole embeddings."""
        model = load_embedding()
        own, holders = list(map(model.encode, claims)), Counter[int]()
        tokens, vectors = np.concatenate([e.tokens for e in own]), np.array([e.vector for e in own])
        table, cosines = (np.zeros((len(self.sentences), len(each))) for each in (tokens, vectors))
        for row, sentence in enumerate(map(model.encode, self.sentences)):
            # Squared, since unrelated tokens are still somewhat alike.
            table[row] = (sentence.tokens @ tokens.T).max(axis=0).clip(0) ** 2
            cosines[row] = vectors @ sentence.vector
            holders.update(set(sentence.ids))
        counts = np.array([holders[token] for each in own for token in each.ids], float)
        whole = {"embedding": cosines, "embedding_gap": cosines - cosines.max(axis=0)}
        return _weighted(table, counts, [len(each.ids) for each in own]), whole

    def groups(self, claims: Sequence[str]) -> Iterator[Sequence[str]]:
        """Yield some claims in order, so many at a time that their tables stay small."""
        start = words = 0
        for end, claim in enumerate(claims, 1):
            words += len(unicode_words(claim))
            if end == len(claims) or words * len(self.sentences) > _MOST_CELLS:
                yield claims[start:end]
                start, words = end, 0

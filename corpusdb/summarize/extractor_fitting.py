"""Fits the extractor to labelled sentences, and chooses its settings on other docsets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from corpusdb.summarize.extractor import (
    FEATURES,
    Extractor,
    Vocabulary,
    distinct,
    in_pairs,
    terms_of,
    with_ratings,
)
from corpusdb.summarize.features import SourceSentence
from corpusdb.summarize.greedy_rouge import greedy_rouge
from corpusdb.summarize.problem import Budget
from corpusdb.summarize.terms import Array
from corpusdb.text.words import fold, unicode_terms

_VOCABULARY_ROWS, _MOST_TERMS = 150_000, 100_000
"""The terms and their idf come from the first rows, so that the rest need not be kept as text."""
_FOLDS, _WORD_PENALTY, _PAIR_PENALTY, _AT_ONCE = 3, 3, 300, 20_000
_OVERLAPS, _MOST_SENTENCES = (0.75, 0.5, 0.3), 30
_ORACLE_SENTENCES = 10
_SHOWN_WORDS = 15


class Lesson(NamedTuple):
    """A training docset: its sentences, and their labels of each kind, with NaN for unjudged."""

    sentences: list[SourceSentence]
    labels: Mapping[str, Array]


def oracle_labels(sentences: Sequence[SourceSentence], references: Sequence[str]) -> Array:
    """Return a label for each sentence, from the greedy oracle's choice and its bigram precision.

    The oracle alone would teach that the second of two equally good sentences is bad.
    """
    texts, labels = [each.text for each in sentences], np.zeros(len(sentences))
    budget, pairs = (
        Budget([1] * len(texts), _ORACLE_SENTENCES),
        [{*pairwise(_words(t))} for t in texts],
    )
    for reference in references:
        labels[greedy_rouge(texts, [reference], budget, sentences[0].language)] += 0.25
        wanted = {*pairwise(_words(reference))}
        labels += [len(own & wanted) / (len(own) + 5) for own in pairs]
    return labels / len(references) if references else labels + np.nan


def _words(text: str) -> list[str]:
    """Return a text's words as ROUGE splits them, without stemming."""
    return fold(text).split() if text.isascii() else unicode_terms(text)


def _prefix_scores(texts: Iterable[str], references: Sequence[str]) -> Iterator[float]:
    """Yield the ROUGE-2 F of the first text, of the first two, and so on, by the best reference."""
    wanted, held = (
        [Counter(pairwise(_words(each))) for each in references],
        Counter[tuple[str, str]](),
    )
    for text in texts:
        held.update(pairwise(_words(text)))
        yield max(2 * (own & held).total() / (own.total() + held.total() or 1) for own in wanted)


def fit(lessons: Iterable[Lesson], kinds: Sequence[str]) -> Extractor:
    """Fit an extractor to some docsets, which are read once and in order."""
    vocabulary, read = _with_vocabulary(iter(lessons))
    blocks, features, labels = [], [], []
    for lesson in read:
        encoded = vocabulary.encode(lesson.sentences)
        blocks.append(encoded.terms)
        features.append(encoded.features)
        labels.append(np.column_stack([lesson.labels[kind] for kind in kinds]))
    starts = np.cumsum([0, *map(len, features)])
    words, targets = sparse.vstack(blocks, "csr"), np.vstack(labels)
    del blocks
    # A kind may label nothing, as when people have only rejected a few links.
    used = np.flatnonzero(~np.isnan(targets).all(axis=0)).tolist()
    kinds, targets = [kinds[n] for n in used], targets[:, used]
    targets = (targets - np.nanmean(targets, axis=0)) / (np.nanstd(targets, axis=0) + 1e-9)
    folds = (np.arange(len(features)) % _FOLDS).repeat(np.diff(starts))
    # The last regression must see ratings as they will be on new docsets.
    unseen, weights = np.zeros(targets.shape), {}
    for column, kind in enumerate(kinds):
        own = [
            _ridge(words, np.where(folds == n, np.nan, targets[:, column])) for n in range(_FOLDS)
        ]
        unseen[:, column] = np.choose(folds, [words @ each for each in own])
        weights[kind] = np.mean(own, axis=0, dtype=float).round(4)
    spans = zip(features, pairwise(starts), strict=True)
    table = np.vstack([with_ratings(own, unseen[a:b]).astype(np.float32) for own, (a, b) in spans])
    mean, spread = table.mean(axis=0, dtype=float), table.std(axis=0, dtype=float) + 1e-3
    counts = (~np.isnan(targets)).sum(axis=1)
    mixed = np.nansum(targets, axis=1) / counts.clip(1)
    width = in_pairs(mean[None]).shape[1]
    squares, sums = _PAIR_PENALTY * np.eye(width), np.zeros(width)
    for rows in np.array_split(np.flatnonzero(counts), len(table) // _AT_ONCE + 1):
        pairs = in_pairs((table[rows] - mean) / spread)
        squares, sums = squares + pairs.T @ pairs, sums + pairs.T @ mixed[rows]
    last = np.linalg.solve(squares, sums).astype(float)
    return Extractor(vocabulary, weights, mean.round(6), spread.round(6), last.round(6))


def _with_vocabulary(lessons: Iterator[Lesson]) -> tuple[Vocabulary, Iterator[Lesson]]:
    """Return a vocabulary from the first docsets, and an iterator over all the docsets again."""
    first, counts, rows = list[Lesson](), Counter[str](), 0
    for lesson in lessons:
        first.append(lesson)
        counts.update(chain.from_iterable(terms_of(each.text) for each in lesson.sentences))
        if (rows := rows + len(lesson.sentences)) >= _VOCABULARY_ROWS:
            break
    ranked = sorted((-count, term) for term, count in counts.items() if count > 1)[:_MOST_TERMS]
    ranked = ranked or [(-1, "0")]
    idf = np.log((rows + 1) / (1 - np.array([count for count, _ in ranked]))) + 1
    vocabulary = Vocabulary([term for _, term in ranked], idf.round(3))
    return vocabulary, chain(first, lessons)


def _ridge(words: sparse.csr_array, targets: Array) -> Array:
    """Return the weights for the rows that have a target, with no copy of the table."""
    is_known, width = ~np.isnan(targets), words.shape[1]
    normal = LinearOperator(
        (width, width), lambda w: words.T @ (is_known * (words @ w)) + _WORD_PENALTY * w, dtype="f"
    )
    wanted = words.T @ np.nan_to_num(targets).astype(np.float32)
    return np.asarray(cg(normal, wanted, rtol=3e-3, maxiter=100)[0])


def with_settings(
    model: Extractor, docsets: Iterable[tuple[Sequence[SourceSentence], Sequence[str]]]
) -> Extractor:
    """Return a model with the length and overlap that give the best ROUGE-2 F on some docsets."""
    totals = np.zeros((len(_OVERLAPS), _MOST_SENTENCES))
    for sentences, references in docsets:
        order = model.ranked(sentences)[0]
        for row, most in zip(totals, _OVERLAPS, strict=True):
            texts = [sentences[n].text for n in islice(distinct(order, sentences, most), len(row))]
            scores = list(_prefix_scores(texts, references)) or [0]
            row += np.pad(scores, (0, len(row) - len(scores)), "edge")
    overlap, length = np.unravel_index(totals.round(6).argmax(), totals.shape)
    return (
        replace(model, sentences=int(length) + 1, overlap=_OVERLAPS[overlap])
        if totals.any()
        else model
    )


def weightiest(model: Extractor) -> dict[str, float]:
    """Return each feature's linear weight, and the words with the highest and lowest weights."""
    names = [
        *FEATURES,
        *(f"{kind}_{what}" for what in ("words", "gap", "rank") for kind in model.word_weights),
    ]
    found = dict(zip(names, model.pair_weights[1:].tolist(), strict=False))
    words = np.mean(list(model.word_weights.values()), axis=0)
    order = words.argsort(kind="stable").tolist()
    shown = (*order[-_SHOWN_WORDS:], *order[: _SHOWN_WORDS // 3])
    return found | {f"word: {model.vocabulary.terms[n]}": round(float(words[n]), 4) for n in shown}

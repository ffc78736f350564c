"""Fits the linear function π of Peyrard and Eckle-Kohler (2017), and summarizes with it.

π predicts a summary's score by least squares from nine sentence features and three pair features.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LinearRegression

from corpusdb.summarize.evaluation import pearson
from corpusdb.summarize.features import PAIR_FEATURES, SENTENCE_FEATURES, Described, Overlaps
from corpusdb.summarize.nested import (
    Fitted,
    Plan,
    Sums,
    Weights,
    added,
    nested,
    normal_equations,
    solved,
)
from corpusdb.summarize.problem import Budget, Extract, Search, Solution
from corpusdb.summarize.quadratic import Quadratic, maximize
from corpusdb.summarize.terms import Array

FEATURES = (*SENTENCE_FEATURES, *PAIR_FEATURES)
SCALINGS = ("centred", "standardized", "raw")
"""The ways to scale features and scores within a docset before fitting.

Docsets differ in the level and spread of their scores, which no summary can change. The paper uses
`raw`.
"""
LARGEST_POOL = 3000
"""Only this many sentences are searched, the best by gain for each word.

The pair terms of more would take too much memory. A larger docset gets no bound or proof.
"""


class Examples(NamedTuple):
    """One docset's summaries: a row of `FEATURES` for each, and their scores."""

    rows: Array
    scores: Array

    def scaled(self, scaling: str) -> "Examples":
        if scaling == "raw":
            return self
        scores = self.scores - self.scores.mean()
        spread = scores.std() if scaling == "standardized" and np.ptp(scores) else 1
        return Examples(self.rows - self.rows.mean(axis=0), scores / spread)


def fit(topics: Sequence[Sequence[Examples]], plan: Plan) -> Iterator[Fitted]:
    """Yield the plan's models.

    Each uses the scaling that gave the best Pearson's r in its trials.
    """

    def sums(docset: Examples) -> Sums:
        return {scaling: normal_equations(*docset.scaled(scaling)) for scaling in SCALINGS}

    def trial(topic: int, others: Sums) -> list[Array]:
        fits = [solved(others[scaling]) for scaling in SCALINGS]
        return [np.array([pearson(o.rows @ w, o.scores) or 0 for w in fits]) for o in topics[topic]]

    for outer, _, trials in nested([added(list(map(sums, t))) for t in topics], trial, plan):
        scaling = SCALINGS[np.mean(trials, axis=0).round(9).argmax() if trials else 0]
        others = [each for n, topic in enumerate(topics) if n != outer for each in topic]
        yield Fitted(outer, _least_squares(others, scaling), {"scaling": scaling})


def _least_squares(docsets: Sequence[Examples], scaling: str) -> Weights:
    rows, scores = map(np.concatenate, zip(*(d.scaled(scaling) for d in docsets), strict=True))
    units = np.maximum(np.abs(rows).max(axis=0), 1e-6)
    slopes = LinearRegression(fit_intercept=False).fit(rows / units, scores).coef_ / units
    if scaling == "standardized":
        slopes *= np.mean([docset.scores.std() for docset in docsets])
    rows, scores = map(np.concatenate, zip(*docsets, strict=True))
    typical = rows.mean(axis=0)
    # Summaries that all fill the limit say little of length. It may not make the typical one
    # worse than none.
    if (deficit := -typical @ slopes) > 0 and typical[0] > 0:
        slopes[0] += deficit / typical[0]
    intercept = float(scores.mean() - typical @ slopes)
    return dict(zip(FEATURES, slopes.tolist(), strict=True)) | {"intercept": intercept}


def effects(weights: Weights, docsets: Sequence[Examples]) -> Weights:
    """Return each weight times its feature's standard deviation within a docset."""
    spreads = np.concatenate([docset.scaled("centred").rows for docset in docsets]).std(axis=0)
    return {name: weights[name] * float(sd) for name, sd in zip(FEATURES, spreads, strict=True)}


class PiILP:
    """The summarizer `pi-ilp`: a fitted π applied to one docset."""

    def __init__(self, docset: Described, weights: Weights) -> None:
        self._weights = weights
        self._alone = np.sum([weights[n] * docset.features[n] for n in SENTENCE_FEATURES], axis=0)
        self._overlaps = Overlaps([sentence.text for sentence in docset.sentences])

    def score(self, extract: Extract) -> float:
        pairs = sum(self._weights[name] * n for name, n in self._overlaps.sums(extract).items())
        return float(self._weights["intercept"] + self._alone[list(extract)].sum() + pairs)

    def problem(self, budget: Budget, pool: list[int]) -> Quadratic:
        """Return π as a quadratic problem over the sentences of `pool`, numbered from 0."""
        pairs = self._overlaps.weighted([self._weights[name] for name in PAIR_FEATURES], pool)
        lengths = [budget.lengths[number] for number in pool]
        return Quadratic(self._alone[pool], pairs, Budget(lengths, budget.limit))

    def summarize(self, search: Search) -> Solution:
        worth = self._alone / search.budget.lengths
        pool = sorted(sorted(search.pool, key=lambda number: -worth[number])[:LARGEST_POOL])
        found = maximize(self.problem(search.budget, pool), search.seconds, search.seed)
        # A model may rate every sentence below nothing, but nothing is no summary.
        extract = tuple(pool[number] for number in found.extract) or search.best_first(worth)
        value, pruned = self.score(extract), found.pruned + len(search.pool) - len(pool)
        if len(pool) < len(search.pool) or len(extract) > len(found.extract):
            return Solution(extract, value, pruned=pruned)
        gap = (found.bound or 0) - found.value
        return Solution(extract, value, value + gap, found.proven, pruned)

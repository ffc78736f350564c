"""Generates training summaries that range from good to bad, and share few sentences.

The genetic algorithm runs briefly. Target scores are then spread from its best summary to its
worst, with more of them low. Near each target, the summary whose sentences have been used least is
taken.
"""

from collections.abc import Sequence
from itertools import chain, combinations
from statistics import fmean

import numpy as np

from corpusdb.summarize.genetic import Evolution
from corpusdb.summarize.problem import Budget, Extract, Fitness

_GENERATIONS = 50
_NEAREST = 40


def training_summaries(
    fitness: Fitness, budget: Budget, pool: list[int], seed: int, count: int
) -> list[Extract]:
    """Return up to `count` distinct summaries that the genetic algorithm met, the fittest first.

    The last population would be near copies of one summary, so all generations are drawn on.
    """
    evolution = Evolution(fitness, budget, pool, seed)
    evolution.run(_GENERATIONS)
    met = [extract for extract in evolution.seen if extract]
    if not met:
        return []
    values = np.array([evolution.seen[extract] for extract in met], float)
    uses, is_taken = np.zeros(len(budget.lengths)), np.zeros(len(met), bool)
    members, starts = list(chain(*met)), np.cumsum([0, *map(len, met)])
    # Squared, since few summaries score high, and those are alike.
    for share in np.linspace(1, 0, min(count, len(met))) ** 2:
        distance = np.abs(values - values.min() - share * np.ptp(values))
        distance[is_taken] = np.inf
        reach = np.sort(distance)[min(_NEAREST, len(met)) - 1] if share < 1 else 0
        reuse = np.add.reduceat(uses[members], starts[:-1]) / np.diff(starts)
        reuse[(distance > reach) | is_taken] = np.inf
        is_taken[best := reuse.argmin()] = True
        uses[list(met[best])] += 1
    return sorted((met[n] for n in np.flatnonzero(is_taken)), key=lambda e: -evolution.seen[e])


def mean_overlap(summaries: Sequence[set[int]]) -> float:
    """Return the mean share of their sentences that two summaries have in common."""
    pairs = combinations(summaries, 2)
    return fmean([2 * len(one & other) / (len(one) + len(other)) for one, other in pairs] or [0])

"""How well a metric agrees with people, with the intervals and test of Deutsch et al. (2021).

A table has a row for each system and a column for each docset. Tables that are given together have
NaN in the same cells. A correlation is NaN where either side is constant.
"""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
from scipy import stats

from corpusdb.metrics.significance import ROUNDING, Array, batches, generator

LEVELS = ("system", "summary", "global")
COEFFICIENTS = ("pearson", "spearman", "kendall")
MEASURES = tuple(product(LEVELS, COEFFICIENTS))
"""The order of every result's values."""
_MOST_PAIRED = 150
"""Up to this length, comparing all pairs at once beats a sort for each row."""


def tables_of(*scores: Mapping[Any, float]) -> list[Array]:
    """Return a table of each, with only the cells that all have. Keys end in docset and system."""
    keys = list(set(scores[0]).intersection(*scores[1:]))
    rows, columns = (np.unique([k[at] for k in keys], return_inverse=True)[1] for at in (-1, -2))
    tables = np.full((len(scores), rows.max() + 1, columns.max() + 1), np.nan)
    tables[:, rows, columns] = [[each[key] for key in keys] for each in scores]
    return list(tables)


def correlations(ours: Array, theirs: Array) -> Array:
    """Return each of `MEASURES` for two tables, or for each pair of two stacks of tables."""
    by_system = _coefficients(_mean(ours), _mean(theirs))
    by_summary = _mean(_coefficients(ours.swapaxes(-1, -2), theirs.swapaxes(-1, -2)))
    overall = _coefficients(*(each.reshape(*each.shape[:-2], -1) for each in (ours, theirs)))
    return np.concatenate([by_system, by_summary, overall])


def docset_pearsons(ours: Array, theirs: Array) -> Array:
    """Return Pearson's r within each docset."""
    return _pearson(ours.T, theirs.T)


def intervals(ours: Array, theirs: Array, resamples: int, seed: int) -> Array:
    """Return the ends of each measure's 95% bootstrap interval, drawing systems and docsets."""
    rng, samples = generator(seed), []
    for count in batches(resamples, ours.size):
        rows, columns = (rng.integers(size, size=(count, size)) for size in ours.shape)
        cells = rows[:, :, None], columns[:, None, :]
        samples.append(correlations(ours[cells], theirs[cells]))
    defined = (row[~np.isnan(row)] for row in np.hstack(samples))
    return np.array([np.percentile(r, [2.5, 97.5]) if len(r) else [np.nan] * 2 for r in defined])


def difference_ps(one: Array, other: Array, theirs: Array, resamples: int, seed: int) -> Array:
    """Return each measure's two-sided p that two metrics agree with people equally well.

    The metrics are standardized, and then swapped for random systems and for random docsets.
    """
    one, other = ((each - np.nanmean(each)) / (np.nanstd(each) or 1) for each in (one, other))
    observed = np.abs(correlations(one, theirs) - correlations(other, theirs))
    rng, as_large = generator(seed), np.ones(len(MEASURES))
    for count in batches(resamples, one.size):
        rows, columns = (rng.random((count, size)) < 0.5 for size in one.shape)
        swaps = rows[:, :, None] ^ columns[:, None, :]
        people = np.broadcast_to(theirs, swaps.shape)
        first = correlations(np.where(swaps, other, one), people)
        second = correlations(np.where(swaps, one, other), people)
        as_large += (np.abs(first - second) >= observed[:, None] - ROUNDING).sum(axis=1)
    return np.where(np.isnan(observed), np.nan, as_large / (resamples + 1))


def _mean(values: Array) -> Array:
    return _ratio(np.nansum(values, axis=-1), (~np.isnan(values)).sum(axis=-1))


def _ratio(above: Array, below: Array) -> Array:
    return np.asarray(above / np.where(below > 0, below, np.nan))


def _coefficients(x: Array, y: Array) -> Array:
    """Return each of `COEFFICIENTS` along the last axis."""
    # SciPy would leave out NaN a row at a time. Ranked last, it moves no other value.
    gaps = np.isnan(x)
    ranks = [stats.rankdata(np.where(gaps, np.inf, each), axis=-1) for each in (x, y)]
    rank_x, rank_y = (np.where(gaps, np.nan, each) for each in ranks)
    return np.array([_pearson(x, y), _pearson(rank_x, rank_y), _kendall(rank_x, rank_y)])


def _pearson(x: Array, y: Array) -> Array:
    # From their least value, constant rows are exactly zero, whatever their mean's rounding.
    shifted = (each - np.fmin.reduce(each, axis=-1, keepdims=True) for each in (x, y))
    x, y = (np.nan_to_num(each - _mean(each)[..., None]) for each in shifted)
    return _ratio(np.vecdot(x, y), np.sqrt(np.vecdot(x, x) * np.vecdot(y, y))).clip(-1, 1)


def _kendall(x: Array, y: Array) -> Array:
    """Return tau-b of some ranks."""
    shape, length = x.shape[:-1], x.shape[-1]
    if length > _MOST_PAIRED:
        rows = zip(x.reshape(-1, length), y.reshape(-1, length), strict=True)
        return np.reshape([_one_kendall(a[~np.isnan(a)], b[~np.isnan(b)]) for a, b in rows], shape)
    both = [np.moveaxis(each, -1, 0).astype(np.float32, order="C") for each in (x, y)]
    sums = np.zeros((3, *shape))
    for at in range(1, length):
        # A comparison with NaN is false both ways, as for a tie.
        a, b = ((r[:at] < r[at]).view(np.int8) - (r[:at] > r[at]).view(np.int8) for r in both)
        sums += [each.sum(axis=0, dtype=np.int16) for each in (a * b, a * a, b * b)]
    return _ratio(sums[0], np.sqrt(sums[1] * sums[2]))


def _one_kendall(x: Array, y: Array) -> float:
    return float(stats.kendalltau(x, y)[0]) if len(x) > 1 else np.nan

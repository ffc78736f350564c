"""Correlates a metric with people's scores, with the intervals and test of Deutsch et al. (2021).

A table has a row for each system and a column for each docset. Tables that are given together have
NaN in the same cells. A correlation is NaN where either side is constant.
"""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from corpusdb.metrics.significance import ROUNDING, Array, batches, generator

LEVELS = ("system", "summary", "global")
COEFFICIENTS = ("pearson", "spearman", "kendall")
MEASURES = tuple(product(LEVELS, COEFFICIENTS))
"""The pairs of a level and a coefficient, in the order in which every result lists them."""
_MOST_PAIRED = 100
"""Up to this length, comparing all pairs beats sorting."""
_BLOCK = 64
"""The merge sort starts from blocks of at most this length."""
_Integers = NDArray[np.signedinteger[Any]]


def tables_of(*scores: Mapping[Any, float]) -> list[Array]:
    """Turn each mapping of scores into a table, with only the cells that all of them have.

    The last two items of each key are the docset and the system.
    """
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
    count = _compare_pairs if x.shape[-1] <= _MOST_PAIRED else _sort_pairs
    agreement, untied_x, untied_y = count(x, y)
    return _ratio(agreement, np.sqrt(untied_x * untied_y))


def _compare_pairs(x: Array, y: Array) -> Array:
    """Return the concordant less the discordant pairs, and the pairs that each side tells apart."""
    both = [np.moveaxis(each, -1, 0).astype(np.float32, order="C") for each in (x, y)]
    sums = np.zeros((3, *x.shape[:-1]))
    for at in range(1, x.shape[-1]):
        # A comparison with NaN is false both ways, as for a tie.
        a, b = ((r[:at] < r[at]).view(np.int8) - (r[:at] > r[at]).view(np.int8) for r in both)
        sums += [each.sum(axis=0, dtype=np.int16) for each in (a * b, a * a, b * b)]
    return sums


def _sort_pairs(x: Array, y: Array) -> Array:
    """Return the counts of `_compare_pairs` by sorting all rows at once, which SciPy cannot do."""
    length, gaps = x.shape[-1], np.isnan(x).sum(axis=-1)
    # Tied ranks may end in a half, and stay apart from the others without it. Gaps go last.
    a, b = (np.fmin(each, length + 1).astype(np.int64, order="C") for each in (x, y))
    bits = (length + 1).bit_length()
    both = np.sort(a << bits | b)
    with_gaps = gaps * (length - gaps)
    by_x, by_y, by_either = (_untied(each) - with_gaps for each in (both >> bits, np.sort(b), both))
    discordant = _inversions((both & (1 << bits) - 1).astype(np.int32))
    return np.array([by_x + by_y - by_either - 2 * discordant, by_x, by_y], float)


def _untied(ordered: _Integers) -> _Integers:
    """Return the number of unequal pairs in each sorted row."""
    starts = (ordered[..., 1:] != ordered[..., :-1]) * np.arange(1, ordered.shape[-1])
    return np.asarray(np.maximum.accumulate(starts, axis=-1).sum(axis=-1))


def _inversions(values: _Integers) -> _Integers:
    """Return the number of pairs in each row whose greater value comes first, by merge sort."""
    *shape, length = values.shape
    levels = ((length - 1) // _BLOCK).bit_length()
    width = -(-length // 2**levels)
    keys = np.full((*shape, width << levels), length + 1, np.int32)
    keys[..., :length] = values
    places = np.moveaxis(keys.reshape(*shape, -1, width), -1, 0).copy()
    within = sum((places[:at] > places[at]).sum(axis=0, dtype=np.int16) for at in range(1, width))
    found, keys = np.sum(within, axis=-1), keys << 1
    for half in (width << level for level in range(levels)):
        # The last bit marks the second half, whose values each move up past the greater ones.
        keys = keys.reshape(*shape, -1, 2 * half) & ~1
        keys[..., half:] |= 1
        keys.sort()
        order = np.arange(2 * half)
        found += keys.shape[-2] * order[half:].sum() - (keys & 1).sum(axis=-2) @ order
    return np.asarray(found)

"""Computes intervals and paired tests for systems' mean scores over the same docsets."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
ROUNDING = 1e-12
"""Two statistics that differ by less than this are equal, but were summed in another order."""
_CELLS = 2_000_000


def generator(seed: int) -> np.random.Generator:
    """Return NumPy's generator for any whole number, a negative one too."""
    return np.random.default_rng(seed % 2**64)


def batches(resamples: int, cells: int) -> Iterator[int]:
    """Yield how many resamples to draw at a time, so that memory stays small.

    `cells` is the size of one resample.
    """
    size = max(_CELLS // cells, 1)
    return (min(size, resamples - done) for done in range(0, resamples, size))


def mean_interval(scores: Array, resamples: int, seed: int) -> tuple[float, float]:
    """Return the 95% percentile bootstrap interval of a mean."""
    # Sorted, so that the draws do not depend on the order or the names of the docsets.
    rng, size, scores = generator(seed), len(scores), np.sort(scores)
    means = [scores[rng.integers(size, size=(n, size))].mean(1) for n in batches(resamples, size)]
    low, high = np.percentile(np.concatenate(means), [2.5, 97.5])
    return float(low), float(high)


def permutation_p(differences: Array, resamples: int, seed: int) -> float:
    """Return the two-sided p of a paired permutation test of the mean.

    It is exact if `resamples` is enough to try every way of swapping the pairs.
    """
    differences = np.sort(differences[differences != 0])
    size, observed = len(differences), abs(differences.sum()) - ROUNDING

    def as_large(swaps: NDArray[np.int64]) -> int:
        return int((np.abs((1 - 2 * swaps) @ differences) >= observed).sum())

    if size < resamples.bit_length():
        return as_large(np.arange(1 << size)[:, None] >> np.arange(size) & 1) / (1 << size)
    rng = generator(seed)
    count = sum(as_large(rng.integers(2, size=(n, size))) for n in batches(resamples, size))
    return (count + 1) / (resamples + 1)


def holm(ps: Sequence[float]) -> list[float]:
    """Return p-values corrected for their number by Holm's (1979) method."""
    order, corrected = np.argsort(ps), np.zeros(len(ps))
    corrected[order] = np.maximum.accumulate(np.sort(ps) * np.arange(len(ps), 0, -1))
    return list(corrected.clip(max=1).tolist())

"""Computes Krippendorff's (2004) alpha for answers of yes or no, with a bootstrap interval."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Alpha(NamedTuple):
    """Alpha and its 95% interval. All three are None if every answer is the same."""

    alpha: float | None
    low: float | None
    high: float | None
    items: int


def alpha(items: Iterable[tuple[int, int]], resamples: int, seed: int) -> Alpha:
    """Return the alpha of items, each given as its numbers of yeses and noes.

    An item with one answer does not count. The interval is from resampling the items.
    """
    patterns = Counter(item for item in items if sum(item) > 1)
    if not (count := patterns.total()):
        return Alpha(None, None, None, 0)
    answers, weights = map(np.array, zip(*sorted(patterns.items()), strict=True))
    if not len(whole := _alphas(answers, weights[np.newaxis])):
        return Alpha(None, None, None, count)
    draws = np.random.default_rng(seed % 2**32).multinomial(count, weights / count, resamples)
    found = _alphas(answers, draws)
    low, high = np.percentile(found, [2.5, 97.5]).tolist() if len(found) else (None, None)
    return Alpha(float(whole[0]), low, high, count)


def _alphas(answers: NDArray[np.int64], samples: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return the alpha of each sample that has one. A sample counts each row of `answers`."""
    yes, no = (samples @ answers).T.astype(float)
    observed = samples @ (answers.prod(axis=1) / (answers.sum(axis=1) - 1))
    varies = yes * no > 0
    return np.asarray(1 - (observed * (yes + no - 1))[varies] / (yes * no)[varies])

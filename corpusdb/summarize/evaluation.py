"""Computes the correlations and the t-test that Peyrard and Eckle-Kohler (2017) report."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from corpusdb.summarize.terms import Array

CORRELATIONS = ("pearson", "spearman", "ndcg")


def pearson(guesses: Array, truths: Array) -> float | None:
    """Return Pearson's r. It is None if the truths are all equal, and 0 if only the guesses are."""
    if not np.ptp(truths):
        return None
    return float(np.corrcoef(guesses, truths)[0, 1]) if np.ptp(guesses) else 0.0


def correlations(guesses: Sequence[float], truths: Sequence[float]) -> dict[str, float]:
    """Return Pearson's r, Spearman's rho and NDCG, or nothing if the truths are all equal."""
    from sklearn.metrics import ndcg_score

    ours, true = np.array(guesses, float).round(10), np.array(truths, float)
    if len(true) < 2 or (r := pearson(ours, true)) is None:
        return {}
    rho = pearson(stats.rankdata(ours), stats.rankdata(true)) or 0.0
    return dict(zip(CORRELATIONS, (r, rho, float(ndcg_score([true], [ours]))), strict=True))


def paired_p(one: Sequence[float], other: Sequence[float]) -> float | None:
    """Return the two-sided p of a paired t-test, or None if there is but one pair."""
    differences = np.subtract(one, other).round(12)
    if len(differences) < 2:
        return None
    if not np.ptp(differences):
        return 0.0 if differences[0] else 1.0
    return float(stats.ttest_1samp(differences, 0).pvalue)

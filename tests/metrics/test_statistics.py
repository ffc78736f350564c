import numpy as np
import pytest
from scipy import stats

from corpusdb.metrics import correlation, significance

RNG = np.random.default_rng(1)


def by_scipy(ours, theirs):
    def each(x, y):
        x, y = x[~np.isnan(x)], y[~np.isnan(y)]
        is_flat = len(set(x)) < 2 or len(set(y)) < 2
        tests = stats.pearsonr, stats.spearmanr, stats.kendalltau
        return [np.nan if is_flat else test(x, y)[0] for test in tests]

    systems = each(np.nanmean(ours, axis=1), np.nanmean(theirs, axis=1))
    docsets = np.nanmean(list(map(each, ours.T, theirs.T)), axis=0)
    return [*systems, *docsets, *each(ours.ravel(), theirs.ravel())]


@pytest.mark.parametrize("shape", [(5, 7), (20, 30), (131, 4), (300, 3)])
def test_each_level_and_coefficient_is_scipys_with_ties_gaps_and_constant_docsets(shape):
    people = RNG.integers(5, size=shape) / 10
    ours = (people + RNG.random(shape)).round(1)
    ours[:, 0] = people[:, 1] = 0.1
    gaps = (RNG.random(shape) < 0.15) & (np.arange(shape[1]) > 0)
    ours[gaps] = people[gaps] = np.nan
    assert correlation.correlations(ours, people) == pytest.approx(by_scipy(ours, people))


def test_a_better_metric_is_told_from_a_worse_but_not_from_itself_on_another_scale():
    people = RNG.random((12, 1)) + RNG.random((12, 20))
    good, bad = people + RNG.normal(0, 0.05, people.shape), RNG.random(people.shape)
    assert correlation.difference_ps(good, bad, people, 200, 0)[3:].max() < 0.02
    assert correlation.difference_ps(good, 100 * good + 3, people, 200, 0).min() > 0.9
    low, high = correlation.intervals(bad, people, 200, 0).T
    assert (low < 0).all() and (high > 0).all()
    assert correlation.intervals(good, people, 200, 0)[:, 0].min() > 0.7


@pytest.mark.parametrize(("size", "error"), [(9, 1e-12), (40, 0.02)])
def test_the_paired_test_is_scipys(size, error):
    differences = np.random.default_rng(size).normal(0.2, 1, size).round(1)
    theirs = stats.permutation_test((differences,), np.mean, permutation_type="samples", rng=0)
    assert significance.permutation_p(differences, 10_000, 0) == pytest.approx(
        theirs.pvalue, abs=error
    )


def test_the_interval_of_a_mean_is_scipys():
    scores = RNG.random(50)
    theirs = stats.bootstrap((scores,), np.mean, method="percentile", rng=0).confidence_interval
    assert significance.mean_interval(scores, 10_000, -1) == pytest.approx(theirs, abs=0.004)


def test_holm_multiplies_by_the_tests_left_and_keeps_their_order():
    assert significance.holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


@pytest.mark.parametrize("name", ["TAC 2008", "REALSumm"])
def test_the_values_are_those_of_nlpstats(licensed_data, tmp_path, name):
    from benchmarks import correlations as peer

    whole = peer.tables(name, tmp_path)
    for ours, _, people in (whole, peer.with_gaps(*whole)):
        theirs = peer.by_nlpstats("correlate", ours, people)
        assert correlation.correlations(ours, people) == pytest.approx(theirs, abs=1e-12)

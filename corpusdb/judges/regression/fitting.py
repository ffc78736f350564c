"""Fits the coefficients of `--metric auto` to people's annotations."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from statistics import StatisticsError, correlation, fmean

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, log_loss, precision_recall_curve

from corpusdb.errors import CorpusError
from corpusdb.judges.judge import Array
from corpusdb.judges.regression.estimates import (
    ENTAILMENT,
    SUMMARY,
    WITH_PRECEDENTS,
    entailment_columns,
)
from corpusdb.judges.regression.examples import Examples
from corpusdb.judges.regression.questions import GATE
from corpusdb.judges.regression.weights import Case, Coefficients, Columns, Weights, weigh

_LEAST_APART = 5
"""Pyramids with short labels are fitted apart only if this many docsets have the usual kind."""
_Table = tuple[Columns, NDArray[np.bool_], NDArray[np.bool_] | bool]
"""The features of some pairs, people's answers for them, and which of the pairs count."""


def usual_docsets(docsets: Sequence[Examples]) -> Sequence[Examples]:
    """Return the docsets on which the sentence regressions and the usual case are fitted."""
    usual = [docset for docset in docsets if not docset.has_short_labels]
    return usual if len(usual) >= _LEAST_APART else docsets


def fit(docsets: Sequence[Examples], tier: str) -> Coefficients:
    """Fit one judge's coefficients: for sentences first, and then for each `Case` of summaries."""
    docsets = [docset for docset in docsets if docset.peers] or docsets
    usual = usual_docsets(docsets)
    own = _fit_sentences(usual, tier)
    own = own._replace(summary=_fit_summaries(usual, own))
    if usual != docsets:
        own = own._replace(short_labels=_fit_short_labels(docsets, own))
    # This case is left out if no annotation has spans.
    with suppress(CorpusError):
        own = own._replace(precedents=_fit_precedents(docsets, own))

    cases = {
        "usual": (own.usual, usual),
        "short_labels": (own.short_labels, docsets),
        "precedents": (own.precedents, [d for d in docsets if any(p.precedents for p in d.peers)]),
    }
    for name, (case, its) in cases.items():
        if case:
            if tier == "entailment":
                case = case._replace(
                    summary_entailment=_fit_summary_entailment(its, own, name == "precedents")
                )
                own = _with_case(own, name, case)
            chances = _pooled(d.chances(own, tier, name == "precedents") for d in its)
            found = _pooled(peer.found for d in its for peer in d.peers)
            threshold = best_threshold(logit(chances), found, 1 - found)
            own = _with_case(own, name, case._replace(threshold=threshold))
    return own


def _with_case(own: Coefficients, name: str, case: Case) -> Coefficients:
    if name == "usual":
        return own._replace(
            summary_entailment=case.summary_entailment, summary_threshold=case.threshold
        )
    return (
        own._replace(short_labels=case) if name == "short_labels" else own._replace(precedents=case)
    )


def _fit_sentences(docsets: Sequence[Examples], tier: str) -> Coefficients:
    names = docsets[0].names
    yes, no = _pooled(d.yes for d in docsets), _pooled(d.no for d in docsets)
    # A sentence counts once, however many peers used it.
    yes, no = (values / np.maximum(yes + no, 1) for values in (yes, no))
    features = np.concatenate([d.features.reshape(-1, len(names)) for d in docsets])
    own = Coefficients(regress(names, features, yes, no), {}, {}, 0, 0)
    odds = _pooled(docset.odds(own) for docset in docsets)
    if tier == "entailment":
        gate, entailed = odds > GATE, _pooled(d.entailment(d.odds(own) > GATE) for d in docsets)
        both = np.column_stack([odds[gate], entailed])
        own = own._replace(entailment=regress(ENTAILMENT, both, yes[gate], no[gate]))
        odds[gate] = weigh(own.entailment, dict(zip(ENTAILMENT, both.T, strict=True)))
    return own._replace(sentence_threshold=best_threshold(odds, yes, no))


def _fit_summaries(docsets: Sequence[Examples], own: Coefficients) -> Weights:
    tables = [
        [
            ({**each.columns, "best_sentence": each.odds.max(axis=0)}, peer.found, True)
            for peer, each in zip(docset.peers, docset.evidence(own), strict=True)
        ]
        for docset in docsets
    ]
    return _regress_tables(SUMMARY, tables)


def _fit_short_labels(docsets: Sequence[Examples], own: Coefficients) -> Case:
    # Coefficients from one dataset with short labels suit no other, so all docsets count.
    weights = dict(_fit_summaries(docsets, own))
    # An SCU's weight then mostly tells the two kinds apart, so it goes into the intercept.
    usual = _pooled(d.peers[0].columns["weight"] for d in docsets if d.has_short_labels).mean()
    intercept = round(float(weights["intercept"] + weights["weight"] * usual), 4)
    return Case({}, weights | {"intercept": intercept, "weight": 0.0}, {}, 0)


def _fit_precedents(docsets: Sequence[Examples], own: Coefficients) -> Case:
    of_sentence, of_summary = WITH_PRECEDENTS
    seen = [
        [
            (peer, {**each.columns, "log_odds": each.odds})
            for peer, sets in zip(docset.peers, docset.with_precedents(own), strict=True)
            for each in sets
            if each.precedents
        ]
        for docset in docsets
    ]
    sentence = _regress_tables(
        of_sentence, [[(c, p.holds, p.holds | ~p.found) for p, c in its] for its in seen]
    )
    tables = [
        [({**c, "best_sentence": weigh(sentence, c).max(axis=0)}, p.found, True) for p, c in its]
        for its in seen
    ]
    return Case(sentence, _regress_tables(of_summary, tables), {}, 0)


def _fit_summary_entailment(
    docsets: Sequence[Examples], own: Coefficients, uses_precedents: bool
) -> Weights:
    tables: list[list[_Table]] = []
    for docset in docsets:
        estimates = docset.estimates(own, uses_precedents)
        rows = zip(docset.peers, estimates, docset.questions.read(estimates), strict=True)
        tables.append(
            [(entailment_columns(d, read), peer.found[list(read)], True) for peer, d, read in rows]
        )
    try:
        return _regress_tables(ENTAILMENT, tables)
    except CorpusError:
        # In a small corpus, people may have found every SCU that was likely enough to ask about.
        return own.summary_entailment or own.entailment


def _pooled(arrays: Iterable[NDArray[np.generic]]) -> Array:
    return np.concatenate([np.zeros(0), *(each.ravel() for each in arrays)])


def _regress_tables(names: tuple[str, ...], docsets: Sequence[Sequence[_Table]]) -> Weights:
    """Fit one regression, in which each docset counts the same, as it does in the figures."""
    rows, found, shares = [np.zeros((0, len(names)))], [], []
    for tables in docsets:
        size = sum(np.broadcast_to(counts, own.shape).sum() for _, own, counts in tables) or 1
        for columns, verdicts, counts in tables:
            kept = np.broadcast_to(counts, verdicts.shape)
            rows.append(np.stack(np.broadcast_arrays(*map(columns.__getitem__, names)), -1)[kept])
            found.append(verdicts[kept])
            shares.append(np.full(kept.sum(), 1 / size))
    yes, weights = _pooled(found), _pooled(shares)
    weights *= len(weights) / (weights.sum() or 1)
    return regress(names, np.concatenate(rows), weights * yes, weights * (1 - yes))


def evaluate(
    docsets: Sequence[Examples], coefficients: Sequence[Coefficients], tier: str
) -> dict[str, float | None]:
    """Return how well some coefficients agree with people.

    `pearson` is the mean correlation with their scores within a docset. The other two figures
    measure the probabilities of single SCUs.
    """
    chances = [d.chances(fitted, tier) for d, fitted in zip(docsets, coefficients, strict=True)]
    correlations = []
    for docset, values in zip(docsets, chances, strict=True):
        with suppress(StatisticsError):
            theirs = [peer.score for peer in docset.peers]
            correlations.append(correlation((values @ docset.weights).tolist(), theirs))
    found = np.concatenate([peer.found for docset in docsets for peer in docset.peers])
    pooled = np.concatenate([values.ravel() for values in chances])
    return {
        "pearson": fmean(correlations) if correlations else None,
        "average_precision": float(average_precision_score(found, pooled)),
        "log_loss": float(log_loss(found, pooled)),
    }


def _both_ways(rows: Array, yes: Array, no: Array) -> tuple[Array, Array, Array]:
    """Return weighted examples: each row as a positive by `yes`, and as a negative by `no`."""
    weights = np.concatenate([yes[yes > 0], no[no > 0]])
    truth = np.repeat([1.0, 0.0], [(yes > 0).sum(), (no > 0).sum()])
    return np.concatenate([rows[yes > 0], rows[no > 0]]), truth, weights


def regress(names: tuple[str, ...], features: Array, yes: Array, no: Array) -> Weights:
    """Return a logistic regression. Each row counts `yes` times as found, and `no` times as not."""
    if not (yes.any() and no.any()):
        raise CorpusError(
            "the annotations need both SCUs that were found and SCUs that were not;"
            " add annotated docsets with `corpusdb build`"
        )
    rows, truth, weights = _both_ways(features, yes, no)
    # Scaled, so that the penalty treats all features alike.
    mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 1e-3)
    model = LogisticRegression(solver="newton-cholesky").fit((rows - mean) / spread, truth, weights)
    slopes = model.coef_[0] / spread
    values = [model.intercept_[0] - slopes @ mean, *slopes]
    return {name: round(float(v), 4) for name, v in zip(("intercept", *names), values, strict=True)}


def best_threshold(odds: Array, yes: Array, no: Array) -> float:
    """Return the probability that gives the greatest F1."""
    scores, truth, weights = _both_ways(expit(odds).round(2), yes, no)
    precision, recall, cuts = precision_recall_curve(truth, scores, sample_weight=weights)
    f1 = (precision * recall / np.maximum(precision + recall, 1e-9))[:-1]
    return max(float(cuts[f1.argmax()]), 0.01)

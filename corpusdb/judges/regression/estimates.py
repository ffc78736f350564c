"""A summary's way from its sentences' log-odds to its own. Judging and fitting both take it."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from corpusdb.judges.denials import DENIED, is_denied
from corpusdb.judges.judge import Array, Reading
from corpusdb.judges.regression.precedents import OF_SCU, OF_SENTENCE, Precedents
from corpusdb.judges.regression.weights import Case, Coefficients, Columns, weigh
from corpusdb.records import TargetPyramid

SUMMARY = ("best_sentence", "summary_recall", "weight")
"""The features of a whole summary and an SCU."""
WITH_PRECEDENTS = ("log_odds", "weight", *OF_SENTENCE, *OF_SCU), (*SUMMARY, *OF_SCU)
"""Those of a sentence, and of a summary, where there are precedents."""
ENTAILMENT = ("log_odds", "entailment")
"""Those of a pair that the entailment model has read."""
_ONE_FACT = 15
"""In words. No pyramid that the bare case was fitted on has a longer median label."""
_RIVAL = 2
"""A sentence this near to the best in log-odds may express an SCU that the best one denies."""


class Evidence(NamedTuple):
    """What is known of a summary before it is weighed as a whole."""

    sentences: Sequence[str]
    odds: Array
    """Of each sentence (a row) and SCU."""
    columns: Columns
    """Of each SCU and, with precedents, of each sentence and SCU."""
    precedents: Precedents | None = None

    def beside(
        self, others: Precedents, of_sentences: Columns, expected: Mapping[str, Array]
    ) -> "Evidence":
        """Add precedents, given the judge's probabilities for each of them by its text."""
        columns = {**self.columns, **of_sentences, **others.of_scus(expected)}
        return self._replace(columns=columns, precedents=others)


class Estimate(NamedTuple):
    """The log-odds that a summary has each SCU, by the cheap features alone."""

    evidence: Evidence
    case: Case
    whole: Array
    promise: Array
    """The probabilities that say which SCUs are worth an entailment model's time."""


def is_terse(pyramid: TargetPyramid) -> bool:
    """Return whether a pyramid takes the bare case: its SCUs are one short wording each.

    A longer label holds several facts. People give credit for most of them, as they do where there
    are several references, but entailment asks for all.
    """
    sizes = [len(scu.statements[0].split()) for scu in pyramid.scus]
    return pyramid.has_single_wordings and median(sizes or [0]) <= _ONE_FACT


def estimate_of(evidence: Evidence, coefficients: Coefficients, bare: bool) -> Estimate:
    """Weigh the evidence on a summary, by the regressions that suit it."""
    odds, columns, usual = evidence.odds, evidence.columns, coefficients.usual
    case = (coefficients.bare if bare else None) or usual
    if evidence.precedents and coefficients.precedents:
        case = usual = coefficients.precedents
        odds = weigh(case.sentence, {**columns, "log_odds": odds})
    columns = {**columns, "best_sentence": odds.max(axis=0)}
    evidence = evidence._replace(odds=odds, columns=columns)
    # The bare cases differ too much in their base rates for one gate to fit them all.
    promise = expit(weigh(usual.summary, columns))
    return Estimate(evidence, case, weigh(case.summary, columns), promise)


def reading_columns(estimate: Estimate, readings: Mapping[int, Reading]) -> Columns:
    """Return the features of the SCUs that an entailment model was asked about."""
    entailed = np.array([each.entailment for each in readings.values()])
    return {"log_odds": estimate.whole[list(readings)], "entailment": entailed}


def settle(
    estimate: Estimate, pyramid: TargetPyramid, readings: Mapping[int, Reading]
) -> tuple[Array, list[int]]:
    """Return each SCU's probability and best sentence. `readings` are by the SCUs' columns."""
    sentences, odds, _, precedents = estimate.evidence
    whole, best = estimate.whole.copy(), odds.argmax(axis=0).tolist()
    if readings:
        whole[list(readings)] = weigh(estimate.case.reading, reading_columns(estimate, readings))
    chances = expit(whole)
    for column in np.flatnonzero(chances > DENIED).tolist():
        own, scu = odds[:, column], pyramid.scus[column]
        for row in np.argsort(-own, kind="stable")[: (own >= own.max() - _RIVAL).sum()].tolist():
            if not is_denied(sentences[row], scu, readings.get(column)) or (
                precedents and precedents.vouch_for(sentences[row], column)
            ):
                best[column] = row
                break
        else:
            chances[column] = DENIED
    return chances, best

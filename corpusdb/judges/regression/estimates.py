"""Combines the log-odds of a summary's sentences into the probability that it has each SCU.

Judging and fitting both use these functions, so that they cannot drift apart.
"""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from corpusdb.judges.denials import DENIED, is_denied
from corpusdb.judges.judge import Array, EntailmentOdds
from corpusdb.judges.regression.precedents import OF_SCU, OF_SENTENCE, Precedents
from corpusdb.judges.regression.weights import Case, Coefficients, Columns, weigh
from corpusdb.records import TargetPyramid

SUMMARY = ("best_sentence", "summary_recall", "weight")
"""The features of a whole summary and an SCU."""
WITH_PRECEDENTS = ("log_odds", "weight", *OF_SENTENCE, *OF_SCU), (*SUMMARY, *OF_SCU)
"""The features of a sentence, and those of a summary, in a docset that has precedents."""
ENTAILMENT = ("log_odds", "entailment")
"""The features of a pair that the entailment model has read."""
_ONE_FACT = 15
"""The longest median label, in words, that counts as short.

No pyramid that the coefficients for short labels were fitted on has a longer one.
"""
_RIVAL = 2
"""If the best sentence conflicts with an SCU, one within these log-odds of it may count instead."""


class Evidence(NamedTuple):
    """The features of one summary, before they are combined into a probability for each SCU."""

    sentences: Sequence[str]
    odds: Array
    """The log-odds that each sentence (a row) expresses each SCU."""
    columns: Columns
    """The features of each SCU and, with precedents, of each pair of a sentence and an SCU."""
    precedents: Precedents | None = None

    def with_precedents(
        self, others: Precedents, of_sentences: Columns, expected: Mapping[str, Array]
    ) -> "Evidence":
        """Return this evidence with the features that come from the precedents `others`.

        `expected` has the judge's probabilities for each precedent, by the precedent's text.
        """
        columns = {**self.columns, **of_sentences, **others.of_scus(expected)}
        return self._replace(columns=columns, precedents=others)


class Estimate(NamedTuple):
    """The log-odds that a summary has each SCU, before the entailment model has been asked."""

    evidence: Evidence
    case: Case
    whole: Array
    prior: Array
    """A probability for each SCU, which decides whether the entailment model is asked about it."""


def has_short_labels(pyramid: TargetPyramid) -> bool:
    """Return whether a pyramid's SCUs each have one wording, and the median one is short.

    A pyramid like this has its own coefficients. A longer label holds several facts. People give
    credit for most of those facts, as they do where there are several references, but entailment
    asks for all of them.
    """
    sizes = [len(scu.statements[0].split()) for scu in pyramid.scus]
    return pyramid.has_single_wordings and median(sizes or [0]) <= _ONE_FACT


def estimate_of(evidence: Evidence, coefficients: Coefficients, short_labels: bool) -> Estimate:
    """Apply to a summary's evidence the regressions that suit its pyramid and precedents."""
    odds, columns, usual = evidence.odds, evidence.columns, coefficients.usual
    case = (coefficients.short_labels if short_labels else None) or usual
    if evidence.precedents and coefficients.precedents:
        case = usual = coefficients.precedents
        odds = weigh(case.sentence, {**columns, "log_odds": odds})
    columns = {**columns, "best_sentence": odds.max(axis=0)}
    evidence = evidence._replace(odds=odds, columns=columns)
    # Pyramids with short labels vary too much in base rate to be gated by their own regression.
    prior = expit(weigh(usual.summary, columns))
    return Estimate(evidence, case, weigh(case.summary, columns), prior)


def entailment_columns(estimate: Estimate, answers: Mapping[int, EntailmentOdds]) -> Columns:
    """Return the features of the SCUs that an entailment model was asked about."""
    entailed = np.array([each.entailment for each in answers.values()])
    return {"log_odds": estimate.whole[list(answers)], "entailment": entailed}


def final_probabilities(
    estimate: Estimate, pyramid: TargetPyramid, answers: Mapping[int, EntailmentOdds]
) -> tuple[Array, list[int]]:
    """Return each SCU's probability, and the number of its best sentence.

    `answers` has the entailment model's answer for each SCU that it was asked about, by the SCU's
    column. An SCU that conflicts with its best sentences gets at most `DENIED`.
    """
    sentences, odds, _, precedents = estimate.evidence
    whole, best = estimate.whole.copy(), odds.argmax(axis=0).tolist()
    if answers:
        whole[list(answers)] = weigh(
            estimate.case.summary_entailment, entailment_columns(estimate, answers)
        )
    chances = expit(whole)
    for column in np.flatnonzero(chances > DENIED).tolist():
        own, scu = odds[:, column], pyramid.scus[column]
        for row in np.argsort(-own, kind="stable")[: (own >= own.max() - _RIVAL).sum()].tolist():
            if not is_denied(sentences[row], scu, answers.get(column)) or (
                precedents and precedents.vouch_for(sentences[row], column)
            ):
                best[column] = row
                break
        else:
            chances[column] = DENIED
    return chances, best

"""Lowers the probability that a sentence expresses an SCU when the two contradict each other.

A conflict is a denial, an opposite, or another number, date or name. Rules for English find the
plain cases, and an entailment model overrules the rules when it is sure.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from corpusdb.judges.judge import Array, EntailmentOdds
from corpusdb.records import TargetPyramid, TargetSCU
from corpusdb.text.conflicts import conflicts

DENIED = 0.15
"""The highest probability that a conflicting pair can get.

DUC 2006's annotators linked about this share of conflicting pairs.
"""
CONTRADICTED = 3
"""The log-odds from which a model is sure of a contradiction."""


def is_denied(sentence: str, scu: TargetSCU, answer: EntailmentOdds | None) -> bool:
    """Return whether a sentence conflicts with an SCU.

    The entailment model's `answer` decides if there is one and it is sure. Otherwise the rules do.
    """
    if answer and (answer.entailment > 0 or answer.contradiction > CONTRADICTED):
        return answer.contradiction > CONTRADICTED
    # Contributors may differ from the label, as in a number. The model has ruled out plain denials.
    return all(conflicts(sentence, each) for each in scu.statements[: None if answer else 1])


def cap_denied(
    chances: Array,
    sentences: Sequence[str],
    pyramid: TargetPyramid,
    answers: Mapping[tuple[int, int], EntailmentOdds],
) -> Array:
    """Lower the probability of each sentence (a row) and SCU that conflict. Return the table."""
    for row, column in np.argwhere(chances > DENIED).tolist():
        if is_denied(sentences[row], pyramid.scus[column], answers.get((row, column))):
            chances[row, column] = DENIED
    return chances

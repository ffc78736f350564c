"""Decides when a sentence says otherwise than an SCU, however many words they share."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corpusdb.judges.judge import Array
from corpusdb.records import TargetPyramid, TargetSCU
from corpusdb.text.claims import conflicts

DENIED = 0.15
"""The most that such a pair gets. DUC 2006's annotators linked about that share of them."""
_CONTRADICTED = 3


class Reading(NamedTuple):
    """An entailment model's log-odds that a text implies an SCU, and that it contradicts it."""

    entailment: float
    contradiction: float


def is_denied(sentence: str, scu: TargetSCU, reading: Reading | None) -> bool:
    """Return whether a model or, unless it is sure either way, a rule finds a conflict."""
    if reading and (reading.entailment > 0 or reading.contradiction > _CONTRADICTED):
        return reading.contradiction > _CONTRADICTED
    # Contributors may differ from the label, as in a number. The model has ruled out plain denials.
    return all(conflicts(sentence, each) for each in scu.statements[: None if reading else 1])


def cap_denied(
    chances: Array,
    sentences: Sequence[str],
    pyramid: TargetPyramid,
    readings: Mapping[tuple[int, int], Reading],
) -> Array:
    """Lower the probability of each sentence (a row) and SCU that conflict, and return them all."""
    for row, column in np.argwhere(chances > DENIED).tolist():
        if is_denied(sentences[row], pyramid.scus[column], readings.get((row, column))):
            chances[row, column] = DENIED
    return chances

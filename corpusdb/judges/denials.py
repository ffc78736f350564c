"""Decides when a sentence says otherwise than an SCU, however many words they share."""

from collections.abc import Mapping, Sequence

import numpy as np

from corpusdb.judges.judge import Array, Reading
from corpusdb.records import TargetPyramid, TargetSCU
from corpusdb.text.conflicts import conflicts

DENIED = 0.15
"""The most that such a pair gets. DUC 2006's annotators linked about that share of them."""
CONTRADICTED = 3
"""The log-odds from which a model is sure of a contradiction."""


def is_denied(sentence: str, scu: TargetSCU, reading: Reading | None) -> bool:
    """Return whether a model or, unless it is sure either way, a rule finds a conflict."""
    if reading and (reading.entailment > 0 or reading.contradiction > CONTRADICTED):
        return reading.contradiction > CONTRADICTED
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

"""The logistic regressions by which the judges weigh their features."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from corpusdb.judges.judge import Array

Weights = Mapping[str, float]
Columns = Mapping[str, Array]
"""Features by name. Their shapes broadcast to one."""


class Case(NamedTuple):
    """How whole summaries are judged, given one kind of evidence."""

    sentence: Weights
    """Weighs precedents against a sentence's log-odds. It is empty in the other cases."""
    summary: Weights
    reading: Weights
    """Weighs an entailment model's answer against the log-odds that `summary` gave."""
    threshold: float


class Coefficients(NamedTuple):
    """Logistic regressions, each with an `intercept`, and the probabilities that count as found."""

    sentence: Weights
    entailment: Weights
    summary: Weights
    sentence_threshold: float
    summary_threshold: float
    reading: Weights = {}  # noqa: RUF012
    bare: Case | None = None
    """For a pyramid whose SCUs have a short label and no more."""
    precedents: Case | None = None

    @property
    def usual(self) -> Case:
        """The case of a pyramid with contributors, which stands in for one that was not fitted."""
        return Case({}, self.summary, self.reading, self.summary_threshold)


def log_odds(weights: Weights, names: tuple[str, ...], features: Array) -> Array:
    """Return one regression's output for each row of `features`."""
    slopes = np.array([weights[name] for name in names])
    return np.asarray((features * slopes).sum(axis=-1) + weights["intercept"])


def weigh(weights: Weights, columns: Columns) -> Array:
    """Return one regression's output, from those of the columns that it names."""
    terms = (slope * columns[name] for name, slope in weights.items() if name != "intercept")
    return np.asarray(sum(terms) + weights["intercept"])

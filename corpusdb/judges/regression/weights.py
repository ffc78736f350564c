"""Holds the coefficients of the judges' logistic regressions, and applies them to features."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from corpusdb.judges.judge import Array

Weights = Mapping[str, float]
Columns = Mapping[str, Array]
"""Features by name. Their shapes broadcast to one."""


class Case(NamedTuple):
    """The regressions that judge whole summaries in one situation.

    There are three situations: the usual pyramid, a pyramid with short labels, and a docset with
    precedents.
    """

    sentence: Weights
    """Combines a sentence's log-odds with the precedents' features. It is empty without those."""
    summary: Weights
    summary_entailment: Weights
    """Combines the entailment model's answer with the log-odds that `summary` gave."""
    threshold: float


class Coefficients(NamedTuple):
    """One judge's regressions, each with an `intercept`, and its thresholds for a match."""

    sentence: Weights
    entailment: Weights
    """Combines the entailment model's answer for one sentence with that sentence's log-odds."""
    summary: Weights
    sentence_threshold: float
    summary_threshold: float
    summary_entailment: Weights = {}  # noqa: RUF012
    short_labels: Case | None = None
    """The case of a pyramid whose SCUs each have one short label and no other wording."""
    precedents: Case | None = None

    @property
    def usual(self) -> Case:
        """The case of a pyramid with contributors. It is also used for any unfitted case."""
        return Case({}, self.summary, self.summary_entailment, self.summary_threshold)


def log_odds(weights: Weights, names: tuple[str, ...], features: Array) -> Array:
    """Return one regression's output for each row of `features`."""
    slopes = np.array([weights[name] for name in names])
    return np.asarray((features * slopes).sum(axis=-1) + weights["intercept"])


def weigh(weights: Weights, columns: Columns) -> Array:
    """Return one regression's output. It reads only the columns that it has weights for."""
    terms = (slope * columns[name] for name, slope in weights.items() if name != "intercept")
    return np.asarray(sum(terms) + weights["intercept"])

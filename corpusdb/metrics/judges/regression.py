"""The logistic regressions by which the judges weigh their features."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from corpusdb.metrics.judges.features import Array

Weights = Mapping[str, float]


class Coefficients(NamedTuple):
    """Logistic regressions, each with an `intercept`, and the probabilities that count as found."""

    sentence: Weights
    entailment: Weights
    summary: Weights
    sentence_threshold: float
    summary_threshold: float


def log_odds(weights: Weights, names: tuple[str, ...], features: Array) -> Array:
    """Return one regression's output for each row of `features`."""
    slopes = np.array([weights[name] for name in names])
    return np.asarray((features * slopes).sum(axis=-1) + weights["intercept"])

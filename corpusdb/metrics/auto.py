"""`--metric auto`: the probability that a text expresses each SCU, and the score that follows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from corpusdb.metrics.pyramid import ideal_weight
from corpusdb.metrics.scu_features import Array, Features
from corpusdb.records import Match, Scored, TargetPyramid
from corpusdb.text.entailment import load_entailment
from corpusdb.text.similarity import load_embedding
from corpusdb.text.units import summary_spans
from corpusdb.text.words import single_spaced

TIERS = ("lexical", "embedding", "entailment")
"""Each needs more than the one before, and agrees better with people."""
ENTAILMENT = ("log_odds", "entailment")
SUMMARY = ("best_sentence", "summary_recall", "weight")
GATE = -2.5
"""The entailment model is slow, so it sees only pairs with these log-odds: about 2 in 100."""

Weights = Mapping[str, float]


class Coefficients(NamedTuple):
    """Logistic regressions, each with an `intercept`, and the probabilities that count as found."""

    sentence: Weights
    entailment: Weights
    summary: Weights
    sentence_threshold: float
    summary_threshold: float


def log_odds(weights: Weights, names: tuple[str, ...], features: Array) -> Array:
    """One regression's output for each row of `features`."""
    slopes = np.array([weights[name] for name in names])
    return np.asarray((features * slopes).sum(axis=-1) + weights["intercept"])


def features_for(pyramid: TargetPyramid, tier: str) -> Features:
    """The sentence features that a tier uses."""
    return Features(pyramid, None if tier == "lexical" else load_embedding())


def entailment_of(sentence: str, pyramid: TargetPyramid, scus: list[int]) -> list[float]:
    """The entailment model's log-odds for the labels of some SCUs."""
    return [load_entailment().log_odds(sentence, pyramid.scus[i].statements[0]) for i in scus]


class Judge:
    """Judges texts against one pyramid."""

    def __init__(self, pyramid: TargetPyramid, tier: str, coefficients: Coefficients) -> None:
        self._pyramid, self._tier, self._coefficients = pyramid, tier, coefficients
        self._features = features_for(pyramid, tier)
        self._known: dict[str, Array] = {}

    def probabilities(self, sentence: str) -> Array:
        """For each SCU, that this sentence expresses it."""
        return np.asarray(expit(self._log_odds(single_spaced(sentence))))

    def score(self, summary: str) -> Scored:
        """The expected modified pyramid score, and the SCUs that are likely enough to list."""
        if not (spans := summary_spans(summary)):
            return Scored(0.0)
        odds = np.array([self._log_odds(single_spaced(summary[slice(*span)])) for span in spans])
        columns = odds.max(axis=0), self._features.summary_recall(summary), self._features.weight
        chances = expit(log_odds(self._coefficients.summary, SUMMARY, np.column_stack(columns)))
        scus = self._pyramid.scus
        weights = [scu.weight for scu in scus]
        ideal = ideal_weight(weights, self._pyramid.reference_count)
        matches = (
            Match(scus[i].uid, round(float(chances[i]), 4), *spans[odds[:, i].argmax()])
            for i in np.flatnonzero(chances >= self._coefficients.summary_threshold)
        )
        return Scored(round(float(chances @ weights) / ideal, 6) if ideal else 0.0, tuple(matches))

    def _log_odds(self, sentence: str) -> Array:
        """Extractive summaries repeat each other's sentences."""
        if sentence not in self._known:
            # Not lru_cache, whose cycle would keep each docset's judge until the collector came.
            self._known = self._known if len(self._known) < 4096 else {}
            self._known[sentence] = self._of_sentence(sentence)
        return self._known[sentence]

    def _of_sentence(self, sentence: str) -> Array:
        features = self._features.of_sentence(sentence)
        odds = log_odds(self._coefficients.sentence, self._features.names, features)
        if self._tier == "entailment" and (likely := np.flatnonzero(odds > GATE).tolist()):
            both = np.column_stack([odds[likely], entailment_of(sentence, self._pyramid, likely)])
            odds[likely] = log_odds(self._coefficients.entailment, ENTAILMENT, both)
        return odds

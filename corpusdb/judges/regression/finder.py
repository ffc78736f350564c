"""Looks for claims in sentences and summaries by the regression judges' features."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from corpusdb.judges.denials import cap_denied
from corpusdb.judges.judge import Array, ClaimFinder, Claims, EntailmentOdds, Findings, Judge
from corpusdb.judges.regression.estimates import (
    Estimate,
    Evidence,
    estimate_of,
    final_probabilities,
    has_short_labels,
)
from corpusdb.judges.regression.features import features_for
from corpusdb.judges.regression.precedents import AnnotatedPeers
from corpusdb.judges.regression.weights import Coefficients, log_odds
from corpusdb.records import Span
from corpusdb.text.pieces import summary_spans
from corpusdb.text.words import single_spaced

_AT_ONCE = 64


class RegressionFinder(ClaimFinder):
    """A finder that prepares the claims' features once, and applies one set of coefficients."""

    def __init__(self, judge: Judge, claims: Claims, coefficients: Coefficients, tier: str) -> None:
        super().__init__(judge, claims)
        self._pyramid = pyramid = claims.pyramid
        self._coefficients = coefficients
        self._features, self._has_short_labels = (
            features_for(pyramid, tier),
            has_short_labels(pyramid),
        )
        self._peers = AnnotatedPeers(pyramid, claims.precedents if coefficients.precedents else ())
        self._known: dict[str, Array] = {}
        self._expected: dict[str, Array] = {}

    def in_sentences(self, sentences: Sequence[str]) -> Array:
        return self._chances(sentences, self.log_odds(sentences))

    def in_pairs(self, sentences: Sequence[str], wanted: NDArray[np.bool_]) -> Array:
        # This reads each sentence whole, and not clause by clause too.
        odds, rows = np.zeros(wanted.shape), np.flatnonzero(wanted.any(axis=1)).tolist()
        odds[rows] = self._log_odds([sentences[row] for row in rows], whole=True)
        return self._chances(sentences, np.where(wanted, odds, -np.inf))

    def in_summaries(self, summaries: Sequence[str]) -> list[Findings]:
        spans = {text: found for text in summaries if (found := summary_spans(text))}
        estimates = [self._estimate(text, found) for text, found in spans.items()]
        findings = {}
        for text, estimate, answers in zip(spans, estimates, self._read(estimates), strict=True):
            chances, best = final_probabilities(estimate, self._pyramid, answers)
            places = [spans[text][row] for row in best]
            findings[text] = Findings(chances, places, estimate.case.threshold)
        empty = Findings(np.zeros(len(self._pyramid.scus)), [], 1)
        return [findings.get(text, empty) for text in summaries]

    def log_odds(self, sentences: Sequence[str]) -> Array:
        """Return the log-odds of each sentence (a row) and SCU, from their shared features only."""
        # Extractive summaries repeat each other's sentences. This is no lru_cache, whose cycle
        # would keep each docset's finder until the collector came.
        known = self._known = self._known if len(self._known) < 4096 else {}
        texts = list(map(single_spaced, sentences))
        new = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(zip(new, self._log_odds(new), strict=True))
        return np.reshape([known[text] for text in texts], (len(texts), len(self._pyramid.scus)))

    def _log_odds(self, texts: Sequence[str], whole: bool = False) -> Array:
        odds, weights = np.zeros((len(texts), len(self._pyramid.scus))), self._coefficients.sentence
        for some in (slice(low, low + _AT_ONCE) for low in range(0, len(texts), _AT_ONCE)):
            features = self._features.of_sentences(texts[some], whole)
            odds[some] = log_odds(weights, self._features.names, features)
        return odds

    def _chances(self, sentences: Sequence[str], odds: Array) -> Array:
        return cap_denied(expit(odds), sentences, self._pyramid, {})

    def _read(self, estimates: Sequence[Estimate]) -> list[dict[int, EntailmentOdds]]:
        return [{} for _ in estimates]

    def _evidence(self, summary: str, spans: Sequence[Span]) -> Evidence:
        sentences = [single_spaced(summary[start:end]) for start, end in spans]
        return Evidence(sentences, self.log_odds(sentences), self._features.of_summary(summary))

    def _estimate(self, summary: str, spans: Sequence[Span]) -> Estimate:
        evidence = self._evidence(summary, spans)
        if others := self._peers.others(summary):
            for text in set(others.texts).difference(self._expected):
                theirs = self._evidence(text, summary_spans(text))
                self._expected[text] = estimate_of(
                    theirs, self._coefficients, self._has_short_labels
                ).prior
            evidence = evidence.with_precedents(
                others, others.of_sentences(evidence.sentences), self._expected
            )
        return estimate_of(evidence, self._coefficients, self._has_short_labels)

"""`--metric auto`: the pyramid score to be expected, given a judge's probability for each SCU."""

import numpy as np

from corpusdb import moved
from corpusdb.metrics.judges import JUDGES
from corpusdb.metrics.judges.choice import JudgeChoice
from corpusdb.metrics.judges.features import Array
from corpusdb.metrics.judges.regression import Coefficients
from corpusdb.metrics.metric import Metric, MetricInput, MetricOptions, ScoreTexts
from corpusdb.metrics.pyramid import ideal_weight
from corpusdb.records import Match, Scored, TargetPyramid


class AutoScorer:
    """Scores texts against one pyramid, with the judge of a tier."""

    def __init__(self, pyramid: TargetPyramid, tier: str, coefficients: Coefficients) -> None:
        self._pyramid, self._threshold = pyramid, coefficients.summary_threshold
        self._judge = JUDGES[tier](pyramid, coefficients)

    def probabilities(self, sentence: str) -> Array:
        """Return the probability that a sentence expresses each SCU."""
        return np.asarray(self._judge.judge_sentences([sentence])[0])

    def score(self, summary: str) -> Scored:
        """Return the expected modified score, and the SCUs that are likely enough to list."""
        chances, spans = self._judge.judge_summary(summary)
        scus = self._pyramid.scus
        weights = [scu.weight for scu in scus]
        ideal = ideal_weight(weights, self._pyramid.reference_count)
        matches = (
            Match(scu.uid, round(float(chance), 4), *span)
            for scu, chance, span in zip(scus, chances, spans, strict=False)
            if chance >= self._threshold
        )
        return Scored(round(float(chances @ weights) / ideal, 6) if ideal else 0.0, tuple(matches))


class AutoMetric(Metric):
    """It uses the best judge that is installed, unless the options name another."""

    needs = "pyramid"
    takes = ("entailment", "model", "explain")

    def __init__(self, name: str, options: MetricOptions) -> None:
        super().__init__(name, options)
        self._choice = JudgeChoice(options.similarity, options.entailment, options.model)
        self.settings, self.warnings = self._choice.settings, self._choice.warnings

    def scorer(self, docset: MetricInput) -> ScoreTexts:
        coefficients = self._choice.coefficients(docset.docset)
        scorer = AutoScorer(docset.pyramid, self._choice.tier, coefficients)
        return lambda summaries: list(map(scorer.score, summaries))

    def signature(self, docset: MetricInput) -> str:
        return self._choice.signature(docset.docset, docset.maker)


Judge = AutoScorer  # Its name in release 0.5.0.
moved.serve(__name__)

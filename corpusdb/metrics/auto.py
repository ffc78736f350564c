"""`--metric auto`: the pyramid score to be expected, given a judge's probability for each SCU."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from corpusdb import moved
from corpusdb.errors import CorpusError
from corpusdb.metrics.judges import JUDGES
from corpusdb.metrics.judges.choice import JudgeChoice
from corpusdb.metrics.judges.features import Array
from corpusdb.metrics.judges.judge import Verdicts
from corpusdb.metrics.judges.precedents import AnnotatedPeers
from corpusdb.metrics.judges.regression import Coefficients
from corpusdb.metrics.metric import (
    Metric,
    MetricInput,
    MetricOptions,
    ScoreTexts,
    Target,
    TextFitness,
)
from corpusdb.metrics.pyramid import ideal_weight
from corpusdb.records import Candidate, Match, Precedent, Scored, TargetPyramid


class AutoScorer:
    """Scores texts against one pyramid, with the judge of a tier."""

    def __init__(
        self,
        pyramid: TargetPyramid,
        tier: str,
        coefficients: Coefficients,
        precedents: Sequence[Precedent] = (),
        device: str | None = None,
    ) -> None:
        self._scus, self._weights = pyramid.scus, [scu.weight for scu in pyramid.scus]
        self._ideal = ideal_weight(self._weights, pyramid.reference_count)
        self._judge = JUDGES[tier](pyramid, coefficients, precedents, device)

    def probabilities(self, sentence: str) -> Array:
        """Return the probability that a sentence expresses each SCU."""
        return np.asarray(self._judge.judge_sentences([sentence])[0])

    def score(self, summary: str) -> Scored:
        """Return the expected modified score, and the SCUs that are likely enough to list."""
        return self.score_all([summary])[0]

    def score_all(self, summaries: Sequence[str]) -> list[Scored]:
        """Return the same for each of some summaries, which is faster than one at a time."""
        return list(map(self._scored, self._judge.judge_summaries(summaries)))

    def _scored(self, verdicts: Verdicts) -> Scored:
        chances, spans, threshold = verdicts
        matches = (
            Match(scu.uid, round(float(chance), 4), *span)
            for scu, chance, span in zip(self._scus, chances, spans, strict=False)
            if chance >= threshold
        )
        score = round(float(chances @ self._weights) / self._ideal, 6) if self._ideal else 0.0
        return Scored(score, tuple(matches))


class AutoMetric(Metric):
    """It uses the best judge that is installed, unless the options name another."""

    needs = "pyramid"
    takes = ("entailment", "model", "explain", "precedents", "device")

    def __init__(self, name: str, options: MetricOptions) -> None:
        super().__init__(name, options)
        self._choice = choice = JudgeChoice(
            options.similarity, options.entailment, options.model, options.device
        )
        if options.precedents and not choice.knows_precedents:
            raise CorpusError(
                f"{options.model}: was fitted without precedents; run `corpusdb fit` on"
                " annotations with spans, or leave out --precedents"
            )
        self.reads_precedents = choice.knows_precedents and options.precedents is not False
        self.settings = choice.settings | {
            "precedents": "if-any" if self.reads_precedents else "no"
        }
        self.warnings = choice.warnings

    def scorer(self, docset: MetricInput) -> ScoreTexts:
        return self._scorer(docset, self._choice.tier)

    def signature(self, docset: MetricInput) -> str:
        is_used = docset.precedents and self._choice.coefficients(docset.docset).precedents
        used = "yes" if is_used else "none" if self.reads_precedents else "no"
        return self._choice.signature(docset.docset, docset.maker, precedents=used)

    def explainer(self, docset: MetricInput) -> Callable[[str, Match], tuple[str, str] | None]:
        is_used = self._choice.coefficients(docset.docset).precedents
        peers = AnnotatedPeers(docset.pyramid, docset.precedents if is_used else ())
        columns = {scu.uid: column for column, scu in enumerate(docset.pyramid.scus)}

        def precedent(summary: str, match: Match) -> tuple[str, str] | None:
            others, sentence = peers.others(summary), summary[match.char_start : match.char_end]
            return others.nearest(sentence, columns[match.scu_uid]) if others else None

        return precedent

    def target(self, docset: MetricInput, candidates: Sequence[Candidate]) -> Target:
        target = super().target(docset, candidates)
        if self._choice.tier != "entailment":
            return target
        # A search tries thousands of summaries, too many for the entailment model to read.
        guide = TextFitness(partial(self._scorer, docset, "embedding"), candidates)
        return target._replace(guide=guide)

    def _scorer(self, docset: MetricInput, tier: str) -> ScoreTexts:
        coefficients, device = self._choice.coefficients(docset.docset), self._choice.device
        return AutoScorer(docset.pyramid, tier, coefficients, docset.precedents, device).score_all


Judge = AutoScorer  # Its name in release 0.5.0.
moved.serve(__name__)

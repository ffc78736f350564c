"""Implements `--metric auto`, which estimates the pyramid score that people would give.

The score is the sum of each SCU's weight times the judge's probability that the summary has it,
over the weight of an ideal summary. A model-made pyramid is weighed as `judges.stages` describes.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from corpusdb.errors import CorpusError
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims, Explainer, Findings, Judge, fingerprints
from corpusdb.judges.stages import StagedFinder, Stages, by_size
from corpusdb.metrics.metric import (
    Metric,
    MetricInput,
    MetricOptions,
    ScoreTexts,
    Target,
    TextFitness,
)
from corpusdb.metrics.pyramid import ideal_weight
from corpusdb.records import ENGLISH, Candidate, Match, Scored
from corpusdb.signature import signature
from corpusdb.text.layout import running_text


def auto_scorer(judge: Judge, claims: Claims, stages: Stages | None = None) -> ScoreTexts:
    """Return a function that gives summaries their expected scores, with the SCUs found.

    `stages` is given for a model-made pyramid, whose SCUs may each hold several facts.
    """
    scus = claims.pyramid.scus
    # An SCU's several wordings already show how much of it is enough.
    is_alone = scus and claims.pyramid.has_single_wordings
    finder = StagedFinder(judge, claims, stages) if stages and is_alone else judge.finder(claims)
    weights = [scu.weight for scu in scus]
    ideal = ideal_weight(weights, claims.pyramid.reference_count)
    values = by_size(scus) if stages and scus else np.array(weights)

    def scored(findings: Findings) -> Scored:
        chances, spans, threshold = findings
        found = {
            scu.uid: Match(scu.uid, round(float(chance), 4), *span)
            for scu, chance, span in zip(scus, chances, spans, strict=False)
            if chance >= threshold
        }
        pairs = zip(scus, chances.round(4).tolist(), strict=True)
        absent = sorted((scu.uid, chance) for scu, chance in pairs if scu.uid not in found)
        score = round(float(chances @ values) / ideal, 6) if ideal else 0.0
        return Scored(score, tuple(found.values()), tuple(absent))

    return lambda summaries: list(map(scored, finder.in_summaries([*map(running_text, summaries)])))


class AutoMetric(Metric):
    """The expected pyramid score, by the judge that is named or else the best one installed."""

    needs = "pyramid"
    takes = ("judge", "entailment", "model", "explain", "precedents", "device", "llm", "llm_model")
    judge: Judge

    def __init__(self, name: str, options: MetricOptions) -> None:
        super().__init__(name, options)
        self.judge = judge = make_judge(options.judge, self.warnings)
        self.languages = judge.languages
        if options.precedents and not judge.reads_precedents:
            raise CorpusError(
                f"{judge.spec.fitted or judge.spec.names[0]}: was fitted without precedents; run"
                " `corpusdb fit` on annotations with spans, or leave out --precedents"
            )
        self.reads_precedents = judge.reads_precedents and options.precedents is not False
        self._stages = Stages(judge)
        self.settings: dict[str, object] = judge.settings | {
            "precedents": "if-any" if self.reads_precedents else "no",
            "stages": self._stages.name,
        }
        self._out_of_fold = options.out_of_fold
        self.settings |= {"out-of-fold": True} if options.out_of_fold else {}

    def has_learned_from(self, docset: MetricInput) -> bool:
        """Return whether the judge was fitted on a docset."""
        return self.judge.has_learned_from(_fingerprints(docset))

    def _claims(self, docset: MetricInput) -> Claims:
        held_out = _fingerprints(docset) if self._out_of_fold else ()
        return Claims(docset.pyramid, docset.precedents, held_out, docset.language)

    def _stages_for(self, docset: MetricInput) -> Stages | None:
        # Precedents already show what people took for enough of each SCU.
        is_cut = docset.maker == "model-made" and docset.language == ENGLISH
        return self._stages if is_cut and not docset.precedents else None

    def scorer(self, docset: MetricInput) -> ScoreTexts:
        judge = self.judge.in_language(docset.language)
        return auto_scorer(judge, self._claims(docset), self._stages_for(docset))

    def signature(self, docset: MetricInput) -> str:
        judge = self.judge.in_language(docset.language)
        used = "yes" if docset.precedents else "none"
        own = {"precedents": used if self.reads_precedents and judge.reads_precedents else "no"}
        settings = {**judge.settings, **own, **judge.settings_for(self._claims(docset))}
        settings |= {"stages": self._stages.name} if self._stages_for(docset) else {}
        return signature("auto", **settings, pyramid=docset.maker)

    def explainer(self, docset: MetricInput) -> Explainer:
        return self.judge.in_language(docset.language).explainer(self._claims(docset))

    def target(self, docset: MetricInput, candidates: Sequence[Candidate]) -> Target:
        target = super().target(docset, candidates)
        if not self.judge.stand_in:
            return target
        # A search tries thousands of summaries, too many for a slow judge to read.
        quick = make_judge(self.judge.spec.stand_in(), [])
        guide = TextFitness(partial(auto_scorer, quick, self._claims(docset)), candidates)
        return target._replace(guide=guide)


def _fingerprints(docset: MetricInput) -> list[str]:
    # Files that older releases fitted know a docset only by its name.
    return [*fingerprints(docset.pyramid, docset.references), docset.docset]

"""Implements `--judge entailment`, which also asks an entailment model about the likely pairs."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.special import expit

from corpusdb.errors import CorpusError, MissingPartError
from corpusdb.judges.denials import cap_denied
from corpusdb.judges.judge import Array, Claims, EntailmentOdds
from corpusdb.judges.regression.embedding import EmbeddingJudge
from corpusdb.judges.regression.estimates import Estimate, Evidence
from corpusdb.judges.regression.finder import RegressionFinder
from corpusdb.judges.regression.questions import GATE, Questions
from corpusdb.judges.regression.weights import weigh
from corpusdb.judges.spec import JudgeSpec
from corpusdb.records import Span
from corpusdb.text.models.entailment import MODEL, check_device, load_entailment
from corpusdb.text.models.pretrained import Pretrained


class EntailmentJudge(EmbeddingJudge):
    """The embedding judge, with a second regression for the pairs that the model has read."""

    tier, stand_in, sentences_a_second = "entailment", "embedding", 15
    takes, is_strict = ("fitted", "device"), True
    pretrained: ClassVar[Mapping[str, Pretrained]] = {
        **EmbeddingJudge.pretrained,
        "entailment": MODEL,
    }

    def __init__(self, spec: JudgeSpec) -> None:
        self.pretrained["embedding"].paths()
        try:
            MODEL.paths()
        except MissingPartError as error:
            raise MissingPartError(f"{error}; --judge embedding does without it") from error
        super().__init__(replace(spec, device=spec.device and check_device(spec.device)))

    @classmethod
    def require_installed(cls) -> None:
        super().require_installed()
        try:
            MODEL.require_modules()
        except MissingPartError as error:
            # A user who names a model wants it, so no other judge may take its place.
            raise CorpusError(error) if os.getenv(MODEL.variable) else error from None

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[EntailmentOdds]:
        return list(
            map(EntailmentOdds._make, load_entailment(self.spec.device).judge(pairs).tolist())
        )

    def finder(self, claims: Claims) -> RegressionFinder:
        return _EntailmentFinder(self, claims, self.coefficients(claims), self.tier)


class _EntailmentFinder(RegressionFinder):
    def _chances(self, sentences: Sequence[str], odds: Array) -> Array:
        odds, answers = self._read_sentences(sentences, odds)
        return cap_denied(expit(odds), sentences, self._pyramid, answers)

    @cached_property
    def _questions(self) -> Questions:
        return Questions(self._pyramid, self._judge.spec.device)

    def _read_sentences(
        self, sentences: Sequence[str], odds: Array
    ) -> tuple[Array, dict[tuple[int, int], EntailmentOdds]]:
        asked = self._questions.on_sentences(sentences, gate := odds > GATE)
        answers = self._questions.answer(list(asked.values()))
        both = {"log_odds": odds[gate], "entailment": np.array([a.entailment for a in answers])}
        odds[gate] = weigh(self._coefficients.entailment, both)
        return odds, dict(zip(asked, answers, strict=True))

    def _evidence(self, summary: str, spans: Sequence[Span]) -> Evidence:
        evidence = super()._evidence(summary, spans)
        if self._coefficients.summary_entailment:
            return evidence
        # Coefficients of format 1 have the model read each sentence, and no summary.
        return evidence._replace(odds=self._read_sentences(evidence.sentences, evidence.odds)[0])

    def _read(self, estimates: Sequence[Estimate]) -> list[dict[int, EntailmentOdds]]:
        read = self._questions.read if self._coefficients.summary_entailment else super()._read
        return read(estimates)

"""The judge that also asks an entailment model about the likely pairs."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.special import expit

from corpusdb.metrics.judges.denials import Reading, cap_denied
from corpusdb.metrics.judges.drafts import Draft, Evidence
from corpusdb.metrics.judges.embedding import EmbeddingJudge
from corpusdb.metrics.judges.features import Array
from corpusdb.metrics.judges.questions import GATE, Questions
from corpusdb.metrics.judges.regression import weigh
from corpusdb.records import Span, TargetPyramid
from corpusdb.text.models.entailment import MODEL, load_entailment
from corpusdb.text.models.pretrained import Pretrained

ENTAILMENT = ("log_odds", "entailment")


class EntailmentJudge(EmbeddingJudge):
    """The embedding judge, with a second regression for the pairs that the model has read."""

    pretrained: ClassVar[Mapping[str, Pretrained]] = {
        **EmbeddingJudge.pretrained,
        "entailment": MODEL,
    }

    @classmethod
    def signature(cls) -> dict[str, str]:
        return super().signature() | {"entailment": MODEL.signature}

    def _chances(self, sentences: Sequence[str], odds: Array) -> Array:
        odds, readings = self._read_sentences(sentences, odds)
        return cap_denied(expit(odds), sentences, self._pyramid, readings)

    @cached_property
    def _questions(self) -> Questions:
        return Questions(self._pyramid, self._device)

    def _read_sentences(
        self, sentences: Sequence[str], odds: Array
    ) -> tuple[Array, dict[tuple[int, int], Reading]]:
        asked = self._questions.on_sentences(sentences, gate := odds > GATE)
        answers = self._questions.answer(list(asked.values()))
        both = {"log_odds": odds[gate], "entailment": np.array([a.entailment for a in answers])}
        odds[gate] = weigh(self._coefficients.entailment, both)
        return odds, dict(zip(asked, answers, strict=True))

    def _evidence(self, summary: str, spans: Sequence[Span]) -> Evidence:
        evidence = super()._evidence(summary, spans)
        if self._coefficients.reading:
            return evidence
        # Coefficients of format 1 have the model read each sentence, and no summary.
        return evidence._replace(odds=self._read_sentences(evidence.sentences, evidence.odds)[0])

    def _read(self, drafts: Sequence[Draft]) -> list[dict[int, Reading]]:
        return self._questions.read(drafts) if self._coefficients.reading else super()._read(drafts)


def entailment_of(sentence: str, pyramid: TargetPyramid, scus: list[int]) -> list[float]:
    """Return the entailment model's log-odds that a sentence implies the labels of some SCUs."""
    return [load_entailment().log_odds(sentence, pyramid.scus[i].statements[0]) for i in scus]

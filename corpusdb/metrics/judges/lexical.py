"""The judge that counts shared words and letters, and so needs no download."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np
from scipy.special import expit

from corpusdb.metrics.judges.features import Array, Features
from corpusdb.metrics.judges.judge import Verdicts
from corpusdb.metrics.judges.regression import Coefficients, log_odds
from corpusdb.records import TargetPyramid
from corpusdb.text.models.embedding import Embedding
from corpusdb.text.models.pretrained import Pretrained
from corpusdb.text.pieces import summary_spans
from corpusdb.text.words import single_spaced

SUMMARY = ("best_sentence", "summary_recall", "weight")
"""The features of a whole summary and an SCU."""
_AT_ONCE = 48


class LexicalJudge:
    """Judges each sentence by its features, and a summary mostly by its best sentence."""

    pretrained: ClassVar[Mapping[str, Pretrained]] = {}

    def __init__(self, pyramid: TargetPyramid, coefficients: Coefficients) -> None:
        self._pyramid, self._coefficients = pyramid, coefficients
        self._features = Features(pyramid, self._embedding())
        self._known: dict[str, Array] = {}

    @classmethod
    def signature(cls) -> dict[str, str]:
        return {"similarity": "lexical", "entailment": "none"}

    def judge_sentences(self, sentences: Sequence[str]) -> Array:
        return np.asarray(expit(self._log_odds(sentences)))

    def judge_summary(self, summary: str) -> Verdicts:
        if not (spans := summary_spans(summary)):
            return Verdicts(np.zeros(len(self._pyramid.scus)), [])
        odds = self._log_odds([summary[start:end] for start, end in spans])
        columns = odds.max(axis=0), self._features.summary_recall(summary), self._features.weight
        chances = expit(log_odds(self._coefficients.summary, SUMMARY, np.column_stack(columns)))
        return Verdicts(chances, [spans[best] for best in odds.argmax(axis=0)])

    def _embedding(self) -> Embedding | None:
        return None

    def _log_odds(self, sentences: Sequence[str]) -> Array:
        # Extractive summaries repeat each other's sentences. This is no lru_cache, whose cycle
        # would keep each docset's judge until the collector came.
        known = self._known = self._known if len(self._known) < 4096 else {}
        texts = list(map(single_spaced, sentences))
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for some in (new[low : low + _AT_ONCE] for low in range(0, len(new), _AT_ONCE)):
            known.update(zip(some, self._new_log_odds(some), strict=True))
        return np.reshape([known[text] for text in texts], (len(texts), len(self._pyramid.scus)))

    def _new_log_odds(self, sentences: Sequence[str]) -> Array:
        features = self._features.of_sentences(sentences)
        return log_odds(self._coefficients.sentence, self._features.names, features)

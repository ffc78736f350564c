"""The judge that counts shared words and letters, and so needs no download."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from corpusdb.metrics.judges.denials import Reading, cap_denied
from corpusdb.metrics.judges.drafts import Draft, Evidence, draft_of, is_terse, settle
from corpusdb.metrics.judges.features import Array, Features
from corpusdb.metrics.judges.judge import Verdicts
from corpusdb.metrics.judges.precedents import AnnotatedPeers
from corpusdb.metrics.judges.regression import Coefficients, log_odds
from corpusdb.records import Precedent, Span, TargetPyramid
from corpusdb.text.models.embedding import Embedding
from corpusdb.text.models.pretrained import Pretrained
from corpusdb.text.pieces import summary_spans
from corpusdb.text.words import single_spaced

_AT_ONCE = 48


class LexicalJudge:
    """Judges each sentence by its features, and a summary mostly by its best sentence."""

    pretrained: ClassVar[Mapping[str, Pretrained]] = {}

    def __init__(
        self,
        pyramid: TargetPyramid,
        coefficients: Coefficients,
        precedents: Sequence[Precedent] = (),
        device: str | None = None,
    ) -> None:
        self._pyramid, self._coefficients, self._device = pyramid, coefficients, device
        self._features, self._is_terse = Features(pyramid, self._embedding()), is_terse(pyramid)
        self._peers = AnnotatedPeers(pyramid, precedents if coefficients.precedents else ())
        self._known: dict[str, Array] = {}
        self._expected: dict[str, Array] = {}

    @classmethod
    def signature(cls) -> dict[str, str]:
        return {"similarity": "lexical", "entailment": "none"}

    def judge_sentences(self, sentences: Sequence[str]) -> Array:
        return self._chances(sentences, self.log_odds(sentences))

    def judge_pairs(self, sentences: Sequence[str], wanted: NDArray[np.bool_]) -> Array:
        odds, rows = np.zeros(wanted.shape), np.flatnonzero(wanted.any(axis=1)).tolist()
        odds[rows] = self._log_odds([single_spaced(sentences[row]) for row in rows], whole=True)
        return self._chances(sentences, np.where(wanted, odds, -np.inf))

    def judge_summaries(self, summaries: Sequence[str]) -> list[Verdicts]:
        spans = {text: found for text in summaries if (found := summary_spans(text))}
        drafts = [self._draft(text, found) for text, found in spans.items()]
        verdicts = {}
        for text, draft, readings in zip(spans, drafts, self._read(drafts), strict=True):
            chances, best = settle(draft, self._pyramid, readings)
            verdicts[text] = Verdicts(chances, [spans[text][n] for n in best], draft.case.threshold)
        empty = Verdicts(np.zeros(len(self._pyramid.scus)), [], 1)
        return [verdicts.get(text, empty) for text in summaries]

    def log_odds(self, sentences: Sequence[str]) -> Array:
        """Return the log-odds of each sentence (a row) and SCU, by what they share alone."""
        # Extractive summaries repeat each other's sentences. This is no lru_cache, whose cycle
        # would keep each docset's judge until the collector came.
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

    def _embedding(self) -> Embedding | None:
        return None

    def _read(self, drafts: Sequence[Draft]) -> list[dict[int, Reading]]:
        return [{} for _ in drafts]

    def _evidence(self, summary: str, spans: Sequence[Span]) -> Evidence:
        sentences = [single_spaced(summary[start:end]) for start, end in spans]
        return Evidence(sentences, self.log_odds(sentences), self._features.of_summary(summary))

    def _draft(self, summary: str, spans: Sequence[Span]) -> Draft:
        evidence = self._evidence(summary, spans)
        if others := self._peers.others(summary):
            for text in set(others.texts).difference(self._expected):
                theirs = self._evidence(text, summary_spans(text))
                self._expected[text] = draft_of(theirs, self._coefficients, self._is_terse).promise
            evidence = evidence.beside(
                others, others.of_sentences(evidence.sentences), self._expected
            )
        return draft_of(evidence, self._coefficients, self._is_terse)

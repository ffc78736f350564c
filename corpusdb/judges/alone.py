"""Defines the base of the judges that take one model's answer as it is, with no other features."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from corpusdb.judges.calibration import Calibration
from corpusdb.judges.judge import Array, ClaimFinder, Claims, EntailmentOdds, Findings, Judge
from corpusdb.judges.spec import JudgeSpec
from corpusdb.records import Span
from corpusdb.text.pieces import summary_spans
from corpusdb.text.similarity import Characters
from corpusdb.text.words import single_spaced, unicode_words

_NEAREST = 3


class LoneJudge(Judge):
    """A judge that asks one model about each text and claim. A subclass must implement `read`.

    Character n-gram overlap chooses which sentences the model is given.
    """

    languages, similarity, stand_in, decides_alone = None, "characters", "lexical", True
    whole_words: ClassVar[float] = 80
    """A summary of up to this many words is read whole.

    Of a longer one, the model reads only the sentences that are most like each claim.
    """

    def __init__(self, spec: JudgeSpec) -> None:
        super().__init__(spec)
        self.of_summaries = self.of_sentences = Calibration()

    @abstractmethod
    def read(self, pairs: Sequence[tuple[str, str]]) -> list[EntailmentOdds]:
        """Return the model's log-odds for each pair of a text and a claim."""

    def odds(self, pairs: Sequence[tuple[str, str]]) -> Array:
        """Return the model's own log-odds that each text supports its claim."""
        return np.array([each.entailment for each in (self.read(pairs) if pairs else ())])

    def support(self, texts: Sequence[str], claims: Claims) -> Array:
        every = np.ones((len(texts), len(claims.texts)), bool)
        return self.finder(claims).in_pairs(texts, every)

    def finder(self, claims: Claims) -> "LoneFinder":
        return LoneFinder(self, claims)


class LoneFinder(ClaimFinder):
    """Asks about only the pairs that are wanted, and about each claim once for a summary."""

    _judge: LoneJudge

    def in_pairs(self, sentences: Sequence[str], wanted: NDArray[np.bool_]) -> Array:
        table, claims = np.zeros(wanted.shape), self._claims.texts
        pairs = [(sentences[row], claims[column]) for row, column in np.argwhere(wanted).tolist()]
        table[wanted] = self._judge.of_sentences.chances(self._judge.odds(pairs))
        return table

    def _in_summary(self, summary: str) -> Findings:
        odds, spans = self.odds_in(summary)
        calibration = self._judge.of_summaries
        return Findings(calibration.chances(odds), spans, calibration.threshold)

    def odds_in(self, summary: str) -> tuple[Array, list[Span]]:
        """Return the log-odds that a summary has each claim, and the span most like each."""
        claims = self._claims.texts
        if not (spans := summary_spans(summary, self._claims.language)) or not claims:
            return np.full(len(claims), -np.inf), []
        sentences = [single_spaced(summary[start:end]) for start, end in spans]
        ranked = np.argsort(-Characters().matrix(claims, sentences).round(6), kind="stable")
        most = None if len(unicode_words(summary)) <= self._judge.whole_words else _NEAREST
        texts = (" ".join(sentences[n] for n in sorted(own[:most])) for own in ranked)
        odds = self._judge.odds(list(zip(texts, claims, strict=True)))
        return odds, [spans[own[0]] for own in ranked]

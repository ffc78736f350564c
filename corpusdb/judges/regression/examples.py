"""Prepares a docset's annotated peers as training examples for the regression judges."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusdb.judges.judge import Array
from corpusdb.judges.regression.estimates import (
    Estimate,
    Evidence,
    estimate_of,
    final_probabilities,
    has_short_labels,
)
from corpusdb.judges.regression.features import features_for
from corpusdb.judges.regression.precedents import AnnotatedPeers, Precedents, holding
from corpusdb.judges.regression.questions import GATE, Questions
from corpusdb.judges.regression.weights import Coefficients, Columns, log_odds
from corpusdb.records import Precedent, Span, TargetPyramid
from corpusdb.text.layout import running_text
from corpusdb.text.pieces import summary_spans
from corpusdb.text.words import single_spaced

_FEW = (1, 2, 5, 10)
"""Each peer is also fitted with one of these numbers of precedents, for docsets that have few."""


class Annotated(NamedTuple):
    """A peer, and where people found each SCU in it. A label with no span has an empty list."""

    text: str
    found: dict[int, list[Span]]
    score: float


class PeerExample(NamedTuple):
    """A peer's sentences, as rows of `Examples.features`, and the SCUs that people found in it."""

    text: str
    rows: list[int]
    columns: Columns
    found: NDArray[np.bool_]
    holds: NDArray[np.bool_]
    """Whether each of its sentences has each SCU."""
    score: float
    precedents: Sequence[tuple[Precedents, Columns]]
    """Two sets of precedents with their features: all the other peers, and just a few of them."""


class Examples:
    """The features of a docset's distinct peer sentences and its SCUs, with people's answers.

    They are computed once, so that any coefficients can be tried on them.
    """

    def __init__(
        self,
        pyramid: TargetPyramid,
        peers: Sequence[Annotated],
        tier: str,
        precedents: Sequence[Precedent] = (),
        device: str | None = None,
    ) -> None:
        features = features_for(pyramid, tier)
        self.names, self._pyramid, self.has_short_labels = (
            features.names,
            pyramid,
            has_short_labels(pyramid),
        )
        self.weights = [scu.weight for scu in pyramid.scus]
        self.questions = Questions(pyramid, device)
        peers = [peer._replace(text=running_text(peer.text)) for peer in peers]
        split = [(peer, spans) for peer in peers if (spans := summary_spans(peer.text))]
        texts = [
            [single_spaced(peer.text[slice(*span)]) for span in spans] for peer, spans in split
        ]
        self._sentences = sorted({text for sentences in texts for text in sentences})
        shape = len(self._sentences), len(pyramid.scus)
        table = [features.of_sentence(text) for text in self._sentences]
        self.features = np.reshape(table, (*shape, len(self.names)))
        self.yes, self.no = np.zeros(shape), np.zeros(shape)
        self.peers: list[PeerExample] = []
        number = {text: row for row, text in enumerate(self._sentences)}
        annotated = AnnotatedPeers(pyramid, precedents)
        for turn, ((peer, spans), sentences) in enumerate(zip(split, texts, strict=True)):
            rows = [number[text] for text in sentences]
            found = np.array([scu.uid in peer.found for scu in pyramid.scus])
            holds = self._holds(peer, spans, rows)
            np.add.at(self.yes, rows, holds)
            # Annotators mark an SCU once, so only a peer that lacks it says where it is not.
            np.add.at(self.no, rows, np.tile(~found, (len(rows), 1)))
            sets = (annotated.others(peer.text, n, turn) for n in (None, _FEW[turn % len(_FEW)]))
            seen = [(others, others.of_sentences(sentences)) for others in sets if others]
            columns = features.of_summary(peer.text)
            self.peers.append(PeerExample(peer.text, rows, columns, found, holds, peer.score, seen))

    def _holds(self, peer: Annotated, spans: list[Span], rows: list[int]) -> NDArray[np.bool_]:
        holds = np.zeros((len(rows), len(self.weights)), bool)
        for column, scu in enumerate(self._pyramid.scus):
            if (parts := peer.found.get(scu.uid)) is not None:
                overlap = self.features[rows, column, self.names.index("letter_recall")]
                holds[holding(spans, parts) or overlap.argmax(), column] = True
        return holds

    def odds(self, own: Coefficients) -> Array:
        """Return the log-odds that each distinct sentence (a row) expresses each SCU."""
        return log_odds(own.sentence, self.names, self.features)

    def entailment(self, wanted: NDArray[np.bool_]) -> Array:
        """Return the entailment model's log-odds for the `wanted` pairs, each computed once."""
        asked = self.questions.on_sentences(self._sentences, wanted)
        return np.array([each.entailment for each in self.questions.answer([*asked.values()])])

    def evidence(self, own: Coefficients) -> list[Evidence]:
        """Return the evidence on each peer, without precedents."""
        odds = self.odds(own)
        return [
            Evidence([self._sentences[n] for n in peer.rows], odds[peer.rows], peer.columns)
            for peer in self.peers
        ]

    def with_precedents(self, own: Coefficients) -> list[list[Evidence]]:
        """Return the evidence on each peer with each of its sets of precedents, then with none."""
        pairs = list(zip(self.peers, self.evidence(own), strict=True))
        expected = {
            p.text: estimate_of(plain, own, self.has_short_labels).prior for p, plain in pairs
        }
        return [
            [*(plain.with_precedents(*each, expected) for each in peer.precedents), plain]
            for peer, plain in pairs
        ]

    def estimates(self, own: Coefficients, uses_precedents: bool) -> list[Estimate]:
        """Return the estimate for each peer, before the entailment model has been asked."""
        if uses_precedents and own.precedents:
            return [
                estimate_of(sets[0], own, self.has_short_labels)
                for sets in self.with_precedents(own)
            ]
        return [estimate_of(each, own, self.has_short_labels) for each in self.evidence(own)]

    def read_ahead(self, sets: Sequence[Coefficients], has_sentences: bool) -> Questions:
        """Ask the entailment model in advance all that fitting will ask, and return the answers.

        `sets` are the embedding judge's coefficients, which decide the pairs to ask about.
        """
        for own in sets:
            self.entailment((self.odds(own) > GATE) & has_sentences)
            self.questions.read([*self.estimates(own, False), *self.estimates(own, True)])
        return self.questions

    def chances(self, own: Coefficients, tier: str, uses_precedents: bool = True) -> Array:
        """Return the probability that each peer (a row) has each SCU, by the coefficients `own`."""
        estimates = self.estimates(own, uses_precedents)
        is_read = tier == "entailment" and own.summary_entailment
        answers = self.questions.read(estimates) if is_read else [{} for _ in estimates]
        rows = [
            final_probabilities(d, self._pyramid, read)[0]
            for d, read in zip(estimates, answers, strict=True)
        ]
        return np.reshape(rows, (len(rows), len(self.weights)))

"""Fits the coefficients of `--metric auto` to people's annotations."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, log_loss, precision_recall_curve

from corpusdb.errors import CorpusError
from corpusdb.metrics.judges.entailment import ENTAILMENT, GATE, entailment_of
from corpusdb.metrics.judges.features import Array, features_for
from corpusdb.metrics.judges.lexical import SUMMARY
from corpusdb.metrics.judges.regression import Coefficients, Weights, log_odds
from corpusdb.records import Span, TargetPyramid
from corpusdb.text.pieces import summary_spans
from corpusdb.text.words import single_spaced


class Annotated(NamedTuple):
    """A peer, and where people found each SCU in it. A label with no span has an empty list."""

    text: str
    found: dict[int, list[Span]]
    score: float


class _Peer(NamedTuple):
    rows: list[int]
    columns: Array
    found: NDArray[np.bool_]
    score: float


class Examples:
    """One docset's distinct peer sentences against its SCUs, with people's verdicts."""

    def __init__(self, pyramid: TargetPyramid, peers: Sequence[Annotated], tier: str) -> None:
        features = features_for(pyramid, tier)
        self.names, self._pyramid = features.names, pyramid
        self.weights = [scu.weight for scu in pyramid.scus]
        split = [(peer, spans) for peer in peers if (spans := summary_spans(peer.text))]
        texts = [
            [single_spaced(peer.text[slice(*span)]) for span in spans] for peer, spans in split
        ]
        self._sentences = sorted({text for sentences in texts for text in sentences})
        shape = len(self._sentences), len(pyramid.scus)
        rows = [features.of_sentence(text) for text in self._sentences]
        self.features = np.reshape(rows, (*shape, len(self.names)))
        self.yes, self.no = np.zeros(shape), np.zeros(shape)
        self._entailment = np.full(shape, np.nan)
        self.peers: list[_Peer] = []
        number = {text: row for row, text in enumerate(self._sentences)}
        for (peer, spans), sentences in zip(split, texts, strict=True):
            found = np.array([scu.uid in peer.found for scu in pyramid.scus])
            columns = np.column_stack([features.summary_recall(peer.text), features.weight])
            self.peers.append(
                _Peer([number[text] for text in sentences], columns, found, peer.score)
            )
            self._count(peer, spans, self.peers[-1])

    def _count(self, peer: Annotated, spans: list[Span], counted: _Peer) -> None:
        # Annotators mark an SCU once, so only a peer that lacks it says where it is not.
        for row in counted.rows:
            self.no[row] += ~counted.found
        for column in np.flatnonzero(counted.found):
            parts = peer.found[self._pyramid.scus[column].uid]
            holders = [
                row
                for row, (start, end) in zip(counted.rows, spans, strict=True)
                if any(start < high and low < end for low, high in parts)
            ]
            overlap = self.features[counted.rows, column, self.names.index("letter_recall")]
            self.yes[holders or [counted.rows[overlap.argmax()]], column] += 1

    def entailment(self, wanted: NDArray[np.bool_]) -> Array:
        """Return the entailment model's log-odds for the `wanted` pairs, each computed once."""
        for row, sentence in enumerate(self._sentences):
            if new := np.flatnonzero(wanted[row] & np.isnan(self._entailment[row])).tolist():
                self._entailment[row, new] = entailment_of(sentence, self._pyramid, new)
        return self._entailment[wanted]

    def chances(self, own: Coefficients, tier: str) -> Array:
        """Return the probability that each peer (a row) has each SCU, by the coefficients `own`."""
        odds = log_odds(own.sentence, self.names, self.features)
        if tier == "entailment":
            gate = odds > GATE
            both = np.column_stack([odds[gate], self.entailment(gate)])
            odds[gate] = log_odds(own.entailment, ENTAILMENT, both)
        return np.asarray(expit(log_odds(own.summary, SUMMARY, self.of_peers(odds))))

    def of_peers(self, odds: Array) -> Array:
        """Return the summary features of each peer and SCU, given the sentences' log-odds."""
        rows = [np.column_stack([odds[peer.rows].max(axis=0), peer.columns]) for peer in self.peers]
        return np.reshape(rows, (len(rows), len(self.weights), len(SUMMARY)))


def fit(docsets: Sequence[Examples], tier: str) -> Coefficients:
    """Return a tier's coefficients: for sentences, entailment and whole summaries, in order."""
    names = docsets[0].names
    yes, no = (np.concatenate([getattr(d, k).ravel() for d in docsets]) for k in ("yes", "no"))
    # A sentence counts once, however many peers used it.
    yes, no = (values / np.maximum(yes + no, 1) for values in (yes, no))
    features = np.concatenate([d.features.reshape(-1, len(names)) for d in docsets])
    sentence = _regress(names, features, yes, no)
    odds = [log_odds(sentence, names, docset.features) for docset in docsets]

    entailment: Weights = {}
    if tier == "entailment":
        gates = [values > GATE for values in odds]
        pairs = [
            np.column_stack([values[gate], docset.entailment(gate)])
            for docset, values, gate in zip(docsets, odds, gates, strict=True)
        ]
        likely = np.concatenate([gate.ravel() for gate in gates])
        entailment = _regress(ENTAILMENT, np.concatenate(pairs), yes[likely], no[likely])
        for values, gate, both in zip(odds, gates, pairs, strict=True):
            values[gate] = log_odds(entailment, ENTAILMENT, both)

    wholes = np.concatenate(
        [row for values, d in zip(odds, docsets, strict=True) for row in d.of_peers(values)]
    )
    found = np.concatenate([peer.found for d in docsets for peer in d.peers]).astype(float)
    summary = _regress(SUMMARY, wholes, found, 1 - found)
    return Coefficients(
        sentence,
        entailment,
        summary,
        _best_threshold(np.concatenate([values.ravel() for values in odds]), yes, no),
        _best_threshold(log_odds(summary, SUMMARY, wholes), found, 1 - found),
    )


def evaluate(
    docsets: Sequence[Examples], coefficients: Sequence[Coefficients], tier: str
) -> dict[str, float | None]:
    """Return the mean correlation with people's scores by docset, and the fit to their SCUs."""
    chances = [d.chances(fitted, tier) for d, fitted in zip(docsets, coefficients, strict=True)]
    correlations = []
    for docset, values in zip(docsets, chances, strict=True):
        with suppress(StatisticsError):
            theirs = [peer.score for peer in docset.peers]
            correlations.append(correlation((values @ docset.weights).tolist(), theirs))
    found = np.concatenate([peer.found for docset in docsets for peer in docset.peers])
    pooled = np.concatenate([values.ravel() for values in chances])
    return {
        "pearson": fmean(correlations) if correlations else None,
        "average_precision": float(average_precision_score(found, pooled)),
        "log_loss": float(log_loss(found, pooled)),
    }


def _both_ways(rows: Array, yes: Array, no: Array) -> tuple[Array, Array, Array]:
    """Return each row as a positive and as a negative example, wherever it has weight as such."""
    weights = np.concatenate([yes[yes > 0], no[no > 0]])
    truth = np.repeat([1.0, 0.0], [(yes > 0).sum(), (no > 0).sum()])
    return np.concatenate([rows[yes > 0], rows[no > 0]]), truth, weights


def _regress(names: tuple[str, ...], features: Array, yes: Array, no: Array) -> Weights:
    if not (yes.any() and no.any()):
        raise CorpusError(
            "the annotations need both SCUs that were found and SCUs that were not;"
            " add annotated docsets with `corpusdb build`"
        )
    rows, truth, weights = _both_ways(features, yes, no)
    # Scaled, so that the penalty treats all features alike.
    mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 1e-3)
    model = LogisticRegression(solver="newton-cholesky").fit((rows - mean) / spread, truth, weights)
    slopes = model.coef_[0] / spread
    values = [model.intercept_[0] - slopes @ mean, *slopes]
    return {name: round(float(v), 4) for name, v in zip(("intercept", *names), values, strict=True)}


def _best_threshold(odds: Array, yes: Array, no: Array) -> float:
    """Return the probability that gives the greatest F1."""
    scores, truth, weights = _both_ways(expit(odds).round(2), yes, no)
    precision, recall, cuts = precision_recall_curve(truth, scores, sample_weight=weights)
    f1 = (precision * recall / np.maximum(precision + recall, 1e-9))[:-1]
    return max(float(cuts[f1.argmax()]), 0.01)

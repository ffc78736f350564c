"""Links source sentences to claims: the SCUs of a pyramid, or the sentences of a summary.

The lexical judge rates every pair of a sentence and an SCU, and any better judge then reads the
likely sentences. A logistic regression weighs the result against the sentence's context, and
against what it adds to the other sentences (`coverage`). A summary's claims are linked by coverage
and position alone. `fit` does not refit these regressions. These are the features of an SCU's pair:

log_odds: the judge's log-odds, or the lexical judge's for a sentence that is not a candidate.
rank: the sentence's rank for this SCU, relative to the number of documents.
gap, document_gap: how far its log-odds are below the best of the docset, and of its document.
feedback: how like it is to the SCU's best other sentences, by tf-idf.
cosine, cosine_rank: its tf-idf cosine with the SCU, and its rank by that cosine.
is_best: whether it is the SCU's likeliest.
neighbours: the greatest probability of the previous or next SCU, in it or a sentence beside it.
before, after: the share of the SCU's words that it lacks and its neighbour has.
position: the log of its number in its document.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from operator import ne
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from corpusdb.judges.alone import LoneJudge
from corpusdb.judges.choice import make_judge
from corpusdb.judges.denials import DENIED, cap_denied
from corpusdb.judges.judge import Array, Claims, Judge
from corpusdb.judges.regression.weights import Columns, Weights, weigh
from corpusdb.judges.spec import LEXICAL
from corpusdb.labelling.coverage import Coverage
from corpusdb.records import ENGLISH, Span, TargetPyramid
from corpusdb.text.pieces import expressing
from corpusdb.text.similarity import Characters, term_table
from corpusdb.text.stems import content_stems, stems_in_order
from corpusdb.text.words import text_sha256

WEIGHTS = Path(__file__).with_name("linker.json")
"""The regressions, each with the probability from which a pair is a link.

That threshold is half the best F1 in fitting, which is optimal for calibrated probabilities (Lipton
et al. 2014).
"""
LEAST_STORED = 0.02
"""Pairs below this probability are not stored.

They are nine in ten, and would fill the database.
"""
_CANDIDATE, _LEAST_CANDIDATES = 0.05, 3
"""A candidate has over this lexical probability for some SCU, or is among an SCU's best three."""
_CLOSE, _FEEDBACK = 0.1, 5
_MOST_GAIN = 10
"""The context may multiply the judge's probability by at most this.

It must not link a pair that the judge has ruled out.
"""
_FLOOR, _MOST_DENSE = 1e-5, 100_000
_LENIENCE = 1.0
"""The log-odds added to the chance that an SCU has any source, when there are no embeddings.

Words alone miss a source that was reworded.
"""
_CERTAIN = {"intercept": np.inf}
_LEAST_GAIN = 0.005
"""A sentence that adds less of a claim than this is left out of its passage."""


class LinkProbabilities(NamedTuple):
    """The probability of each sentence (a row) and SCU, and the threshold for a link."""

    probabilities: Array
    threshold: float


class Sources(NamedTuple):
    """The evidence on which source sentences one claim of a summary comes from."""

    features: Columns
    """Each feature has a value for each source sentence."""
    passage: list[int]
    """The few sentences, in order, that between them have the most of the claim."""
    cover: float
    """The share of the claim that the sentences of `passage` have."""


class Linker:
    """Finds candidate sentences with the lexical judge, and has any better judge read them."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._better = None if judge.spec.names == LEXICAL.names else judge
        lexical = replace(LEXICAL, fitted=None if judge.decides_alone else judge.spec.fitted)
        self._retriever = make_judge(lexical, []) if self._better else judge
        self._embeds = judge.similarity == "embedding"
        self._tier = "embedding" if self._embeds else "lexical"

    def link(
        self, sentences: Sequence[str], documents: Sequence[int], claims: Claims
    ) -> LinkProbabilities:
        """Return how likely each source sentence is to express each claim.

        `documents` has the id of each sentence's document. A document's sentences must be together
        and in order.
        """
        if isinstance(self._judge, LoneJudge):
            return self._link_alone(self._judge, sentences, documents, claims)
        pyramid, judged = claims.pyramid, self.judged(sentences, claims)
        weights, threshold = _fitted(case := self.case(pyramid))
        # Given several wordings, the judge alone can tell that no document has an SCU.
        any_source = _fitted(f"{case}, any source")[0] if pyramid.has_single_wordings else _CERTAIN
        if not self._embeds:
            any_source = {**any_source, "intercept": any_source["intercept"] + _LENIENCE}
        features = self.features(judged, sentences, documents, pyramid)
        chances = source_chances(weights, any_source, features, judged.max(axis=0))
        chances = np.minimum(chances, _MOST_GAIN * judged)
        # No context makes a link of a denial. The judge looked for one only in likely pairs.
        unchecked = cap_denied(np.where(judged < DENIED, chances, 0), sentences, pyramid, {})
        checked = np.where(judged > DENIED, chances, np.minimum(chances, DENIED))
        return LinkProbabilities(np.where(judged < DENIED, unchecked, checked), threshold)

    def _link_alone(
        self, judge: LoneJudge, sentences: Sequence[str], documents: Sequence[int], claims: Claims
    ) -> LinkProbabilities:
        """Have a judge read each claim's few likeliest sentences, and use its probabilities."""
        texts, calibration = claims.texts, judge.of_sentences
        found = list(self.sources(sentences, documents, texts, claims.language))
        pairs = [(row, column) for column, own in enumerate(found) for row in own.passage]
        answers = judge.read([(sentences[row], texts[column]) for row, column in pairs])
        table, undenied = np.zeros((2, len(sentences), len(texts)))
        table[*zip(*pairs, strict=True)] = calibration.chances(np.array(answers)[:, 0])
        # A model that cannot say "contradiction" clears no sentence.
        denials = np.array(answers)[:, 1]
        undenied[*zip(*pairs, strict=True)] = np.isfinite(denials) * expit(-denials)
        for column in np.flatnonzero(table.max(axis=0) < calibration.threshold):
            # No one sentence implies a claim that was fused from several.
            shares = self.weigh(found[column]).probabilities * undenied[:, column]
            table[:, column] = np.maximum(table[:, column], shares)
        return LinkProbabilities(table, calibration.threshold)

    def case(self, pyramid: TargetPyramid | None = None) -> str:
        """Return the key in `WEIGHTS` for this judge and a pyramid, or with None for a summary."""
        if pyramid is None:
            return f"{self._tier}, summary"
        kind = "one reference" if pyramid.has_single_wordings else "several references"
        return f"{self._tier}, {kind}"

    def features(
        self,
        judged: Array,
        sentences: Sequence[str],
        documents: Sequence[int],
        pyramid: TargetPyramid,
    ) -> Columns:
        """Return the features of each sentence and SCU, given the judge's probabilities."""
        judging = context(judged, sentences, documents, pyramid)
        # Beside several wordings of an SCU, the coverage of its label added nothing on DUC 2006.
        if not pyramid.has_single_wordings:
            return judging
        coverage, claims = Coverage(sentences), Claims(pyramid).texts
        firsts = np.flatnonzero(_is_first(documents)).tolist()
        columns = coverage.words.matches(claims).by_document("word", firsts)
        if self._embeds:
            tokens, whole = coverage.tokens(claims)
            columns |= tokens.by_document("token", firsts) | whole
        return {**judging, **columns}

    def sources(
        self,
        sentences: Sequence[str],
        documents: Sequence[int],
        claims: Sequence[str],
        language: str = ENGLISH,
    ) -> Iterator[Sources]:
        """Yield the evidence on each claim of a summary. It never depends on the other claims."""
        coverage, position = Coverage(sentences, language), _positions(_is_first(documents))
        for group in coverage.groups(claims):
            terms = coverage.words.matches(group)
            columns = terms.features("word") | coverage.pairs.matches(group).features("pair")
            if self._embeds:
                terms, whole = coverage.tokens(group)
                columns |= terms.features("token") | whole
            is_read = (gains := terms.gains()) >= _LEAST_GAIN
            is_read[gains.argmax(axis=0), np.arange(len(group))] = True
            if self._judge.decides_alone:
                # With no embeddings, whole words alone would miss a sentence in other words.
                alike = Characters().matrix(sentences, group).round(6)
                nearest = np.argsort(-alike, axis=0, kind="stable")[:_LEAST_CANDIDATES]
                np.put_along_axis(is_read, nearest, True, axis=0)
            for number, rows in enumerate(np.flatnonzero(each).tolist() for each in is_read.T):
                own = {name: each[:, number] for name, each in columns.items()}
                yield Sources(own | {"position": position}, rows, terms.held_by(rows, number))

    def weigh(self, found: Sources, has_source: bool = False) -> LinkProbabilities:
        """Return how likely each sentence is to be a source of a summary's claim."""
        weights, threshold = _fitted(case := self.case())
        any_source = _CERTAIN if has_source else _fitted(f"{case}, any source")[0]
        return LinkProbabilities(source_chances(weights, any_source, found.features), threshold)

    def judged(self, sentences: Sequence[str], claims: Claims) -> Array:
        """Return the judge's probability for each sentence and SCU, without any context."""
        every = np.ones((len(sentences), len(claims.pyramid.scus)), bool)
        cheap = self._retriever.finder(claims).in_pairs(sentences, every)
        if not self._better:
            return cheap
        is_likely = (cheap > _CANDIDATE) | (_ranks(cheap) < _LEAST_CANDIDATES)
        wanted = every & is_likely.any(axis=1, keepdims=True)
        finder = self._better.finder(claims)
        judged = np.where(wanted, finder.in_pairs(sentences, wanted), cheap)
        if not claims.pyramid.has_single_wordings:
            # SCUs of several references are mostly clauses, so likely sentences are read by clause.
            rows = np.flatnonzero(((judged > _CLOSE) | (_ranks(judged) == 0)).any(axis=1)).tolist()
            judged[rows] = finder.in_sentences([sentences[row] for row in rows])
        return judged


def source_chances(
    weights: Weights, any_source: Weights, features: Columns, judged: Array | float = 0
) -> Array:
    """Return the probability that each sentence is a source of a claim.

    It is the sentence's probability given that the claim has a source, times the probability that
    the claim has one. The second factor is at least `judged`, the judge's probability for the best
    sentence, which may be in other words.
    """
    has_source = np.maximum(expit(weigh(any_source, best_of(features))), judged)
    return np.asarray(expit(weigh(weights, features)) * has_source)


def best_of(features: Columns) -> Columns:
    """Return the most that any sentence has of a claim, by each measure."""
    names = (name for name in features if name.endswith(("_cover", "embedding")))
    return {name: features[name].max(axis=0, keepdims=True) for name in names}


def context(
    judged: Array, sentences: Sequence[str], documents: Sequence[int], pyramid: TargetPyramid
) -> Columns:
    """Return the features of each sentence and SCU, given a judge's probabilities."""
    odds, ranks = logit(judged.clip(_FLOOR, 1 - _FLOOR)), _ranks(judged)
    is_first = _is_first(documents)
    firsts, own = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    by_words = _by_words(sentences, pyramid, judged * (ranks < _FEEDBACK), is_first)
    padded = np.hstack([edge := np.zeros((len(judged), 1)), judged, edge])
    beside = np.maximum(padded[:, :-2], padded[:, 2:])
    return by_words | {
        "log_odds": odds,
        "rank": np.log1p(ranks / len(firsts)),
        "cosine_rank": np.log1p(_ranks(by_words["cosine"].round(9)) / len(firsts)),
        "is_best": (ranks == 0).astype(float),
        "neighbours": np.maximum(beside, np.maximum(*_around(beside, is_first))),
        "gap": odds - odds.max(axis=0),
        "document_gap": odds - np.maximum.reduceat(odds, firsts)[own],
        "position": _positions(is_first)[:, None],
    }


def _is_first(documents: Sequence[int]) -> NDArray[np.bool_]:
    return np.array([True, *map(ne, documents, documents[1:])])


def _positions(is_first: NDArray[np.bool_]) -> Array:
    firsts = np.flatnonzero(is_first)[is_first.cumsum() - 1]
    return np.asarray(np.log1p(np.arange(len(is_first)) - firsts))


def _by_words(
    sentences: Sequence[str], pyramid: TargetPyramid, best: Array, is_first: NDArray[np.bool_]
) -> dict[str, Array]:
    claimed = [[*chain(*map(stems_in_order, scu.statements))] for scu in pyramid.scus]
    # For one article, a sparse table costs more to handle than it saves.
    held = term_table([*claimed, *map(stems_in_order, sentences)], _MOST_DENSE)
    # The SCUs' stems have the first columns.
    used = len(set(chain(*claimed)))
    said = held[len(pyramid.scus) :]
    squares = np.log((len(sentences) + 1) / (said.sum(axis=0) + 0.5)) ** 2
    lengths = np.sqrt(np.maximum(said @ squares, 1e-9))[:, None]
    alike = said @ (squares[:, None] * (said.T @ (best / lengths))) / lengths
    first = held[:, :used] if isinstance(held, np.ndarray) else held[:, :used].toarray()
    has, masses = first[len(pyramid.scus) :], first[: len(pyramid.scus)].T * squares[:used, None]
    totals = np.maximum(masses.sum(axis=0), 1e-9)
    before, after = ((each > has) @ masses / totals for each in _around(has, is_first))
    return {
        "feedback": np.maximum(alike - best, 0) / (best.sum(axis=0) - best + 0.5),
        "cosine": has @ masses / lengths / np.sqrt(totals),
        "before": before,
        "after": after,
    }


def _around(rows: Array, is_first: NDArray[np.bool_]) -> tuple[Array, Array]:
    """Return the row of the sentence before each, and after it. Past a document's ends it is 0."""
    before, after = np.zeros((2, *rows.shape))
    before[1:], after[:-1] = (each * ~is_first[1:, None] for each in (rows[:-1], rows[1:]))
    return before, after


def _ranks(values: Array) -> Array:
    """Return how many sentences have a greater value than each, so that copies share a rank."""
    ordered = np.sort(-values, axis=0)
    return np.array([*map(np.ndarray.searchsorted, ordered.T, -values.T)], float).T


@cache
def _fitted(case: str) -> tuple[Weights, float]:
    weights = json.loads(WEIGHTS.read_bytes())[case]
    return weights, weights.pop("threshold", 0)


@cache
def weights_name() -> str:
    """Return the digest that names the linker's weights in a signature."""
    return text_sha256(WEIGHTS.read_text())[:8]


def span_of(sentence: str, statements: Sequence[str]) -> Span:
    """Return the span of a sentence that expresses an SCU, given its label and contributors."""
    said, (label, *others) = content_stems(sentence), map(content_stems, statements)
    nearest = max(others, key=lambda stems: len(stems & said) / (len(stems) + 1), default=label)
    return expressing(sentence, label | nearest)

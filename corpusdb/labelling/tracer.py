"""Traces each claim of a summary to its source sentences, and asks whether they support it.

The linker finds the sources. The judge then reads the claim once, beside the few sentences that
have the most of it between them. A true claim that sums up a whole document may therefore be
flagged.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from corpusdb.judges.denials import CONTRADICTED, DENIED
from corpusdb.judges.judge import Array, EntailmentOdds, Judge
from corpusdb.judges.regression.weights import Weights, weigh
from corpusdb.labelling.linker import LEAST_STORED, Linker, span_of, weights_name
from corpusdb.matching.records import Sentence
from corpusdb.records import ENGLISH, ClaimSource, TracedClaim
from corpusdb.signature import signature
from corpusdb.text.claims import find_claims
from corpusdb.text.conflicts import conflicts
from corpusdb.text.words import single_spaced, text_sha256

WEIGHTS = Path(__file__).with_name("support.json")
_COPIED = EntailmentOdds(6, -6)
"""The answer that is assumed for a claim that copies its source, so that no model need be asked."""
_REWORDED = 0.65
"""Cover below this counts as this.

Such a claim is reworded, so only the judge can tell if it is true.
"""


class Evidence(NamedTuple):
    """The source sentences that were found for one claim."""

    claim: str
    sources: tuple[ClaimSource, ...]
    passage: str
    """The sentences that have the most of the claim, which the judge reads."""
    cover: float
    nearest: str | None
    """The text of the likeliest source, if it is likely enough to be a link."""
    best: ClaimSource
    """The source to cite if no sentence is a link, and yet the judge finds the claim supported."""


class Tracer:
    """Finds each claim's sources with the linker, and has a judge check the claim against them."""

    def __init__(self, judge: Judge, language: str = ENGLISH) -> None:
        self._language = language
        self.judge, self._linker = judge, Linker(judge)
        self.weights = _fitted().get(judge.spec.names[0])
        """The regression that turns the judge's answer into support, or None to use it as is."""
        own = text_sha256(weights_name() + WEIGHTS.read_text())[:8]
        self.settings = judge.settings | {"tracer": own}
        self.signature = signature("support", **self.settings)

    def in_language(self, language: str) -> "Tracer":
        """Return the tracer for text in a language."""
        is_own = language == self._language
        return self if is_own else Tracer(self.judge.in_language(language), language)

    def trace(self, texts: Sequence[str], sentences: Sequence[Sentence]) -> list[list[TracedClaim]]:
        """Return the traced claims of each summary in `texts`, given the source sentences."""
        summaries = [find_claims(text, self._language) for text in texts]
        claims = list(dict.fromkeys(claim for each in summaries for claim in each.values()))
        found = dict(zip(claims, self.evidence(claims, sentences), strict=True))
        traces = []
        for summary in summaries:
            own = [found[claim] for claim in summary.values()]
            verdicts: Iterable[tuple[float | None, str | None]] = [(None, None)] * len(own)
            if self.judge.checks_support:
                verdicts = map(self.verdict, own, self.read(own))
            rows = zip(summary, verdicts, own, strict=True)
            traces.append(
                [TracedClaim(*at, *said, _cited(each, said[1])) for at, said, each in rows]
            )
        return traces

    def evidence(self, claims: Sequence[str], sentences: Sequence[Sentence]) -> list[Evidence]:
        """Return the evidence for each claim among some source sentences."""
        texts, found = [each.text for each in sentences], []
        documents = [each.document_id for each in sentences]
        sources = self._linker.sources(texts, documents, claims, self._language)
        for claim, own in zip(claims, sources, strict=True):
            chances, least = self._linker.weigh(own)
            likely = np.flatnonzero((chances := chances.round(4)) >= LEAST_STORED).tolist()
            listed = tuple(
                ClaimSource(n, p, span_of(texts[n], [claim]) if p >= least else None)
                for n in sorted(likely, key=lambda n: -chances[n])
                for p in [float(chances[n])]
            )
            passage = single_spaced(" ".join(texts[n] for n in own.passage))
            nearest = texts[listed[0].number] if listed and listed[0].span else None
            given = self._linker.weigh(own, has_source=True).probabilities.round(4)
            top = max(own.passage, key=given.__getitem__)
            best = ClaimSource(top, max(float(given[top]), least), span_of(texts[top], [claim]))
            found.append(Evidence(claim, listed, passage, own.cover, nearest, best))
        return found

    def read(self, found: Sequence[Evidence]) -> list[EntailmentOdds]:
        """Return the judge's answer for each claim of one summary, given the claim's passage."""
        pairs = [(each.passage, each.claim) for each in found]
        asked = [pair for pair in pairs if pair[0] != pair[1]]
        answers = dict(zip(asked, self.judge.read(asked) if asked else (), strict=True))
        return [answers.get(pair, _COPIED) for pair in pairs]

    def verdict(self, found: Evidence, answer: EntailmentOdds) -> tuple[float, str]:
        """Return the probability that the documents support a claim, and its status."""
        odds = answer.entailment
        if self.weights:
            odds = float(weigh(self.weights, support_features(found, answer)))
        support = round(float(expit(odds)), 4)
        if found.passage != found.claim and self._is_contradicted(found, answer):
            return min(support, DENIED), "contradicted"
        return support, "supported" if support >= 0.5 else "unsupported"

    def _is_contradicted(self, found: Evidence, answer: EntailmentOdds) -> bool:
        # A model takes much for a contradiction that is merely about something else.
        if not (found.nearest or self.judge.spec.server):
            return False
        if answer.contradiction > CONTRADICTED:
            return True
        # The rules, which know only English, help a judge that sees no conflicts or is unsure.
        is_sure = answer.entailment > 0 and answer.contradiction > -np.inf
        if is_sure or not (self.weights and found.nearest):
            return False
        return conflicts(found.nearest, found.claim) and conflicts(found.passage, found.claim)


def _cited(found: Evidence, status: str | None) -> tuple[ClaimSource, ...]:
    if found.nearest or status != "supported":
        return found.sources
    return found.best, *(each for each in found.sources if each.number != found.best.number)


def support_features(found: Evidence, answer: EntailmentOdds) -> dict[str, Array]:
    """Return the features for the regressions of `support.json`."""
    return {"judge": np.array(answer.entailment), "cover": np.array(max(found.cover, _REWORDED))}


def mean_support(supports: Iterable[float | None]) -> float:
    """Return the mean support of a summary's claims, or 0 if it has none."""
    return round(fmean([each or 0 for each in supports] or [0]), 6)


@cache
def _fitted() -> dict[str, Weights]:
    return dict(json.loads(WEIGHTS.read_bytes()))

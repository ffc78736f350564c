"""What `Scorer` returns, with offsets in the caller's own text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Indel

from corpusdb.formats.parsing.values import storable
from corpusdb.labelling.tracer import Tracer, mean_support
from corpusdb.matching.records import Sentence
from corpusdb.metrics.metric import MetricInput
from corpusdb.records import ClaimSource, Document, Scored, Span, TargetSCU, TracedClaim
from corpusdb.text.cleaning import blanked


class FoundSCU(NamedTuple):
    """An SCU that a summary has, by a model, and the summary's sentence that expresses it."""

    scu_uid: int
    scu_label: str
    weight: int
    confidence: float
    text: str
    char_start: int
    char_end: int


@dataclass(frozen=True, slots=True)
class Score:
    """A summary's score, the SCUs that were found in it, and those that were not."""

    score: float
    scus: tuple[FoundSCU, ...]
    missed: tuple[TargetSCU, ...]
    signature: str

    def __float__(self) -> float:
        return self.score


class Source(NamedTuple):
    """A source sentence that a claim may come from. Only a link has a span, in its `text`."""

    document: str
    position: int
    text: str
    probability: float
    is_link: bool
    span_start: int | None
    span_end: int | None


class Claim(NamedTuple):
    """A sentence or bullet of a summary, as a model traced it. Its likeliest source is first."""

    text: str
    char_start: int
    char_end: int
    support: float | None
    status: str | None
    sources: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class Trace:
    """A summary's claims, and their mean support. The lexical judge gives no support or status."""

    support: float | None
    claims: tuple[Claim, ...]
    signature: str


def score_of(text: str, tidied: str, scored: Scored, given: MetricInput, signed: str) -> Score:
    """Return the score of a caller's text, given that of its tidied form."""
    scus, found = {scu.uid: scu for scu in given.pyramid.scus}, []
    untidied = _untidying(text, tidied)
    for uid, confidence, *span in sorted(scored.matches, key=lambda m: (m.char_start, m.scu_uid)):
        scu, (start, end) = scus.pop(uid), untidied(*span)
        found.append(FoundSCU(uid, scu.label, scu.weight, confidence, text[start:end], start, end))
    return Score(scored.score, tuple(found), tuple(scus.values()), signed)


def trace_of(
    text: str,
    tidied: str,
    traced: Sequence[TracedClaim],
    documents: Sequence[Document],
    sentences: Sequence[Sentence],
    tracer: Tracer,
) -> Trace:
    """Return the trace of a caller's text, given the claims of its tidied form."""

    def source(found: ClaimSource) -> Source:
        position, document, _, words, _ = sentences[found.number]
        link = (True, *found.span) if found.span else (False, None, None)
        return Source(documents[document].name, position, words, found.probability, *link)

    claims, untidied = [], _untidying(text, tidied)
    for each in traced:
        start, end = untidied(each.char_start, each.char_end)
        sources = tuple(map(source, each.sources))
        claims.append(Claim(text[start:end], start, end, each.support, each.status, sources))
    support = mean_support(each.support for each in traced)
    return Trace(support if tracer.judge.checks_support else None, tuple(claims), tracer.signature)


def _untidying(text: str, tidied: str) -> Callable[[int, int], Span]:
    """Return a function that turns offsets in the tidied text into the caller's."""
    # The words of a summary may be in its reasoning too.
    blocks = Indel.opcodes(tidied, blanked(storable(text))).as_matching_blocks()

    def span(start: int, end: int) -> Span:
        inside = [each for each in blocks if each.a < end and start < each.a + each.size] or blocks
        first, last = inside[0], inside[-1]
        return first.b + max(start - first.a, 0), last.b + min(end - last.a, last.size)

    return span

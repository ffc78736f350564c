"""Defines the results that `Scorer` returns."""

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
    """An SCU that the judge found in a summary.

    Attributes:
        scu_uid: The SCU's number.
        scu_label: The SCU's wording.
        weight: How many references state the SCU.
        confidence: How sure the judge is that the summary has it, from 0 to 1.
        text: The sentence of the summary that expresses it.
        char_start: Where that sentence starts in the summary as you gave it.
        char_end: Where that sentence ends.
    """

    scu_uid: int
    scu_label: str
    weight: int
    confidence: float
    text: str
    char_start: int
    char_end: int


@dataclass(frozen=True, slots=True)
class Score:
    """The score of one summary. `float()` turns it into a plain number.

    Attributes:
        score: The metric's value.
        scus: The SCUs that were found, in the order of the summary. ROUGE and `support` find none.
        missed: The SCUs that were not found.
        signature: The settings behind the score. Two scores can be compared if these agree.
    """

    score: float
    scus: tuple[FoundSCU, ...]
    missed: tuple[TargetSCU, ...]
    signature: str

    def __float__(self) -> float:
        return self.score


class Source(NamedTuple):
    """A source sentence that a claim may have come from.

    Attributes:
        document: The id of the sentence's document.
        position: The sentence's position in that document, from 0.
        text: The sentence.
        probability: How likely it is to be a source of the claim.
        is_link: Whether it is likely enough to count as a source.
        span_start: Where the words behind the claim start in `text`, or None if it is no link.
        span_end: Where those words end, or None if it is no link.
    """

    document: str
    position: int
    text: str
    probability: float
    is_link: bool
    span_start: int | None
    span_end: int | None


class Claim(NamedTuple):
    """A sentence or bullet of a summary, with what a model found out about it.

    Attributes:
        text: The claim.
        char_start: Where it starts in the summary as you gave it.
        char_end: Where it ends.
        support: The probability that the documents bear it out. The lexical judge gives None.
        status: `supported`, `unsupported` or `contradicted`. The lexical judge gives None.
        sources: The sentences that it may have come from, the likeliest first.
    """

    text: str
    char_start: int
    char_end: int
    support: float | None
    status: str | None
    sources: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class Trace:
    """The claims of one summary, each with its sources.

    Attributes:
        support: The mean support of the claims. The lexical judge gives None.
        claims: The claims, in the order of the summary.
        signature: The settings behind the trace.
    """

    support: float | None
    claims: tuple[Claim, ...]
    signature: str


def score_of(text: str, tidied: str, scored: Scored, given: MetricInput, signed: str) -> Score:
    """Return a `Score` with offsets in the caller's `text`, though `tidied` was scored."""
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
    """Return a `Trace` with offsets in the caller's `text`, though `tidied` was traced."""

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

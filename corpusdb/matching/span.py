"""The span matcher: places each contributor part at character offsets in the source."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpusdb.matching import model
from corpusdb.matching.index import Copy, SourceIndex
from corpusdb.matching.links import Link, words_between
from corpusdb.matching.model import Labels, Peer, PeerPart, Pick, Placement, Sentence
from corpusdb.matching.tracing import Segment, Trace
from corpusdb.records import Span
from corpusdb.text.words import FUNCTION_WORDS, count_letters, count_words, fold, letter_offset

_PLACED_SHARE = 0.5
_TOKEN = re.compile(r"\S+")
_PLAIN_MARKS = str.maketrans(
    {"`": "'", "\u2018": "'", "\u2019": "'", '"': "''", "\u201c": "''", "\u201d": "''", " ": None}
)


class _Piece(NamedTuple):
    """The links of one segment that fall within a part."""

    segment: Segment
    links: list[Link]

    @property
    def length(self) -> int:
        return sum(link.length for link in self.links)


def match_spans(sentences: Sequence[Sentence], peers: Sequence[Peer]) -> Labels:
    """Place the parts of a docset's peers, and list the sentences that each peer used."""
    index = SourceIndex(sentences)
    labels = Labels([], [])
    traces: dict[str, Trace] = {}
    for peer in peers:
        trace = traces.get(peer.text) or traces.setdefault(peer.text, Trace(peer.text, index))
        unplaced = []
        for part in peer.parts:
            placements = _place(part, trace)
            labels.placements.extend(placements)
            is_lost = placements[0].reason not in (None, model.NO_WORDS)
            if part.has_scu and (is_lost or not part.is_linkable):
                unplaced.append(part)
        labels.picks.extend(_picks(peer, trace, unplaced))
    return labels


def _letters(trace: Trace, span: Span) -> Span:
    start = count_letters(trace.peer.folded, 0, span[0])
    return start, start + count_letters(trace.peer.folded, *span)


def _place(part: PeerPart, trace: Trace) -> list[Placement]:
    if part.span is None:
        return [Placement(part.id, reason=model.NOT_IN_PEER)]
    low, high = _letters(trace, part.span)
    if low == high:
        return [Placement(part.id, reason=model.NO_WORDS)]

    pieces = [
        _Piece(segment, links)
        for segment in trace.segments
        if segment.links[0].peer < high
        and segment.links[-1].peer_end > low
        and (links := _clip(segment.links, low, high))
    ]
    settled = [piece for piece in pieces if not piece.segment.rivals]
    if sum(piece.length for piece in settled) < _PLACED_SHARE * (high - low):
        is_tie = sum(piece.length for piece in pieces) >= _PLACED_SHARE * (high - low)
        return [Placement(part.id, reason=model.AMBIGUOUS if is_tie else model.NOT_IN_SOURCE)]
    if len(settled) > 1:
        # An annotator's drag that caught "The" from the next sentence puts no SCU there.
        longest = max(settled, key=lambda piece: piece.length)
        settled = [p for p in settled if p is longest or _has_content(p, trace)]

    by_copy: dict[Copy, list[_Piece]] = {}
    for piece in settled:
        for copy in piece.segment.copies:
            by_copy.setdefault(copy, []).append(piece)
    # A part that spans sentences is compared with each over its own share of the part.
    spare = (high - low - sum(piece.length for piece in pieces)) / len(settled)
    placements = (
        _place_in(copy, own, part.id, part.span, spare, trace) for copy, own in by_copy.items()
    )
    return [placement for placement in placements if placement]


def _clip(links: Sequence[Link], low: int, high: int) -> list[Link]:
    clipped = []
    for peer, source, length in links:
        start, end = max(peer, low), min(peer + length, high)
        if start < end:
            clipped.append(Link(start, source + start - peer, end - start))
    return clipped


def _has_content(piece: _Piece, trace: Trace) -> bool:
    spans = (words_between(trace.bounds, link.peer, link.peer_end) for link in piece.links)
    return any(word not in FUNCTION_WORDS for span in spans for word in trace.peer.words[span])


def _in_copy(links: list[Link], segment: Segment, copy: Copy) -> list[Link]:
    """`links` in the letters of a repeat, whose dateline may differ."""
    if copy.wording is segment.wording:
        return links
    ours, theirs = segment.wording.dateline_letters, copy.wording.dateline_letters
    moved = []
    for peer, source, length in links:
        lost = max(0, ours - source)
        if lost < length:
            moved.append(Link(peer + lost, source + lost - ours + theirs, length - lost))
    return moved


def _place_in(
    copy: Copy, pieces: list[_Piece], part_id: int, span: Span, spare: float, trace: Trace
) -> Placement | None:
    links = [link for piece in pieces for link in _in_copy(piece.links, piece.segment, copy)]
    if not links:
        return None
    first = min(links, key=lambda link: link.source)
    last = max(links, key=lambda link: link.source_end)
    start = letter_offset(copy.folded, first.source)
    end = letter_offset(copy.folded, last.source_end - 1) + 1

    # The span takes in the punctuation that the part has around the same letters.
    peer, text = trace.peer, copy.sentence.text
    at = letter_offset(peer.folded, first.peer)
    before = peer.text[span[0] + len(peer.folded[span[0] : at].rstrip()) : at]
    start -= _shared_marks(before, text[len(copy.folded[:start].rstrip()) : start][::-1])
    at = letter_offset(peer.folded, last.peer_end - 1) + 1
    after = peer.text[at : span[1] - len(peer.folded[at : span[1]].lstrip())]
    end += _shared_marks(after, text[end : len(text) - len(copy.folded[end:].lstrip())])

    shared = sum(link.length for link in links)
    compared = sum(piece.length for piece in pieces) + spare + last.source_end - first.source
    similarity = min(1.0, round(2 * shared / compared, 4))
    offset = copy.sentence.start
    method = pieces[0].segment.method
    return Placement(part_id, copy.sentence.id, offset + start, offset + end, method, similarity)


def _shared_marks(peer_marks: str, source_marks: str) -> int:
    """How many characters of `source_marks` the peer also has, in any order or style of quote."""
    left = peer_marks.translate(_PLAIN_MARKS)
    taken = 0
    for count, char in enumerate(source_marks, 1):
        if not left:
            break
        if mark := char.translate(_PLAIN_MARKS):
            if mark[0] not in left:
                break
            left, taken = left.replace(mark[0], "", len(mark)), count
    return taken


def _picks(peer: Peer, trace: Trace, unplaced: list[PeerPart]) -> Iterator[Pick]:
    shown: dict[Copy, list[Link]] = {}
    for segment in trace.segments:
        if not segment.rivals:
            for copy in segment.copies:
                shown.setdefault(copy, []).extend(_in_copy(segment.links, segment, copy))
    doubted = {copy for part in unplaced for copy in _could_hold(part, trace, list(shown))}
    for copy, links in shown.items():
        if links:
            yield Pick(peer.id, copy.sentence.id, _words_shown(copy, links), copy in doubted)


def _could_hold(part: PeerPart, trace: Trace, shown: list[Copy]) -> Iterator[Copy]:
    """The sentences in which an unplaced part might lie."""
    if part.span is None:
        yield from shown
        return
    start, end = part.span
    around = {n for n, s in enumerate(trace.peer.sentences) if s.start < end and start < s.end}
    for segment in trace.segments:
        if not around.isdisjoint(segment.sentences):
            for wording in (segment.wording, *(rival.wording for rival in segment.rivals)):
                yield from wording.repeats
    content = set(fold(trace.peer.text[start:end]).split()) - FUNCTION_WORDS
    for copy in shown:
        if 2 * len(content.intersection(copy.wording.words)) > len(content):
            yield copy


def _words_shown(copy: Copy, links: list[Link]) -> int:
    text, total = copy.sentence.text, len(copy.wording.letters)
    if any(link.length == total for link in links):
        return count_words(text)
    seen = bytearray(total)
    for _, source, length in links:
        seen[source : source + length] = b"\1" * length
    count = at = 0
    for token in _TOKEN.finditer(text):
        if length := count_letters(copy.folded, *token.span()):
            count += 0 not in seen[at : at + length]
            at += length
    return count

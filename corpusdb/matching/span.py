"""The span matcher: places each contributor part at character offsets in the source."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from corpusdb.matching import model
from corpusdb.matching.index import Copy, SourceIndex
from corpusdb.matching.links import Link
from corpusdb.matching.model import Labels, Peer, PeerPart, Pick, Placement, Sentence
from corpusdb.matching.peer_text import PeerText
from corpusdb.matching.tracing import Segment, Trace
from corpusdb.records import Span
from corpusdb.text.words import FUNCTION_WORDS, count_letters, fold, letter_offset, split_words

_PLACED_SHARE = 0.5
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
        longest = max(settled, key=lambda piece: piece.length)
        settled = [p for p in settled if p is longest or not _is_slip(p, longest, trace)]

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


def _is_slip(piece: _Piece, main: _Piece, trace: Trace) -> bool:
    """Whether an annotator's drag only caught half a word, or "The" of an unrelated sentence."""
    words = trace.whole_words(piece.links)
    if not words or not FUNCTION_WORDS.issuperset(words):
        return not words
    first, second = sorted((piece.segment, main.segment), key=lambda segment: segment.links[0])
    return first.sentences[-1] != second.sentences[0] and not trace.runs_on(first, second)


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
    text = copy.sentence.text
    if before := _marks_before(trace.peer, span[0], first.peer):
        start -= _shared_marks(before, text[len(copy.folded[:start].rstrip()) : start][::-1])
    if after := _marks_after(trace.peer, span[1], last.peer_end - 1):
        end += _shared_marks(after, text[end : len(text) - len(copy.folded[end:].lstrip())])

    shared = sum(link.length for link in links)
    compared = sum(piece.length for piece in pieces) + spare + last.source_end - first.source
    similarity = min(1.0, round(2 * shared / compared, 4))
    offset = copy.sentence.start
    method = pieces[0].segment.method
    return Placement(part_id, copy.sentence.id, offset + start, offset + end, method, similarity)


def _marks_before(peer: PeerText, start: int, letter: int) -> str:
    """The punctuation from `start` up to a letter, less what clings to an earlier word."""
    at = letter_offset(peer.folded, letter)
    earlier = len(peer.folded[start:at].rstrip())
    marks = peer.text[start + earlier : at]
    return re.sub(r"^\S+", "", marks) if earlier else marks


def _marks_after(peer: PeerText, end: int, letter: int) -> str:
    """The punctuation after a letter up to `end`, less what clings to a later word."""
    at = letter_offset(peer.folded, letter) + 1
    later = len(peer.folded[at:end].lstrip())
    marks = peer.text[at : end - later]
    return re.sub(r"\S+\Z", "", marks) if later and marks.split() != [marks] else marks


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
    words, total = split_words(copy.sentence.text), len(copy.wording.letters)
    if links[0].length == total:
        return len(words)
    seen = bytearray(total)
    for _, source, length in links:
        seen[source : source + length] = b"\1" * length
    bounds = pairwise(accumulate(map(len, words), initial=0))
    return sum(0 not in seen[start:end] for start, end in bounds)

"""Implements `--matcher span`, which finds the source characters of each contributor part.

It traces each whole peer to the source (`tracing`), and then reads off where each part lies. Text
is compared as letters and digits, so case, accents, spacing and punctuation make no difference. A
part is placed in each sentence that it lies in, and in each word-for-word repeat of that sentence.
Its `similarity` is twice the shared letters, over the letters of the part and the span together.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from corpusdb.matching import records
from corpusdb.matching.blocks import LetterBlock, words_between
from corpusdb.matching.index import Copy, SourceIndex
from corpusdb.matching.punctuation import source_span
from corpusdb.matching.records import Labels, Peer, PeerPart, PeerSource, Pick, Placement, Sentence
from corpusdb.matching.segments import Segment, runs_on
from corpusdb.matching.tracing import Trace
from corpusdb.text.words import FUNCTION_WORDS, count_letters, split_words, word_bounds

_PLACED_SHARE = 0.5
"""A part is placed only if at least this share of its letters is traced to the source."""


class _Piece(NamedTuple):
    """The blocks of one segment that fall within a part, and the letters that they hold."""

    segment: Segment
    blocks: list[LetterBlock]
    length: int


Infer = Callable[[Sequence[tuple[Peer, Trace]]], dict[int, list[Placement]]]
"""A function that places some of the parts that have no span. Its result is by the part's id."""


def match_spans(
    sentences: Sequence[Sentence], peers: Sequence[Peer], infer: Infer | None = None
) -> Labels:
    """Place the parts of a docset's peers, and list the sentences that each peer used."""
    with closing(SourceIndex(sentences)) as index:
        return _match(index, peers, infer)


def _match(index: SourceIndex, peers: Sequence[Peer], infer: Infer | None) -> Labels:
    labels = Labels([], [], [])
    traces: dict[str, Trace] = {}
    for peer in peers:
        if peer.text not in traces:
            traces[peer.text] = Trace(peer.text, index)
    traced = [(peer, traces[peer.text]) for peer in peers if not peer.is_reference]
    inferred = infer(traced) if infer else {}
    for peer in peers:
        trace = traces[peer.text]
        labels.sources.append(_sources(trace))
        if peer.is_reference:
            continue
        unplaced = []
        for part in peer.parts:
            placements = _place(part, trace)
            labels.placements.extend(inferred.get(part.id, placements))
            is_lost = placements[0].reason not in (None, records.NO_WORDS)
            if part.has_scu and (is_lost or not part.is_linkable):
                unplaced.append(part)
        labels.picks.extend(_picks(peer, trace, unplaced))
    return labels


def _sources(trace: Trace) -> list[PeerSource]:
    sources = [PeerSource((s.start, s.end), []) for s in trace.peer.sentences]
    for segment in trace.segments:
        copies = [copy for place in segment.places for copy in place.copies]
        for number in segment.sentences:
            ids = sources[number].sentence_ids
            ids += [copy.sentence.id for copy in copies if copy.sentence.id not in ids]
    return sources


def _place(part: PeerPart, trace: Trace) -> list[Placement]:
    if part.span is None:
        return [Placement(part.id, reason=part.reason_without_span)]
    low = count_letters(trace.peer.folded, 0, part.span[0])
    size = count_letters(trace.peer.folded, *part.span)
    if not size:
        return [Placement(part.id, reason=records.NO_WORDS)]

    pieces = _pieces(trace.segments, low, low + size)
    found = sum([piece.length for piece in pieces])
    pieces = [piece for piece in pieces if piece.segment.places]
    if sum([piece.length for piece in pieces]) < _PLACED_SHARE * size:
        is_tie = found >= _PLACED_SHARE * size
        return [Placement(part.id, reason=records.AMBIGUOUS if is_tie else records.NOT_IN_SOURCE)]
    if len(pieces) > 1:
        longest = max(pieces, key=lambda piece: piece.length)
        pieces = [p for p in pieces if p is longest or not _is_slip(p, longest, trace)]

    by_copy: dict[Copy, list[_Piece]] = {}
    for piece in _pieces([place for p in pieces for place in p.segment.places], low, low + size):
        for copy in piece.segment.copies:
            by_copy.setdefault(copy, []).append(piece)
    # A part that spans sentences is compared with each over its own share of the part.
    spare = (size - found) / len(pieces)
    placements = []
    for copy, its_pieces in by_copy.items():
        if blocks := [block for p in its_pieces for block in _in_copy(p.blocks, p.segment, copy)]:
            start, end = source_span(blocks, copy, trace.peer, part.span, range(low, low + size))
            shared = sum([block.length for block in blocks])
            spanned = count_letters(copy.folded, start, end)
            compared = sum([piece.length for piece in its_pieces]) + spare + spanned
            similarity = min(1.0, round(2 * shared / compared, 4))
            sentence, method = copy.sentence, its_pieces[0].segment.method
            start, end = sentence.start + start, sentence.start + end
            placements.append(Placement(part.id, sentence.id, start, end, method, similarity))
    return placements or [Placement(part.id, reason=records.NOT_IN_SOURCE)]


def _pieces(segments: Sequence[Segment], low: int, high: int) -> list[_Piece]:
    pieces = []
    for segment in segments:
        blocks, total = [], 0
        for peer, source, length in segment.blocks:
            if peer < high and peer + length > low:
                start, end = max(peer, low), min(peer + length, high)
                blocks.append(LetterBlock(start, source + start - peer, end - start))
                total += end - start
        if blocks:
            pieces.append(_Piece(segment, blocks, total))
    return pieces


def _is_slip(piece: _Piece, main: _Piece, trace: Trace) -> bool:
    """Return whether a piece is a slip of the annotator's mouse.

    A slip catches only half a word, or just the "The" of an unrelated sentence.
    """
    words = trace.peer.whole_words(piece.blocks)
    if not words or not FUNCTION_WORDS.issuperset(words):
        return not words
    first, second = sorted((piece.segment, main.segment), key=lambda segment: segment.blocks[0])
    return first.sentences[-1] != second.sentences[0] and not runs_on(first, second, trace.index)


def _in_copy(blocks: list[LetterBlock], segment: Segment, copy: Copy) -> list[LetterBlock]:
    """Return `blocks` shifted to a repeat of their sentence, whose dateline may differ."""
    if copy.wording is segment.wording:
        return blocks
    ours, theirs = segment.wording.dateline_letters, copy.wording.dateline_letters
    moved = []
    for peer, source, length in blocks:
        lost = max(0, ours - source)
        if lost < length:
            moved.append(LetterBlock(peer + lost, source + lost - ours + theirs, length - lost))
    return moved


def _picks(peer: Peer, trace: Trace, unplaced: list[PeerPart]) -> Iterator[Pick]:
    shown: dict[Copy, list[LetterBlock]] = {}
    for segment in trace.segments:
        for place in segment.places:
            for copy in place.copies:
                shown.setdefault(copy, []).extend(_in_copy(place.blocks, place, copy))
    doubted = {copy for part in unplaced for copy in _could_hold(part, trace, list(shown))}
    for copy, blocks in shown.items():
        if blocks:
            yield Pick(peer.id, copy.sentence.id, _words_shown(copy, blocks), copy in doubted)


def _could_hold(part: PeerPart, trace: Trace, shown: list[Copy]) -> Iterator[Copy]:
    """Yield the source sentences in which an unplaced part might lie, which are not negatives.

    They are the sources of the part's peer sentence, and the sentences with most of its content
    words. A part with no span might lie in any sentence that the peer shows.
    """
    if part.span is None:
        yield from shown
        return
    start, end = part.span
    around = {n for n, s in enumerate(trace.peer.sentences) if s.start < end and start < s.end}
    for segment in trace.segments:
        if not around.isdisjoint(segment.sentences):
            for wording in (segment.wording, *(rival.wording for rival in segment.rivals)):
                yield from wording.repeats
    content = set(trace.peer.folded[start:end].split()) - FUNCTION_WORDS
    for copy in shown:
        if 2 * len(content.intersection(copy.wording.words)) > len(content):
            yield copy


def _words_shown(copy: Copy, blocks: list[LetterBlock]) -> int:
    words, total = split_words(copy.sentence.text), copy.wording.size
    if blocks[0].length == total:
        return len(words)
    bounds = word_bounds(words)
    spans = (words_between(bounds, block.source, block.source_end) for block in blocks)
    return len({word for span in spans for word in range(span.start, span.stop)})

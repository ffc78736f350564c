"""Drops the matches between a peer and a source sentence that could have arisen by chance."""

from corpusdb.matching.index import SourceIndex
from corpusdb.matching.peer_text import PeerText
from corpusdb.matching.segments import Segment, runs_on
from corpusdb.text.words import FUNCTION_WORDS

# Shares of a peer sentence's letters that are found in the source.
_MOSTLY = 0.6
_ALL_BUT_GLUE = 0.85


def supported(segments: list[Segment], peer: PeerText, index: SourceIndex) -> list[Segment]:
    """Return the segments that are strong enough alone, or that continue one that is."""
    explained = [1.0 if s.is_verbatim else _explained(s, segments, peer) for s in segments]
    kept = [
        segment.is_verbatim or _is_strong(segment, share, peer)
        for segment, share in zip(segments, explained, strict=True)
    ]
    for n in (*range(1, len(segments)), *range(len(segments) - 1, 0, -1)):
        if kept[n - 1] != kept[n] and runs_on(segments[n - 1], segments[n], index):
            weak = n - 1 if kept[n] else n
            fills_its_line = explained[weak] >= _ALL_BUT_GLUE and len(segments[weak].words) > 1
            kept[weak] = segments[weak].is_whole or fills_its_line
    return [segment for segment, keep in zip(segments, kept, strict=True) if keep]


def _explained(segment: Segment, segments: list[Segment], peer: PeerText) -> float:
    """Return the share of a segment's peer sentences that all the segments together match."""
    low, high = peer.letter_span(segment.sentences)
    near = (s for s in segments if s.blocks[0].peer < high and low < s.blocks[-1].peer_end)
    overlaps = (
        min(high, block.peer_end) - max(low, block.peer) for s in near for block in s.blocks
    )
    return sum(overlap for overlap in overlaps if overlap > 0) / (high - low)


def _is_strong(segment: Segment, explained: float, peer: PeerText) -> bool:
    low, high = peer.letter_span(segment.sentences)
    matched = sum(block.length for block in segment.blocks)
    shown = peer.whole_words(segment.blocks)
    content = sum(word not in FUNCTION_WORDS for word in shown)
    longest = max(block.length for block in segment.word_blocks)

    # The whole peer sentence.
    if matched == high - low:
        is_phrase = len(segment.blocks) == 1 and len(shown) >= 3
        return segment.is_whole or content >= (2 if is_phrase else 3)
    # Most of an edited one.
    if explained >= _MOSTLY and 2 * matched >= high - low:
        return content >= 3 or (content >= 1 and longest >= 5 and explained >= _ALL_BUT_GLUE)
    # The lesser half of a fusion. In a paraphrase, much more is left over than "and".
    if explained >= _ALL_BUT_GLUE and content >= 1 and content + longest >= 6:
        return True
    if explained >= _MOSTLY and content >= 6:
        return True
    # Amid words from nowhere: most of the source sentence, or a long quotation of it.
    body = segment.wording.size - segment.wording.dateline_letters
    return (content >= 4 and matched >= 0.75 * body) or (content >= 7 and longest >= 10)

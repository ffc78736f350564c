"""Traces a whole peer to the source: finds its segments, weighs them and settles ties.

A peer sentence that stands unedited in one source sentence is settled by look-up. The rest is
aligned word by word with the sentences that share its longest windows of words. A segment is
dropped if it could have matched by chance. Of sentences that fit equally, the one next to the
peer's previous or next sentence wins, and failing that the segment is ambiguous.
"""

from itertools import pairwise

from corpusdb.matching.alignment import Stretch
from corpusdb.matching.blocks import letter_blocks
from corpusdb.matching.evidence import supported
from corpusdb.matching.index import Copy, SourceIndex
from corpusdb.matching.peer_text import PeerText
from corpusdb.matching.segments import Segment, find_segments, runs_on


class Trace:
    """The segments of one peer, in order."""

    def __init__(self, text: str, index: SourceIndex) -> None:
        self.peer = PeerText(text, index)
        self.index = index
        self.segments = list(find_segments(self.peer, index))
        self._match_letters()
        self.segments = supported(self.segments, self.peer, index)
        self._settle_rivals()
        self._describe()

    def _match_letters(self) -> None:
        segments, peer = self.segments, self.peer
        taken = 0
        for number, segment in enumerate(segments, 1):
            low, cut = peer.letter_span(segment.sentences)
            high = (
                peer.bounds[segments[number].word_blocks[0].peer] if number < len(segments) else cut
            )
            free = range(max(low, taken), min(high, cut))
            segment.blocks = letter_blocks(
                segment.word_blocks, segment.wording, peer.letters, peer.bounds, free, cut
            )
            taken = segment.blocks[-1].peer_end

    def _settle_rivals(self) -> None:
        """Of tied wordings, take the one that stands next to what the peer shows beside it."""
        changed = False
        for number, segment in enumerate(self.segments):
            if segment.rivals:
                tied = [Stretch(segment.wording, segment.word_blocks), *segment.rivals]
                near = [s for s in tied if self._beside_neighbours(number, s.wording.repeats)]
                if len(near) == 1:
                    (segment.wording, segment.word_blocks), segment.rivals = near[0], []
                    changed = True
        if changed:
            self._match_letters()

    def _beside_neighbours(self, number: int, copies: list[Copy]) -> list[Copy]:
        found = []
        for step in (-1, 1):
            if 0 <= number + step < len(self.segments):
                other = self.segments[number + step]
                found += [
                    copy
                    for copy in copies
                    if not other.rivals
                    and (near := self.index.beside(copy, step))
                    and near.wording.repeats is other.wording.repeats
                ]
        return list(dict.fromkeys(found))

    def _describe(self) -> None:
        for number, segment in enumerate(self.segments):
            repeats = segment.wording.repeats
            # "Gov." split off by mistake is in many documents, but is no repeated sentence.
            is_scrap = len(repeats) > 1 and len(segment.wording.words) < 3
            segment.copies = (is_scrap and self._beside_neighbours(number, repeats)) or repeats
            segment.method = _method(segment)
        for first, second in pairwise(self.segments):
            if first.sentences[-1] == second.sentences[0] and not runs_on(
                first, second, self.index
            ):
                for segment in (first, second):
                    segment.method = "exact" if segment.method == "exact" else "fused"


def _method(segment: Segment) -> str:
    blocks = segment.blocks
    if len(blocks) == 1:
        return "exact" if segment.is_whole else "excerpt"
    only_cuts = all(a.peer_end == b.peer and a.source_end < b.source for a, b in pairwise(blocks))
    return "compressed" if only_cuts else "edited"

"""Finds the source sentence that each stretch of a peer was copied from.

A peer sentence that stands unedited in one source sentence is settled by look-up. The rest is
aligned word by word with the sentences that share its longest windows of words. A segment is
dropped if it could have matched by chance. Of sentences that fit equally, the one next to the
peer's previous or next sentence wins. Failing that, the segment lies in them all if they are
versions of one sentence, and otherwise it is ambiguous.
"""

from itertools import pairwise

from corpusdb.matching.alignment import Stretch
from corpusdb.matching.blocks import LetterBlock, letter_blocks
from corpusdb.matching.evidence import supported
from corpusdb.matching.index import Copy, SourceIndex
from corpusdb.matching.peer_text import PeerText
from corpusdb.matching.segments import Segment, find_segments, runs_on
from corpusdb.matching.versions import are_versions


class Trace:
    """The segments of one peer, in order."""

    def __init__(self, text: str, index: SourceIndex) -> None:
        self.peer = PeerText(text, index)
        self.index = index
        self.segments = list(find_segments(self.peer, index))
        self._match_letters()
        self.segments = supported(self.segments, self.peer, index)
        self._settle_rivals()
        self._find_versions()
        self._describe()

    def _match_letters(self) -> None:
        for number, segment in enumerate(self.segments):
            segment.blocks = self._letter_blocks(number, segment)

    def _letter_blocks(self, number: int, segment: Segment) -> list[LetterBlock]:
        """Return the letters that `segment` matches, between the neighbours of segment `number`."""
        segments, peer = self.segments, self.peer
        low, cut = peer.letter_span(segment.sentences)
        taken = segments[number - 1].blocks[-1].peer_end if number else 0
        high = peer.bounds[segments[number + 1].words.start] if number + 1 < len(segments) else cut
        free = range(max(low, taken), min(high, cut))
        return letter_blocks(
            segment.word_blocks, segment.wording, peer.letters, peer.bounds, free, cut
        )

    def _settle_rivals(self) -> None:
        """Break a tie for the wording that stands next to the source of a neighbouring segment."""
        changed = False
        for number, segment in enumerate(self.segments):
            if segment.rivals:
                tied = _tied(segment)
                near = [s for s in tied if self._beside_neighbours(number, s.wording.repeats)]
                if len(near) == 1:
                    (segment.wording, segment.word_blocks), segment.rivals = near[0], []
                    changed = True
        if changed:
            self._match_letters()

    def _find_versions(self) -> None:
        """Place a segment that is still tied in every wording, if they are one sentence."""
        for number, segment in enumerate(self.segments):
            if not segment.rivals or not are_versions(_tied(segment), self.peer.words):
                continue
            versions = [Segment(*stretch, segment.sentences) for stretch in _tied(segment)]
            for version in versions:
                version.blocks = self._letter_blocks(number, version)
            # Half a word, or one that is spaced differently, may fit only some of them.
            letters = [sum(block.length for block in version.blocks) for version in versions]
            segment.versions = [
                version for version, n in zip(versions, letters, strict=True) if n == max(letters)
            ]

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
            for place in segment.places:
                repeats = place.wording.repeats
                # "Gov." split off by mistake is in many documents, but is no repeated sentence.
                is_scrap = len(repeats) > 1 and len(place.wording.words) < 3
                place.copies = (is_scrap and self._beside_neighbours(number, repeats)) or repeats
                place.method = _method(place)
        for first, second in pairwise(self.segments):
            if first.sentences[-1] == second.sentences[0] and not runs_on(
                first, second, self.index
            ):
                for place in (*first.places, *second.places):
                    place.method = "exact" if place.method == "exact" else "fused"


def _tied(segment: Segment) -> list[Stretch]:
    return [Stretch(segment.wording, segment.word_blocks), *segment.rivals]


def _method(segment: Segment) -> str:
    blocks = segment.blocks
    if len(blocks) == 1:
        return "exact" if segment.is_whole else "excerpt"
    only_cuts = all(a.peer_end == b.peer and a.source_end < b.source for a, b in pairwise(blocks))
    return "compressed" if only_cuts else "edited"

"""Turns aligned words into links between letters, which differences in spacing do not break."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from corpusdb.matching.alignment import Run
from corpusdb.matching.index import Wording


class Link(NamedTuple):
    """`length` equal letters, from letter `peer` of the peer and `source` of a wording."""

    peer: int
    source: int
    length: int

    @property
    def peer_end(self) -> int:
        return self.peer + self.length

    @property
    def source_end(self) -> int:
        return self.source + self.length


def link_letters(
    runs: Sequence[Run],
    wording: Wording,
    letters: str,
    bounds: Sequence[int],
    free: range,
    cut: int,
) -> list[Link]:
    """Link `runs`, and grow each over words that were split or joined ("do n't", "cityhall").

    `letters` and `bounds` are the peer's. Links grow only over the letters in `free`, and stop at
    the end of a word on both sides, except at `cut`, where the peer may have lost half a word.
    """
    links = [
        Link(bounds[run.peer], wording.bounds[run.source], bounds[end] - bounds[run.peer])
        for run in runs
        for end in [run.peer + run.length]
    ]
    grown: list[Link] = []
    for number, (peer, source, length) in enumerate(links):
        low = grown[-1].peer_end if grown else free.start
        if low < peer:
            same = Prefix.similarity(letters[low:peer][::-1], wording.letters[:source][::-1])
            while same and not _at_word(peer - same, source - same, bounds, wording):
                same -= 1
            peer, source, length = peer - same, source - same, length + same
        end, source_end = peer + length, source + length
        high = links[number + 1].peer if number + 1 < len(links) else free.stop
        if end < high:
            same = Prefix.similarity(letters[end:high], wording.letters[source_end:])
            if end + same != cut:
                while same and not _at_word(end + same, source_end + same, bounds, wording):
                    same -= 1
            length += same
        if grown and (grown[-1].peer_end, grown[-1].source_end) == (peer, source):
            peer, source, before = grown.pop()
            length += before
        grown.append(Link(peer, source, length))
    return grown


def words_between(bounds: Sequence[int], start: int, end: int) -> slice:
    """The words that lie wholly within letters `start` to `end`."""
    low = bisect_left(bounds, start)
    return slice(low, max(low, bisect_right(bounds, end) - 1))


def _at_word(peer: int, source: int, bounds: Sequence[int], wording: Wording) -> bool:
    return bounds[bisect_left(bounds, peer)] == peer and source in wording.bounds

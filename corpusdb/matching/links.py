"""Turns aligned words into links between letters, which differences in spacing do not break."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from corpusdb.matching.index import Wording
from corpusdb.text.words import word_bounds


class Run(NamedTuple):
    """`length` equal words, from word `peer` of the peer and `source` of a wording."""

    peer: int
    source: int
    length: int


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
    links: list[Link] = []
    for number, run in enumerate(runs, 1):
        peer, end = bounds[run.peer], bounds[run.peer + run.length]
        source = wording.letters_before(run.source) if run.source else 0
        source_end = source + end - peer
        low = links[-1].peer_end if links else free.start
        if low < peer:
            same = Postfix.similarity(letters[low:peer], "".join(wording.words[: run.source]))
            while same and not _at_word(peer - same, source - same, bounds, wording):
                same -= 1
            peer, source = peer - same, source - same
        high = bounds[runs[number].peer] if number < len(runs) else free.stop
        if end < high:
            rest = "".join(wording.words[run.source + run.length :])
            same = Prefix.similarity(letters[end:high], rest)
            if end + same != cut:
                while same and not _at_word(end + same, source_end + same, bounds, wording):
                    same -= 1
            end += same
        if links and (links[-1].peer_end, links[-1].source_end) == (peer, source):
            peer, source, _ = links.pop()
        links.append(Link(peer, source, end - peer))
    return links


def words_between(bounds: Sequence[int], start: int, end: int) -> slice:
    """The words that lie wholly within letters `start` to `end`."""
    low = bisect_left(bounds, start)
    return slice(low, max(low, bisect_right(bounds, end) - 1))


def _at_word(peer: int, source: int, bounds: Sequence[int], wording: Wording) -> bool:
    return bounds[bisect_left(bounds, peer)] == peer and source in word_bounds(wording.words)

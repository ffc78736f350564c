"""Turns aligned words into blocks of equal letters, which differences in spacing do not break."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from corpusdb.matching.index import Wording
from corpusdb.text.words import word_bounds


class WordBlock(NamedTuple):
    """`length` equal words, from word `peer` of the peer and `source` of a wording."""

    peer: int
    source: int
    length: int


class LetterBlock(NamedTuple):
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


def letter_blocks(
    word_blocks: Sequence[WordBlock],
    wording: Wording,
    letters: str,
    bounds: Sequence[int],
    free: range,
    cut: int,
) -> list[LetterBlock]:
    """Convert `word_blocks` to letters, and extend them over split or joined words ("do n't").

    `letters` and `bounds` are the peer's. Blocks grow only over the letters in `free`, and stop at
    the end of a word on both sides, except at `cut`, where the peer may have lost half a word.
    """
    blocks: list[LetterBlock] = []
    for number, block in enumerate(word_blocks, 1):
        peer, end = bounds[block.peer], bounds[block.peer + block.length]
        source = wording.letters_before(block.source) if block.source else 0
        source_end = source + end - peer
        low = blocks[-1].peer_end if blocks else free.start
        if low < peer:
            same = Postfix.similarity(letters[low:peer], "".join(wording.words[: block.source]))
            while same and not _at_word(peer - same, source - same, bounds, wording):
                same -= 1
            peer, source = peer - same, source - same
        high = bounds[word_blocks[number].peer] if number < len(word_blocks) else free.stop
        if end < high:
            rest = "".join(wording.words[block.source + block.length :])
            same = Prefix.similarity(letters[end:high], rest)
            if end + same != cut:
                while same and not _at_word(end + same, source_end + same, bounds, wording):
                    same -= 1
            end += same
        if blocks and (blocks[-1].peer_end, blocks[-1].source_end) == (peer, source):
            peer, source, _ = blocks.pop()
        blocks.append(LetterBlock(peer, source, end - peer))
    return blocks


def words_between(bounds: Sequence[int], start: int, end: int) -> slice:
    """Return the words that lie wholly within letters `start` to `end`."""
    low = bisect_left(bounds, start)
    return slice(low, max(low, bisect_right(bounds, end) - 1))


def _at_word(peer: int, source: int, bounds: Sequence[int], wording: Wording) -> bool:
    return bounds[bisect_left(bounds, peer)] == peer and source in word_bounds(wording.words)

"""Finds the segments of a peer: the pieces that each come from one source sentence."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from corpusdb.matching.alignment import Stretch, align, best_possible, gains
from corpusdb.matching.blocks import LetterBlock, WordBlock
from corpusdb.matching.candidates import find_candidates, find_continuations
from corpusdb.matching.index import Copy, SourceIndex, Wording
from corpusdb.matching.peer_text import PeerText

# A sentence shorter than this is aligned with its neighbours, since it may be a piece of one.
_SHORT = 4
# Scores this close differ only in how many words were skipped, which is no evidence.
_TIE = 0.25


@dataclass(slots=True)
class Segment:
    """A piece of a peer and the source wording that it came from.

    `rivals` are other wordings that fit equally well. A segment with rivals is placed only if they
    are `versions` of one sentence.
    """

    wording: Wording
    word_blocks: list[WordBlock]
    sentences: range
    is_verbatim: bool = False
    """It is a whole peer sentence, found unedited in one wording."""
    blocks: list[LetterBlock] = field(default_factory=list)
    rivals: list[Stretch] = field(default_factory=list)
    versions: list["Segment"] = field(default_factory=list)
    """The piece as aligned with its wording and each rival, if all are versions of one sentence."""
    copies: list[Copy] = field(default_factory=list)
    method: str = "exact"

    @property
    def places(self) -> list["Segment"]:
        """The piece in each wording that it is traced to. There are none if it is ambiguous."""
        return self.versions if self.rivals else [self]

    @property
    def words(self) -> range:
        return range(
            self.word_blocks[0].peer, self.word_blocks[-1].peer + self.word_blocks[-1].length
        )

    @property
    def is_whole(self) -> bool:
        """Whether the peer shows the sentence unedited, its dateline aside."""
        block, wording = self.blocks[0], self.wording
        return block.source_end == wording.size and block.source <= wording.dateline_letters


def runs_on(first: Segment, second: Segment, index: SourceIndex) -> bool:
    """Return whether the peer copies straight across the break between two source sentences."""
    end, start = first.blocks[-1], second.blocks[0]
    return (
        end.peer_end == start.peer
        and end.source_end == first.wording.size
        and start.source <= second.wording.dateline_letters
        and index.follows(first.wording, second.wording)
    )


def find_segments(peer: PeerText, index: SourceIndex) -> Iterator[Segment]:
    """Yield the segments that best explain a peer, including the weak ones."""
    sentences = peer.sentences

    def is_settled(number: int) -> bool:
        sentence = sentences[number]
        return (
            sentence.verbatim is not None
            and sentence.high - sentence.low >= _SHORT
            and (sentence.is_finished or number == len(sentences) - 1)
            and (number == 0 or sentences[number - 1].is_finished)
        )

    for settled, group in groupby(range(len(sentences)), is_settled):
        numbers = list(group)
        if not settled:
            yield from _aligned(peer, numbers, index)
            continue
        for number in numbers:
            _, _, low, high, _, verbatim = sentences[number]
            if verbatim:
                word_blocks = [WordBlock(low, verbatim[1], high - low)]
                yield Segment(verbatim[0], word_blocks, range(number, number + 1), is_verbatim=True)


def _aligned(peer: PeerText, numbers: list[int], index: SourceIndex) -> Iterator[Segment]:
    edited = peer.sentences[numbers[0] : numbers[-1] + 1]
    lows = [sentence.low for sentence in edited]
    _, stretches = align(peer.words, edited, _candidates(peer, numbers, index), index.follows)
    for wording, word_blocks in stretches:
        low = numbers[0] + bisect_right(lows, word_blocks[0].peer) - 1
        high = numbers[0] + bisect_right(lows, word_blocks[-1].peer + word_blocks[-1].length - 1)
        segment = Segment(wording, word_blocks, range(low, high))
        _find_rivals(segment, peer, index)
        yield segment


def _candidates(peer: PeerText, numbers: list[int], index: SourceIndex) -> list[list[Wording]]:
    sentences = peer.sentences
    words = {n: peer.words[sentences[n].low : sentences[n].high] for n in numbers}
    alone = {n: find_candidates(words[n], index) for n in numbers}
    for n in range(max(numbers[0] - 1, 0), min(numbers[-1] + 2, len(sentences))):
        if verbatim := sentences[n].verbatim:
            alone.setdefault(n, []).append(verbatim[0])
    candidates = []
    for n in numbers:
        before, after = alone.get(n - 1, []), alone.get(n + 1, [])
        # A line break or a full stop in the peer may fall inside a source sentence.
        is_short = len(words[n]) < 2 * _SHORT
        found = list(alone[n])
        if is_short or (n > 0 and not sentences[n - 1].is_finished):
            found += before
        if is_short or not sentences[n].is_finished:
            found += after
        found += find_continuations(words[n], alone[n] + before, alone[n] + after, index)
        candidates.append(list(dict.fromkeys(found)))
    return candidates


def _find_rivals(segment: Segment, peer: PeerText, index: SourceIndex) -> None:
    """Align a segment with every other wording that could fit, and record those that tie."""
    words = peer.words
    matched = {
        word
        for block in segment.word_blocks
        for word in words[block.peer : block.peer + block.length]
    }
    # A wording that lacks a word can draw level only where the peer has words left over.
    has_spare = sum(block.length for block in segment.word_blocks) < len(segment.words)
    holders = index.members(index.holding_all(matched, but_one=has_spare and len(matched) > 5))
    others = [wording for wording in holders if wording.repeats is not segment.wording.repeats]
    if not others:
        return
    sentences = peer.sentences[segment.sentences.start : segment.sentences.stop]
    shown = gains(words, sentences, segment.words)
    fits: dict[int, tuple[float, Stretch]] = {}
    least = 0.0
    for wording in (segment.wording, *others):
        if len(wording.repeats) == 1 and best_possible(shown, wording) < least:
            continue
        alone = [[wording]] * len(sentences)
        score, stretches = align(words, sentences, alone, lambda *_: False, segment.words)
        if stretches:
            kept, _ = fits.setdefault(id(wording.repeats), (score, stretches[0]))
            least = max(least, kept - _TIE)
    best = max((score for score, _ in fits.values()), default=0)
    tied = [stretch for score, stretch in fits.values() if score > best - _TIE]
    if tied and tied[0].wording is not segment.wording:
        segment.wording, segment.word_blocks = tied[0]
    segment.rivals = tied[1:]

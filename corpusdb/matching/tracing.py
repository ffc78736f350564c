"""Traces a whole peer to the source, keeping only what the evidence supports."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise

from corpusdb.matching.alignment import Run, Stretch, align
from corpusdb.matching.candidates import find_candidates, find_continuations
from corpusdb.matching.index import Copy, SourceIndex, Wording
from corpusdb.matching.links import Link, link_letters, words_between
from corpusdb.matching.peer_text import PeerSentence, PeerText
from corpusdb.text.words import FUNCTION_WORDS

# A sentence shorter than this is aligned with its neighbours, since it may be a piece of one.
_SHORT = 4
# Scores this close differ only in how many words were skipped, which is no evidence.
_TIE = 0.25
# Shares of a peer sentence's letters that are found in the source.
_MOSTLY = 0.6
_ALL_BUT_GLUE = 0.85


@dataclass(slots=True)
class Segment:
    """A piece of a peer and the wording that it came from.

    `rivals` fit equally well. While there are any, the segment has no place.
    """

    wording: Wording
    runs: list[Run]
    sentences: range
    links: list[Link] = field(default_factory=list)
    rivals: list[Stretch] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)
    method: str = "exact"

    @property
    def words(self) -> range:
        return range(self.runs[0].peer, self.runs[-1].peer + self.runs[-1].length)

    @property
    def is_whole(self) -> bool:
        """Whether the peer shows the sentence unedited, its dateline aside."""
        link, wording = self.links[0], self.wording
        return link.source <= wording.dateline_letters and link.source_end == len(wording.letters)


class Trace:
    """The segments of one peer, in order."""

    def __init__(self, text: str, index: SourceIndex) -> None:
        self.peer = PeerText(text, index)
        self.bounds = [0, *accumulate(map(len, self.peer.words))]
        self._index = index
        self._letters = "".join(self.peer.words)
        self._lows = [sentence.low for sentence in self.peer.sentences]

        self.segments = list(self._align())
        self._link()
        self.segments = self._supported()
        self._settle_rivals()
        self._describe()

    def _align(self) -> Iterator[Segment]:
        sentences = self.peer.sentences
        for is_copied, group in groupby(range(len(sentences)), self._is_copied):
            numbers = list(group)
            if is_copied:
                for number in numbers:
                    sentence = sentences[number]
                    yield from self._copied(sentence, number)
                continue
            edited = sentences[numbers[0] : numbers[-1] + 1]
            candidates = self._candidates(numbers)
            for stretch in align(self.peer.words, edited, candidates, self._follows)[1]:
                segment = self._segment(stretch)
                self._find_rivals(segment)
                yield segment

    def _is_copied(self, number: int) -> bool:
        sentences = self.peer.sentences
        sentence = sentences[number]
        stands_alone = sentence.is_finished and (number == 0 or sentences[number - 1].is_finished)
        return bool(sentence.exact) and stands_alone and sentence.high - sentence.low >= _SHORT

    def _copied(self, sentence: PeerSentence, number: int) -> Iterator[Segment]:
        if wording := sentence.exact:
            length = sentence.high - sentence.low
            run = Run(sentence.low, len(wording.words) - length, length)
            yield Segment(wording, [run], range(number, number + 1))

    def _candidates(self, numbers: list[int]) -> list[list[Wording]]:
        sentences = self.peer.sentences
        words = {n: self.peer.words[sentences[n].low : sentences[n].high] for n in numbers}
        own = {n: find_candidates(words[n], self._index) for n in numbers}
        for n in range(max(numbers[0] - 1, 0), min(numbers[-1] + 2, len(sentences))):
            if exact := sentences[n].exact:
                own.setdefault(n, []).append(exact)
        candidates = []
        for n in numbers:
            before, after = own.get(n - 1, []), own.get(n + 1, [])
            # A line break or a full stop in the peer may fall inside a source sentence.
            found = list(own[n])
            for near, is_open in (
                (before, n > 0 and not sentences[n - 1].is_finished),
                (after, not sentences[n].is_finished),
            ):
                if is_open or len(words[n]) < 2 * _SHORT:
                    found += near
            found += find_continuations(words[n], own[n] + before + after, self._index)
            candidates.append(list(dict.fromkeys(found)))
        return candidates

    def _follows(self, first: Wording, second: Wording) -> bool:
        return any(w.repeats is second.repeats for w in self._index.neighbours(first, 1))

    def _segment(self, stretch: Stretch) -> Segment:
        first, last = stretch.runs[0], stretch.runs[-1]
        low = bisect_right(self._lows, first.peer) - 1
        high = bisect_right(self._lows, last.peer + last.length - 1)
        return Segment(stretch.wording, stretch.runs, range(low, high))

    def _find_rivals(self, segment: Segment) -> None:
        words = self.peer.words
        matched = [word for run in segment.runs for word in words[run.peer : run.peer + run.length]]
        holders = self._index.members(self._index.holding_nearly_all(matched))
        others = [w for w in holders if w.repeats is not segment.wording.repeats]
        if not others:
            return
        sentences = self.peer.sentences[segment.sentences.start : segment.sentences.stop]
        fits: dict[int, tuple[float, Stretch]] = {}
        for wording in (segment.wording, *others):
            alone = [[wording]] * len(sentences)
            score, stretches = align(words, sentences, alone, lambda *_: False, segment.words)
            if stretches:
                fits.setdefault(id(wording.repeats), (score, stretches[0]))
        best = max((score for score, _ in fits.values()), default=0)
        tied = [stretch for score, stretch in fits.values() if score > best - _TIE]
        if tied and tied[0].wording is not segment.wording:
            segment.wording, segment.runs = tied[0]
        segment.rivals = tied[1:]

    def _link(self) -> None:
        segments, sentences, bounds = self.segments, self.peer.sentences, self.bounds
        low = 0
        for number, segment in enumerate(segments):
            low = max(low, bounds[sentences[segment.sentences[0]].low])
            high = cut = bounds[sentences[segment.sentences[-1]].high]
            if number + 1 < len(segments):
                high = min(high, bounds[segments[number + 1].runs[0].peer])
            segment.links = link_letters(
                segment.runs, segment.wording, self._letters, bounds, range(low, high), cut
            )
            low = segment.links[-1].peer_end

    def whole_words(self, links: Sequence[Link]) -> list[str]:
        """The peer's words that `links` cover from end to end."""
        spans = (words_between(self.bounds, link.peer, link.peer_end) for link in links)
        return [word for span in spans for word in self.peer.words[span]]

    def runs_on(self, first: Segment, second: Segment) -> bool:
        """Whether the peer copies straight across the break between two source sentences."""
        end, start = first.links[-1], second.links[0]
        return (
            end.peer_end == start.peer
            and end.source_end == len(first.wording.letters)
            and start.source <= second.wording.dateline_letters
            and self._follows(first.wording, second.wording)
        )

    def _supported(self) -> list[Segment]:
        """Drop the segments that a sentence from elsewhere could have matched by chance."""
        segments = self.segments
        linked = [0] * len(self.peer.sentences)
        for segment in segments:
            for number in segment.sentences:
                low, high = self._letter_span(range(number, number + 1))
                for link in segment.links:
                    linked[number] += max(0, min(high, link.peer_end) - max(low, link.peer))
        kept = [self._is_supported(segment, linked) for segment in segments]
        for order in (range(1, len(segments)), range(len(segments) - 1, 0, -1)):
            for n in order:
                if kept[n - 1] != kept[n] and self.runs_on(segments[n - 1], segments[n]):
                    weak = segments[n - 1 if kept[n] else n]
                    fills = self._explained(weak, linked) >= _ALL_BUT_GLUE
                    if weak.is_whole or (fills and len(weak.words) > 1):
                        kept[n - 1] = kept[n] = True
        return [segment for segment, keep in zip(segments, kept, strict=True) if keep]

    def _letter_span(self, numbers: range) -> tuple[int, int]:
        sentences = self.peer.sentences
        return self.bounds[sentences[numbers[0]].low], self.bounds[sentences[numbers[-1]].high]

    def _explained(self, segment: Segment, linked: Sequence[int]) -> float:
        low, high = self._letter_span(segment.sentences)
        return sum(linked[number] for number in segment.sentences) / (high - low)

    def _is_supported(self, segment: Segment, linked: Sequence[int]) -> bool:
        low, high = self._letter_span(segment.sentences)
        own = sum(link.length for link in segment.links)
        if own == high - low and segment.is_whole:
            return True
        shown = self.whole_words(segment.links)
        content = sum(word not in FUNCTION_WORDS for word in shown)
        if own == high - low:
            return content >= 3 or (content == 2 and len(shown) >= 3 and len(segment.links) == 1)
        longest = max(run.length for run in segment.runs)
        explained = self._explained(segment, linked)
        if explained >= _MOSTLY and own >= (high - low) / 2:
            return content >= 3 or (content >= 1 and longest >= 5 and explained >= _ALL_BUT_GLUE)
        # The lesser half of a fusion. In a paraphrase, much more is left over than "and".
        if explained >= _ALL_BUT_GLUE and content >= 1 and content + longest >= 6:
            return True
        if explained >= _MOSTLY and content >= 6:
            return True
        body = len(segment.wording.letters) - segment.wording.dateline_letters
        return (content >= 4 and own >= 0.75 * body) or (content >= 7 and longest >= 10)

    def _settle_rivals(self) -> None:
        """Of tied wordings, take the one that stands next to what the peer shows beside it."""
        changed = False
        for number, segment in enumerate(self.segments):
            if segment.rivals:
                tied = [Stretch(segment.wording, segment.runs), *segment.rivals]
                near = [s for s in tied if self._beside_neighbours(number, s.wording.repeats)]
                if len(near) == 1:
                    (segment.wording, segment.runs), segment.rivals = near[0], []
                    changed = True
        if changed:
            self._link()

    def _beside_neighbours(self, number: int, copies: list[Copy]) -> list[Copy]:
        found = []
        for step in (-1, 1):
            if 0 <= number + step < len(self.segments):
                other = self.segments[number + step]
                found += [
                    copy
                    for copy in copies
                    if not other.rivals
                    and (near := self._index.beside(copy, step))
                    and near.wording.repeats is other.wording.repeats
                ]
        return list(dict.fromkeys(found))

    def _describe(self) -> None:
        segments = self.segments
        for number, segment in enumerate(segments):
            repeats = segment.wording.repeats
            # "Gov." split off by mistake is in many documents, but is no repeated sentence.
            is_scrap = len(repeats) > 1 and len(segment.wording.words) < 3
            segment.copies = (is_scrap and self._beside_neighbours(number, repeats)) or repeats
            segment.method = _method(segment)
        for first, second in pairwise(segments):
            if first.sentences[-1] == second.sentences[0] and not self.runs_on(first, second):
                for segment in (first, second):
                    segment.method = "exact" if segment.method == "exact" else "fused"


def _method(segment: Segment) -> str:
    links = segment.links
    if len(links) == 1:
        return "exact" if segment.is_whole else "excerpt"
    only_cuts = all(a.peer_end == b.peer and a.source_end < b.source for a, b in pairwise(links))
    return "compressed" if only_cuts else "edited"

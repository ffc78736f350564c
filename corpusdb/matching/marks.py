"""Finds the source sentences that an imported label is about, even if they were split otherwise."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from rapidfuzz import fuzz

from corpusdb.matching.records import Sentence
from corpusdb.records import MarkedSentence, Span
from corpusdb.text.datelines import dateline_length
from corpusdb.text.words import letters_of, text_sha256, word_bounds

# Ottawa's tools dropped or changed a few characters of some sentences.
_DAMAGED_COPY = 90
_SHORTEST_DAMAGED = 20

Hit = tuple[Sentence, float]
"""A sentence, and the share of it that the label covers."""


class MarkedDocument:
    """One document, in which labels are looked up by hash or by letters."""

    def __init__(self, text: str, sentences: Sequence[Sentence]) -> None:
        self._text, self._sentences = text, sentences

    def find(self, mark: MarkedSentence) -> list[Hit]:
        """Return the sentences that `mark` is about, or none if the document lacks its text."""
        return self._by_hash(mark) if mark.text is None else self._by_letters(letters_of(mark.text))

    def _by_hash(self, mark: MarkedSentence) -> list[Hit]:
        start, end = mark.char_start or 0, mark.char_end or 0
        if text_sha256(self._text[start:end]) == mark.text_sha256:
            spans = [(each.start, each.start + len(each.text)) for each in self._sentences]
            return list(self._overlapping((start, end), spans))
        # The document has changed elsewhere, as by a headline that this copy lacks.
        return [
            (each, 1.0) for each in self._sentences if text_sha256(each.text) == mark.text_sha256
        ]

    def _by_letters(self, wanted: str) -> list[Hit]:
        if same := [
            hit for hit, marks in zip(self._sentences, self._marks, strict=True) if marks == wanted
        ]:
            return [(sentence, 1.0) for sentence in same]
        letters = "".join(self._marks)
        start = letters.find(wanted) if wanted else -1
        end = start + len(wanted)
        if start < 0 and len(wanted) >= _SHORTEST_DAMAGED:
            near = fuzz.partial_ratio_alignment(wanted, letters, score_cutoff=_DAMAGED_COPY)
            start, end = (near.dest_start, near.dest_end) if near else (-1, -1)
        if start < 0 or (len(wanted) < _SHORTEST_DAMAGED and letters.count(wanted) > 1):
            return []
        bounds = word_bounds(self._marks)
        first = max(bisect_right(bounds, start) - 1, 0)
        spans = list(pairwise(bounds))
        # Ottawa drops some datelines, and that makes no sentence less whole.
        text = self._sentences[first].text
        if start <= bounds[first] + len(letters_of(text[: dateline_length(text)])):
            start = bounds[first]
        return list(self._overlapping((start, end), spans))

    def _overlapping(self, span: Span, spans: Sequence[Span]) -> Iterator[Hit]:
        for sentence, (low, high) in zip(self._sentences, spans, strict=True):
            shared = min(high, span[1]) - max(low, span[0])
            if shared > 0 and 2 * shared >= min(high - low, span[1] - span[0]):
                yield sentence, shared / (high - low)

    @cached_property
    def _marks(self) -> list[str]:
        return [letters_of(sentence.text) for sentence in self._sentences]

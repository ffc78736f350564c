"""Finds the sentence and the SCU that a verdict was given on, from hashes of their text.

Whitespace counts for nothing: offsets here are in a text's other characters.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from corpusdb.matching.records import shows_enough
from corpusdb.records import Anchor, Span
from corpusdb.text.words import squeeze, text_sha256


def fingerprint(text: str) -> str:
    """Return a short hash of a text that ignores its whitespace."""
    return text_sha256(squeeze(text))[:16]


class Place(NamedTuple):
    """A sentence's position, and the offsets in its text of any words that a verdict marks."""

    position: int
    span: Span | None


class AnchoredDocument:
    """A document's sentences, indexed so that anchors can be made and looked up."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences, self._whole = sentences, fingerprint("".join(sentences))
        self._starts = list(accumulate(map(len, map(squeeze, sentences)), initial=0))
        self._copies = defaultdict[str, list[int]](list)
        for position, sentence in enumerate(sentences):
            self._copies[fingerprint(sentence)].append(position)

    def anchor(self, position: int, span: Span | None, scu_label: str) -> Anchor:
        """Return the anchor of a sentence, some words in it, and an SCU."""
        text, (start, end) = self._sentences[position], self._starts[position : position + 2]
        copies = self._copies[own := fingerprint(text)]
        low, high = (len(squeeze(text[:at])) for at in span or (0, 0))
        copy = copies.index(position), len(copies)
        return Anchor(own, *copy, self._whole, start, end, low, high, fingerprint(scu_label))

    def find(self, anchor: Anchor, is_positive: bool | None) -> list[Place]:
        """Return the sentences that a verdict still holds for.

        `is_positive` is None for a verdict that withdraws an earlier one.
        """
        if anchor.document == self._whole:
            return list(self._resplit(anchor, is_positive))
        # Once a copy of the sentence has come or gone, there is no telling which one was meant.
        if len(copies := self._copies.get(anchor.sentence, [])) != anchor.copies:
            return []
        return [self._place(copies[anchor.copy], anchor.low, anchor.high)]

    def _resplit(self, anchor: Anchor, is_positive: bool | None) -> Iterator[Place]:
        """Yield the sentences that a verdict carries over to, if only sentence breaks changed.

        A yes goes to a sentence that has most of the marked words, and a no to each sentence that
        lies mostly within the old one.
        """
        words = anchor.start + anchor.low, anchor.start + anchor.high
        said = words if anchor.high else (anchor.start, anchor.end)
        for position in range(len(self._sentences)):
            start, end = self._starts[position : position + 2]
            if (shared := min(end, anchor.end) - max(start, anchor.start)) <= 0:
                continue
            has_words = shows_enough(min(end, said[1]) - max(start, said[0]), said[1] - said[0])
            is_within = shows_enough(shared, end - start)
            if is_positive is None or (has_words if is_positive else is_within):
                low, high = (min(max(at, start), end) - start for at in words)
                yield self._place(position, low, high)

    def _place(self, position: int, low: int, high: int) -> Place:
        solid = [at for at, char in enumerate(self._sentences[position]) if not char.isspace()]
        return Place(
            position, (solid[low], solid[high - 1] + 1) if low < high <= len(solid) else None
        )


def find_scu(anchor: Anchor, uid: int, labels: Mapping[int, str]) -> int | None:
    """Return the uid that a verdict's SCU has now, given each SCU's fingerprint by uid."""
    same = [each for each in labels if labels[each] == anchor.scu]
    return uid if uid in same else same[0] if len(same) == 1 and anchor.scu != _BLANK else None


_BLANK = fingerprint("")

"""Checks that each contributor's offsets point at its words, and repairs those that do not."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from corpusdb.formats.parsing.values import normalize
from corpusdb.records import Issue, Part, Span
from corpusdb.text.words import squeeze

# Offsets are trusted if they cut out a slightly damaged copy of the label.
_DAMAGED_COPY = 0.85
_CLUSTER = regex.compile(r"\X")


class StatedPart(NamedTuple):
    """A part as its file gives it."""

    label: str
    start: int | None
    end: int | None
    line: int | None


class _Text:
    """A text in which labels are looked up with whitespace set aside."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _offsets(self) -> list[int]:
        return [offset for offset, char in enumerate(self.text) if not char.isspace()]

    @cached_property
    def _squeezed(self) -> str:
        return squeeze(self.text)

    def stated_span(self, part: StatedPart) -> Span | None:
        if part.start is None or part.end is None:
            return None
        return (part.start, part.end) if 0 <= part.start <= part.end <= len(self.text) else None

    def is_right(self, part: StatedPart) -> bool:
        span = self.stated_span(part)
        if span is None:
            return False
        cut = self.text[span[0] : span[1]]
        # DUCView drops a line break from a label (D0616.pyr); XML turns one into a space.
        return cut == part.label or part.label in (
            cut.replace("\n", ""),
            cut.replace("\n", " ").replace("\t", " "),
        )

    def occurrences(self, label: str) -> list[Span]:
        """Return a label's first two places, which tell whether it has none, one or several."""
        wanted = squeeze(label)
        first = self._squeezed.find(wanted) if wanted else -1
        return (
            [] if first < 0 else self._spans(wanted, first, self._squeezed.find(wanted, first + 1))
        )

    def nearest(self, label: str, offset: int) -> Span:
        """Return the place of a label that is nearest to `offset`, or the earlier of two."""
        wanted, at = squeeze(label), bisect_left(self._offsets, offset)
        before = self._squeezed.rfind(wanted, 0, at + len(wanted) - 1)
        places = self._spans(wanted, before, self._squeezed.find(wanted, at))
        return min(places, key=lambda span: abs(span[0] - offset))

    def _spans(self, wanted: str, *starts: int) -> list[Span]:
        offsets = self._offsets
        return [(offsets[at], offsets[at + len(wanted) - 1] + 1) for at in starts if at >= 0]


def locate_parts(saved: str, stated: Sequence[StatedPart], issues: list[Issue]) -> list[Part]:
    """Return the parts of a text, in the order given, with offsets into `normalize(saved)`."""
    text = _Text(normalize(saved))
    if saved.isascii():
        return _locate(text, stated, issues)
    # DUCView counts UTF-16 units, and a later save may have composed or decomposed the accents.
    spellings = (saved, text.text, unicodedata.normalize("NFD", saved))
    recounted = (
        _recount(stated, spelling, width)
        for spelling in dict.fromkeys(spellings)
        for width in (_utf16_units, len)
    )
    best = max(recounted, key=lambda parts: sum(map(text.is_right, parts)))
    return [
        replace(part, original_start=before.start, original_end=before.end)
        for part, before in zip(_locate(text, best, issues), stated, strict=True)
    ]


def _utf16_units(char: str) -> int:
    return 2 if char > "\uffff" else 1


def _recount(
    stated: Sequence[StatedPart], spelling: str, width: Callable[[str], int]
) -> list[StatedPart]:
    """Convert offsets that count the units of `spelling` to characters of the composed text."""
    composed: dict[int | None, int] = {0: 0}
    units = length = 0
    for cluster in _CLUSTER.findall(spelling):
        units += sum(map(width, cluster))
        length += len(cluster) if cluster.isascii() else len(normalize(cluster))
        composed[units] = length
    return [
        part._replace(
            start=composed.get(part.start, part.start), end=composed.get(part.end, part.end)
        )
        for part in stated
    ]


def _locate(text: _Text, stated: Sequence[StatedPart], issues: list[Issue]) -> list[Part]:
    wrong = {i: text.occurrences(p.label) for i, p in enumerate(stated) if not text.is_right(p)}
    if not wrong:
        return [Part(p.label, p.start, p.end, p.start, p.end, True) for p in stated]

    # CRLF and edits shift all later offsets. Parts with one possible place show by
    # how much, and that picks the right occurrence of a label that repeats.
    drifts = sorted(
        (part.start, wrong[i][0][0] - part.start if i in wrong else 0)
        for i, part in enumerate(stated)
        if part.start is not None and (i not in wrong or len(wrong[i]) == 1)
    )
    return [
        _repair(text, part, wrong[i], drifts, issues)
        if i in wrong
        else Part(part.label, part.start, part.end, part.start, part.end, True)
        for i, part in enumerate(stated)
    ]


def _repair(
    text: _Text, part: StatedPart, places: list[Span], drifts: list[Span], issues: list[Issue]
) -> Part:
    """Return a part whose offsets miss its label, moved to the label's nearest occurrence.

    A part with no label takes the words at its offsets. If the label is nowhere in the text, the
    part still counts toward the score, but is found only if its offsets cut out a near copy.
    """
    quoted = repr(part.label if len(part.label) <= 40 else part.label[:37] + "...")
    if places:
        start, end = text.nearest(part.label, _expected_start(part.start or 0, drifts))
        if (start, end) != (part.start, part.end):
            missing = part.start is None or part.end is None
            before = "no offsets" if missing else f"{part.start}-{part.end}"
            message = f"part {quoted} moved from {before} to {start}-{end}"
            issues.append(Issue("repaired", "offsets", message, part.line))
        return Part(part.label, start, end, part.start, part.end, True)

    span = text.stated_span(part)
    cut = text.text[span[0] : span[1]] if span else ""
    if cut and not part.label:
        issues.append(Issue("repaired", "label", f"a part has no label; took {cut!r}", part.line))
        return Part(cut, part.start, part.end, part.start, part.end, True)
    found = span is not None and Indel.normalized_similarity(cut, part.label) >= _DAMAGED_COPY
    message = f"part {quoted} is not in the text; it is kept and counts, but check it"
    issues.append(Issue("warning", "label-not-in-text", message, part.line))
    low, high = span or (None, None)
    return Part(part.label, low, high, part.start, part.end, found)


def _expected_start(start: int, drifts: list[Span]) -> int:
    at = bisect_left(drifts, (start,))
    near = drifts[max(at - 1, 0) : at + 1]
    return start + min(near, key=lambda known: abs(known[0] - start), default=(0, 0))[1]

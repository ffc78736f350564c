"""Makes a pyramid from references: cuts them into units, and groups those that say the same."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

import numpy as np
from numpy.typing import NDArray

from corpusdb.records import MODEL_MADE, SCU, Contributor, Part, Pyramid, Reference, Summary
from corpusdb.text.pieces import clause_spans, summary_spans
from corpusdb.text.similarity import load_similarity
from corpusdb.text.words import FUNCTION_WORDS, single_spaced

THRESHOLDS = {"adw": 0.55, "embedding": 0.55, "lexical": 0.3}
"""These give DUC 2006 about as many SCUs as people did."""
RULE = "-" * 10
_SUBJECT_WORDS = 4
_VERB = re.compile(r"is|are|w(?:as|ere|ill|ould)|ha[sd]|have|can|could|may|might|must|did|\w+ed")
_CONJUNCTION = re.compile(r"(?:and|but)\s+(?=\w)", re.I)


def make_pyramid(
    references: Sequence[Summary], similarity: str, threshold: float, model: str
) -> Pyramid:
    """An SCU's label is its most central unit. `model` marks each SCU."""
    text, places = _lay_out(references)
    units = [(number, parts) for number, at in enumerate(places) for parts in _units(text, at)]
    labels = [" ... ".join(single_spaced(part.label) for part in parts) for _, parts in units]
    values = load_similarity(similarity).matrix(labels, labels, threshold).round(6)
    groups = group_units(values, [number for number, _ in units], threshold)
    scus = []
    for uid, group in enumerate(
        sorted(groups, key=lambda members: (-len(members), min(members))), 1
    ):
        contributors = tuple(Contributor(uid, labels[n], None, units[n][1]) for n in sorted(group))
        scus.append(SCU(uid, labels[group[0]], MODEL_MADE + model, contributors))
    return Pyramid(text, places, len(places), tuple(scus))


def _lay_out(references: Sequence[Summary]) -> tuple[str, tuple[Reference, ...]]:
    """One text with a header above each reference, as DUCView has it."""
    text, places = "", list[Reference]()
    for each in references:
        is_taken = any(place.author == each.author for place in places)
        author = f"{each.author}-{len(places) + 1}" if is_taken else each.author
        text += f"{RULE}\n{author}\n{RULE}\n"
        places.append(Reference(author, author, len(text), len(text) + len(each.text)))
        text += f"{each.text}\n"
    return text, tuple(places)


def _units(text: str, place: Reference) -> Iterator[tuple[Part, ...]]:
    """Each piece of a sentence. A later one also has the first words, to say what it is about."""

    def part(start: int, end: int) -> Part:
        return Part(text[start:end], start, end, start, end, True)

    for low, high in summary_spans(text[place.start : place.end]):
        at, opening = place.start + low, list[Part]()
        for start, end in clause_spans(text[at : place.start + high]):
            start, end = at + start, at + end
            if joined := _CONJUNCTION.match(text, start, end):
                start = joined.end()
            yield *opening, part(start, end)
            opening = opening or [part(start, start + _subject_length(text[start:end]))]


def _subject_length(piece: str) -> int:
    """A guess with no parser: a few words, up to one that looks like a verb."""
    first, *rest = islice(re.finditer(r"\S+", piece), _SUBJECT_WORDS)
    words = takewhile(lambda word: not _VERB.fullmatch(word[0]), rest)
    return max([first.end(), *(word.end() for word in words if word[0] not in FUNCTION_WORDS)])


def group_units(
    similarity: NDArray[np.float64], references: Sequence[int], threshold: float
) -> list[list[int]]:
    """Groups of unit numbers, each led by its most central unit.

    This is average linkage, except that a group never holds two units of one reference.
    """
    groups = {unit: [unit] for unit in range(len(references))}
    between = (similarity + similarity.T) / 2
    linkage = np.where(np.equal.outer(references, references), -np.inf, between)
    while len(groups) > 1:
        keep, drop = divmod(int(linkage.argmax()), len(linkage))
        if linkage[keep, drop] <= threshold:
            break
        sizes = len(groups[keep]), len(groups[drop])
        # A bar on either group is infinite, so it outlasts the mean.
        merged = (sizes[0] * linkage[keep] + sizes[1] * linkage[drop]) / sum(sizes)
        linkage[keep] = linkage[:, keep] = merged
        linkage[drop] = linkage[:, drop] = -np.inf
        groups[keep] += groups.pop(drop)
    return [
        sorted(members, key=lambda unit: (-round(between[unit, members].sum(), 6), unit))
        for members in groups.values()
    ]

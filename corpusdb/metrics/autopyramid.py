"""Makes a pyramid from references: cuts them into units, and groups those that say the same."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from corpusdb.records import MODEL_MADE, SCU, Contributor, Part, Pyramid, Reference, Summary
from corpusdb.text.similarity import load_similarity
from corpusdb.text.units import clause_spans, one_line, summary_spans

THRESHOLDS = {"adw": 0.5, "embedding": 0.55, "lexical": 0.3}
"""These give DUC 2006 about as many SCUs as people did."""
RULE = "-" * 10
_CONJUNCTION = re.compile(r"(?:and|but)\s+(?=\w)", re.I)


def make_pyramid(
    references: Sequence[Summary], similarity: str, threshold: float, model: str
) -> Pyramid:
    """An SCU's label is its most central unit. `model` marks each SCU."""
    text, places = _lay_out(references)
    units = [(number, part) for number, at in enumerate(places) for part in _units(text, at)]
    labels = [one_line(part.label) for _, part in units]
    values = load_similarity(similarity).matrix(labels, labels, threshold).round(6)
    groups = group_units(values, [number for number, _ in units], threshold)
    scus = []
    for uid, group in enumerate(sorted(groups, key=lambda own: (-len(own), min(own))), 1):
        own = tuple(Contributor(uid, labels[n], None, (units[n][1],)) for n in sorted(group))
        scus.append(SCU(uid, labels[group[0]], MODEL_MADE + model, own))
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


def _units(text: str, place: Reference) -> Iterator[Part]:
    for low, high in summary_spans(text[place.start : place.end]):
        at = place.start + low
        for start, end in clause_spans(text[at : place.start + high]):
            start, end = at + start, at + end
            if joined := _CONJUNCTION.match(text, start, end):
                start = joined.end()
            yield Part(text[start:end], start, end, start, end, True)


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
        sorted(own, key=lambda unit: (-round(between[unit, own].sum(), 6), unit))
        for own in groups.values()
    ]

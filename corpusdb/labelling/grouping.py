"""Groups the units of different references that state the same fact, to make SCUs.

A unit is a sentence or clause of a reference. The judge reads each unit beside its nearest units in
other references, and may raise their similarity. Units are then grouped by average linkage.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

import numpy as np

from corpusdb.judges.denials import DENIED
from corpusdb.judges.judge import Array, Claims, Judge
from corpusdb.text.conflicts import conflicts
from corpusdb.text.similarity import load_similarity

_NEIGHBOURS = 3
"""The judge reads each unit beside only this many others, so its time grows linearly."""
_NEAR = 0.7
"""A neighbour's similarity is at least this share of the threshold."""
_JUDGES_SHARE = 0.5
"""A pair's similarity rises this far towards the judge's probability, if that is higher."""
_AT_ONCE = 64


def judged_groups(
    units: Sequence[str],
    references: Sequence[int],
    similarity: str,
    threshold: float,
    judge: Judge,
) -> list[list[int]]:
    """Group units as `group_units` does, by a similarity that the judge has adjusted.

    No group holds two units that conflict.
    """
    if len(set(references)) < 2:
        return [[unit] for unit in range(len(units))]
    floor = 0 if judge.decides_alone else _NEAR * threshold
    alike = load_similarity(similarity).matrix(units, units, floor).round(6)
    alike[np.equal.outer(references, references)] = 0
    judged = _judge_pairs(units, _neighbours(alike, units, floor), judge)
    if judge.decides_alone:
        alike[:] = 0
        for (one, other), chance in judged.items():
            alike[one, other] = alike[other, one] = chance
        return group_units(alike, references, threshold, lambda one, other: False)
    for (one, other), chance in judged.items():
        mixed = alike[one, other] + _JUDGES_SHARE * max(chance - alike[one, other], 0)
        alike[one, other] = alike[other, one] = -np.inf if chance == DENIED else mixed

    @cache
    def conflict(one: str, other: str) -> bool:
        return conflicts(one, other) or conflicts(other, one)

    def are_apart(one: int, other: int) -> bool:
        is_cleared = max(judged.get((one, other), 0), judged.get((other, one), 0)) > DENIED
        return not is_cleared and conflict(units[one], units[other])

    return group_units(alike, references, threshold, are_apart)


def _neighbours(alike: Array, units: Sequence[str], floor: float) -> list[tuple[int, int]]:
    """Pair each unit with its nearest ones. The longer comes first, since it may say more."""
    pairs = set()
    for one, row in enumerate(alike):
        near = np.flatnonzero(row > floor)
        for other in near[np.argsort(-row[near], kind="stable")[:_NEIGHBOURS]].tolist():
            shorter, longer = sorted((one, other), key=lambda unit: (len(units[unit]), unit))
            pairs.add((longer, shorter))
    return sorted(pairs)


def _judge_pairs(
    units: Sequence[str], pairs: Sequence[tuple[int, int]], judge: Judge
) -> dict[tuple[int, int], float]:
    """Return the probability that the first of each pair expresses the second."""
    found: dict[tuple[int, int], float] = {}
    for low in range(0, len(units), _AT_ONCE):
        if own := [pair for pair in pairs if low <= pair[1] < low + _AT_ONCE]:
            claims = Claims.of(units[low : low + _AT_ONCE])
            longer, rows = np.unique([one for one, _ in own], return_inverse=True)
            places = rows, [other - low for _, other in own]
            wanted = np.zeros((len(longer), len(claims.pyramid.scus)), bool)
            wanted[places] = True
            texts = [units[unit] for unit in longer]
            chances = judge.finder(claims).in_pairs(texts, wanted)
            found.update(zip(own, chances[places].round(6).tolist(), strict=True))
    return found


def group_units(
    similarity: Array,
    references: Sequence[int],
    threshold: float,
    are_apart: Callable[[int, int], bool],
) -> list[list[int]]:
    """Return groups of unit numbers, each with its most central unit first.

    This is average linkage, except that a group never holds two units of one reference, or two
    that `are_apart`.
    """
    groups = {unit: [unit] for unit in range(len(references))}
    between = (similarity + similarity.T) / 2
    linkage = np.where(np.equal.outer(references, references), -np.inf, between)
    # A merge raises no row's greatest value, so a stale one is mended only when it leads.
    greatest = linkage.max(axis=1, initial=-np.inf)
    while len(groups) > 1 and greatest[keep := int(greatest.argmax())] > threshold:
        drop = int(linkage[keep].argmax())
        if linkage[keep, drop] < greatest[keep]:
            greatest[keep] = linkage[keep, drop]
        elif any(are_apart(*pair) for pair in product(groups[keep], groups[drop])):
            linkage[keep, drop] = linkage[drop, keep] = -np.inf
        else:
            sizes = len(groups[keep]), len(groups[drop])
            # A bar on either group is infinite, so it outlasts the mean.
            merged = (sizes[0] * linkage[keep] + sizes[1] * linkage[drop]) / sum(sizes)
            linkage[keep] = linkage[:, keep] = merged
            linkage[drop] = linkage[:, drop] = greatest[drop] = -np.inf
            groups[keep] += groups.pop(drop)
    return [
        sorted(members, key=lambda unit: (-round(between[unit, members].sum(), 6), unit))
        for members in groups.values()
    ]

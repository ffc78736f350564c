"""Nested leave-one-topic-out: settings for a topic are chosen on the other topics alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corpusdb.summarize.terms import Array

MOST_TRIED = 30
"""Settings are tried on at most this many topics, or the work would grow as their square."""

Weights = dict[str, float]
Sums = dict[str, Array]
"""For each regression, the normal equations: X'WX, with X'Wy as a last column."""


class Fitted(NamedTuple):
    """A model, the number of the topic that it never saw, if any, and its chosen settings."""

    held_out: int | None
    weights: Weights
    choice: dict[str, object]


def normal_equations(rows: Array, targets: Array, weights: Array | None = None) -> Array:
    """They add up over docsets, so a fit that leaves some out is a subtraction."""
    weighted = rows if weights is None else rows * weights[:, None]
    return weighted.T @ np.column_stack([rows, targets])


def added(parts: Sequence[Mapping[str, Array]]) -> Sums:
    return {name: np.sum([part[name] for part in parts], axis=0) for name in parts[0]}


def solved(equations: Array, ridge: float = 0) -> Array:
    """The least-squares weights. The ridge spares the first, which is the intercept."""
    gram, moments = equations[:, :-1], equations[:, -1]
    # The small terms keep a constant or copied feature from making it singular.
    penalty = 1e-9 * np.abs(np.diag(gram)) + 1e-6 + ridge * (np.arange(len(gram)) > 0)
    return np.asarray(np.linalg.solve(gram + np.diag(penalty), moments), float)


def tried_topics(count: int) -> range:
    return range(0, count, -(-count // MOST_TRIED))


def nested(
    topics: Sequence[Sums], trial: Callable[[int, Sums], list[Array]]
) -> Iterator[tuple[int | None, Sums, list[Array]]]:
    """For no topic and then each: the other topics' sums, and the trials among those topics.

    `trial` measures every setting on each docset of one topic, with a fit to the sums given.
    """
    total = added(topics)

    def without(*numbers: int) -> Sums:
        return {name: own - sum(topics[n][name] for n in numbers) for name, own in total.items()}

    for outer in (None, *range(len(topics))) if len(topics) > 1 else (None,):
        held = () if outer is None else (outer,)
        inner = [n for n in tried_topics(len(topics)) if n != outer and len(topics) > len(held) + 1]
        yield outer, without(*held), [each for n in inner for each in trial(n, without(*held, n))]

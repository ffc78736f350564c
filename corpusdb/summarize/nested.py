"""Runs nested leave-one-topic-out validation for the π models.

One model is fitted to all topics, and one more without each topic. A model's settings are chosen by
leaving out each of its own topics in turn, so the topic that it never saw has no say in them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from corpusdb.summarize.terms import Array

MOST_TRIED = 30
"""Settings are tried on at most this many topics, or the work would grow as their square."""

Weights = dict[str, float]
Sums = dict[str, Array]
"""For each regression, the normal equations: X'WX, with X'Wy as a last column."""


class Plan(NamedTuple):
    """The numbers of the topic that each model leaves out, and of those used for trials."""

    held_out: list[int | None]
    tried: list[int]


def make_plan(topics: int, seed: int) -> Plan:
    """Return a plan for one model of all topics, and one model without each topic."""
    tried = sorted(Random(seed).sample(range(topics), min(topics, MOST_TRIED)))
    return Plan([None, *range(topics if topics > 1 else 0)], tried)


class Fitted(NamedTuple):
    """A model, the number of the topic that it never saw, if any, and its chosen settings."""

    held_out: int | None
    weights: Weights
    choice: dict[str, object]


def normal_equations(rows: Array, targets: Array, weights: Array | None = None) -> Array:
    """Return X'WX, with X'Wy as a last column.

    These add up over docsets, so a fit that leaves some docsets out needs only a subtraction.
    """
    weighted = rows if weights is None else rows * weights[:, None]
    return weighted.T @ np.column_stack([rows, targets])


def added(parts: Sequence[Mapping[str, Array]]) -> Sums:
    return {name: np.sum([part[name] for part in parts], axis=0) for name in parts[0]}


def solved(equations: Array, ridge: float = 0) -> Array:
    """Return the least-squares weights. The first is the intercept, which has no ridge penalty."""
    gram, moments = equations[:, :-1], equations[:, -1]
    # The small terms keep a constant or copied feature from making it singular.
    penalty = 1e-9 * np.abs(np.diag(gram)) + 1e-6 + ridge * (np.arange(len(gram)) > 0)
    return np.asarray(np.linalg.solve(gram + np.diag(penalty), moments), float)


def nested(
    topics: Sequence[Sums], trial: Callable[[int, Sums], list[Array]], plan: Plan
) -> Iterator[tuple[int | None, Sums, list[Array]]]:
    """Yield each model's held-out topic, the sums of its other topics, and the trials on those.

    `trial` takes a topic and the sums to fit to. It measures every setting on each docset of that
    topic.
    """
    total = added(topics)

    def without(*numbers: int) -> Sums:
        return {
            name: whole - sum(topics[n][name] for n in numbers) for name, whole in total.items()
        }

    for outer in plan.held_out:
        held = () if outer is None else (outer,)
        inner = [n for n in plan.tried if n != outer] if len(topics) > len(held) + 1 else []
        yield outer, without(*held), [each for n in inner for each in trial(n, without(*held, n))]

"""Defines what every search for an extract shares: its budget, its result and a greedy start."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

Extract = tuple[int, ...]
"""The numbers of a summary's sentences, in the order of the documents."""

Fitness = Callable[[Extract], float]


class Budget(NamedTuple):
    """Each sentence's length in words, and the most that a summary may have."""

    lengths: Sequence[int]
    limit: int

    def words(self, extract: Iterable[int]) -> int:
        return sum(map(self.lengths.__getitem__, extract))

    def usable(self, among: Iterable[int]) -> list[int]:
        """Return the sentences that are short enough to fit the budget on their own."""
        return [number for number in among if self.lengths[number] <= self.limit]

    def fill(self, order: Iterable[int]) -> Extract:
        """Take each sentence in turn, if it still fits."""
        room, taken, lengths = self.limit, [], self.lengths
        for number in order:
            if lengths[number] <= room:
                room -= lengths[number]
                taken.append(number)
        return tuple(sorted(taken))


class Solution(NamedTuple):
    """A summary and its value. No summary's value is above `bound`."""

    extract: Extract
    value: float
    bound: float | None = None
    proven: bool = False
    pruned: int = 0
    """How many sentences the solver was given without their pair terms. `bound` allows for them."""


class Search(NamedTuple):
    """The sentences that a summarizer may take, with its budget, seed and time limit."""

    budget: Budget
    pool: list[int]
    seed: int
    seconds: float

    def best_first(self, ratings: Iterable[float]) -> Extract:
        """Fill the budget in order of rating. Of equals, the earlier sentence goes first."""
        rounded = [round(rating, 12) for rating in ratings]
        return self.budget.fill(sorted(self.pool, key=lambda number: -rounded[number]))


class Summarizer(Protocol):
    """A summarization system that has been set up for one docset."""

    def score(self, extract: Extract) -> float:
        """Return the system's own score for an extract. Higher is better."""

    def summarize(self, search: Search) -> Solution: ...


def greedy(fitness: Fitness, budget: Budget, pool: Iterable[int], extract: Extract = ()) -> Extract:
    """Add the sentence that gains most for each of its words, for as long as one gains."""
    room = budget.limit - budget.words(extract)
    left = [n for n in pool if n not in extract and budget.lengths[n] <= room]
    while left:
        value = fitness(extract)
        gains = {n: fitness(tuple(sorted((*extract, n)))) - value for n in left}
        best = max(left, key=lambda n: gains[n] / budget.lengths[n])
        if gains[best] <= 0:
            break
        extract, room = tuple(sorted((*extract, best))), room - budget.lengths[best]
        left = [n for n in left if n != best and budget.lengths[n] <= room and gains[n] > 0]
    return extract


def trimmed(fitness: Fitness, extract: Extract) -> Extract:
    """Return the summary without the sentences that add nothing to it."""
    value = fitness(extract)
    for number in reversed(extract):
        shorter = tuple(n for n in extract if n != number)
        if (rest := fitness(shorter)) >= value:
            extract, value = shorter, rest
    return extract

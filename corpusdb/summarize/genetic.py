"""Implements the genetic algorithm (GA) of Peyrard and Eckle-Kohler (2016, 2017), for any fitness.

The fittest of each generation survive. Their mutants lose a random sentence and gain random ones
while they fit, and their children are a random valid part of two parents' sentences. Copies count
once.
"""

from bisect import bisect_right
from collections.abc import Iterable
from random import Random

from corpusdb.summarize.problem import Budget, Extract, Fitness, Solution

POPULATION = 100
SURVIVAL, MUTATION, REPRODUCTION = 0.4, 0.2, 0.4
GENERATIONS = 1000
PATIENCE = 200
"""The search also ends after this many generations with no better summary."""
_TRIES = 4


class Evolution:
    """A population of summaries that fit the budget. `seen` has the fitness of each one so far."""

    def __init__(self, fitness: Fitness, budget: Budget, pool: Iterable[int], seed: int) -> None:
        self._fitness, self._budget, self._random = fitness, budget, Random(seed)
        self._pool = sorted(budget.usable(pool), key=budget.lengths.__getitem__)
        self._lengths = [budget.lengths[number] for number in self._pool]
        self.seen: dict[Extract, float] = {}
        self.population = self._ranked(self._grown([]) for _ in range(POPULATION))

    def run(self, generations: int = GENERATIONS, start: Iterable[Extract] = ()) -> Solution:
        """Add the summaries of `start`, evolve the population, and return the fittest summary."""
        self.population = self._ranked([*self.population, *start])
        best, since = self.seen[self.population[0]], 0
        for _ in range(generations):
            self._step()
            top = self.seen[self.population[0]]
            best, since = (top, 0) if top > best else (best, since + 1)
            if since == PATIENCE:
                break
        return Solution(self.population[0], self.seen[self.population[0]])

    def _step(self) -> None:
        survivors, pick = self.population[: round(SURVIVAL * POPULATION)], self._random.choice
        mutants = [self._mutant(pick(survivors)) for _ in range(round(MUTATION * POPULATION))]
        children = [
            self._child(pick(survivors), pick(survivors))
            for _ in range(round(REPRODUCTION * POPULATION))
        ]
        # The young come first among equals, so that the population can drift along a plateau.
        self.population = self._ranked([*mutants, *children, *survivors])

    def _ranked(self, extracts: Iterable[Extract]) -> list[Extract]:
        # Copies of the fittest would soon be the whole population.
        distinct = dict.fromkeys(extracts)
        for extract in distinct:
            if extract not in self.seen:
                self.seen[extract] = self._fitness(extract)
        return sorted(distinct, key=self.seen.__getitem__, reverse=True)

    def _mutant(self, parent: Extract) -> Extract:
        kept = list(parent)
        if kept:
            del kept[self._random.randrange(len(kept))]
        return self._grown(kept)

    def _child(self, one: Extract, other: Extract) -> Extract:
        draw = self._random.random
        return self._budget.fill(sorted(dict.fromkeys(one + other), key=lambda _: draw()))

    def _grown(self, extract: list[int]) -> Extract:
        """Add random sentences while they fit."""
        room, misses = self._budget.limit - self._budget.words(extract), 0
        while misses < _TRIES and (fitting := bisect_right(self._lengths, room)):
            place = self._random.randrange(fitting)
            if self._pool[place] in extract:
                misses += 1
            else:
                extract.append(self._pool[place])
                room -= self._lengths[place]
        return tuple(sorted(extract))

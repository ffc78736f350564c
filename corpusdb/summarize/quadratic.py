"""Solves the π-ILP: finds the best extract when sentences and pairs of them each have a value.

A local search gives the warm start, and a knapsack bound drops the sentences that cannot be in a
better summary. Only a core of the likeliest sentences gets pair variables. The others enter at the
most that they could be worth, so if the solver takes none of them, its summary is proven for all.
Otherwise the core grows, until there is a proof or time is up.
"""

import time
from itertools import combinations, count
from random import Random

import numpy as np

from corpusdb.summarize.problem import Budget, Extract, Solution
from corpusdb.summarize.program import Program, Variable
from corpusdb.summarize.terms import Array

_CORE, _GROWTH = 50, 25
_ROUNDS = 400
_TOLERANCE = 1e-5


class Quadratic:
    """An objective that adds `own[i]` for each sentence, and `pairs[i, j]` once for each pair."""

    def __init__(self, own: Array, pairs: Array, budget: Budget) -> None:
        """Each sentence must fit the budget on its own."""
        self.own, self.pairs, self.budget = own, pairs, budget
        self.lengths = np.array(budget.lengths, float)

    def __call__(self, extract: Extract) -> float:
        chosen = list(extract)
        return float(self.own[chosen].sum() + self.pairs[np.ix_(chosen, chosen)].sum() / 2)

    def completed(self, part: list[int], exponent: float) -> Extract:
        """Fill up the extract `part` greedily, by gain over length to the power of `exponent`."""
        gains, costs = self.own + self.pairs[part].sum(axis=0), self.lengths**exponent
        gains[part], room = -np.inf, self.budget.limit - self.budget.words(part)
        while (worth := np.where(self.lengths > room, 0, gains / costs)).max() > 0:
            part = [*part, best := int(worth.argmax())]
            gains += self.pairs[best]
            gains[best], room = -np.inf, room - self.budget.lengths[best]
        return tuple(sorted(part))

    def most_with_each(self) -> Array:
        """Return, for each sentence, a bound on any summary that has it (Gallo et al. 1980)."""
        rooms = self.budget.limit - self.lengths
        planes = self.own + _knapsacks(self.pairs / 2, self.lengths, rooms)
        others = planes + self.pairs / 2
        np.fill_diagonal(others, 0)
        return np.asarray(self.own + _knapsacks(others, self.lengths, rooms))


def maximize(problem: Quadratic, seconds: float, seed: int, core_size: int = _CORE) -> Solution:
    """Return the best summary, and a bound that holds for the pruned sentences too."""
    if not len(problem.own):
        return Solution((), 0, 0, True)
    deadline = time.monotonic() + seconds
    best, met = _local_search(problem, seed)
    most = problem.most_with_each()
    bound = max(float(most.max()), 0)
    possible = [n for n in np.argsort(-met).tolist() if n in best or most[n] > problem(best)]
    core = possible[: max(core_size, len(best))]
    for widening in count():
        if not core or (left := deadline - time.monotonic()) <= 0:
            break
        outside = _at_their_best(problem, core, possible) if widening else {}
        outcome = _program(problem, core, outside).solve(best, left, _TOLERANCE, heuristics=False)
        best = max(best, outcome.extract, key=problem)
        if len(core) + len(outside) == len(possible):
            bound = min(bound, outcome.bound)
        if bound <= problem(best) + 2 * _TOLERANCE or len(core) == len(possible):
            break
        hopeful = sorted(outside, key=lambda n: -outside[n] / problem.lengths[n])[:_GROWTH]
        core = list(dict.fromkeys([*core, *outcome.extract, *hopeful]))
    value = problem(best)
    proven = not possible or bound <= value + 2 * _TOLERANCE
    return Solution(best, value, value if proven else bound, proven, len(problem.own) - len(core))


def _at_their_best(problem: Quadratic, core: list[int], possible: list[int]) -> dict[int, float]:
    """Return the most that each sentence outside the core could add to any summary."""
    outside = sorted({*possible} - {*core})
    shares = np.zeros(len(problem.own))
    shares[core], shares[outside] = 1, 0.5
    rooms = problem.budget.limit - problem.lengths[outside]
    gains = _knapsacks(problem.pairs[outside] * shares, problem.lengths, rooms)
    return dict(zip(outside, (problem.own[outside] + gains).tolist(), strict=True))


def _program(problem: Quadratic, core: list[int], outside: dict[int, float]) -> Program:
    """Build the program. A pair gets only the constraints that its value's sign pushes against."""
    program = Program(problem.budget, [*core, *outside])
    chosen, (lengths, limit) = program.chosen, problem.budget
    partners: dict[int, list[tuple[Variable, float]]] = {number: [] for number in core}
    for number in chosen:
        program.reward(chosen[number], outside.get(number, problem.own[number]))
    for i, j in combinations(core, 2):
        if not (gain := problem.pairs[i, j]) or lengths[i] + lengths[j] > limit:
            continue
        program.reward(both := program.variable(), gain)
        if gain < 0:
            program.at_most([(chosen[i], 1), (chosen[j], 1), (both, -1)], 1)
            continue
        for one, other in ((i, j), (j, i)):
            program.at_most([(both, 1), (chosen[one], -1)])
            partners[one].append((both, lengths[other]))
    # The word limit times each x (Adams and Sherali 1986), which cuts off most fractional answers.
    for number, row in partners.items():
        if row:
            program.at_most([*row, (chosen[number], lengths[number] - limit)])
    return program


def _knapsacks(gains: Array, lengths: Array, rooms: Array) -> Array:
    """Return the value of a fractional knapsack for each row of `gains` and its room."""
    totals = np.zeros(len(gains))
    for row, (gain, room) in enumerate(zip(gains, rooms, strict=True)):
        (useful,) = ((gain > 0) & (lengths <= room)).nonzero()
        order = useful[np.argsort(-gain[useful] / lengths[useful])]
        before = np.cumsum(lengths[order]) - lengths[order]
        totals[row] = gain[order] @ ((room - before) / lengths[order]).clip(0, 1)
    return totals


def _local_search(problem: Quadratic, seed: int) -> tuple[Extract, Array]:
    """Return a good summary and, for each sentence, the best value of a summary that had it."""
    random, size = Random(seed), len(problem.own)
    met = np.full(size, -np.inf)
    best = problem.completed([], 1)
    # Each sentence is forced in once, and then the best summary is torn up and mended.
    for forced in [*np.argsort(-problem.own / problem.lengths).tolist(), *[None] * _ROUNDS]:
        kept = random.sample(best, random.randint(len(best) // 3, len(best)))
        first = [] if forced is None else [forced]
        part = problem.budget.fill(dict.fromkeys([*first, *kept]))
        extract = problem.completed(list(part), random.random())
        value = problem(extract)
        met[list(extract)] = np.maximum(met[list(extract)], value)
        best = extract if value > problem(best) else best
    met[list(best)] = np.inf
    return best, met

"""Finds the best extract by a metric, with an integer program or with the genetic algorithm."""

import math
from collections.abc import Iterable

from corpusdb.summarize.genetic import GENERATIONS, Evolution
from corpusdb.summarize.objectives import Objective
from corpusdb.summarize.problem import Budget, Fitness, Solution, greedy, trimmed
from corpusdb.summarize.program import Program

# Values are whole numbers, so a bound less than 1 above a summary proves it.
_UNDER_ONE = 0.99
_ROUNDING = 1e-4


def evolved(
    fitness: Fitness, budget: Budget, pool: list[int], seed: int, generations: int = GENERATIONS
) -> Solution:
    """Return the genetic algorithm's best summary. It comes with no bound or proof."""
    extract = trimmed(fitness, Evolution(fitness, budget, pool, seed).run(generations).extract)
    return Solution(extract, fitness(extract))


def exact(
    objective: Objective, budget: Budget, seconds: float, seed: int, among: Iterable[int]
) -> Solution:
    """Return the best summary, which the integer program proves.

    If time runs out, return the better of the solver's summary and the genetic algorithm's, with a
    bound that no summary exceeds.
    """
    if not (pool := budget.usable(sorted({*among} & {*objective.useful}))):
        return Solution((), 0, 0, True)
    program, start = Program(budget, pool), greedy(objective, budget, pool)
    objective.formulate(program)
    outcome = program.solve(start, seconds, _UNDER_ONE)
    found = [outcome.extract, start]
    if not outcome.proven:
        found.append(evolved(objective, budget, pool, seed).extract)
    extract = trimmed(objective, max(found, key=objective))
    value = objective(extract)
    bound = max(value, math.floor(min(outcome.bound, objective.most) + _ROUNDING))
    return Solution(extract, value, bound, outcome.proven and bound == value)

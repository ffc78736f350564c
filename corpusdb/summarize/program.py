"""Builds an integer program in PuLP that chooses sentences within a budget, for HiGHS to solve."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import highspy
import numpy as np
import pulp

from corpusdb.summarize.problem import Budget, Extract

_STATUS = highspy.HighsModelStatus
Variable = Any
Terms = Iterable[tuple[Variable, float]]
_NO_HEURISTICS = {"mip_heuristic_effort": 0.0} | {
    f"mip_heuristic_run_{name}": False
    for name in ("rins", "rens", "feasibility_jump", "root_reduced_cost")
}


class Outcome(NamedTuple):
    """The solver's summary, which fits the budget, and its bound on the objective."""

    extract: Extract
    bound: float
    proven: bool


class Program:
    """An integer program in which `chosen[n]` is 1 if sentence n is in the summary.

    It starts with only the budget's constraint. Callers add the objective and the other
    constraints.
    """

    def __init__(self, budget: Budget, pool: Sequence[int]) -> None:
        self._budget, self._count = budget, 0
        self._problem = pulp.LpProblem("summary", pulp.LpMaximize)
        self._objective: list[tuple[Variable, float]] = []
        self.chosen = {number: self.variable(whole=True) for number in pool}
        self.at_most(((x, budget.lengths[n]) for n, x in self.chosen.items()), budget.limit)

    def variable(self, whole: bool = False) -> Variable:
        self._count += 1
        kind = pulp.LpInteger if whole else pulp.LpContinuous
        return self._problem.add_variable(f"v{self._count:07}", 0, 1, kind)

    def reward(self, variable: Variable, gain: float) -> None:
        """Add a term to the objective."""
        self._objective.append((variable, gain))

    def at_most(self, terms: Terms, most: float = 0) -> None:
        """Require the sum of the terms to be at most `most`. No variable may appear twice."""
        self._problem += pulp.LpAffineExpression(terms) <= most

    def equal(self, terms: Terms) -> None:
        """Require the terms to add up to 0."""
        self._problem += pulp.LpAffineExpression(terms) == 0

    def solve(
        self, start: Extract, seconds: float, tolerance: float, heuristics: bool = True
    ) -> Outcome:
        """Search from `start`, until no summary could be better by `tolerance` or time is up.

        From a start that is hard to beat, the solver's `heuristics` only cost time.
        """
        self._problem.setObjective(pulp.LpAffineExpression(self._objective))
        solver = _WarmHighs(msg=False, threads=1, timeLimit=seconds, gapRel=0, gapAbs=tolerance)
        solver.optionsDict |= {} if heuristics else _NO_HEURISTICS
        solver.start = [(x, float(number in start)) for number, x in self.chosen.items()]
        self._problem.solve(solver)

        model = self._problem.solverModel
        # PuLP's own status reads "Optimal" after a time-out, and when nothing was solved.
        if (status := model.getModelStatus()) not in (_STATUS.kOptimal, _STATUS.kTimeLimit):
            return Outcome(start, math.inf, False)
        # PuLP hands HiGHS the negated objective.
        bound = -model.getInfo().mip_dual_bound
        bound = bound if math.isfinite(bound) else math.inf
        # After a time-out the values may be anything.
        extract = tuple(sorted(n for n, x in self.chosen.items() if (x.varValue or 0) > 0.5))
        if self._budget.words(extract) > self._budget.limit:
            return Outcome(start, bound, False)
        return Outcome(extract, bound, status == _STATUS.kOptimal)


class _WarmHighs(pulp.HiGHS):  # type: ignore[misc]
    """PuLP's HiGHS solver, extended to take a starting solution."""

    start: list[tuple[Variable, float]]

    def callSolver(self, lp: Any) -> None:
        columns = np.array([variable.index for variable, _ in self.start], np.int32)
        lp.solverModel.setSolution(len(columns), columns, np.array([v for _, v in self.start]))
        lp.solverModel.run()
        if lp.solverModel.getModelStatus() == _STATUS.kNotset:
            # A process has one pool of threads. If another caller sized it, 0 takes it as it is.
            lp.solverModel.setOptionValue("threads", 0)
            lp.solverModel.run()

"""Finds the extract with the best ROUGE F, and proves it by Dinkelbach's (1967) method."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from corpusdb.summarize.objectives import Objective
from corpusdb.summarize.problem import Budget, Extract, Solution, greedy
from corpusdb.summarize.program import Program


@dataclass(frozen=True, slots=True)
class FMeasure:
    """ROUGE's F as a function of an extract.

    It is twice the hits, over the references' n-grams plus the summary's. The summary's n-grams
    count once for each reference.
    """

    hits: Objective
    tokens: Sequence[int]
    """The number of tokens in each sentence."""
    order: int
    references: int

    def size(self, extract: Extract) -> int:
        """Return the denominator of F for an extract."""
        grams = max(sum(self.tokens[number] for number in extract) - self.order + 1, 0)
        return self.references * grams + self.hits.most

    def __call__(self, extract: Extract) -> float:
        return 2 * self.hits(extract) / (self.size(extract) or 1)


def best_f(measure: FMeasure, budget: Budget, seconds: float) -> Solution:
    """Return the optimum or, if time runs out, the best summary so far and a bound.

    Each round seeks a summary whose hits exceed its size times the best ratio so far.
    """
    hits, deadline = measure.hits, time.monotonic() + seconds
    if not (pool := budget.usable(hits.useful)) or not hits.most:
        return Solution((), 0, 0, True)
    best = greedy(measure, budget, pool)
    while True:
        ratio, program = measure(best) / 2, Program(budget, pool)
        hits.formulate(program)
        for number, chosen in program.chosen.items():
            program.reward(chosen, -ratio * measure.references * measure.tokens[number])
        # The size of an empty summary does not follow from its tokens.
        program.at_most([(chosen, -1) for chosen in program.chosen.values()], -1)
        # Hits and sizes are whole numbers, so a better summary gains at least twice this.
        least = 0.5 / measure.size(best)
        left = max(deadline - time.monotonic(), 0.001)
        outcome = program.solve(best or (pool[0],), left, least)
        is_better = measure(outcome.extract) > measure(best)
        best = outcome.extract if is_better else best
        if outcome.proven and not is_better:
            return Solution(best, measure(best), measure(best), True)
        if not outcome.proven:
            gain = outcome.bound - ratio * (hits.most - measure.references * (measure.order - 1))
            bound = 2 * (ratio + max(gain, 0) / hits.most) if math.isfinite(gain) else 1.0
            return Solution(best, measure(best), max(min(bound, 1.0), measure(best)))

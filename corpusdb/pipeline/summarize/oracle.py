"""`oracle`: each docset's best extractive summary by a metric."""

from functools import partial
from typing import cast

from sqlalchemy import Connection

from corpusdb.errors import CorpusError
from corpusdb.metrics import METRICS, metric_class
from corpusdb.metrics.metric import Metric, Target
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.summarize.candidates import budget_of, load_problem
from corpusdb.pipeline.summarize.extracting import Extraction, ExtractStep
from corpusdb.pipeline.summarize.workload import SearchOptions, Workload
from corpusdb.summarize.objectives import Objective
from corpusdb.summarize.oracle import evolved, exact
from corpusdb.summarize.problem import Budget, Solution

COLUMNS = ("docset", "score", "bound", "proven", "words", "text", "dataset", "signature")


def choose_solver(metric: str, solver: str | None) -> str:
    """Return `exact` or `ga`. With no `solver`, it is exact where the metric allows."""
    is_solvable = metric_class(metric).is_solvable
    if solver and solver not in ("exact", "ga"):
        raise CorpusError(f"no solver is named {solver!r}; choose exact or ga")
    if solver == "exact" and not is_solvable:
        solvable = ", ".join(name for name in METRICS if metric_class(name).is_solvable)
        raise CorpusError(f"--solver exact is for {solvable}; give --solver ga")
    return solver or ("exact" if is_solvable else "ga")


class OracleStep(ExtractStep):
    def __init__(self, work: Workload, metric: Metric, solver: str) -> None:
        super().__init__(work, "oracle", f"oracle-{solver}", metric.search_settings())
        self._metric, self._solver = metric, solver

    def extraction(self, connection: Connection, docset: StoredDocset) -> Extraction:
        gold, candidates, target, inputs = load_problem(connection, docset, self._metric)
        budget = budget_of(candidates, self.work.limits[docset])
        search = partial(_search, target, budget, self._solver, self.work.options)
        return Extraction(gold, candidates, search, target.source, inputs)


def oracle(work: Workload, metric: Metric, solver: str = "exact") -> Rows:
    """Return a row for each docset."""
    return Rows(COLUMNS, OracleStep(work, metric, solver).summaries(), work.warnings)


def _search(target: Target, budget: Budget, solver: str, options: SearchOptions) -> Solution:
    if solver == "ga":
        found = evolved(target.fitness, budget, target.useful, options.seed)
    else:
        objective = cast(Objective, target.fitness)
        found = exact(objective, budget, options.time_limit, options.seed, target.useful)
    bound = None if found.bound is None else target.score(found.bound)
    return found._replace(value=target.score(found.value), bound=bound)

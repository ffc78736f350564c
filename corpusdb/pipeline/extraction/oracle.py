"""The oracle step: each docset's best extractive summary by a metric."""

from functools import partial
from typing import cast

from sqlalchemy import Connection

from corpusdb.errors import CorpusError
from corpusdb.pipeline.basis import Basis
from corpusdb.pipeline.extraction.extracts import Task, extract_each
from corpusdb.pipeline.extraction.targets import EXACT_METRICS, MetricChoice, Target, prepare_metric
from corpusdb.pipeline.extraction.units import budget_of
from corpusdb.pipeline.extraction.work import Scope, Work
from corpusdb.pipeline.rows import Rows
from corpusdb.pipeline.selection import Chosen
from corpusdb.summarize.objectives import Objective
from corpusdb.summarize.oracle import evolved, exact
from corpusdb.summarize.problem import Solution

COLUMNS = ("docset", "score", "bound", "proven", "words", "text", "dataset", "signature")


def oracle(work: Work, choice: MetricChoice, solver: str | None = None) -> Rows:
    """A row for each docset. With no `solver`, it is exact where the metric allows."""
    solver = solver or ("exact" if choice.name in EXACT_METRICS else "ga")
    if solver not in ("exact", "ga"):
        raise CorpusError(f"no solver is named {solver!r}; choose exact or ga")
    if solver == "exact" and choice.name not in EXACT_METRICS:
        raise CorpusError(f"--solver exact is for {', '.join(EXACT_METRICS)}; give --solver ga")
    metric = prepare_metric(work, choice)

    def prepare(connection: Connection, docset: Chosen, basis: Basis) -> Task:
        target = metric.load(connection, docset, basis)
        search = partial(_search, target, work.limits[docset], solver, work.scope)
        return Task(target.units, search, target.source)

    rows = extract_each(work, "oracle", f"oracle-{solver}", metric.settings, prepare)
    return Rows(COLUMNS, rows, work.warnings)


def _search(target: Target, limit: int, solver: str, scope: Scope) -> Solution:
    budget = budget_of(target.units, limit)
    if solver == "ga":
        found = evolved(target.fitness, budget, target.useful, scope.seed)
    else:
        objective = cast(Objective, target.fitness)
        found = exact(objective, budget, scope.time_limit, scope.seed, target.useful)
    bound = None if found.bound is None else target.score(found.bound)
    return found._replace(value=target.score(found.value), bound=bound)

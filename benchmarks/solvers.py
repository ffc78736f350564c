"""Times the GA, the exact solver, the pi-ILP and two baselines, each beside its peer."""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean, median
from typing import Any, TypeVar

import numpy as np
import pulp

from benchmarks.peers import matching_by_ilp, sumy_ratings, textbook_ilp
from benchmarks.shared import table
from corpusdb.db.database import Database
from corpusdb.metrics.metric import MetricOptions
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.comparing import compare
from corpusdb.pipeline.summarize.candidates import SearchProblem, budget_of, load_problem
from corpusdb.pipeline.summarize.models import list_models
from corpusdb.pipeline.summarize.systems import SystemInput, load_input
from corpusdb.pipeline.summarize.workload import SearchOptions, Workload
from corpusdb.summarize.baselines import LexRank, TfIdf
from corpusdb.summarize.features import SourceSentence, eligible_numbers
from corpusdb.summarize.genetic import Evolution
from corpusdb.summarize.oracle import evolved, exact
from corpusdb.summarize.pi import PiILP
from corpusdb.summarize.problem import Budget, Extract
from corpusdb.summarize.quadratic import maximize

DATASETS = ("duc2006", "duc2007-update")
Result = TypeVar("Result")
_TEXTBOOK_SECONDS = 20


def timed(call: Callable[[], Result]) -> tuple[Result, float]:
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def targets(
    database: Database, dataset: str, name: str, threshold: float = 0.6
) -> Iterator[tuple[StoredDocset, SearchProblem, Budget]]:
    """Each docset of a dataset, as the solvers take it."""
    work = Workload(Runner(database), SearchOptions(dataset=[dataset]), [name])
    metric = work.metric(name, MetricOptions(threshold=threshold), compare)
    for docset, limit in work.limits.items():
        with database.read() as connection:
            problem = load_problem(connection, docset, metric)
        yield docset, problem, budget_of(problem.candidates, limit)


def _bounds(database: Database) -> Iterator[list[str]]:
    cases = [("tac2009", "ap"), *((d, m) for d in DATASETS for m in ("ap", "pyramid", "rouge-2"))]
    for dataset, name in cases:
        runs = []
        for _, (_, _, target, _), budget in targets(database, dataset, name):
            objective: Any = target.fitness
            best, seconds = timed(partial(exact, objective, budget, 60, 0, target.useful))
            found, slower = timed(partial(evolved, objective, budget, target.useful, 0))
            runs.append((best.proven, seconds, slower, found.value / best.value))
        proven, exact_seconds, ga_seconds, shares = zip(*runs, strict=True)
        times = median(exact_seconds), max(exact_seconds), median(ga_seconds)
        yield [
            *(dataset, f"`{name}`", f"{sum(proven)} of {len(runs)}"),
            *(f"{each:.2f}" for each in times),
            *(f"{each:.1%}" for each in (fmean(shares), min(shares), max(shares))),
        ]


def _matchings(database: Database) -> Iterator[list[str]]:
    """The same GA and seed on D0903, over all sentences, with each fitness."""
    ((_, (gold, candidates, target, _), budget),) = targets(database, "tac2009", "ap")
    weights = {scu.uid: scu.weight for scu in gold.pyramid.scus}
    # The target keeps only the propositions that have an edge, which spares the peers work.
    edges: Any = target.source

    def by_ilp(solver: Any, extract: Extract) -> float:
        return matching_by_ilp([own for n in extract for own in edges[n]], weights, solver)

    def search(fitness: Callable[[Extract], float]) -> dict[Extract, float]:
        evolution = Evolution(fitness, budget, range(len(candidates)), 0)
        evolution.run(10)
        return evolution.seen

    seen, ours = min((timed(partial(search, target.fitness)) for _ in range(3)), key=lambda r: r[1])
    with warnings.catch_warnings(action="ignore"):
        solvers = {"CBC": pulp.PULP_CBC_CMD(msg=False), "HiGHS": pulp.HiGHS(msg=False, threads=1)}
    yield ["our matching", f"{len(seen)}", f"{1000 * ours / len(seen):.3f}", "1"]
    for name, solver in solvers.items():
        theirs, seconds = timed(partial(search, partial(by_ilp, solver)))
        assert theirs == seen, "the two ways of matching disagree"
        each = f"{1000 * seconds / len(seen):.1f}"
        yield [f"an ILP for each, by {name}", f"{len(seen)}", each, f"{seconds / ours:.0f}"]


def _inputs(database: Database, dataset: str) -> Iterator[tuple[SystemInput, int]]:
    work = Workload(Runner(database), SearchOptions(dataset=[dataset]), ["ap"])
    with database.read() as connection:
        fitted = (m for m in list_models(connection) if m.system == "pi-ilp")
        model = next(m for m in fitted if all(m.folds(connection, work.docsets, []).values()))
        for docset, fold in sorted(model.folds(connection, work.docsets, []).items()):
            weights = model.weights(connection, fold)
            yield load_input(connection, docset, "pi-ilp", weights)[1], work.limits[docset]


def _pi_ilp(database: Database) -> Iterator[list[str]]:
    for dataset in DATASETS:
        runs = [
            timed(partial(own.summarize, n, SearchOptions()))
            for own, n in _inputs(database, dataset)
        ]
        seconds, gap = [s for _, s in runs], max((s.bound or 0) - s.value for s, _ in runs)
        proven = f"{sum(solution.proven for solution, _ in runs)} of {len(runs)}"
        pruned = median(solution.pruned for solution, _ in runs)
        figures = f"{pruned:.0f}", f"{median(seconds):.2f}", f"{max(seconds):.2f}", f"{gap:.4f}"
        yield [dataset, proven, *figures]


def _textbook(database: Database) -> Iterator[list[str]]:
    """The first sentences of DUC 2006's first three docsets."""
    inputs = list(_inputs(database, DATASETS[0]))[:3]
    for size in (50, 200, 400):
        ours, theirs = [], []
        for own, limit in inputs:
            pool = eligible_numbers([s.text for s in own.docset.sentences])[:size]
            budget = budget_of(own.docset.sentences, limit)
            problem = PiILP(own.docset, own.weights).problem(budget, budget.usable(pool))
            ours.append(timed(partial(maximize, problem, _TEXTBOOK_SECONDS, 0)))
            theirs.append(timed(partial(textbook_ilp, problem, _TEXTBOOK_SECONDS)))
            assert ours[-1][0].value >= theirs[-1][0].value - 1e-4, "the textbook form is better"
        fast, slow = (sum(seconds for _, seconds in own) / len(own) for own in (ours, theirs))
        proofs = [f"{sum(s.proven for s, _ in own)} of {len(own)}" for own in (ours, theirs)]
        yield [str(size), f"{fast:.2f}", proofs[0], f"{slow:.2f}", proofs[1], f"{slow / fast:.0f}"]


def _ratings(system: Any, sentences: list[SourceSentence]) -> list[float]:
    return list(system(sentences).ratings)


def _sumy(database: Database) -> Iterator[list[str]]:
    docsets = [own.docset.sentences for own, _ in _inputs(database, DATASETS[1])]
    for name, system in (("tfidf", TfIdf), ("lexrank", LexRank)):
        ours = [timed(partial(_ratings, system, own)) for own in docsets]
        theirs = [timed(partial(sumy_ratings, name, [s.text for s in own])) for own in docsets]
        one, other = (np.concatenate([ratings for ratings, _ in own]) for own in (ours, theirs))
        ratio = sum(seconds for _, seconds in theirs) / sum(seconds for _, seconds in ours)
        equal = np.isclose(one, other, rtol=0, atol=1e-9).sum()
        yield [f"`{name}`", f"{equal:,} of {len(one):,}", f"{ratio:.0f}"]


def print_tables(database: Database) -> None:
    """The corpus must hold an experiment on each of `DATASETS`, and D0903."""
    head = ["data", "metric", "proven", "exact: median seconds", "most", "GA: median seconds"]
    table([*head, "GA's mean share of exact", "least", "most"], _bounds(database))
    table(["fitness", "summaries", "ms for each", "times as long"], _matchings(database))
    head = ["data", "proven", "median pruned", "median seconds", "most", "greatest gap"]
    table(head, _pi_ilp(database))
    head = ["sentences", "seconds", "proven", "textbook: seconds", "proven", "times as long"]
    table(head, _textbook(database))
    table(["baseline", "ratings equal to sumy's", "times faster"], _sumy(database))

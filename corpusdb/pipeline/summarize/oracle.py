"""Runs `oracle`, which finds each docset's best extract by a metric."""

from functools import partial
from typing import cast

from sqlalchemy import Connection, update

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics import METRICS, metric_class
from corpusdb.metrics.metric import Metric, Target
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.summarize.candidates import limit_of, load_problem
from corpusdb.pipeline.summarize.extracting import Extraction, ExtractStep
from corpusdb.pipeline.summarize.workload import SearchOptions, Workload
from corpusdb.summarize.f_measure import FMeasure, best_f
from corpusdb.summarize.greedy_rouge import greedy_rouge
from corpusdb.summarize.objectives import Objective
from corpusdb.summarize.oracle import evolved, exact
from corpusdb.summarize.problem import Budget, Solution
from corpusdb.text.pieces import summary_sentences

COLUMNS = ("docset", "score", "bound", "proven", "words", "text", "dataset", "signature")


def choose_solver(metric: str, solver: str | None) -> str:
    """Return `exact`, `ga` or `greedy`. With no `solver`, it is exact where the metric allows."""
    is_solvable = metric_class(metric).is_solvable
    if solver and solver not in ("exact", "ga", "greedy"):
        raise CorpusError(f"no solver is named {solver!r}; choose exact, ga or greedy")
    if solver == "greedy" and metric_class(metric).needs != "references":
        raise CorpusError("--solver greedy chooses by ROUGE; give a --metric such as rouge-2")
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
        limit, options = self.work.limits[docset], self.work.options
        budget = limit_of(candidates, limit, bool(options.sentences))
        search = partial(_search, target, budget, self._solver, options)
        if self._solver == "greedy":
            texts = [each.text for each in candidates], [each.text for each in gold.references]
            search = partial(_greedy, target, budget, *texts, self.work.language(docset))
        return Extraction(gold, candidates, search, target.source, inputs)

    def load(self, connection: Connection, docset: StoredDocset) -> Extraction | None:
        # `sentence_example` shows the last greedy summary that was stored, so none is reused.
        is_greedy = self._solver == "greedy"
        return (
            self.extraction(connection, docset) if is_greedy else super().load(connection, docset)
        )

    def summaries(self) -> list[Row]:
        """Run the step, and return a row for each docset with the score that `score` would give.

        The search takes the sentences as the documents have them. `score` may split the same text
        in another way, and then the extract is scored again.
        """
        rows = dict(zip(self.work.docsets, super().summaries(), strict=True))
        texts = {
            docset: row["text"]
            for docset, row in rows.items()
            if summary_sentences(row["text"], self.work.language(docset))
            != row["text"].splitlines()
        }
        if texts and self._metric.is_solvable and self._metric.needs != "labels":
            scores = self.work.scores(self._metric, texts)
            with self.work.database.write() as connection:
                for docset, score in scores.items():
                    bound = rows[docset]["bound"]
                    values = {"score": score, "bound": None if bound is None else max(bound, score)}
                    key = {"run_id": self.run.find(connection, docset.id), "docset_id": docset.id}
                    connection.execute(update(db.extracted_summary).filter_by(**key).values(values))
                    rows[docset] |= values
        return list(rows.values())


def oracle(work: Workload, metric: Metric, solver: str = "exact") -> Rows:
    """Return a row for each docset, with its best extract by `metric`."""
    return Rows(COLUMNS, OracleStep(work, metric, solver).summaries(), work.warnings)


def _search(target: Target, budget: Budget, solver: str, options: SearchOptions) -> Solution:
    if solver == "ga":
        found = evolved(target.guide or target.fitness, budget, target.useful, options.seed)
        found = found._replace(value=target.fitness(found.extract)) if target.guide else found
    elif isinstance(target.fitness, FMeasure):
        found = best_f(target.fitness, budget, options.time_limit)
    else:
        objective = cast(Objective, target.fitness)
        found = exact(objective, budget, options.time_limit, options.seed, target.useful)
    bound = None if found.bound is None else target.score(found.bound)
    return found._replace(value=target.score(found.value), bound=bound)


def _greedy(
    target: Target, budget: Budget, sentences: list[str], references: list[str], language: str
) -> Solution:
    extract = tuple(sorted(greedy_rouge(sentences, references, budget, language)))
    return Solution(extract, target.score(target.fitness(extract)))

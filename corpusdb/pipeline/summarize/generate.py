"""Runs `generate`, in which a genetic algorithm makes scored extracts for the π models."""

from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.queries import Row
from corpusdb.metrics.metric import Metric, text_of
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows, first_few
from corpusdb.pipeline.docset.staleness import has_candidates, require_unchanged
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.engine.steps import Step
from corpusdb.pipeline.summarize.candidates import SearchProblem, budget_of, load_problem
from corpusdb.pipeline.summarize.features import FeatureSetup, FeatureStep
from corpusdb.pipeline.summarize.training_views import load_members
from corpusdb.pipeline.summarize.workload import Workload
from corpusdb.signature import signature
from corpusdb.summarize.features import Overlaps, eligible_numbers
from corpusdb.summarize.generation import mean_overlap, training_summaries
from corpusdb.summarize.problem import Extract

THRESHOLD, COUNT = 0.65, 100
_SPREAD = ("summaries", "lowest", "highest", "mean", "sd", "overlap", "coverage")


class Generated(Rows):
    """A row for each docset on the spread of its scores. `overall` has one for all docsets."""

    overall: Row


def generate(work: Workload, metric: Metric, setup: FeatureSetup, count: int = COUNT) -> Generated:
    """Store the features and summaries that are missing. Return each docset's spread of scores."""
    for step in (FeatureStep(setup), GenerateStep(work, metric, count)):
        work.runner.run(step, work.docsets)

    rows, every = [], list[float]()
    with work.database.read() as connection:
        for docset in work.docsets:
            scores = [
                row["score"] for row in docset_rows(connection, "training_summary", docset, [])
            ]
            members = list(load_members(connection, docset).values())
            pool = docset_rows(connection, "training_sentence", docset, [], "is_eligible = 1")
            used = set().union(*members) & {row["sentence_id"] for row in pool}
            shares = mean_overlap(members), len(used) / (len(pool) or 1)
            rows.append({**docset._asdict(), **_spread(scores, *shares)})
            every += scores
    if flat := [row["docset"] for row in rows if row["lowest"] == row["highest"]]:
        work.warnings.append(
            f"all summaries of {first_few(flat)} score alike, so they teach nothing; a lower"
            " --threshold or another --words may help"
        )
    result = Generated(("docset", *_SPREAD, "dataset"), rows, work.warnings)
    result.overall = _spread(every, *(fmean(row[name] for row in rows) for name in _SPREAD[-2:]))
    return result


def _spread(scores: Sequence[float], overlap: float, coverage: float) -> Row:
    known = scores or [0.0]
    values = len(scores), min(known), max(known), fmean(known), pstdev(known), overlap, coverage
    return dict(zip(_SPREAD, values, strict=True))


class _Loaded(NamedTuple):
    problem: SearchProblem
    limit: int
    seed: int
    wanted: int


class _Made(NamedTuple):
    summaries: dict[Extract, Row]
    alone: list[float]
    """Each candidate's score as a summary by itself."""


class GenerateStep(Step[_Loaded, _Made]):
    """Stores a range of extracts from the genetic algorithm, and each sentence's own score."""

    title = "Generating summaries"
    run: Run

    def __init__(self, work: Workload, metric: Metric, count: int) -> None:
        self._work, self._metric, self._count = work, metric, count
        options = {"count": count, "limit": work.options.words, "seed": work.options.seed}
        self._settings = {**metric.search_settings(), **options}
        self.run = Run("generate", self._settings)

    def signatures(self, connection: Connection, docsets: Sequence[StoredDocset]) -> dict[int, str]:
        return {docset.id: self._signature(self.load(connection, docset)) for docset in docsets}

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded:
        problem, work = load_problem(connection, docset, self._metric), self._work
        return _Loaded(problem, work.limits[docset], work.options.seed, self._count)

    @staticmethod
    def compute(loaded: _Loaded) -> _Made:
        (_, candidates, target, _), limit, seed, count = loaded
        texts = [candidate.text for candidate in candidates]
        overlaps, budget = Overlaps(texts), budget_of(candidates, limit)

        def score(extract: Extract) -> float:
            return target.score(target.fitness(extract))

        summaries = {
            each: {"score": score(each), "text": text_of(candidates, each), **overlaps.sums(each)}
            for each in training_summaries(
                target.guide or target.fitness, budget, eligible_numbers(texts), seed, count
            )
        }
        return _Made(summaries, [score((number,)) for number in range(len(texts))])

    def store(self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: _Made) -> None:
        connection, (gold, candidates, _, inputs) = batch.connection, loaded.problem
        require_unchanged(connection, docset, gold, has_candidates(connection, docset, candidates))
        signed = self._signature(loaded)
        key = self.run.add(connection, docset.id, inputs, basis=gold.checksum, signature=signed)
        for (ids, *_), score in zip(candidates, result.alone, strict=True):
            for sentence in ids:
                batch.add_keyed(
                    db.sentence_target, **key, sentence_id=sentence, score=score / len(ids)
                )
        for number, (extract, row) in enumerate(result.summaries.items(), 1):
            summary = {
                "candidate_summary_id": batch.add(db.candidate_summary, **key, number=number, **row)
            }
            for sentence in (each for place in extract for each in candidates[place].ids):
                batch.add_keyed(db.candidate_sentence, **summary, sentence_id=sentence)

    def _signature(self, loaded: _Loaded) -> str:
        inputs = checksum(loaded.problem.target.source)[:12]
        return signature(
            "generate", **{**self._settings, "limit": f"{loaded.limit}w", "inputs": inputs}
        )

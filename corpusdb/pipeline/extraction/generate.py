"""The generate step: scored summaries from the GA, for the learners to learn from."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean, pstdev
from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.basis import Basis, load_basis
from corpusdb.pipeline.extraction.features import FeatureSetup, store_features
from corpusdb.pipeline.extraction.targets import Metric, MetricChoice, Target, prepare_metric
from corpusdb.pipeline.extraction.training_views import load_members
from corpusdb.pipeline.extraction.units import Unit, budget_of, require_same, text_of
from corpusdb.pipeline.extraction.work import Work
from corpusdb.pipeline.read import checksum
from corpusdb.pipeline.rows import Rows
from corpusdb.pipeline.runs import Key, Run
from corpusdb.pipeline.selection import Chosen, docset_rows, some
from corpusdb.pipeline.steps import Share
from corpusdb.summarize.features import Overlaps, eligible_numbers
from corpusdb.summarize.generation import mean_overlap, training_summaries
from corpusdb.summarize.problem import Extract

THRESHOLD, COUNT = 0.65, 100
_SPREAD = ("summaries", "lowest", "highest", "mean", "sd", "overlap", "coverage")


class Generated(Rows):
    """A row for each docset. `overall` has the same figures for all of them."""

    overall: Row


class _Made(NamedTuple):
    summaries: dict[Extract, Row]
    alone: list[float]


def generate(
    work: Work, choice: MetricChoice, setup: FeatureSetup, count: int = COUNT
) -> Generated:
    """Store what is missing, and describe each docset's summaries."""
    if count < 1:
        raise CorpusError(f"--count is {count}; make it 1 or more")
    metric = prepare_metric(work, choice)
    store_features(work, setup)
    _store_summaries(work, metric, count)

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
            f"all summaries of {some(flat)} score alike, so they teach nothing; a lower --threshold"
            " or another --words may help"
        )
    result = Generated(("docset", *_SPREAD, "dataset"), rows, work.warnings)
    result.overall = _spread(every, *(fmean(row[name] for row in rows) for name in _SPREAD[-2:]))
    return result


def _spread(scores: Sequence[float], overlap: float, coverage: float) -> Row:
    own = scores or [0.0]
    values = len(scores), min(own), max(own), fmean(own), pstdev(own), overlap, coverage
    return dict(zip(_SPREAD, values, strict=True))


def _store_summaries(work: Work, metric: Metric, count: int) -> None:
    settings = {
        **metric.settings,
        "count": count,
        "limit": work.scope.words,
        "seed": work.scope.seed,
    }
    run, chosen = Run("generate", settings), {docset.id: docset for docset in work.docsets}

    def load(connection: Connection, docset: Chosen) -> tuple[Basis, Target, str]:
        basis = load_basis(connection, docset.id)
        target = metric.load(connection, docset, basis)
        own = {"limit": f"{work.limits[docset]}w", "inputs": checksum(target.source)[:12]}
        return basis, target, signature("generate", **{**settings, **own})

    with work.database.read() as connection:
        signatures = {key: load(connection, docset)[2] for key, docset in chosen.items()}
    with work.database.write() as connection:
        run.forget_unless(connection, signatures)
        todo = [chosen[key] for key in run.start(connection, list(chosen))]

    def prepare(connection: Connection, docset: Chosen) -> Share:
        basis, target, signed = load(connection, docset)

        def store(connection: Connection, made: _Made) -> None:
            require_same(connection, docset, basis, target.units)
            key = run.add(connection, docset.id, basis=basis.checksum, signature=signed)
            _store(connection, key, target.units, made)

        return Share(partial(_make, target, work.limits[docset], work.scope.seed, count), store)

    work.each_docset("Generating summaries", todo, prepare, run)


def _make(target: Target, limit: int, seed: int, count: int) -> _Made:
    texts = [unit.text for unit in target.units]
    pool = eligible_numbers(texts)
    overlaps, budget = Overlaps(texts), budget_of(target.units, limit)

    def score(extract: Extract) -> float:
        return target.score(target.fitness(extract))

    summaries = {
        own: {"score": score(own), "text": text_of(target.units, own), **overlaps.sums(own)}
        for own in training_summaries(target.fitness, budget, pool, seed, count)
    }
    return _Made(summaries, [score((number,)) for number in range(len(texts))])


def _store(connection: Connection, key: Key, units: Sequence[Unit], made: _Made) -> None:
    batch = Batch(connection)
    for unit, score in zip(units, made.alone, strict=True):
        for sentence in unit.ids:
            row = {"sentence_id": sentence, "score": score / len(unit.ids)}
            batch.add_link(db.sentence_target, **key, **row)
    for number, (extract, own) in enumerate(made.summaries.items(), 1):
        summary = batch.add(db.candidate_summary, **key, number=number, **own)
        for sentence in (each for place in extract for each in units[place].ids):
            batch.add_link(
                db.candidate_sentence, candidate_summary_id=summary, sentence_id=sentence
            )
    batch.flush()

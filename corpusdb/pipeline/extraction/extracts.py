"""Runs a search in each docset, and keeps its summary until what it read has changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.queries import Row
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.basis import Basis, load_basis
from corpusdb.pipeline.extraction.units import Unit, require_same, text_of
from corpusdb.pipeline.extraction.work import Work
from corpusdb.pipeline.read import checksum
from corpusdb.pipeline.runs import Cache
from corpusdb.pipeline.selection import Chosen, some
from corpusdb.summarize.problem import Solution
from corpusdb.text.words import split_words

_FIELDS = ("score", "bound", "proven", "pruned", "words", "text")


class Task(NamedTuple):
    """A search that needs no database, and all that its answer rests on beyond the settings."""

    units: list[Unit]
    search: Callable[[], Solution]
    source: object


class _Job(NamedTuple):
    docset: Chosen
    basis: Basis
    units: list[Unit]
    checksum: str
    stored: Row


def solution_row(units: Sequence[Unit], solution: Solution) -> Row:
    """What is printed and stored of a summary."""
    text, (_, score, bound, proven, pruned) = text_of(units, solution.extract), solution
    values = float(score), None if bound is None else float(bound), bool(proven), pruned
    return dict(zip(_FIELDS, (*values, len(split_words(text)), text), strict=True))


def shortfalls(system: str, rows: Sequence[Row]) -> list[str]:
    """Warnings of summaries that are empty, or that a solver could not prove."""
    open_ = [row["docset"] for row in rows if _has_gap(row)]
    empty = [row["docset"] for row in rows if not row["text"]]
    notes = (
        (open_, "has not proven its summary of {}; see `bound`, or raise --time-limit"),
        (empty, "found no sentence in {} that is of use and within the word limit"),
    )
    return [f"{system} {note.format(some(docsets))}" for docsets, note in notes if docsets]


def _has_gap(row: Mapping[Any, Any]) -> bool:
    return row["bound"] is not None and not row["proven"]


def _mark(digest: str, row: Mapping[Any, Any], seconds: float) -> str:
    """A search that left a gap stands only for its own time limit."""
    return checksum(digest, float(seconds)) if _has_gap(row) else digest


def extract_each(
    work: Work,
    step: str,
    system: str,
    settings: Mapping[str, object],
    prepare: Callable[[Connection, Chosen, Basis], Task],
) -> list[Row]:
    """A row for each docset, each stored in a transaction of its own."""
    scope, rows = work.scope, list[Row]()
    settings = {**settings, "limit": scope.words, "seed": scope.seed}
    cache = Cache(step, {"system": system, **settings})

    def task(docset: Chosen) -> tuple[_Job, Callable[[], Solution | None]]:
        with work.database.read() as connection:
            basis = load_basis(connection, docset.id)
            units, search, source = prepare(connection, docset, basis)
            digest = checksum([unit.text for unit in units], work.limits[docset], source)
            query = select(db.extracted_summary).filter_by(**cache.find(connection, docset.id))
            found = connection.execute(query).mappings().first()
        is_done = found and found["checksum"] == _mark(digest, found, scope.time_limit)
        stored = {name: found[name] for name in _FIELDS} if found and is_done else {}
        return _Job(docset, basis, units, digest, stored), _nothing if stored else search

    stage = f"Summarizing docsets by {system}"
    work.progress(stage, 0, len(work.docsets))
    for job, solution in work.workers.call(map(task, work.docsets)):
        signed = signature(system, **{**settings, "limit": f"{work.limits[job.docset]}w"})
        row = solution_row(job.units, solution) if solution else job.stored
        if solution:
            with work.database.write() as connection:
                own = {"system": system, "checksum": _mark(job.checksum, row, scope.time_limit)}
                _store(connection, cache, job, solution, signed, own | row)
        rows.append({**job.docset._asdict(), "system": system, "signature": signed, **row})
        work.progress(stage, len(rows), len(work.docsets))
    work.warnings += shortfalls(system, rows)
    return rows


def _store(
    connection: Connection, cache: Cache, job: _Job, solution: Solution, signed: str, row: Row
) -> None:
    require_same(connection, job.docset, job.basis, job.units)
    connection.execute(delete(db.run_docset).filter_by(**cache.find(connection, job.docset.id)))
    key = cache.open(connection, job.docset.id, basis=job.basis.checksum, signature=signed)
    batch = Batch(connection)
    summary = batch.add(db.extracted_summary, **key, **row)
    for sentence in (each for number in solution.extract for each in job.units[number].ids):
        batch.add_link(db.extracted_sentence, extracted_summary_id=summary, sentence_id=sentence)
    batch.flush()


def _nothing() -> None:
    return None

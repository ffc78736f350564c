"""The remove step: datasets or runs, with all that derives from them, in one transaction."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.db.batch import chunks
from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.selection import require_known
from corpusdb.pipeline.engine.lineage import StoredRun, load_runs, with_derived
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.step_table import POOLED
from corpusdb.pipeline.upkeep.remove_files import drop_datasets

COLUMNS = ("what", "name", "step", "docsets", "whole")


def remove(
    database: Database, datasets: Collection[str], runs: Collection[int], dry_run: bool
) -> Rows:
    """Remove them, and return a row for each dataset and run that goes, whole or in part."""
    if not datasets and not runs:
        raise CorpusError("nothing is named to remove; give --dataset NAME or --run N")
    with (
        database.turn(*(() if dry_run else ("inputs", "models"))),
        database.read() if dry_run else database.write() as connection,
    ):
        docsets, stored = _docsets(connection, datasets), load_runs(connection)
        for run in set(runs) - stored.keys():
            raise CorpusError(f"the corpus has no run {run}; see `corpusdb query runs`")
        lost = with_derived(connection, stored, _named(stored, docsets, runs))
        rows = [_row("dataset", name, None, len(ids), True) for name, ids in docsets.items()]
        for run, ids in sorted(lost.items()):
            is_whole = ids == stored[run].docsets
            rows.append(_row("run", str(run), stored[run].step, len(ids), is_whole))
            if not dry_run:
                _drop_run(connection, run, None if is_whole else ids)
        if docsets and not dry_run:
            drop_datasets(connection, list(docsets))
    return Rows(COLUMNS, rows)


def _row(*values: object) -> Row:
    return dict(zip(COLUMNS, values, strict=True))


def _docsets(connection: Connection, datasets: Collection[str]) -> dict[str, set[int]]:
    """Return the ids of each dataset's docsets. One that has only topics has none."""
    known = {row.name: row.id for row in connection.execute(select(db.dataset))}
    require_known("dataset", datasets, known, "status")
    ids = select(db.docset.c.id)
    return {n: set(connection.scalars(ids.filter_by(dataset_id=known[n]))) for n in datasets}


def _named(
    stored: Mapping[int, StoredRun], docsets: Mapping[str, set[int]], runs: Collection[int]
) -> dict[int, set[int]]:
    """Return the docsets that each run loses at first hand."""
    gone, lost = set[int]().union(*docsets.values()), {}
    for run in stored.values():
        shared = run.docsets & gone
        took_idf = run.settings.get("background") in docsets
        if run.id in runs or took_idf or (shared and run.step in POOLED):
            lost[run.id] = run.docsets
        elif shared:
            lost[run.id] = shared
    return lost


def _drop_run(connection: Connection, run: int, docsets: Collection[int] | None) -> None:
    if docsets is None:
        connection.execute(delete(db.run).filter_by(id=run))
    for ids in chunks(docsets or ()):
        for table in (db.run_docset, db.run_input):
            connection.execute(
                delete(table).filter_by(run_id=run).where(table.c.docset_id.in_(ids))
            )

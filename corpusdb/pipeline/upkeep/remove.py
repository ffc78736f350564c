"""Runs `remove`, which deletes datasets, docsets, files or runs and all that derives from them.

A dataset or docset takes along its files, its topics, people's work on it, its share of every run,
and the documents that nothing else holds. It also takes the trained summarizers and experiments
that included it, and the features that had it as --background. A run takes along every run that
read it.
"""

import json
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.db.batch import chunks
from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.kept_peers import kept_from
from corpusdb.pipeline.docset.selection import StoredDocset, require_known, select_docsets
from corpusdb.pipeline.docset.stranded_work import settle_work
from corpusdb.pipeline.docset.study_log import LOGS, load_entries
from corpusdb.pipeline.docset.work_warnings import lost_work
from corpusdb.pipeline.engine.lineage import CURRENT, StoredRun, load_runs, with_derived
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.step_table import POOLED
from corpusdb.pipeline.upkeep.remove_files import drop_datasets, drop_inputs, drop_kept, files_at
from corpusdb.study.entries import ANNOTATING, EDITS, TAKE_UP

COLUMNS = ("what", "name", "step", "docsets", "whole")
PEOPLES_WORK = ("corrections", "reviewed peers", "edited pyramids")
"""The kinds of row that stand for people's work, which no build can bring back."""


def remove(
    database: Database, datasets: Collection[str], runs: Collection[int], dry_run: bool
) -> Rows:
    """Remove some datasets and runs. Return a row for each that goes, whole or in part."""
    if not datasets and not runs:
        raise CorpusError("nothing is named to remove; give --dataset, --docset, --file or --run")
    with (
        database.turn(*(() if dry_run else ("inputs", "models"))),
        database.read() if dry_run else database.write() as connection,
    ):
        docsets, stored = _docsets(connection, datasets), load_runs(connection)
        for run in set(runs) - stored.keys():
            raise CorpusError(f"the corpus has no run {run}; see `corpusdb query runs`")
        lost = with_derived(connection, stored, _named(stored, docsets, runs))
        rows = [_row("dataset", name, None, len(ids), True) for name, ids in docsets.items()]
        rows += _take_work(connection, lambda row: row.dataset in docsets, dry_run)
        for run, ids in sorted(lost.items()):
            is_whole = ids == stored[run].docsets
            rows.append(_row("run", str(run), stored[run].step, len(ids), is_whole))
            if not dry_run:
                _drop_run(connection, run, None if is_whole else ids)
        if docsets and not dry_run:
            drop_datasets(connection, list(docsets))
            settle_work(connection)
    return Rows(COLUMNS, rows)


def _row(*values: object) -> Row:
    return dict(zip(COLUMNS, values, strict=True))


def _take_work(connection: Connection, goes: Callable[[Any], bool], dry_run: bool) -> list[Row]:
    """Remove what people did by `correct` and `review`, and return a row with each kind's count."""
    verdicts, entries = (
        list(filter(goes, connection.execute(select(*log.c["id", "dataset", "docset"]))))
        for log in LOGS
    )
    logs = {row[1:]: StoredDocset(row.dataset, row.docset, 0) for row in entries}
    peers, pyramids = set(), set()
    for names, docset in logs.items():
        for entry in load_entries(connection, docset, (*ANNOTATING, *EDITS, TAKE_UP)):
            if entry.action in ANNOTATING:
                peers.add((*names, entry.content["peer"], entry.annotator))
            elif entry.action in EDITS or entry.content["edited"]:
                pyramids.add(names)
    for log, taken in zip(LOGS, (verdicts, entries), strict=True):
        for ids in chunks([] if dry_run else [row.id for row in taken]):
            connection.execute(delete(log).where(log.c.id.in_(ids)))
    kinds: Sequence[Collection[Any]] = [row[1:] for row in verdicts], peers, pyramids
    return [
        _row(what, str(len(taken)), None, len({each[:2] for each in taken}), True)
        for what, taken in zip(PEOPLES_WORK, kinds, strict=True)
        if taken
    ]


def _docsets(connection: Connection, datasets: Collection[str]) -> dict[str, set[int]]:
    """Return the ids of each dataset's docsets. One that has only topics has none."""
    known = {row.name: row.id for row in connection.execute(select(db.dataset))}
    require_known("dataset", datasets, known, "status")
    ids = select(db.docset.c.id)
    return {n: set(connection.scalars(ids.filter_by(dataset_id=known[n]))) for n in datasets}


def _named(
    stored: Mapping[int, StoredRun], docsets: Mapping[str, set[int]], runs: Collection[int]
) -> dict[int, set[int]]:
    """Return the docsets that each run loses directly, before following what read those runs."""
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


def remove_inputs(
    database: Database,
    docsets: Collection[str],
    datasets: Collection[str],
    paths: Sequence[str],
    dry_run: bool,
) -> tuple[Rows, dict[StoredDocset, str]]:
    """Remove docsets, or all that some input files gave, and return a row for each.

    Also return the matcher of each labelled docset that remains, since it may have lost its labels.
    """
    with (
        database.turn(*(() if dry_run else ("inputs", "models"))),
        database.read() if dry_run else database.write() as connection,
    ):
        chosen = _one_each(select_docsets(connection, docsets, datasets)) if docsets else []
        peers = {path: kept_from(connection, path) for path in paths}
        files = {path: files_at(connection, path, not peers[path]) for path in paths}
        rows = [_row("docset", docset.docset, None, 1, True) for docset in chosen]
        for path, found in files.items():
            touched = {row.docset_id for row in (*found, *peers[path])} - {None}
            rows.append(_row("file", path, None, len(touched), True))
        names = {docset[:2] for docset in chosen}
        rows += _take_work(connection, lambda row: (row.dataset, row.docset) in names, dry_run)
        stored, ids = load_runs(connection), {docset.id for docset in chosen}
        labelled = connection.execute(select(CURRENT).filter_by(step="label")).all()
        for run, lost in sorted(
            with_derived(connection, stored, _named(stored, {"": ids}, ())).items()
        ):
            is_whole = lost == stored[run].docsets
            rows.append(_row("run", str(run), stored[run].step, len(lost), is_whole))
            if not dry_run:
                _drop_run(connection, run, None if is_whole else lost)
        if not dry_run:
            drop_kept(connection, [row for found in peers.values() for row in found])
            drop_inputs(connection, chosen, [row for found in files.values() for row in found])
            settle_work(connection)
        matchers = {row.docset_id: json.loads(row.settings)["matcher"] for row in labelled}
        return Rows(COLUMNS, rows, lost_work(connection)), {
            d: matchers[d.id] for d in select_docsets(connection) if d.id in matchers
        }


def _one_each(docsets: list[StoredDocset]) -> list[StoredDocset]:
    for name, count in Counter(docset.docset for docset in docsets).items():
        if count > 1:
            holders = " and ".join(each.dataset for each in docsets if each.docset == name)
            raise CorpusError(f"{holders} each have a docset {name}; choose one with --dataset")
    return docsets

"""Records which runs each run read, and finds the runs that depend on a removed or outdated one."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, column, delete, exists, select, table

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, streamed
from corpusdb.pipeline.engine.step_table import POOLED, STEPS

CURRENT = table("current_run", *map(column, ("run_id", "docset_id", "step", "settings", "version")))
_READERS = select(db.run_input.c.run_id, db.run_input.c.docset_id)


class StoredRun(NamedTuple):
    """A run with its docsets."""

    id: int
    step: str
    settings: dict[str, Any]
    docsets: set[int]


def load_runs(connection: Connection) -> dict[int, StoredRun]:
    """Return every run by id. A model keeps the docsets that have changed since it was fitted."""
    docsets: defaultdict[int, set[int]] = defaultdict(set)
    done = select(db.run_docset.c.run_id, db.run_docset.c.docset_id)
    taught = select(db.learned_model.c.run_id, db.held_out_docset.c.docset_id).join(
        db.held_out_docset
    )
    for row in streamed(connection, done.union_all(taught)):
        docsets[row.run_id].add(row.docset_id)
    return {
        r.id: StoredRun(r.id, r.step, json.loads(r.settings), docsets[r.id])
        for r in connection.execute(select(db.run).order_by(db.run.c.id))
    }


def with_derived(
    connection: Connection, runs: Mapping[int, StoredRun], lost: Mapping[int, set[int]]
) -> dict[int, set[int]]:
    """Return the docsets that each run loses, if the runs in `lost` lose the docsets given there.

    A run loses a docset when a run that it read does. A run that pools its docsets, such as
    `train`, then loses them all.
    """
    found = {run: set(docsets) for run, docsets in lost.items()}
    waiting = list(found)
    while waiting:
        source = runs[waiting.pop()]
        for reader, docset in connection.execute(_READERS.filter_by(input_run_id=source.id)).all():
            run, is_lost = runs[reader], source.step in POOLED or docset in found[source.id]
            if is_lost and docset in run.docsets and docset not in found.get(reader, ()):
                found.setdefault(reader, set()).update(
                    run.docsets if run.step in POOLED else [docset]
                )
                waiting += [] if reader in waiting else [reader]
    return found


def record_inputs(
    connection: Connection, key: Mapping[str, object], inputs: Collection[int]
) -> None:
    """Store the runs that a run read for one docset, in place of any that it read before."""
    connection.execute(delete(db.run_input).filter_by(**key))
    batch = Batch(connection)
    # Another command may have dropped one since it was read.
    kept = (
        set(connection.scalars(select(db.run.c.id).where(db.run.c.id.in_(inputs))))
        if inputs
        else ()
    )
    for run in sorted(set(inputs)):
        batch.add(db.run_input, **key, input_run_id=run if run in kept else None)
    batch.flush()


def with_outdated_inputs(connection: Connection, runs: Select[Any]) -> list[Row[Any]]:
    """Return each run and docset of `runs` that read a run which is gone, or no longer shown."""
    read, source = db.run_input.c, db.run.alias("source")
    is_shown = exists().where(
        CURRENT.c.run_id == source.c.id, CURRENT.c.docset_id == read.docset_id
    )
    is_stored = exists().where(
        db.run_docset.c.run_id == read.run_id, db.run_docset.c.docset_id == read.docset_id
    )
    is_replaced = (
        source.c.step.in_([n for n, rows in STEPS.items() if rows.latest_only]) & ~is_shown
    )
    query = _READERS.outerjoin(source, source.c.id == read.input_run_id).where(
        read.run_id.in_(runs), is_stored, source.c.id.is_(None) | is_replaced
    )
    return list(connection.execute(query))

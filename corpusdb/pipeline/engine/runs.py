"""Records each run of a step with its settings, so that finished docsets can be skipped."""

import json
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, cast

from sqlalchemy import Connection, Row, delete, exists, func, select, update

from corpusdb import __version__
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, insert
from corpusdb.db.database import Database
from corpusdb.judges.spec import JudgeSpec
from corpusdb.pipeline.engine.lineage import CURRENT, record_inputs, with_outdated_inputs

Key = dict[str, int | None]
"""The `run_id` and `docset_id` that derived rows carry."""


class Run:
    """One step over some docsets. The views show its rows only once it has finished."""

    def __init__(
        self, step: str, settings: Mapping[str, object], judge: JudgeSpec | None = None
    ) -> None:
        """Describe a run, without storing it yet.

        Two runs with equal `step` and `settings` count as the same. `judge` is stored too, but is
        not compared.
        """
        self._judge = judge and judge.to_json()
        self._kind = {"step": step, "settings": json.dumps(settings, sort_keys=True)}
        self._key = {**self._kind, "version": __version__}
        self._alike = select(db.run.c.id).filter_by(**self._key)
        # A seed that is too large for its column stands in the settings alone.
        seed = settings.get("seed")
        self._seed = seed if isinstance(seed, int) and abs(seed) < 2**31 else None
        self.id: int | None = None

    def start(
        self, database: Database, docsets: Collection[int], signatures: Mapping[int, str]
    ) -> set[int]:
        """Return the ids of the docsets that are not up to date, and begin or resume the run.

        A docset is also out of date if its signature in `signatures` differs from the stored one.
        """
        with database.write() as connection:
            for key in self._outdated(connection, docsets, signatures):
                connection.execute(delete(db.run_docset).filter_by(**key))
            current = connection.scalars(select(CURRENT.c.docset_id).filter_by(**self._key))
            if not (todo := set(docsets).difference(current)):
                return todo
            newest = select(func.max(db.run.c.id)).filter_by(step=self._key["step"])
            unfinished = self._alike.filter_by(id=newest.scalar_subquery(), finished_at=None)
            self.id = connection.scalar(unfinished) or self.begin(connection)
            done = select(db.run_docset.c.docset_id).filter_by(run_id=self.id)
            return todo.difference(connection.scalars(done))

    def begin(self, connection: Connection, **row: object) -> int:
        """Start afresh, whatever has been done before, and return the run's id."""
        row = {**self._key, "seed": self._seed, "started_at": datetime.now(UTC), **row}
        self.id = insert(connection, db.run, **row, judge=self._judge)
        return self.id

    def add(
        self, connection: Connection, docset: int, inputs: Collection[int | None] = (), **marks: str
    ) -> Key:
        """Record that this run covers a docset, and which runs it read for that.

        Return the `run_id` and `docset_id` to put in the docset's rows.
        """
        key = {"run_id": self.id, "docset_id": docset}
        connection.execute(delete(db.run_docset).filter_by(**key))
        connection.execute(db.run_docset.insert(), {**key, **marks})
        record_inputs(connection, key, set(filter(None, inputs)))
        return key

    def queue(self, batch: Batch, docset: int, basis: str, signature: str) -> Key:
        """Queue in a batch what `add` would store, and return the same key.

        Use it only for a docset that `start` returned, and for which no other run was read.
        """
        key = {"run_id": self.id, "docset_id": docset}
        batch.add_keyed(db.run_docset, **key, basis=basis, signature=signature)
        return key

    def find(self, connection: Connection, docset: int) -> int | None:
        """Return the id of the run with these settings that the views show for a docset."""
        shown = select(CURRENT.c.run_id).filter_by(docset_id=docset, **self._key)
        return cast(int | None, connection.scalar(shown))

    def stored_docsets(self, connection: Connection) -> list[Row[Any]]:
        """Return the rows of `run_docset` of the runs with these settings."""
        stored = select(db.run_docset).where(db.run_docset.c.run_id.in_(self._alike))
        return list(connection.execute(stored))

    def finish(self, connection: Connection) -> None:
        """Show this run in the views, and drop the rows of earlier runs that it merely repeats."""
        connection.execute(
            update(db.run).filter_by(id=self.id).values(finished_at=datetime.now(UTC))
        )
        earlier = db.run.c.id < self.id
        redone = select(db.run_docset.alias("redone").c.docset_id).filter_by(run_id=self.id)
        connection.execute(
            delete(db.run_docset)
            .where(db.run_docset.c.run_id.in_(self._alike.where(earlier)))
            .where(db.run_docset.c.docset_id.in_(redone))
        )
        has_rows = exists().where(db.run_docset.c.run_id == db.run.c.id)
        has_model = exists().where(db.learned_model.c.run_id == db.run.c.id)
        # Another step's run may have only just begun.
        is_over = db.run.c.finished_at.is_not(None) | (db.run.c.step == self._key["step"])
        connection.execute(delete(db.run).where(earlier, is_over, ~has_rows, ~has_model))

    @property
    def is_open(self) -> bool:
        """Whether it has begun, and is waiting for `finish`."""
        return self.id is not None

    def _outdated(
        self, connection: Connection, docsets: Collection[int], signatures: Mapping[int, str]
    ) -> list[Key]:
        rows = with_outdated_inputs(connection, self._alike)
        for row in self.stored_docsets(connection) if signatures else ():
            rows += [row] if signatures.get(row.docset_id, row.signature) != row.signature else []
        return [
            {"run_id": r.run_id, "docset_id": r.docset_id} for r in rows if r.docset_id in docsets
        ]


class CachedRun(Run):
    """A run whose rows are each final, so that they show at once and later calls add to them."""

    is_open = False

    def start(
        self, database: Database, docsets: Collection[int], signatures: Mapping[int, str]
    ) -> set[int]:
        """Return all the docsets, since only the step can tell what each of them lacks."""
        with database.read() as connection:
            outdated = self._outdated(connection, docsets, signatures)
        for key in outdated:
            with database.write() as connection:
                connection.execute(delete(db.run_docset).filter_by(**key))
        return set(docsets)

    def add(
        self, connection: Connection, docset: int, inputs: Collection[int | None] = (), **marks: str
    ) -> Key:
        """Record that this run covers a docset, and delete any other release's rows for it."""
        self.id = self.find(connection, docset) or self.begin(
            connection, finished_at=datetime.now(UTC)
        )
        key: Key = {"run_id": self.id, "docset_id": docset}
        if connection.execute(select(db.run_docset).filter_by(**key)).first() is None:
            self.forget(connection, docset)
            super().add(connection, docset, inputs, **marks)
        return key

    def find(self, connection: Connection, docset: int) -> int | None:
        return cast(int | None, connection.scalar(self._alike))

    def forget(self, connection: Connection, docset: int) -> None:
        """Delete a docset's rows under these settings, whichever release made them."""
        same = db.run_docset.c.run_id.in_(select(db.run.c.id).filter_by(**self._kind))
        connection.execute(delete(db.run_docset).filter_by(docset_id=docset).where(same))

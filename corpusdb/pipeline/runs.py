"""Keeps `run` and `run_docset`: which step, with which settings, made which derived rows."""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection, column, delete, exists, func, select, table, update

from corpusdb import __version__
from corpusdb.db import schema as db
from corpusdb.db.batch import insert

Key = dict[str, int | None]
"""The `run_id` and `docset_id` that derived rows carry."""

_CURRENT = table("current_run", *map(column, ("docset_id", "step", "settings", "version")))


def forget_runs(connection: Connection, docset: int, matchers: Collection[str] = ()) -> None:
    """Delete what was derived from a docset that has changed: all, or what `matchers` made."""
    stale = delete(db.run_docset).filter_by(docset_id=docset)
    if matchers:
        settings = [json.dumps({"matcher": matcher}) for matcher in matchers]
        runs = select(db.run.c.id).where(db.run.c.settings.in_(settings))
        stale = stale.where(db.run_docset.c.run_id.in_(runs))
    connection.execute(stale)


def forget_labels(connection: Connection, docset: int) -> None:
    """Delete what was derived from a docset's annotations. No model's rows are."""
    connection.execute(delete(db.run_docset).filter_by(docset_id=docset, basis=None))


def _seed(settings: Mapping[str, object]) -> int | None:
    """One that is too large for its column stands in the settings alone."""
    seed = settings.get("seed")
    return seed if isinstance(seed, int) and abs(seed) < 2**31 else None


class Run:
    """One step over some docsets. Views show its rows only once it has finished."""

    def __init__(self, step: str, settings: Mapping[str, object]) -> None:
        encoded = json.dumps(settings, sort_keys=True)
        self._key = {"step": step, "settings": encoded, "version": __version__}
        self._seed = _seed(settings)
        self.id: int | None = None

    def start(self, connection: Connection, docsets: Sequence[int]) -> list[int]:
        """The docsets still to do. An interrupted run with these settings is taken up again."""
        current = set(connection.scalars(select(_CURRENT.c.docset_id).filter_by(**self._key)))
        todo = [docset for docset in docsets if docset not in current]
        if not todo:
            return []
        newest = select(func.max(db.run.c.id)).filter_by(step=self._key["step"]).scalar_subquery()
        unfinished = select(db.run.c.id).filter_by(id=newest, finished_at=None, **self._key)
        self.id = connection.scalar(unfinished) or self.begin(connection)
        done = set(connection.scalars(select(db.run_docset.c.docset_id).filter_by(run_id=self.id)))
        return [docset for docset in todo if docset not in done]

    def forget_unless(self, connection: Connection, signatures: Mapping[int, str]) -> None:
        """Drop what runs with these settings made of docsets whose signatures have changed."""
        for row in connection.execute(
            select(db.run_docset).join(db.run).filter_by(**self._key)
        ).all():
            if signatures.get(row.docset_id, row.signature) != row.signature:
                key = {"run_id": row.run_id, "docset_id": row.docset_id}
                connection.execute(delete(db.run_docset).filter_by(**key))

    def begin(self, connection: Connection) -> int:
        """Start afresh, whatever has been done before."""
        row = {**self._key, "seed": self._seed, "started_at": datetime.now(UTC)}
        self.id = insert(connection, db.run, **row)
        return self.id

    def add(self, connection: Connection, docset: int, **marks: str) -> Key:
        """Count a docset in. Returns the key that its derived rows carry."""
        key = {"run_id": self.id, "docset_id": docset}
        connection.execute(delete(db.run_docset).filter_by(**key))
        connection.execute(db.run_docset.insert(), {**key, **marks})
        return key

    def signatures(self, connection: Connection, docsets: Collection[int]) -> list[str]:
        """Those that runs with these settings gave some docsets."""
        query = select(db.run_docset).join(db.run).filter_by(**self._key)
        return sorted({r.signature for r in connection.execute(query) if r.docset_id in docsets})

    def finish(self, connection: Connection) -> None:
        """Show this run in the views, and drop the rows of earlier runs that it merely repeats."""
        if self.id is None:
            return
        connection.execute(
            update(db.run).filter_by(id=self.id).values(finished_at=datetime.now(UTC))
        )
        repeated = select(db.run.c.id).filter_by(**self._key).where(db.run.c.id < self.id)
        redone = select(db.run_docset.alias("own").c.docset_id).filter_by(run_id=self.id)
        connection.execute(
            delete(db.run_docset)
            .where(db.run_docset.c.run_id.in_(repeated))
            .where(db.run_docset.c.docset_id.in_(redone))
        )
        has_rows = exists().where(db.run_docset.c.run_id == db.run.c.id)
        has_model = exists().where(db.learned_model.c.run_id == db.run.c.id)
        # Another step's run may have only just begun.
        is_over = db.run.c.finished_at.is_not(None) | (db.run.c.step == self._key["step"])
        earlier = db.run.c.id < self.id
        connection.execute(delete(db.run).where(earlier, is_over, ~has_rows, ~has_model))


class Cache:
    """A run whose rows are each whole and final, so that later calls may use and add to them."""

    def __init__(self, step: str, settings: Mapping[str, object]) -> None:
        self._key = {"step": step, "settings": json.dumps(settings, sort_keys=True)}
        self._seed = _seed(settings)

    def find(self, connection: Connection, docset: int) -> Key:
        """The key of a docset's rows. If it has none yet, no row has this key."""
        runs = select(db.run.c.id).filter_by(**self._key, version=__version__)
        return {"run_id": connection.scalar(runs), "docset_id": docset}

    def open(self, connection: Connection, docset: int, **marks: str) -> Key:
        """The key under which to add rows. Those of another release give way to them."""
        key, now = self.find(connection, docset), datetime.now(UTC)
        if key["run_id"] is None:
            row = {**self._key, "version": __version__, "started_at": now, "finished_at": now}
            key["run_id"] = insert(connection, db.run, **row, seed=self._seed)
        if connection.execute(select(db.run_docset).filter_by(**key)).first() is None:
            same = db.run_docset.c.run_id.in_(select(db.run.c.id).filter_by(**self._key))
            connection.execute(delete(db.run_docset).filter_by(docset_id=docset).where(same))
            connection.execute(db.run_docset.insert(), {**key, **marks})
        return key

"""Reads and adds to the log of annotations and pyramid edits. Verdicts have their own table."""

import getpass
import json
from collections.abc import Collection, Iterator, Mapping
from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, Connection, Table, exists, func, select

from corpusdb.db import schema as db
from corpusdb.db.batch import insert
from corpusdb.errors import CorpusError
from corpusdb.formats.parsing.values import one_line
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.study.entries import Entry
from corpusdb.study.replay import Study

LOGS = (db.correction, db.study_entry)
"""The tables of people's work. Their rows name their docset, so that they outlive it."""
_LONGEST_NAME = 300


def of_docset(log: Table, docset: StoredDocset) -> ColumnElement[bool]:
    """Return the condition that a row of a log is a docset's."""
    return (log.c.dataset == docset.dataset) & (log.c.docset == docset.docset)


def is_of_its_docset(log: Table) -> ColumnElement[bool]:
    """Return the condition that joins a log to `docset` and `dataset`."""
    return (log.c.dataset == db.dataset.c.name) & (log.c.docset == db.docset.c.name)


def stored_docset(connection: Connection, docset: int) -> StoredDocset:
    """Return a docset by its id."""
    names = select(db.dataset.c.name, db.docset.c.name).join_from(db.docset, db.dataset)
    dataset, name = connection.execute(names.where(db.docset.c.id == docset)).one()
    return StoredDocset(dataset, name, docset)


def stranded(connection: Connection, log: Table) -> list[StoredDocset]:
    """Return the docsets that a log has rows for, but that are no longer in the corpus."""
    is_stored = exists().where(db.docset.c.dataset_id == db.dataset.c.id, is_of_its_docset(log))
    names = select(log.c.dataset, log.c.docset).where(~is_stored).distinct()
    return [StoredDocset(dataset, name, 0) for dataset, name in connection.execute(names)]


def load_entries(
    connection: Connection, docset: StoredDocset, actions: Collection[str] = ()
) -> list[Entry]:
    """Return a docset's entries in order: all, or those of some actions."""
    query = select(*db.study_entry.c[Entry._fields]).where(of_docset(db.study_entry, docset))
    if actions:
        query = query.where(db.study_entry.c.action.in_(actions))
    rows = connection.execute(query.order_by(db.study_entry.c.id))
    return [Entry(*row)._replace(content=json.loads(row.content)) for row in rows]


def load_study(connection: Connection, docset: StoredDocset) -> Study:
    """Return the pyramid and the annotations that result from replaying a docset's log."""
    return Study(load_entries(connection, docset))


def add_entry(
    connection: Connection,
    docset: StoredDocset,
    annotator: str,
    action: str,
    content: Mapping[str, object],
    undoes: int | None = None,
) -> None:
    """Log an action. `reconcile` brings the docset's pyramid and annotations in line with it."""
    place = {"dataset": docset.dataset, "docset": docset.docset}
    what = {"action": action, "content": json.dumps(content), "undoes": undoes}
    made_at = next(times(connection))
    insert(connection, db.study_entry, **place, **what, annotator=annotator, made_at=made_at)


def times(connection: Connection) -> Iterator[str]:
    """Yield times from now, each later than any in the logs, since their order counts."""
    stored = (connection.scalar(select(func.max(log.c.made_at))) for log in LOGS)
    time = max([datetime.now(UTC), *(datetime.fromisoformat(last) for last in stored if last)])
    while time := time + timedelta(microseconds=1):
        yield time.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class Annotators:
    """The names that people's work is stored under. Letter case makes no second person."""

    def __init__(self, connection: Connection) -> None:
        columns = (table.c.annotator for table in (*LOGS, db.annotation))
        self._stored = {
            name for each in columns for name in connection.scalars(select(each).distinct())
        }

    def named(self, given: str | None) -> str:
        """Return the stored spelling of a name. With none given, the login name is taken."""
        try:
            name = one_line(given or "") or getpass.getuser()
        except (KeyError, OSError) as error:
            raise CorpusError("there is no login name to store; give --annotator NAME") from error
        if len(name) > _LONGEST_NAME:
            raise CorpusError(
                f"an annotator's name has over {_LONGEST_NAME} characters; shorten it"
            )
        if name not in self._stored:
            alike = (each for each in self._stored if each and each.casefold() == name.casefold())
            self._stored.add(name := min(alike, default=name))
        return name

"""Keeps `source_file` and `ingest_issue`: what became of each file, and what it gave."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, delete, exists, or_, select, update

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks, streamed
from corpusdb.formats.files.locations import Location, Rejected
from corpusdb.pipeline.docset.source_files import REMOVED, add_issues, file_path
from corpusdb.pipeline.ingest.assignment import Assignment
from corpusdb.records import Issue

Place = tuple[str | None, str | None]
"""A stored file's dataset and docset."""

_FILE, _ISSUE, _RECORD = db.source_file, db.ingest_issue, db.file_record
_GAVE_RECORDS = or_(
    *(
        exists().where(table.c.source_file_id == _FILE.c.id)
        for table in (_RECORD, db.imported_sentence, db.imported_proposition)
    )
)


class Released:
    """The records and docsets of the files that a transaction replaces."""

    def __init__(self) -> None:
        self.records: defaultdict[Table, set[int]] = defaultdict(set)
        self.docsets: set[int] = set()


class StoredFiles:
    """The stored files of one dataset choice, set against the files that this call has seen."""

    def __init__(self, chosen_dataset: str, roots: Sequence[str], seen: Sequence[Location]) -> None:
        self.chosen_dataset = chosen_dataset
        self._roots = tuple(os.path.join(Location.of(root).container_path, "") for root in roots)
        self._paths = {location.path for location in seen}
        self._archives = {location.container_path for location in seen if location.members}
        self._ours = _FILE.c.chosen_dataset == chosen_dataset

    def was_named(self, location: Location) -> bool:
        """Return whether the user gave this very file, and not a folder or archive above it."""
        return os.path.join(location.path, "") in self._roots

    def unchanged(self, connection: Connection, checksums: Mapping[str, str]) -> dict[str, Place]:
        """Return where each file is stored whose checksum, given by path, is as it was."""
        is_whole = ~exists().where(_ISSUE.c.source_file_id == _FILE.c.id, _ISSUE.c.kind == REMOVED)
        query = (
            select(_FILE, db.dataset.c.name.label("dataset"), db.docset.c.name)
            .select_from(_FILE.outerjoin(db.docset))
            .outerjoin(db.dataset, db.dataset.c.id == _FILE.c.dataset_id)
            .where(self._ours, _FILE.c.outcome == "stored", is_whole)
        )
        # Only the caller's strings are kept, and each place once, since files are many.
        found: dict[str, Place | None] = dict.fromkeys(checksums)
        places: dict[Place, Place] = {}
        gone = set()
        for row in streamed(connection, query):
            place = places.setdefault((row.dataset, row.name), (row.dataset, row.name))
            if checksums.get(row.path) == row.sha256:
                found[row.path] = place
            elif self.is_gone(row):
                gone.add((place, os.path.basename(row.path)))
        # If a file of the same name has been deleted, this one is read again to take its place.
        return {
            path: place
            for path, place in found.items()
            if place and (place, os.path.basename(path)) not in gone
        }

    def assignments(
        self, connection: Connection, condition: ColumnElement[bool]
    ) -> dict[str, Assignment]:
        """Return the docset, by path, of each stored file that meets a condition."""
        query = (
            select(_FILE.c.path, db.dataset.c.name, db.docset.c.name)
            .select_from(_FILE.join(db.docset))
            .join(db.dataset, db.dataset.c.id == _FILE.c.dataset_id)
            .where(self._ours, condition)
        )
        # With --dataset, the dataset of an assignment counts for nothing.
        return {
            path: Assignment.of(docset) if self.chosen_dataset else Assignment(dataset, docset)
            for path, dataset, docset in connection.execute(query)
        }

    def release(
        self, connection: Connection, incoming: Sequence[Location], **place: int | None
    ) -> Released:
        """Forget the earlier state of `incoming`, also under the paths that they moved from."""
        old = self._rows(connection, [location.path for location in incoming])
        names = {os.path.basename(location.path) for location in incoming}
        beside = select(_FILE).filter_by(**place).where(self._ours, _FILE.c.sha256.is_not(None))
        old += [
            row
            for row in connection.execute(beside)
            if os.path.basename(row.path) in names and self.is_gone(row)
        ]
        released = Released()
        released.docsets = {row.docset_id for row in old if row.docset_id}
        for ids in chunks([row.id for row in old]):
            for row in connection.execute(select(_RECORD).where(_RECORD.c.source_file_id.in_(ids))):
                for table in db.RECORD_TABLES:
                    if record_id := getattr(row, f"{table.name}_id"):
                        released.records[table].add(record_id)
            connection.execute(delete(_FILE).where(_FILE.c.id.in_(ids)))
        return released

    def add(
        self, batch: Batch, location: Location, outcome: str, issues: Iterable[Issue], **row: Any
    ) -> int:
        """Queue a file's row and its issues, and return its id."""
        blank = {"sha256": None, "dataset_id": None, "docset_id": None, "docset_is_guess": False}
        file_id = batch.add(
            _FILE,
            path=location.path,
            container=location.container_path,
            chosen_dataset=self.chosen_dataset,
            section=location.section,
            outcome=outcome,
            **blank | row,
        )
        add_issues(batch, file_id, issues)
        return file_id

    def reject(self, connection: Connection, rejected: Sequence[Rejected]) -> list[Rejected]:
        """Record skips and refusals, and return them as recorded.

        A file that was good before keeps what it gave, so damage to the file loses nothing.
        """
        batch = Batch(connection)
        old = {row.path: row for row in self._rows(connection, [r.location.path for r in rejected])}
        recorded = []
        for entry in rejected:
            issue = entry.issue
            if row := old.get(entry.location.path):
                if row.sha256:
                    message = f"{issue.message} (what it gave before is kept)"
                    issue = Issue("refused", issue.kind, message, issue.line)
                self._reject_again(batch, row.id, issue)
            else:
                self.add(batch, entry.location, issue.outcome, [issue])
            recorded.append(Rejected(entry.location, issue))
        batch.flush()
        return recorded

    def _reject_again(self, batch: Batch, file_id: int, issue: Issue) -> None:
        connection = batch.connection
        same = select(_ISSUE.c.id).filter_by(source_file_id=file_id, **asdict(issue))
        if connection.scalar(same) is None:
            verdicts = _ISSUE.c.outcome.in_(["skipped", "refused"])
            connection.execute(delete(_ISSUE).where(_ISSUE.c.source_file_id == file_id, verdicts))
            connection.execute(update(_FILE).filter_by(id=file_id).values(outcome=issue.outcome))
            add_issues(batch, file_id, [issue])

    def drop_stale(self, connection: Connection) -> None:
        """Forget rejected files that have since been removed, and paths that were mistyped."""
        mistyped = exists().where(
            _ISSUE.c.source_file_id == _FILE.c.id, _ISSUE.c.kind == "not-found"
        )
        rejected = select(_FILE, mistyped.label("mistyped")).where(
            self._ours, _FILE.c.outcome != "stored", ~_GAVE_RECORDS
        )
        stale = [
            row.id
            for row in connection.execute(rejected)
            if row.path not in self._paths
            and (row.mistyped or os.path.join(row.container, "").startswith(self._roots))
        ]
        for ids in chunks(stale):
            connection.execute(delete(_FILE).where(_FILE.c.id.in_(ids)))

    def _rows(self, connection: Connection, paths: Collection[str]) -> list[Row[Any]]:
        queries = (select(_FILE).where(self._ours, _FILE.c.path.in_(c)) for c in chunks(paths))
        return [row for query in queries for row in connection.execute(query)]

    def is_gone(self, row: Row[Any]) -> bool:
        """Return whether the file of a stored row has been deleted or moved."""
        if file_path(row) in self._paths:
            return False
        was_seen = row.container in self._archives or row.container in self._paths
        return was_seen or not os.path.exists(row.container)

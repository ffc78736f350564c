"""Records what became of each input file, and tells which files have changed since."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    exists,
    or_,
    select,
    true,
    update,
)

from corpusdb import __version__
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks, streamed
from corpusdb.formats.files.locations import ALSO_LEFT_OUT, LEFT_OUT, Location, Rejected
from corpusdb.formats.readers.reader import InputFile
from corpusdb.pipeline.docset.dropping import Released
from corpusdb.pipeline.docset.source_files import REMOVED, add_issues, file_path, is_under
from corpusdb.pipeline.ingest.assignment import Assignment
from corpusdb.records import STORED_PYRAMID, Issue

Place = tuple[str | None, str | None, bool]
"""A stored file's dataset and docset, and whether that docset is a guess."""

CLOSED = ("unreadable", "not-found", "no-pyarrow")
"""The kinds of issue of a file that may be sound, but cannot be opened."""

_FILE, _ISSUE, _RECORD = db.source_file, db.ingest_issue, db.file_record
_GAVE_RECORDS = or_(
    *(
        exists().where(table.c.source_file_id == _FILE.c.id)
        for table in (_RECORD, db.imported_sentence, db.imported_proposition)
    )
)


class StoredFiles:
    """Compares the files that a command has found with those stored under the same --dataset."""

    def __init__(
        self,
        chosen_dataset: str,
        roots: Sequence[str],
        seen: Sequence[Location],
        prunes: bool,
        rejected: Sequence[Rejected] = (),
    ) -> None:
        """`roots` are the command's paths, and `seen` has all that was found under them.

        If the command `prunes`, it must give what a first build would. So nothing that is stored
        from under `roots` may then influence which docset a file gets.
        """
        self.chosen_dataset, self.prunes = chosen_dataset, prunes
        self._roots = tuple(os.path.join(Location.of(root).container_path, "") for root in roots)
        self._paths = {location.path for location in seen}
        kinds = LEFT_OUT, ALSO_LEFT_OUT
        self._left_out = {entry.location.path for entry in rejected if entry.issue.kind in kinds}
        self._archives = {location.container_path for location in seen if location.members}
        self._ours = _FILE.c.chosen_dataset == chosen_dataset
        # A path that is missing altogether may be a disk that is not mounted.
        present = [Location.of(root).container_path for root in roots if os.path.exists(root)]
        self.is_given = self._ours & is_under(present)
        """The condition that a stored file lies under this call's paths."""
        self.guides = ~self.is_given if prunes else true()
        """The condition that a stored file may be used to find the docsets of other files."""

    def guided_by(self, docset: ColumnElement[int]) -> ColumnElement[bool]:
        """Return the condition that new files may be assigned by the files of a stored docset."""
        holders = select(_FILE.c.docset_id).where(self.guides).correlate(None)
        return docset.in_(holders) if self.prunes else true()

    def was_named(self, location: Location) -> bool:
        """Return whether the user gave this very file, and not a folder or archive above it."""
        return os.path.join(location.path, "") in self._roots

    def unchanged(self, connection: Connection, checksums: Mapping[str, str]) -> dict[str, Place]:
        """Return the dataset and docset of each file that has not changed since it was stored.

        `checksums` has each file's present checksum, by its path.
        """
        has_issue = exists().where(_ISSUE.c.source_file_id == _FILE.c.id)
        is_whole = ~has_issue.where(_ISSUE.c.kind.in_([REMOVED, STORED_PYRAMID]))
        if self.prunes:
            # An issue of a section has its line, which may have moved.
            is_whole &= (_FILE.c.version == __version__) & (_FILE.c.section.is_(None) | ~has_issue)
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
            place = places.setdefault(key := (row.dataset, row.name, row.docset_is_guess), key)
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
            .where(self._ours, self.guides, condition)
        )
        # With --dataset, the dataset of an assignment counts for nothing.
        return {
            path: Assignment.of(docset) if self.chosen_dataset else Assignment(dataset, docset)
            for path, dataset, docset in connection.execute(query)
        }

    def release(
        self, connection: Connection, incoming: Sequence[Location], **place: int | None
    ) -> Released:
        """Delete the stored rows of the `incoming` files, also under paths that they moved from."""
        old = self.rows(connection, [location.path for location in incoming])
        names = {os.path.basename(location.path) for location in incoming}
        beside = select(_FILE).filter_by(**place).where(self._ours, _FILE.c.sha256.is_not(None))
        old += [
            row
            for row in connection.execute(beside)
            if os.path.basename(row.path) in names and self.is_gone(row)
        ]
        return Released(connection, old)

    def add(
        self, batch: Batch, location: Location, outcome: str, issues: Iterable[Issue], **row: Any
    ) -> int:
        """Queue a file's row and its issues, and return its id."""
        blank = {"sha256": None, "dataset_id": None, "docset_id": None, "docset_is_guess": False}
        blank |= {"topic_name": None, "word_limit": None, "split": None}
        blank |= {"row_id": None, "row_texts": None}
        file_id = batch.add(
            _FILE,
            path=location.path,
            container=location.container_path,
            chosen_dataset=self.chosen_dataset,
            section=location.section,
            outcome=outcome,
            version=__version__,
            **blank | row,
        )
        add_issues(batch, file_id, issues)
        return file_id

    def reject(self, connection: Connection, rejected: Sequence[Rejected]) -> list[Rejected]:
        """Record skips and refusals, and return them as recorded.

        A file that was good before keeps what it gave, so damage to the file loses nothing.
        """
        batch = Batch(connection)
        old = {row.path: row for row in self.rows(connection, [r.location.path for r in rejected])}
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

    def now_broken(self, connection: Connection, rejected: Sequence[Rejected]) -> list[Row[Any]]:
        """Return the stored rows of the files that gave something before, and are broken now."""
        paths = [entry.location.path for entry in rejected if entry.issue.kind not in CLOSED]
        return [row for row in self.rows(connection, paths) if row.sha256]

    def _reject_again(self, batch: Batch, file_id: int, issue: Issue) -> None:
        connection = batch.connection
        same = select(_ISSUE.c.id).filter_by(source_file_id=file_id, **asdict(issue))
        if connection.scalar(same) is None:
            is_rejection = _ISSUE.c.outcome.in_(["skipped", "refused"])
            connection.execute(
                delete(_ISSUE).where(_ISSUE.c.source_file_id == file_id, is_rejection)
            )
            connection.execute(update(_FILE).filter_by(id=file_id).values(outcome=issue.outcome))
            add_issues(batch, file_id, [issue])

    def number(self, connection: Connection, files: Sequence[InputFile], is_whole: bool) -> None:
        """Store each section's position in its file, which can change though its text does not.

        `files` are all that the command found. `is_whole` is false if it read only the first rows.
        """
        counts, places = Counter[str](), dict[str, int]()
        for location in (each.location for each in files if each.location.section):
            counts[location.file_path] = places[location.path] = counts[location.file_path] + 1
        gaps = {f.location.path: json.dumps(f.gaps) for f in files if f.location.path in counts}
        columns = "id", "path", "section", "position", "is_gone", "gaps"
        query = select(*_FILE.c[columns]).where(self.is_given, _FILE.c.sha256.is_not(None))
        changed, shifts = [], defaultdict[str, int](int)
        for row in streamed(connection, query.order_by(_FILE.c.position)) if places else ():
            file, before = file_path(row), list(row)[3:]
            now: Sequence[Any] = before
            if row.path in places:
                now = places[row.path], None, None
                shifts[file] = now[0] - row.position if row.position else shifts[file]
            elif row.section and file in counts and is_whole:
                # It moves with the row before it, and so stays level with any that replaced it.
                now = row.position and row.position + shifts[file], True, None
            elif row.path in gaps and (is_whole or not row.gaps):
                now = None, None, gaps[row.path]
            if list(now) != before:
                changed.append(dict(zip(("row", *columns[3:]), (row.id, *now), strict=True)))
        for some in chunks(changed):
            connection.execute(update(_FILE).where(_FILE.c.id == bindparam("row")), list(some))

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
            if row.path not in self._paths and (row.mistyped or self.is_under_roots(row))
        ]
        for ids in chunks(stale):
            connection.execute(delete(_FILE).where(_FILE.c.id.in_(ids)))

    def rows(self, connection: Connection, paths: Collection[str]) -> list[Row[Any]]:
        """Return the stored files that have some paths."""
        queries = (select(_FILE).where(self._ours, _FILE.c.path.in_(c)) for c in chunks(paths))
        return [row for query in queries for row in connection.execute(query)]

    def is_under_roots(self, row: Row[Any]) -> bool:
        """Return whether the file of a stored row lies under this call's paths."""
        return os.path.join(row.container, "").startswith(self._roots)

    def is_gone(self, row: Row[Any]) -> bool:
        """Return whether the file of a stored row has been deleted, moved or left out."""
        if (path := file_path(row)) in self._paths:
            return path in self._left_out
        was_seen = row.container in self._archives or row.container in self._paths
        return was_seen or not os.path.exists(row.container)

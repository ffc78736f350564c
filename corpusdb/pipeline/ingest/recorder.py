"""Writes one docset's files in a transaction, and keeps count of what became of every file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.formats.files.locations import LEFT_OUT, Problem, Rejected
from corpusdb.formats.parsing import names
from corpusdb.formats.parsing.columns import UNKNOWN_COLUMNS
from corpusdb.formats.readers.reader import InputFile
from corpusdb.formats.readers.textless import EDITED
from corpusdb.pipeline.docset.corrections import restore_corrections
from corpusdb.pipeline.docset.dropping import drop_empty, drop_files, drop_released, settle_docsets
from corpusdb.pipeline.docset.membership import dataset_id, docset_id, link_topic
from corpusdb.pipeline.docset.order import number_docsets
from corpusdb.pipeline.docset.reconcile import reconcile
from corpusdb.pipeline.docset.source_files import file_path
from corpusdb.pipeline.docset.staleness import forget_labels, forget_runs
from corpusdb.pipeline.docset.stored_sentences import SplitDocument
from corpusdb.pipeline.docset.stranded_work import settle_work
from corpusdb.pipeline.ingest.assignment import Assignment
from corpusdb.pipeline.ingest.given_language import AUTO, apply_language, give_language
from corpusdb.pipeline.ingest.pending_files import AMBIGUOUS
from corpusdb.pipeline.ingest.prepare import PreparedFile, Storable
from corpusdb.pipeline.ingest.prune import count_inputs
from corpusdb.pipeline.ingest.simple_docsets import Destination, new_and_simple
from corpusdb.pipeline.ingest.store import Store
from corpusdb.pipeline.ingest.store_imports import add_imports
from corpusdb.pipeline.ingest.stored_files import StoredFiles
from corpusdb.pipeline.ingest.stored_pyramid import stored_pyramid, with_pyramid
from corpusdb.records import ORIGINS, Corrections, ImportedLabels, Issue


@dataclass(slots=True)
class IngestResult:
    """What became of the input files.

    `stored`, `unchanged` and `skipped` count files, and `repaired` counts some of those `stored`.
    `refused` lists the broken files, each with its `path` and `issue`.
    """

    stored: int = 0
    repaired: int = 0
    unchanged: int = 0
    skipped: int = 0
    refused: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    gone: int = 0
    """How many stored inputs are no longer under the given paths, and were kept."""
    pruned: int = 0
    """How many such inputs were dropped, because of `prune`."""
    resplit: int = 0
    """How many stored documents were split into different sentences."""
    docsets: set[tuple[str, str]] = field(default_factory=set, repr=False, compare=False)
    """The dataset and name of each docset that the call's files belong to."""


class Recorder:
    """Writes one command's files to the corpus, and counts them in its `result`."""

    def __init__(
        self,
        stored_files: StoredFiles,
        docsets: Mapping[str, Assignment],
        language: str | None = None,
    ) -> None:
        self.result, self._language = IngestResult(), language
        self._stored_files, self._docsets = stored_files, docsets
        self._disagreements: dict[int, list[tuple[str, Issue]]] = {}
        self._filled: set[int] = set()

    def reject(self, connection: Connection, rejected: Sequence[Rejected]) -> None:
        """Record some skips and refusals."""
        if self._stored_files.prunes and rejected:
            self._drop(connection, self._stored_files.now_broken(connection, rejected))
        for entry in self._stored_files.reject(connection, rejected):
            problem = Problem(entry.location.shown, entry.issue)
            if entry.issue.outcome == "refused":
                self.result.refused.append(problem)
            else:
                self.result.skipped += 1
                is_notable = entry.issue.kind in (AMBIGUOUS, UNKNOWN_COLUMNS, EDITED, LEFT_OUT)
                if is_notable or self._stored_files.was_named(entry.location):
                    self.result.warnings.append(problem)

    def note_gone(
        self, connection: Connection, gone: Sequence[Row[Any]], rejected: set[str]
    ) -> None:
        """Drop the stored inputs that are gone or, unless the call prunes, count them."""
        if self._stored_files.prunes:
            self._drop(connection, gone)
        else:
            self.result.gone = count_inputs(
                [row for row in gone if not {row.path, file_path(row)} & rejected]
            )

    def _drop(self, connection: Connection, rows: Sequence[Row[Any]]) -> None:
        self.result.pruned += count_inputs(rows)
        for docset in drop_files(connection, rows):
            self._disagreements.pop(docset, None)

    def store_all(
        self,
        connection: Connection,
        docsets: Mapping[Destination, Sequence[PreparedFile | Rejected]],
    ) -> None:
        """Store the files of some docsets, in order."""
        simple = new_and_simple(connection, docsets, self._stored_files)
        for is_simple, keys in groupby(docsets, simple.__contains__):
            if is_simple:
                self._store_simple(connection, {key: simple[key] for key in keys})
                continue
            for key in keys:
                self.reject(connection, [f for f in docsets[key] if isinstance(f, Rejected)])
                good = [file for file in docsets[key] if isinstance(file, PreparedFile)]
                if whole := [file for file in good if not file.waiting]:
                    self._store(connection, key, whole)
                if waiting := [file for file in good if file.waiting]:
                    self._store_against_pyramid(connection, key, waiting)

    def _store_simple(
        self, connection: Connection, files: Mapping[Destination, PreparedFile]
    ) -> None:
        """Store new docsets that each come from one plain row, with no query for each docset."""
        datasets = {
            name: dataset_id(connection, name) for name in dict.fromkeys(k[0] for k in files)
        }
        store = Store(
            batch := Batch(connection), [c for file in files.values() for c in file.records]
        )
        for (dataset, name), file in files.items():
            row = {"topic_name": names.topic_of(str(name)), "word_limit": None, "split": None}
            given = None if self._language == AUTO else self._language
            row |= {"language": file.language, "given_language": given}
            docset = batch.add(
                db.docset, dataset_id=datasets[dataset], name=name, **row | file.settings
            )
            store.enter(docset, dataset, new_in=datasets[dataset])
            place = {"dataset_id": datasets[dataset], "docset_id": docset}
            added = self._add_records(batch, store, file, place)
            documents = ((r, key) for r, key in added if isinstance(r, SplitDocument))
            for position, (record, record_id) in enumerate(documents):
                batch.add_keyed(
                    db.docset_document,
                    docset_id=docset,
                    document_id=record_id,
                    name=record.document.name,
                    is_by_topic=False,
                    position=position,
                )
        batch.flush()
        if db.topic in store.added:
            link_topic(connection, db.docset.c.id > docset - len(files))

    def _add_records(
        self, batch: Batch, store: Store, file: PreparedFile, place: Mapping[str, int | None]
    ) -> list[tuple[Storable, int]]:
        """Queue a file with all that it gives. Return its records with their ids."""
        file_id, added = self._add_file(batch, file, place), []
        self._filled.add(place["docset_id"] or 0)
        for imported in file.imports:
            if isinstance(imported, Corrections):
                restore_corrections(
                    batch.connection, imported.rows, self._stored_files.chosen_dataset
                )
            else:
                add_imports(batch, file_id, imported)
        for checksum, record in file.records.items():
            table, record_id = store.add(checksum, record)
            ids = {f"{t.name}_id": record_id if t is table else None for t in db.RECORD_TABLES}
            batch.add(db.file_record, source_file_id=file_id, **ids)
            if self._stored_files.prunes and isinstance(record, SplitDocument):
                self.result.resplit += store.resplit(record_id, record)
            added.append((record, record_id))
        return added

    def _store_against_pyramid(
        self, connection: Connection, key: Destination, files: Sequence[PreparedFile]
    ) -> None:
        """Store files whose peers are annotated against the pyramid that the docset has."""
        stored = stored_pyramid(connection, key)
        entries = [with_pyramid(file, stored) for file in files]
        self.reject(connection, [entry for entry in entries if isinstance(entry, Rejected)])
        if good := [entry for entry in entries if isinstance(entry, PreparedFile)]:
            self._store(connection, key, good)

    def _store(
        self, connection: Connection, key: Destination, files: Sequence[PreparedFile]
    ) -> None:
        """Store the records of some files, in place of what those files gave before."""
        dataset = dataset_id(connection, key[0]) if key[0] else None
        docset = docset_id(connection, dataset, key[1]) if dataset and key[1] else None
        place = {"dataset_id": dataset, "docset_id": docset}
        if docset:
            give_language(connection, docset, self._language)
        released = self._stored_files.release(
            connection, [file.location for file in files], **place
        )

        store = Store(batch := Batch(connection), [c for file in files for c in file.records])
        store.enter(docset, key[0] or self._stored_files.chosen_dataset)
        for file in files:
            self._add_records(batch, store, file, place)
        batch.flush()
        drop_released(connection, released)
        if docset and db.annotation in store.added:
            forget_labels(connection, docset)
        has_labels = any(isinstance(r, ImportedLabels) for file in files for r in file.imports)
        for touched in sorted(released.docsets.union([docset] if docset else [])):
            if has_labels:
                forget_runs(connection, touched, ORIGINS)
            self._disagreements[touched] = reconcile(connection, touched)

    def finish(self, connection: Connection, files: Sequence[InputFile]) -> IngestResult:
        """Settle what depends on several docsets, given all the call's files. Return the counts."""
        self._stored_files.drop_stale(connection)
        self._disagreements |= settle_docsets(connection)
        self.result.resplit += apply_language(connection, self.result.docsets, self._language)
        if self._stored_files.prunes:
            drop_empty(connection)
        number_docsets(connection)
        settle_work(connection, self._filled)
        found = [each for issues in self._disagreements.values() for each in issues]
        shown = {path: path for path, _ in found}
        for location in (file.location for file in files if file.location.file_path in shown):
            shown[location.file_path] = location.shown
        self.result.warnings += [Problem(shown[path], issue) for path, issue in found]
        self.result.refused.sort(key=lambda problem: (problem.path, problem.issue.line or 0))
        return self.result

    def _add_file(self, batch: Batch, file: PreparedFile, keys: Mapping[str, int | None]) -> int:
        docset = self._docsets.get(file.location.path)
        issues = list(file.issues)
        if docset and docset.is_guess and docset.is_borrowed:
            message = (
                f"its folder names no docset; took it for {docset.docset}, which lies beside it"
            )
            issues.append(Issue("repaired", "docset-assumed", message))
        if not file.location.section:
            self.result.stored += 1
            self.result.repaired += any(issue.outcome == "repaired" for issue in issues)
        self.result.warnings += [
            Problem(file.location.shown, issue) for issue in issues if issue.outcome == "warning"
        ]
        is_guess = bool(docset and docset.is_guess)
        return self._stored_files.add(
            batch,
            file.location,
            "stored",
            issues,
            sha256=file.sha256,
            docset_is_guess=is_guess,
            row_id=file.identity.id if file.identity else None,
            row_texts=file.identity.texts if file.identity else None,
            **keys,
            **file.settings,
        )

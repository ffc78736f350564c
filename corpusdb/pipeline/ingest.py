"""The ingest step: files to tables, one docset a transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, update

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.database import Database
from corpusdb.db.sqlite import blank_image
from corpusdb.errors import CorpusError
from corpusdb.formats.locations import Rejected
from corpusdb.formats.spool import Spool
from corpusdb.pipeline import membership
from corpusdb.pipeline.home import Home
from corpusdb.pipeline.homes import find_homes
from corpusdb.pipeline.ledger import Ledger, Place
from corpusdb.pipeline.namesakes import name_peers_apart
from corpusdb.pipeline.peak_imports import add_peak
from corpusdb.pipeline.read import ReadFile, read_files
from corpusdb.pipeline.reconcile import drop_released, reconcile
from corpusdb.pipeline.runs import forget_labels, forget_runs
from corpusdb.pipeline.scan import InputFile, scan
from corpusdb.pipeline.sections import cut_into_sections
from corpusdb.pipeline.store import Store, add_marked, dataset_id, docset_id
from corpusdb.pipeline.text_homes import AMBIGUOUS, homeless
from corpusdb.pipeline.workers import Progress, Workers
from corpusdb.records import ORIGINS, Issue
from corpusdb.text.sentences import load_splitter

_NOTHING_USABLE = "found no documents, topics, summaries, pyramids or annotations in {}; {}"
_Key = tuple[str, str | None]
"""A dataset and a docset. Topic files and collections have no docset."""


class Problem(NamedTuple):
    """A refusal or a warning about one file."""

    path: str
    issue: Issue

    def __str__(self) -> str:
        place = f"{self.path}:{self.issue.line}" if self.issue.line else self.path
        return f"{place}: {self.issue.message}"


@dataclass(slots=True)
class IngestResult:
    """What became of the files of one call. `repaired` counts among those `stored`."""

    stored: int = 0
    repaired: int = 0
    unchanged: int = 0
    skipped: int = 0
    refused: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def ingest(
    database: Database,
    paths: Sequence[str],
    dataset: str | None,
    docsets: Collection[str],
    workers: Workers,
    progress: Progress,
    ottawa: bool = False,
) -> IngestResult:
    """Store the files under `paths` that are new or changed."""
    # Workers load the sentence splitter and make the schema while this process finds the files.
    workers.start(load_splitter)
    image = workers.ahead(blank_image) if database.is_absent else blank_image
    with closing(Spool()) as spool:
        scanned, rejected = scan(paths, database.is_own_file, spool, progress)
        files, passed_over = cut_into_sections(scanned, paths, ottawa, spool)
        rejected += passed_over
        if database.is_absent and all(file.kind == "text" for file in files):
            _require_damage(paths, [*rejected, *(homeless(file) for file in files)])
        database.create(image)
        seen = [file.location for file in scanned + files] + [entry.location for entry in rejected]
        ledger = Ledger(dataset or "", paths, seen)
        with database.read() as connection:
            homes, strays = find_homes(connection, ledger, files)
            stored = ledger.unchanged(
                connection, {file.location.path: file.sha256 for file in files}
            )
        rejected += strays
        left_out = {entry.location.path for entry in strays}
        if not (files := [file for file in files if file.location.path not in left_out]):
            _require_damage(paths, rejected)
        if docsets:
            files = _only(docsets, files, homes)
        step = _Ingest(ledger, homes)
        step.store_all(database, step.group(files, stored), workers, progress)

    with database.write() as connection:
        step.reject(connection, rejected)
        return step.finish(connection)


def _require_damage(paths: Sequence[str], rejected: Sequence[Rejected]) -> None:
    """With nothing to store, only a broken file is worth a database to record it in."""
    refused = [entry for entry in rejected if entry.issue.outcome == "refused"]
    if not refused:
        reasons = (
            f"{r.location.shown} {r.issue.message}" for r in rejected if r.issue.kind != "unrelated"
        )
        hint = next(reasons, "docs/inputs.md lists the formats")
        raise CorpusError(
            _NOTHING_USABLE.format(", ".join(paths) or "an empty list of paths", hint)
        )
    if all(entry.issue.kind == "not-found" for entry in refused):
        missing = ", ".join(entry.location.shown for entry in refused)
        raise CorpusError(f"{missing}: {refused[0].issue.message}")


def _only(
    docsets: Collection[str], files: Sequence[InputFile], homes: Mapping[str, Home]
) -> list[InputFile]:
    if unknown := set(docsets) - {home.docset for home in homes.values()}:
        listed = ", ".join(sorted(unknown))
        raise CorpusError(f"no input file belongs to docset {listed}; check --docset and the paths")
    # Topic files and loose documents may serve any docset.
    return [
        file
        for file in files
        if not (home := homes.get(file.location.path)) or home.is_guess or home.docset in docsets
    ]


class _Ingest:
    """The writing side of one call."""

    def __init__(self, ledger: Ledger, homes: Mapping[str, Home]) -> None:
        self._result = IngestResult()
        self._ledger = ledger
        self._homes = homes
        self._files: Sequence[InputFile] = ()
        self._disagreements: dict[int, list[tuple[str, Issue]]] = {}

    def group(
        self, files: Sequence[InputFile], stored: Mapping[str, Place]
    ) -> dict[_Key, list[InputFile]]:
        """The files that are new or changed, by the transaction that will store them."""
        self._files = files
        groups: defaultdict[_Key, list[InputFile]] = defaultdict(list)
        for file in files:
            home = self._homes.get(file.location.path)
            named = home.dataset if home else file.section and file.section.dataset
            # A topic file may serve several datasets.
            dataset = "" if file.kind == "topic" else self._ledger.chosen_dataset or named or ""
            key = dataset, home.docset if home else None
            before = stored.get(file.location.path)
            if before is None or (home and home.is_borrowed and before != key):
                groups[key].append(file)
            elif not file.location.section:
                self._result.unchanged += 1
        return groups

    def store_all(
        self,
        database: Database,
        groups: dict[_Key, list[InputFile]],
        workers: Workers,
        progress: Progress,
    ) -> None:
        # Topics and loose documents go first, so that a docset finds them in its own transaction.
        loose = {home.docset for home in self._homes.values() if home.is_guess}
        order = sorted(groups, key=lambda key: (bool(key[1]), key[1] not in loose, key[1], key[0]))
        tasks = ([file.to_send(workers.is_local) for file in groups.pop(key)] for key in order)
        results = workers.map(read_files, tasks)
        for done, (key, read) in enumerate(zip(order, results, strict=True), 1):
            with database.write() as connection:
                self.reject(connection, [file for file in read if isinstance(file, Rejected)])
                if good := [file for file in read if isinstance(file, ReadFile)]:
                    self.store(connection, key, good)
            progress("Storing docsets", done, len(order))

    def reject(self, connection: Connection, rejected: Sequence[Rejected]) -> None:
        for entry in self._ledger.reject(connection, rejected):
            problem = Problem(entry.location.shown, entry.issue)
            if entry.issue.outcome == "refused":
                self._result.refused.append(problem)
            else:
                self._result.skipped += 1
                if entry.issue.kind == AMBIGUOUS or self._ledger.was_named(entry.location):
                    self._result.warnings.append(problem)

    def store(self, connection: Connection, key: _Key, files: Sequence[ReadFile]) -> None:
        """Replace what `files` gave before."""
        dataset = dataset_id(connection, key[0]) if key[0] else None
        docset = docset_id(connection, dataset, key[1]) if dataset and key[1] else None
        home = {"dataset_id": dataset, "docset_id": docset}
        released = self._ledger.release(connection, [file.location for file in files], **home)

        batch = Batch(connection)
        checksums = [each for file in files for each in file.records]
        store = Store(batch, docset, key[0] or self._ledger.chosen_dataset, checksums)
        for file in files:
            file_id = self._add_file(batch, file, home)
            add_marked(batch, file_id, file.kind, file.marked)
            if file.peak:
                add_peak(batch, file_id, file.peak)
            for checksum, record in file.records.items():
                table, record_id = store.add(checksum, record)
                ids = {f"{t.name}_id": record_id if t is table else None for t in db.RECORD_TABLES}
                batch.add(db.file_record, source_file_id=file_id, **ids)
        batch.flush()
        drop_released(connection, released)
        if docset is None:
            return

        if db.annotation in store.added:
            forget_labels(connection, docset)
        # Where files differ, as in their word limits, the greatest value stands.
        if settings := dict(sorted(item for file in files for item in file.settings.items())):
            connection.execute(update(db.docset).filter_by(id=docset).values(settings))
        imported = {file.kind for file in files} & set(ORIGINS)
        for touched in sorted(released.docsets | {docset}):
            if imported:
                forget_runs(connection, touched, ORIGINS)
            self._disagreements[touched] = reconcile(connection, touched)

    def finish(self, connection: Connection) -> IngestResult:
        """Settle what depends on the files of several docsets."""
        self._ledger.drop_stale(connection)
        for docset in membership.docsets_of_loose_documents(connection):
            membership.link_documents(connection, docset)
        membership.link_topic(connection)
        for docset in name_peers_apart(connection):
            self._disagreements[docset] = reconcile(connection, docset)
        found = [each for own in self._disagreements.values() for each in own]
        shown = {path: path for path, _ in found}
        for location in (file.location for file in self._files if file.location.file_path in shown):
            shown[location.file_path] = location.shown
        self._result.warnings += [Problem(shown[path], issue) for path, issue in found]
        self._result.refused.sort(key=lambda problem: (problem.path, problem.issue.line or 0))
        return self._result

    def _add_file(self, batch: Batch, file: ReadFile, keys: Mapping[str, int | None]) -> int:
        home = self._homes.get(file.location.path)
        issues = list(file.issues)
        if home and home.is_guess and home.is_borrowed:
            message = f"its folder names no docset; took it for {home.docset}, which lies beside it"
            issues.append(Issue("repaired", "docset-assumed", message))
        if not file.location.section:
            self._result.stored += 1
            self._result.repaired += any(issue.outcome == "repaired" for issue in issues)
        self._result.warnings += [
            Problem(file.location.shown, issue) for issue in issues if issue.outcome == "warning"
        ]
        is_guess = bool(home and home.is_guess)
        return self._ledger.add(
            batch,
            file.location,
            "stored",
            issues,
            sha256=file.sha256,
            docset_is_guess=is_guess,
            **keys,
        )

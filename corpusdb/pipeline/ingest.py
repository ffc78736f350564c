"""The ingest step: files to tables, one docset a transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, update

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats import names
from corpusdb.formats.sources import Rejected
from corpusdb.pipeline import membership
from corpusdb.pipeline.homes import Home, find_homes
from corpusdb.pipeline.ledger import Ledger
from corpusdb.pipeline.read import ReadFile, read_files
from corpusdb.pipeline.reconcile import drop_released, reconcile
from corpusdb.pipeline.runs import forget_runs
from corpusdb.pipeline.scan import InputFile, scan
from corpusdb.pipeline.store import Store, dataset_id, docset_id
from corpusdb.pipeline.workers import Progress, in_order
from corpusdb.records import Issue

_NOTHING_USABLE = (
    "found no documents, topics, summaries, .pyr or .pan files in {};"
    " give NIST's folders or archives, or see docs/inputs.md"
)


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
    jobs: int,
    progress: Progress,
) -> IngestResult:
    """Store the files under `paths` that are new or changed."""
    own_files = [f"{database.file}{end}" for end in ("", "-journal", "-wal", "-shm")]
    files, rejected = scan(paths, own_files, progress)
    if not files:
        _require_damage(paths, rejected)
    database.create()
    ledger = Ledger(
        dataset or "", paths, [f.location for f in files] + [r.location for r in rejected]
    )
    with database.read() as connection:
        homes = find_homes(connection, files)
        stored = ledger.stored(connection)
    if docsets:
        files = _only(docsets, files, homes)

    step = _Ingest(ledger, homes)
    groups: defaultdict[str | None, list[InputFile]] = defaultdict(list)
    for file in files:
        home = homes.get(file.location.path)
        sha256, docset = stored.get(file.location.path, (None, None))
        if sha256 == file.sha256 and not (home and home.is_borrowed and home.docset != docset):
            step.result.unchanged += 1
        else:
            groups[home.docset if home else None].append(file)
    # Topics and loose documents go first, so that a docset finds them within its own transaction.
    loose = {home.docset for home in homes.values() if home.is_guess}
    order = sorted(groups, key=lambda name: (name is not None, name not in loose, name))

    results = in_order(read_files, (groups.pop(name) for name in order), jobs)
    for done, (name, read) in enumerate(zip(order, results, strict=True), 1):
        with database.write() as connection:
            step.reject(connection, [file for file in read if isinstance(file, Rejected)])
            if good := [file for file in read if isinstance(file, ReadFile)]:
                step.store(connection, name, good)
        progress("Storing docsets", done, len(order))

    with database.write() as connection:
        step.reject(connection, rejected)
        ledger.drop_stale(connection)
        for docset_key in membership.docsets_of_loose_documents(connection):
            membership.link_documents(connection, docset_key)
        membership.link_topic(connection)
    step.result.refused.sort(key=lambda problem: problem.path)
    return step.result


def _require_damage(paths: Sequence[str], rejected: Sequence[Rejected]) -> None:
    """With nothing to store, only a broken file is worth a database to record it in."""
    refused = [entry for entry in rejected if entry.issue.outcome == "refused"]
    if not refused:
        raise CorpusError(_NOTHING_USABLE.format(", ".join(paths) or "an empty list of paths"))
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
        self.result = IngestResult()
        self._ledger = ledger
        self._homes = homes

    def reject(self, connection: Connection, rejected: Sequence[Rejected]) -> None:
        for entry in self._ledger.reject(connection, rejected):
            if entry.issue.outcome == "refused":
                self.result.refused.append(Problem(entry.location.shown, entry.issue))
            else:
                self.result.skipped += 1

    def store(self, connection: Connection, name: str | None, files: Sequence[ReadFile]) -> None:
        """Replace what `files` gave before. They are one docset's or, with no `name`, topics."""
        chosen = self._ledger.chosen_dataset
        dataset = docset = None
        if name is not None:
            dataset = dataset_id(connection, chosen or names.dataset_of(name))
            docset = docset_id(connection, dataset, name)
        released = self._ledger.release(connection, [file.location for file in files], docset)

        batch = Batch(connection)
        store = Store(batch, docset, chosen, [key for file in files for key in file.records])
        for file in files:
            file_id = self._add_file(batch, file, dataset, docset)
            for checksum, record in file.records.items():
                table, record_id = store.add(checksum, record)
                ids = {f"{t.name}_id": record_id if t is table else None for t in db.RECORD_TABLES}
                batch.add(db.file_record, source_file_id=file_id, **ids)
        batch.flush()
        drop_released(connection, released)

        if docset is not None:
            if db.annotation in store.added:
                forget_runs(connection, docset)
            named = (names.summary_name(file.location.parts[-1]) for file in files)
            if limit := max((each.word_limit for each in named if each), default=None):
                connection.execute(update(db.docset).filter_by(id=docset).values(word_limit=limit))
            shown = {file.location.path: file.location.shown for file in files}
            for touched in sorted(released.docsets | {docset}):
                self.result.warnings += [
                    Problem(shown.get(path, path), issue)
                    for path, issue in reconcile(connection, touched)
                ]

    def _add_file(
        self, batch: Batch, file: ReadFile, dataset: int | None, docset: int | None
    ) -> int:
        home = self._homes.get(file.location.path)
        issues = list(file.issues)
        if home and home.is_guess and home.is_borrowed:
            message = (
                f"its folder names no docset; took it for {home.docset}, given in the same call"
            )
            issues.append(Issue("repaired", "docset-assumed", message))
        self.result.stored += 1
        self.result.repaired += any(issue.outcome == "repaired" for issue in issues)
        self.result.warnings += [
            Problem(file.location.shown, issue) for issue in issues if issue.outcome == "warning"
        ]
        return self._ledger.add(
            batch,
            file.location,
            "stored",
            issues,
            sha256=file.sha256,
            dataset_id=dataset,
            docset_id=docset,
            docset_is_guess=bool(home and home.is_guess),
        )

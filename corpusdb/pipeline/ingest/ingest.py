"""Runs `ingest`, which finds files, assigns them to docsets, and parses and stores them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from functools import partial

from corpusdb.errors import CorpusError
from corpusdb.formats.files.locations import Location, Rejected, skipped
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.inputs import find_files, split_collections
from corpusdb.formats.parsing.columns import TableOptions
from corpusdb.formats.readers.reader import InputFile
from corpusdb.pipeline.docset.selection import natural
from corpusdb.pipeline.engine.pace import Pace
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.ingest.assign import assign_by_neighbours, assign_by_path
from corpusdb.pipeline.ingest.assign_text import UNCLAIMED
from corpusdb.pipeline.ingest.assignment import Assignment
from corpusdb.pipeline.ingest.given_language import AUTO
from corpusdb.pipeline.ingest.prepare import prepare_docsets
from corpusdb.pipeline.ingest.prune import gone_files
from corpusdb.pipeline.ingest.recorder import IngestResult, Recorder
from corpusdb.pipeline.ingest.simple_docsets import Destination
from corpusdb.pipeline.ingest.stored_files import Place, StoredFiles
from corpusdb.records import Corrections, Document
from corpusdb.text.languages import language_code
from corpusdb.text.sentences import load_splitter

_NOTHING_USABLE = "found no documents, topics, summaries, pyramids or annotations in {}; {}"


def ingest(
    runner: Runner,
    paths: Sequence[str],
    dataset: str | None,
    docsets: Collection[str],
    flags: Collection[str],
    prune: bool,
    options: TableOptions,
    language: str | None = None,
) -> IngestResult:
    """Store the files under `paths` that are new or changed. `flags` ask for optional formats.

    With `prune`, what is stored from under `paths` becomes what a first call would store.
    """
    if prune and options.limit:
        raise CorpusError("--prune would drop the rows past --limit; leave one of them out")
    code = language_code(language) if language and language != AUTO else None
    database, workers = runner.database, runner.workers
    # Workers load the sentence splitter while this process finds the files.
    workers.start(load_splitter)
    with closing(Spool()) as spool:
        files, rejected, seen = _find(runner, paths, flags, spool, options)
        pending = assign_by_path(files, spool)
        texts = pending.waiting(Document)
        if database.is_absent and len(texts) + len(pending.skipped) == len(files):
            unclaimed = (skipped(file.location, UNCLAIMED, "no-pyramid") for file in texts)
            _require_damage(paths, [*rejected, *unclaimed])
        database.create()
        stored_files = StoredFiles(dataset or "", paths, seen, prune, rejected)
        with database.read() as connection:
            assign_by_neighbours(connection, stored_files, pending)
            # Verdicts do not belong to their file, and may have been removed since it was read.
            sums = {f.location.path: f.sha256 for f in files if f.reader.gives is not Corrections}
            unchanged = stored_files.unchanged(connection, sums)
        rejected += [
            pending.skipped[f.location.path] for f in files if f.location.path in pending.skipped
        ]
        files = [file for file in files if file.location.path not in pending.skipped]
        with database.read() as connection:
            usable = {file.location.path for file in files}
            gone = (
                []
                if options.limit
                else gone_files(connection, stored_files, usable, rejected, docsets)
            )
        if not files and not (prune and gone):
            _require_damage(paths, rejected)
        found = files
        if docsets:
            files = _only(docsets, files, pending.docsets, must_exist=not (prune and gone))
        recorder = Recorder(stored_files, pending.docsets, code or language)
        groups, recorder.result.unchanged = _group(
            files, pending.docsets, dataset, unchanged, prune
        )
        recorder.result.docsets = {
            (dataset or to.dataset, to.docset)
            for f in files
            if (to := pending.docsets.get(f.location.path))
        }
        loose = {d.docset for d in pending.docsets.values() if d.is_guess}
        _store(runner, recorder, groups, loose, code)
    with database.write() as connection:
        if gone:
            # Again, since a file that has only moved has been replaced by now.
            gone = gone_files(connection, stored_files, usable, rejected, docsets)
            recorder.note_gone(connection, gone, {entry.location.path for entry in rejected})
        recorder.reject(connection, rejected)
        stored_files.number(connection, found, not options.limit)
        return recorder.finish(connection, files)


def _find(
    runner: Runner,
    paths: Sequence[str],
    flags: Collection[str],
    spool: Spool,
    options: TableOptions,
) -> tuple[list[InputFile], list[Rejected], list[Location]]:
    """Return the usable files and sections, the rejected ones, and every location that was seen."""
    progress = partial(runner.progress, "Finding files")
    found, rejected = find_files(
        paths, spool, runner.database.is_corpus_file, lambda n: progress(n, None)
    )
    progress(len(found) + len(rejected), len(found) + len(rejected))
    files, unsplit = split_collections(found, paths, flags, spool, options)
    rejected += unsplit
    return files, rejected, [f.location for f in found + files] + [r.location for r in rejected]


def _require_damage(paths: Sequence[str], rejected: Sequence[Rejected]) -> None:
    """Raise the error for a command that found nothing to store.

    If some file was found but is broken, return instead, so that its refusal is recorded.
    """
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
    docsets: Collection[str],
    files: Sequence[InputFile],
    assigned: Mapping[str, Assignment],
    must_exist: bool,
) -> list[InputFile]:
    """Return the files that may concern the docsets named by --docset."""
    if must_exist and (unknown := set(docsets) - {to.docset for to in assigned.values()}):
        listed = ", ".join(sorted(unknown))
        raise CorpusError(f"no input file belongs to docset {listed}; check --docset and the paths")
    # Topic files and loose documents may serve any docset.
    return [
        file
        for file in files
        if not (to := assigned.get(file.location.path)) or to.is_guess or to.docset in docsets
    ]


def _group(
    files: Sequence[InputFile],
    docsets: Mapping[str, Assignment],
    chosen_dataset: str | None,
    unchanged: Mapping[str, Place],
    prunes: bool,
) -> tuple[dict[Destination, list[InputFile]], int]:
    """Return the new and changed files by their transaction, and the number of the others."""
    groups: defaultdict[Destination, list[InputFile]] = defaultdict(list)
    count = 0
    for file in files:
        docset = docsets.get(file.location.path)
        # A topic file has neither, since it may serve several datasets.
        place = docset or file.section
        key = (
            (chosen_dataset or place.dataset or "") if place else "",
            docset.docset if docset else None,
        )
        before = unchanged.get(file.location.path)
        if before is None or (docset and _has_moved(docset, key, before, prunes)):
            groups[key].append(file)
        else:
            count += not file.location.section
    return groups, count


def _has_moved(docset: Assignment, key: Destination, before: Place, prunes: bool) -> bool:
    """Return whether an unchanged file now belongs to another docset."""
    return before != (*key, docset.is_guess) if prunes else docset.is_borrowed and before[:2] != key


def _store(
    runner: Runner,
    recorder: Recorder,
    groups: dict[Destination, list[InputFile]],
    loose: set[str],
    language: str | None,
) -> None:
    """Have the workers prepare each docset's files, and store one or more in a transaction."""

    # Topics and loose documents go first, so that a docset finds them in its own transaction.
    # Sections keep their order, so that the ids follow it too.
    def rank(key: Destination) -> tuple[object, ...]:
        first = groups[key][0].location
        place = (natural(first.file_path), "") if first.section else ("", natural(key[1] or ""))
        return bool(key[1]), key[1] not in loose, *place, key[0]

    order = sorted(groups, key=rank)
    pace, is_local, done = Pace(len(order)), runner.workers.is_local, 0
    tasks = (
        {key: [file.for_worker(is_local) for file in groups.pop(key)] for key in keys}
        for keys in pace.groups(order)
    )
    for prepared in runner.workers.map(partial(prepare_docsets, language=language), tasks):
        with runner.database.write() as connection:
            recorder.store_all(connection, prepared)
        pace.finished(len(prepared))
        runner.progress("Storing docsets", done := done + len(prepared), len(order))

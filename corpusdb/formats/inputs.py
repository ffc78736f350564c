"""Finds a command's input files, and has the right reader parse each of them once."""

import pickle
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from corpusdb.errors import BrokenFileError, CorpusError, hidden
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import READ_FAULTS, Location, Rejected, issue_for, skipped
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.files.walking import walk
from corpusdb.formats.parsing.columns import TableOptions
from corpusdb.formats.readers import READERS, identify
from corpusdb.formats.readers.reader import InputFile, Reader, Source
from corpusdb.records import Document, Issue, Record, Span
from corpusdb.text.sentences import stored_spans


class ParsedFile(NamedTuple):
    """A file's records, its repairs and warnings, and the checksum of its bytes."""

    records: list[Record]
    issues: list[Issue]
    sha256: str


def find_files(
    paths: Sequence[str],
    spool: Spool,
    ignores: Callable[[str], bool] = lambda _: False,
    on_count: Callable[[int], None] = lambda _: None,
) -> tuple[list[InputFile], list[Rejected]]:
    """Return the usable and the rejected files under `paths`, each once and in order of path."""
    files: dict[str, InputFile] = {}
    rejected: dict[str, Rejected] = {}
    for given in paths:
        # It would be recorded as a missing file, password and all.
        if hidden(given) != given:
            raise CorpusError(f"{hidden(given)}: is no input file; put --db before it")
        for entry in walk(given, spool, ignores, identify):
            if isinstance(entry, Rejected):
                rejected[entry.location.path] = entry
            else:
                file = InputFile(entry.location, entry.reader, entry.sha256, entry.spooled)
                files[entry.location.path] = file
            on_count(len(files) + len(rejected))
    return (
        [files[path] for path in sorted(files)],
        [rejected[path] for path in sorted(rejected) if path not in files],
    )


def split_collections(
    found: Sequence[InputFile],
    paths: Sequence[str],
    flags: Collection[str],
    spool: Spool,
    options: TableOptions,
) -> tuple[list[InputFile], list[Rejected]]:
    """Cut each file that holds many docsets into sections, one for each docset.

    Return the files and sections, and those that were rejected. `paths` and `flags` are the
    command's, and say which optional formats were asked for.
    """
    named = {Location.of(path).path for path in paths}
    files, rejected = list[InputFile](), list[Rejected]()
    for file in found:
        if (flag := file.reader.flag) and flag not in flags and file.location.path not in named:
            message = f"is {file.reader.description}, which is read only with {flag}"
            rejected.append(skipped(file.location, message, "not-requested"))
        else:
            files.append(file)
    for reader in READERS:
        entries = list(reader.regroup(files, spool, options))
        files = [entry for entry in entries if isinstance(entry, InputFile)]
        rejected += [entry for entry in entries if isinstance(entry, Rejected)]
    return files, rejected


class Parser:
    """Parses files, with one instance of each reader for all of them."""

    def __init__(self) -> None:
        self._readers: dict[type[Reader], Reader] = {}

    def parse(self, file: InputFile) -> ParsedFile | Rejected:
        """Return what a file holds, or why it is rejected."""
        if file.is_parsed:
            return cast(ParsedFile | Rejected, pickle.loads(file.load()))
        reader, source = self._readers.setdefault(file.reader, file.reader()), Source(file)
        try:
            return ParsedFile(list(reader.read(source)), source.issues, source.sha256)
        except READ_FAULTS as error:
            return rejection(file, error)

    def read_early(self, file: InputFile, spool: Spool) -> list[Record]:
        """Return a file's records, none if it is broken, and keep them for when it is stored."""
        parsed = self.parse(file)
        if not file.is_parsed:
            file.content, file.is_parsed = spool.add([pickle.dumps(parsed)]), True
        return [] if isinstance(parsed, Rejected) else parsed.records


def rejection(file: InputFile, error: BrokenFileError | MemoryError | OSError) -> Rejected:
    """Return the rejection of a file. A section's has the section's line, if it has no other."""
    issue = issue_for(error)
    line = issue.line or (file.section and file.section.line) or None
    return Rejected(file.location, replace(issue, line=line))


def split_sentences(document: Document, language: str) -> list[Span]:
    """Return the spans of a document's sentences. Refuse it if one is past the limit."""
    limits.check_unsplit(document.text)
    limits.check_sentences(spans := stored_spans(document, language))
    return spans

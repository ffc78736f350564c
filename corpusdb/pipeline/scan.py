"""Lists a call's input files, with their kinds and checksums."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import IO

from corpusdb.errors import CorpusError, hidden
from corpusdb.formats.kinds import Kind
from corpusdb.formats.locations import Found, Location, Rejected
from corpusdb.formats.sources import walk
from corpusdb.formats.spool import Spool, Spooled
from corpusdb.pipeline.workers import Progress
from corpusdb.records import Issue, Section


@dataclass(frozen=True, slots=True)
class InputFile:
    """A file waiting for its docset's turn."""

    location: Location
    kind: Kind
    sha256: str
    content: Spooled | bytes | None
    """None for a file on disk."""
    section: Section | None = None
    """Where a section belongs. Its `content` is JSON."""
    issues: tuple[Issue, ...] = ()

    @property
    def name(self) -> str:
        return self.location.parts[-1]

    @property
    def folder(self) -> tuple[str, ...]:
        return self.location.parts[:-1]

    def open(self) -> IO[bytes]:
        if self.content is None:
            return open(self.location.container, "rb")
        return io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open()

    def load(self) -> bytes:
        with self.open() as stream:
            return stream.read()

    def to_send(self, is_local: bool) -> "InputFile":
        """With its bytes, unless the worker can reach them. The reader reports any failure."""
        if self.kind != "collection" and (self.content or not is_local):
            with suppress(OSError):
                return replace(self, content=self.load())
        return self


def scan(
    paths: Sequence[str], ignores: Callable[[str], bool], spool: Spool, progress: Progress
) -> tuple[list[InputFile], list[Rejected]]:
    """The usable and the rejected files under `paths`, each once and in order of path."""
    files: dict[str, InputFile] = {}
    rejected: dict[str, Rejected] = {}
    for given in paths:
        # It would be recorded as a missing file, password and all.
        if hidden(given) != given:
            raise CorpusError(f"{hidden(given)}: is no input file; put --db before it")
        for entry in walk(given, spool, ignores):
            if isinstance(entry, Found):
                file = InputFile(entry.location, entry.kind, entry.sha256, entry.spooled)
                files[entry.location.path] = file
            else:
                rejected[entry.location.path] = entry
            progress("Finding files", len(files) + len(rejected), None)
    progress("Finding files", len(files) + len(rejected), len(files) + len(rejected))
    return (
        [files[path] for path in sorted(files)],
        [rejected[path] for path in sorted(rejected) if path not in files],
    )

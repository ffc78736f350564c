"""Lists a call's input files, with their kinds and checksums."""

import hashlib
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from corpusdb.formats.kinds import Kind
from corpusdb.formats.sources import Found, Location, Rejected, walk
from corpusdb.pipeline.workers import Progress
from corpusdb.records import Issue, Section


@dataclass(frozen=True, slots=True)
class InputFile:
    """A file waiting for its docset's turn."""

    location: Location
    kind: Kind
    sha256: str
    packed: bytes | None
    """An archive member's bytes, compressed: a .tar.gz can be read only from start to end."""
    section: Section | None = None
    """Where a section belongs. Its content is in `packed`, as JSON."""
    issues: tuple[Issue, ...] = ()

    @property
    def name(self) -> str:
        return self.location.parts[-1]

    @property
    def folder(self) -> tuple[str, ...]:
        return self.location.parts[:-1]

    def load(self) -> bytes:
        if self.packed is None:
            with open(self.location.container, "rb", buffering=0) as stream:
                return stream.read()
        return zlib.decompress(self.packed)


def scan(
    paths: Sequence[str], ignore: Collection[str], progress: Progress
) -> tuple[list[InputFile], list[Rejected]]:
    """The usable and the rejected files under `paths`, each once and in order of path."""
    files: dict[str, InputFile] = {}
    rejected: dict[str, Rejected] = {}
    for given in paths:
        for entry in walk(given):
            if entry.location.container in ignore:
                continue
            if isinstance(entry, Found):
                packed = zlib.compress(entry.data, 1) if entry.location.members else None
                sha256 = hashlib.sha256(entry.data).hexdigest()
                files[entry.location.path] = InputFile(entry.location, entry.kind, sha256, packed)
            else:
                rejected[entry.location.path] = entry
            progress("Finding files", len(files) + len(rejected), None)
    progress("Finding files", len(files) + len(rejected), len(files) + len(rejected))
    return (
        [files[path] for path in sorted(files)],
        [rejected[path] for path in sorted(rejected) if path not in files],
    )

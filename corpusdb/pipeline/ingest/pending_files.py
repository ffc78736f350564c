"""Keeps track of a command's input files while they are being assigned to docsets."""

from collections.abc import Iterator, Sequence

from corpusdb.formats.files.locations import Rejected, skipped
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.inputs import Parser
from corpusdb.formats.readers.reader import InputFile
from corpusdb.pipeline.ingest.assignment import Assignment
from corpusdb.records import PeerSummary, Pyramid, Record

AMBIGUOUS = "ambiguous-docset"
"""The kind of issue of a file that could belong to several docsets."""


class PendingFiles:
    """The files of one call, with what has been decided about each so far."""

    def __init__(self, files: Sequence[InputFile], spool: Spool) -> None:
        self.files = files
        self.docsets: dict[str, Assignment] = {}
        """The docset of each file that has one so far, by its path."""
        self.skipped: dict[str, Rejected] = {}
        self._spool, self._parser = spool, Parser()
        self._distinct: dict[Assignment, Assignment] = {}

    def assign(self, file: InputFile, docset: Assignment) -> None:
        # Files are many, so equal assignments are one object.
        self.docsets[file.location.path] = self._distinct.setdefault(docset, docset)

    def skip(self, file: InputFile, message: str, kind: str = "unrelated") -> None:
        self.skipped[file.location.path] = skipped(file.location, message, kind)

    def assigned(self, *gives: type) -> Iterator[tuple[InputFile, Assignment]]:
        """Yield each assigned file with its docset. `gives` limits them to some kinds of record."""
        for file in self.files:
            docset = self.docsets.get(file.location.path)
            if docset and (not gives or file.reader.gives in gives):
                yield file, docset

    def waiting(self, *gives: type) -> list[InputFile]:
        """Return the files that give certain records, and are neither assigned nor skipped."""
        return [
            file
            for file in self.files
            if file.reader.gives in gives
            and file.location.path not in self.docsets
            and file.location.path not in self.skipped
        ]

    def records(self, file: InputFile) -> list[Record]:
        """Return a file's records, or none if it is broken. It will not be parsed again."""
        return self._parser.read_early(file, self._spool)

    def pyramid_in(self, file: InputFile) -> Pyramid | None:
        """Return the pyramid that a file holds, or that its annotation embeds."""
        for record in self.records(file):
            if isinstance(record, PeerSummary) and record.annotation:
                return record.annotation.pyramid
            if isinstance(record, Pyramid):
                return record
        return None

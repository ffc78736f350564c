"""The Reader seam: what a format says of itself, and what it is given to read."""

import hashlib
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import IO, Any, ClassVar, NamedTuple, cast

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import Location, Rejected
from corpusdb.formats.files.spool import Spool, Spooled
from corpusdb.formats.parsing.columns import TableOptions
from corpusdb.formats.parsing.decoding import decode_bytes
from corpusdb.formats.parsing.text_files import read_text
from corpusdb.records import Issue, Record, Section

_COMMENT = re.compile(r"<!--.*?-->", re.S)
_FIRST_TAG = re.compile(r"<([A-Za-z][\w:-]*)")


class FileStart:
    """A file's name, size and first few thousand characters, by which a reader claims it."""

    def __init__(self, name: str, head: bytes, size: int) -> None:
        self.name, self.size, self.suffix = name, size, PurePath(name).suffix.lower()
        is_text = head and not (self.suffix == ".parquet" and head.startswith(b"PAR1"))
        # Without its zeros, UTF-16 that has no mark is claimed, and then refused with the remedy.
        text = decode_bytes(head)[0].replace("\0", "") if is_text else ""
        self.text = text.lstrip("\ufeff").lstrip()
        self.markup = _COMMENT.sub("", self.text) if self.text.startswith("<") else ""
        """The text without its comments, if it is XML or SGML."""
        self.first_tag = found[1] if (found := _FIRST_TAG.search(self.markup)) else ""

    def require_text(self) -> bool:
        """Refuse an empty file, whose name promised more. Otherwise return True."""
        if not self.text:
            raise BrokenFileError("empty", "is empty; replace it with a good copy or remove it")
        return True


class NamedDocset(NamedTuple):
    """The docset that a path names. A topic that lists the file's documents overrules a guess."""

    name: str
    is_guess: bool = False


class Reader:
    """One input format. A subclass claims files and reads them, and has a line in `READERS`.

    One instance reads the files of one docset, so it may remember what they have in common.
    """

    gives: ClassVar[type | None] = None
    """The record that its files hold, or `Docset` for any. It decides how they find a docset."""
    most_bytes: ClassVar[int] = limits.FILE_BYTES
    is_read_at_once: ClassVar[bool] = False
    """Whether `regroup` reads each file. Other files are read only if they have changed."""
    flag: ClassVar[str | None] = None
    """The option without which a file is skipped, unless it is given by its own path."""
    description: ClassVar[str] = ""
    """What a file is, for the message that names `flag`."""

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        """Return whether the start of a file shows this format."""
        return False

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        """Return whether a file that no reader knows by its content is named like this format."""
        return False

    @staticmethod
    def named_docset(location: Location) -> NamedDocset | None:
        """Return the docset that a path names, or None if the file's records must decide.

        Raise `SkippedFileError` if the path shows that the file belongs to no docset.
        """
        return None

    @classmethod
    def regroup(
        cls, files: list["InputFile"], spool: Spool, options: TableOptions
    ) -> Iterable["InputFile | Rejected"]:
        """Return all of a call's files, with those that hold many docsets cut into sections.

        Each section is then stored like a file.
        """
        return files

    def read(self, source: "Source") -> Iterable[Record]:
        """Return the records of a file. Raise `BrokenFileError` to refuse it."""
        return ()


@dataclass(slots=True)
class InputFile:
    """A file, or one docset's section of a file, that is waiting to be read."""

    location: Location
    reader: type[Reader]
    sha256: str
    content: Spooled | bytes | None
    """None for a file on disk."""
    section: Section | None = None
    """Where a section belongs. Its `content` is JSON."""
    issues: tuple[Issue, ...] = ()
    gaps: tuple[tuple[int, str | None], ...] = ()
    """Of a whole table: for each row that gave no section, the sections before it and its split."""
    is_parsed: bool = False
    """It had to be read early, so its `content` is the result, pickled."""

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

    def for_worker(self, is_local: bool) -> "InputFile":
        """Return it with its bytes, unless the worker can open it. The reader reports a failure."""
        if self.content or not is_local:
            with suppress(OSError):
                return replace(self, content=self.load())
        return self


class Source:
    """A file as a reader takes it. The reader adds its repairs and warnings to `issues`."""

    def __init__(self, file: InputFile) -> None:
        self.file, self.name, self.issues = file, file.name, list(file.issues)
        self.sha256 = file.sha256
        """The checksum of what was read, since the file may have changed after it was listed."""

    def data(self) -> bytes:
        """Return the file's bytes."""
        self.sha256 = hashlib.sha256(data := self.file.load()).hexdigest()
        return data

    def text(self) -> str:
        """Return the file's text."""
        return read_text(self.data(), self.issues)

    def open(self) -> IO[bytes]:
        """Open a file that may be too large for memory."""
        with self.file.open() as stream:
            self.sha256 = hashlib.file_digest(cast(Any, stream), "sha256").hexdigest()
        return self.file.open()

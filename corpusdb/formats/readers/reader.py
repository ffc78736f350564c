"""Defines `Reader`, the base class for input formats, and the files that a reader is given."""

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
    """A file's name, size and first few thousand characters, from which its format is told."""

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
        """Return True, or refuse the file if it is empty. Use it when claiming a file by name."""
        if not self.text:
            raise BrokenFileError("empty", "is empty; replace it with a good copy or remove it")
        return True


class NamedDocset(NamedTuple):
    """The docset that a file's path names.

    If it `is_guess`, a topic file that lists the file's documents overrules it.
    """

    name: str
    is_guess: bool = False


class Reader:
    """The base class for an input format.

    To add a format, write a subclass in a module of this package:

    1. Implement `claims_content`, `claims_name` or both, to recognize the format's files.
    2. Set `gives` to the kind of record that they hold.
    3. Implement `read`, which turns a file into records from `corpusdb.records`.
    4. If a file's path names its docset, implement `named_docset`.
    5. Add the class to `READERS`, before any reader that would claim the same files.

    If one file holds many docsets, subclass `CollectionReader` instead. A reader never uses the
    database, and may run in another process. One instance reads all of a docset's files, so it may
    cache what they have in common.
    """

    gives: ClassVar[type | None] = None
    """The class of record that the files hold, such as `Document`, or `Docset` for a mixture.

    If a file's path names no docset, this chooses the rule by which it gets one. The rules are in
    `pipeline/ingest/assign.py`.
    """
    most_bytes: ClassVar[int] = limits.FILE_BYTES
    """A file that is larger than this is refused."""
    is_read_at_once: ClassVar[bool] = False
    """Whether `regroup` reads every file in each build. Otherwise only changed files are read."""
    flag: ClassVar[str | None] = None
    """An option, such as --ottawa, without which files that are found in a folder are skipped."""
    description: ClassVar[str] = ""
    """What to call a file in the message that asks for `flag`, such as "an Ottawa .scu file"."""

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        """Return whether the start of a file shows that it is in this format.

        This is asked about files of every kind, so it should be quick and strict.
        """
        return False

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        """Return whether a file is named like this format.

        This is asked only if no reader has claimed the file's content.
        """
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
        """Return all of a command's files, with this format's files split up or combined.

        Override this only if a file holds many docsets, or must be read together with others.
        `files` has the files of every format, so pass the others on unchanged.
        """
        return files

    def read(self, source: "Source") -> Iterable[Record]:
        """Return the records in a file.

        Get its content from `source.text()`, and add any repairs and warnings to `source.issues`.
        Raise `BrokenFileError` to refuse the file, or `SkippedFileError` if it is not meant as
        input. The message should give the remedy, and the caller adds the path.
        """
        return ()


@dataclass(slots=True)
class InputFile:
    """A file, or one docset's section of a file, that is waiting to be read."""

    location: Location
    reader: type[Reader]
    sha256: str
    content: Spooled | bytes | None
    """The bytes of an archive's member or of a section, or None for a file on disk."""
    section: Section | None = None
    """The dataset, docset and line, if this is a section. `content` is then JSON."""
    issues: tuple[Issue, ...] = ()
    gaps: tuple[tuple[int, str | None], ...] = ()
    """For each row of a table that gave no section: how many sections precede it, and its split."""
    is_parsed: bool = False
    """Whether the file was parsed early, to find its docset. `content` is then the pickled result.
    """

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
        """Return this file with its bytes loaded, unless the worker can open it by its path.

        If it cannot be loaded, it is returned as it is, and its reader reports the failure.
        """
        if self.content or not is_local:
            with suppress(OSError):
                return replace(self, content=self.load())
        return self


class Source:
    """The file that a reader is given to read. The reader adds repairs and warnings to `issues`."""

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

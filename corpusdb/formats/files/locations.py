"""Describes where an input file is, and why it was skipped or refused."""

import os
import re
import sys
import unicodedata
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.records import Issue

ARCHIVE_SUFFIX = re.compile(r"(?:\.tar)?\.(?:gz|bz2|xz)\Z|\.(?:tgz|tar|zip)\Z", re.I)

LEFT_OUT = "left-out"
"""The kind of issue for a skipped file that the user may have wanted read. It gets a warning."""
ALSO_LEFT_OUT = "also-left-out"
"""The kind of issue for further files that one `LEFT_OUT` warning already covers."""

Folder = tuple[str, ...]
"""A folder's path, as a tuple of names."""


@dataclass(frozen=True, slots=True)
class Location:
    """Where an input is: a file on disk and, if that is an archive, the path within it."""

    given: str
    """The path that the user gave: the file's own, or a folder's above it."""
    root: str
    """`given`, made absolute."""
    container: str
    members: tuple[str, ...] = ()
    section: str | None = None
    """The name of one docset's section, if the file holds many docsets."""
    path: str = field(init=False)
    """The key under which the file or section is stored, and is recognized in a later build."""

    def __post_init__(self) -> None:
        # Kept, so that the many tables by path share one string.
        path = _printable("/".join((self.container, *self.members)))
        object.__setattr__(self, "path", f"{path}#{self.section}" if self.section else path)

    @classmethod
    def of(cls, given: str) -> "Location":
        """Return the location of a path that the user gave."""
        root = os.path.abspath(given)
        return cls(given, root, root)

    @property
    def file_path(self) -> str:
        """The path of the whole file, without any section."""
        return self.path.removesuffix(f"#{self.section}") if self.section else self.path

    @property
    def container_path(self) -> str:
        """The path of the file on disk, which may be an archive."""
        return _printable(self.container)

    @property
    def shown(self) -> str:
        """The path as the user would spell it, for messages."""
        below = self.container.removeprefix(self.root).lstrip(os.sep)
        spelled = os.path.join(self.given, below) if below else self.given
        return _printable("/".join((spelled, *self.members)))

    @property
    def parts(self) -> tuple[str, ...]:
        """The path's folders and then its name.

        An archive counts as a folder, without its suffix.
        """
        return path_parts(self.file_path)

    def inside(self, member: str) -> "Location":
        """Return the location of an archive's member. Its name never leads out of the archive."""
        name = member.replace("\0", "\ufffd")[: limits.PATH_CHARACTERS]
        steps = ["%2E%2E" if s == ".." else s for s in re.split(r"[/\\]", name)]
        steps = [sys.intern(step) for step in steps if step not in ("", ".")] or ["unnamed"]
        return replace(self, members=(*self.members, *steps))


@dataclass(frozen=True, slots=True)
class Rejected:
    """A file that is skipped or refused, and why."""

    location: Location
    issue: Issue


def _printable(name: str) -> str:
    # A name that is not UTF-8 arrives with surrogates, which no database stores.
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


def path_parts(path: str) -> tuple[str, ...]:
    """Return the steps of a path, with accents composed, since a Mac decomposes them."""
    folder, slash, name = unicodedata.normalize("NFC", path).replace(os.sep, "/").rpartition("/")
    folders = _folders(folder) if slash else ()
    # A file that is compressed alone is its own member: ids.txt.gz/ids.txt.
    if folders and folders[-1] == name != folder.rpartition("/")[2]:
        folders = folders[:-1]
    return (*folders, name)


@lru_cache(maxsize=1024)
def _folders(folder: str) -> tuple[str, ...]:
    return tuple(ARCHIVE_SUFFIX.sub("", step) for step in folder.split("/"))


def skipped(location: Location, message: str, kind: str = "unrelated") -> Rejected:
    """Return the record of a file that is passed over."""
    return Rejected(location, Issue("skipped", kind, message))


READ_FAULTS = (BrokenFileError, MemoryError, OSError)
"""The errors that concern one file, and leave the others to be read."""


def issue_for(error: BrokenFileError | MemoryError | OSError) -> Issue:
    """Return the refusal or skip of a file that raised `error` as it was read."""
    if isinstance(error, BrokenFileError):
        return Issue(error.outcome, error.kind, str(error), error.line)
    if isinstance(error, MemoryError):
        return Issue("refused", "too-large", "does not fit in memory; split it")
    if isinstance(error, FileNotFoundError):
        return Issue("refused", "not-found", "no such file or folder; check the path")
    return Issue("refused", "unreadable", f"cannot be read ({error.strerror}); check its rights")


class Problem(NamedTuple):
    """A refusal or a warning about one file. As text, it is `path:line: message`."""

    path: str
    issue: Issue

    def __str__(self) -> str:
        place = f"{self.path}:{self.issue.line}" if self.issue.line else self.path
        return f"{place}: {self.issue.message}"

"""Walks files, folders and archives, and finds each file's reader and checksum."""

import errno
import hashlib
import io
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Generic, Protocol, TypeVar

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.archives import READ_ERRORS, Budget, ExpansionError, read_archive
from corpusdb.formats.files.ledger import LEDGER
from corpusdb.formats.files.locations import ARCHIVE_SUFFIX, Location, Rejected, issue_for, skipped
from corpusdb.formats.files.spool import Spool, Spooled
from corpusdb.records import Issue

_VERSION_CONTROL = {".git", ".hg", ".svn"}
_LOOP = "is a link that leads back to itself"


HEAD_BYTES = 16_384


class Format(Protocol):
    """What the walk has to know of a file's reader."""

    @property
    def most_bytes(self) -> int: ...

    @property
    def is_read_at_once(self) -> bool: ...


Reader = TypeVar("Reader", bound=Format)
Identify = Callable[[str, bytes, int], Reader]
"""A function that returns a file's reader, given its name, its first bytes, and its size or 0."""


@dataclass(frozen=True, slots=True)
class Found(Generic[Reader]):
    """A file that some reader claims."""

    location: Location
    reader: Reader
    sha256: str
    """Empty if the reader `is_read_at_once`, and so takes the checksum itself."""
    spooled: Spooled | None
    """An archive member's bytes: a .tar.gz can be read only from start to end."""


Entry = Found[Reader] | Rejected


def walk(
    given: str, spool: Spool, ignores: Callable[[str], bool], identify: Identify[Reader]
) -> Iterator[Entry[Reader]]:
    """Yield every file at or under `given` in order of name, unless `ignores` rules it out."""
    return _Walk(spool, ignores, identify).entries(Location.of(given), (), follows=True)


def is_litter(parts: tuple[str, ...]) -> bool:
    """Return whether a path is a backup or a Mac's metadata file, which can look like input."""
    name = parts[-1].lower()
    is_backup = name.endswith(("~", ".bak", ".orig", ".swp"))
    return is_backup or name.startswith("._") or "__MACOSX" in parts


class _Walk(Generic[Reader]):
    def __init__(
        self, spool: Spool, ignores: Callable[[str], bool], identify: Identify[Reader]
    ) -> None:
        self._spool, self._ignores, self._identify = spool, ignores, identify
        self._visited: set[str] = set()

    def entries(
        self, location: Location, above: tuple[str, ...], follows: bool
    ) -> Iterator[Entry[Reader]]:
        path = location.container
        try:
            if os.path.isdir(path):
                yield from self._folder(location, above, follows)
            elif self._ignores(path):
                return
            elif os.path.isfile(path) or not os.path.exists(path):
                yield from self._file(location)
            else:
                yield skipped(location, "is not a regular file")
        except OSError as error:
            is_loop = error.errno == errno.ELOOP
            yield skipped(location, _LOOP) if is_loop else Rejected(location, issue_for(error))

    def _folder(
        self, location: Location, above: tuple[str, ...], follows: bool
    ) -> Iterator[Entry[Reader]]:
        """Yield the entries under a folder.

        A link is followed unless it leads to a folder above. In a folder that is reached for a
        second time, links to folders are skipped.
        """
        path = location.container
        real = os.path.join(os.path.realpath(path), "")
        if os.path.basename(path) in _VERSION_CONTROL:
            yield skipped(location, "is a version-control folder")
        elif any(each.startswith(real) for each in above):
            yield skipped(location, _LOOP)
        elif not follows and os.path.islink(path):
            yield skipped(location, "is a link that has been followed already")
        elif len(above) > limits.FOLDER_DEPTH:
            message = f"lies over {limits.FOLDER_DEPTH} folders deep; move it up"
            yield Rejected(location, Issue("refused", "too-deep", message))
        else:
            # Links among folders can make more paths than could ever be listed.
            follows = follows and real not in self._visited
            self._visited.add(real)
            for name in sorted(n for n in os.listdir(path) if not n.startswith(LEDGER)):
                child = replace(location, container=os.path.join(path, name))
                yield from self.entries(child, (*above, real), follows)

    def _file(self, location: Location) -> list[Entry[Reader]]:
        with open(location.container, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            try:
                return list(self._read(Budget(size), 0, location, stream, size))
            except ExpansionError as error:
                return [Rejected(location, error.issue())]

    def _read(
        self, budget: Budget, depth: int, location: Location, stream: IO[bytes], size: int
    ) -> Iterator[Entry[Reader]]:
        name = location.members[-1] if location.members else os.path.basename(location.container)
        try:
            if is_litter((*location.parts[:-1], name)):
                yield skipped(location, "is a backup or a system's own file")
                return
            budget.admit(size)
            length = len("/".join(location.members))
            limits.at_most(length + 1, limits.PATH_CHARACTERS, "its path is too long", "rename it")
            if ARCHIVE_SUFFIX.search(name):
                yield from self._archive(budget, depth, location, name, stream, size)
            else:
                yield self._plain(budget if depth else None, location, name, stream, size)
        except BrokenFileError as error:
            yield Rejected(location, issue_for(error))

    def _archive(
        self,
        budget: Budget,
        depth: int,
        location: Location,
        name: str,
        stream: IO[bytes],
        size: int,
    ) -> Iterator[Entry[Reader]]:
        if depth == limits.ARCHIVE_DEPTH:
            message = f"lies {depth} archives deep; unpack the outer ones"
            raise BrokenFileError("bad-archive", message, None)
        try:
            if depth:
                # zipfile has to seek, which a member of another archive cannot do.
                data = io.BytesIO()
                data.writelines(_chunks(b"", stream, size, limits.FILE_BYTES, budget))
                # It also loads its whole directory before any member can be counted.
                budget.count_members(data.getvalue().count(b"PK\1\2"))
                (stream := data).seek(0)
            read = partial(self._read, budget, depth + 1)
            yield from read_archive(location, name, stream, budget, read)
        except READ_ERRORS as error:
            message = f"is a damaged archive ({error}); download it again"
            raise BrokenFileError("bad-archive", message, None) from error

    def _plain(
        self, budget: Budget | None, location: Location, name: str, stream: IO[bytes], size: int
    ) -> Found[Reader]:
        head = stream.read(HEAD_BYTES)
        reader = self._identify(name, head, size)
        chunks = _chunks(head, stream, size, reader.most_bytes, budget)
        if reader.is_read_at_once and not budget and size <= reader.most_bytes:
            return Found(location, reader, "", None)
        digest = hashlib.sha256()

        def hashed() -> Iterator[bytes]:
            for chunk in chunks:
                digest.update(chunk)
                yield chunk

        spooled = self._spool.add(hashed()) if budget else None
        # Reads a file on disk to its end. A member has none left by now.
        for _ in hashed():
            pass
        return Found(location, reader, digest.hexdigest(), spooled)


def _chunks(
    head: bytes, stream: IO[bytes], size: int, most: int, budget: Budget | None
) -> Iterator[bytes]:
    """Yield a file's bytes, up to `most`. A file that is compressed alone states no size."""
    if size > most:
        raise limits.too_large(most)
    chunk, count = head or stream.read(1 << 16), 0
    while chunk:
        if (count := count + len(chunk)) > most:
            raise limits.too_large(most)
        if budget:
            budget.spend(len(chunk))
        yield chunk
        chunk = stream.read(1 << 16)

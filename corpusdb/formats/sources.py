"""Walks files, folders and archives, and takes each usable file's kind and checksum."""

import errno
import hashlib
import io
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import IO

from corpusdb.errors import BrokenFileError
from corpusdb.formats import limits
from corpusdb.formats.aligned import MAIN_FILES
from corpusdb.formats.archives import READ_ERRORS, Budget, ExpansionError, read_archive
from corpusdb.formats.kinds import HEAD_BYTES, detect, is_litter
from corpusdb.formats.locations import (
    ARCHIVE_SUFFIX,
    Entry,
    Found,
    Location,
    Rejected,
    refusal,
    skipped,
    unreadable,
)
from corpusdb.formats.spool import Spool
from corpusdb.records import Issue

_VERSION_CONTROL = {".git", ".hg", ".svn"}
_LOOP = "is a link that leads back to itself"


def walk(given: str, spool: Spool, ignores: Callable[[str], bool]) -> Iterator[Entry]:
    """Every file at or under `given`, in name order, but for the paths that `ignores`."""
    return _Walk(spool, ignores).entries(Location.of(given), (), follows=True)


class _Walk:
    def __init__(self, spool: Spool, ignores: Callable[[str], bool]) -> None:
        self._spool, self._ignores = spool, ignores
        self._visited: set[str] = set()

    def entries(self, location: Location, above: tuple[str, ...], follows: bool) -> Iterator[Entry]:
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
            yield skipped(location, _LOOP) if is_loop else Rejected(location, unreadable(error))

    def _folder(self, location: Location, above: tuple[str, ...], follows: bool) -> Iterator[Entry]:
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
            for name in sorted(os.listdir(path)):
                child = replace(location, container=os.path.join(path, name))
                yield from self.entries(child, (*above, real), follows)

    def _file(self, location: Location) -> list[Entry]:
        with open(location.container, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            try:
                return list(self._read(Budget(size), 0, location, stream, size))
            except ExpansionError as error:
                return [Rejected(location, error.issue())]

    def _read(
        self, budget: Budget, depth: int, location: Location, stream: IO[bytes], size: int
    ) -> Iterator[Entry]:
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
            yield Rejected(location, refusal(error))

    def _archive(
        self,
        budget: Budget,
        depth: int,
        location: Location,
        name: str,
        stream: IO[bytes],
        size: int,
    ) -> Iterator[Entry]:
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
    ) -> Entry:
        head = stream.read(HEAD_BYTES)
        if (kind := detect(name, head)) is None:
            return skipped(location, "is in no format that corpusdb reads; see docs/inputs.md")
        most, digest = limits.BYTES_OF_KIND.get(kind, limits.FILE_BYTES), hashlib.sha256()
        # A huge text file is more likely word vectors than a document.
        if kind == "text" and size > most and name.lower() not in MAIN_FILES:
            return skipped(location, str(limits.too_large(most)), "too-large")

        def hashed() -> Iterator[bytes]:
            for chunk in _chunks(head, stream, size, most, budget):
                digest.update(chunk)
                yield chunk

        spooled = None
        if budget:
            spooled = self._spool.add(hashed())
        else:
            for _ in hashed():
                pass
        return Found(location, kind, digest.hexdigest(), spooled)


def _chunks(
    head: bytes, stream: IO[bytes], size: int, most: int, budget: Budget | None
) -> Iterator[bytes]:
    """A file that is compressed alone states no size, so the bytes are counted too."""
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

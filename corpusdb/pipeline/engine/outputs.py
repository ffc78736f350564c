"""Writes a command's output files, without replacing anything that could not be made again.

An existing file is replaced only if corpusdb wrote it and it has not changed since, or with
--force. The corpus, a stored input, a pipe and a device are never replaced.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO, TextIO

from sqlalchemy import Connection

from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats.files.atomic import as_text, atomic_file
from corpusdb.formats.files.ledger import Ledger, sha256_of
from corpusdb.rights import copy_rights, limit_rights

_REMEDY = "choose another name, or add --force to replace it"


class Outputs:
    """The output files of one command. Call `claim` for all before working, and then `open` each.

    A symbolic link is followed, and stays a link.
    """

    def __init__(self, database: Database, force: bool = False) -> None:
        self._database, self._force = database, force
        self._ledger = cache(Ledger)
        self._vouched: dict[Path, str] = {}
        self._claimed: dict[Path, tuple[int, ...] | None] = {}

    def vouch(self, checksums: Mapping[Path, str]) -> None:
        """Treat files with these checksums as written by corpusdb, even if no ledger lists them."""
        self._vouched |= {_real(path.parent) / path.name: own for path, own in checksums.items()}

    def claim(self, connection: Connection | None, *paths: Path) -> None:
        """Refuse to go on unless all of some files may be written.

        `connection` is None only if there is no corpus yet.
        """
        self._database.refuse_as_target(connection, *paths)
        for path in paths:
            with _explained(path):
                self._claimed[path] = _stamp(path)
                self._require_free(path)

    def make_folder(self, folder: Path) -> None:
        """Make a folder, and any that are missing above it."""
        with _explained(folder):
            for each in reversed([p for p in (folder, *folder.parents) if not p.is_dir()]):
                each.mkdir(0o700, exist_ok=True)
                self._limit_rights(each)

    @contextmanager
    def open(self, path: Path) -> Iterator[BinaryIO]:
        """Open a stream that takes the place of a claimed file only if the block finishes."""
        claimed, real = self._claimed[path], _real(path)

        def finish(draft: Path) -> None:
            # The work may have taken hours.
            if _stamp(path) != claimed:
                self._ledger.cache_clear()
                self._require_free(path)
            sha256 = sha256_of(draft)
            if real.exists():
                copy_rights(draft, real.stat())
            else:
                self._limit_rights(draft)
            # First, and with the old file's, so that either is known for ours after a kill.
            for each in sorted({sha256, *self._checksums(real)}):
                self._ledger(real.parent).add(real.name, each, self._limit_rights)

        with _explained(path), atomic_file(real, finish) as stream:
            yield stream

    @contextmanager
    def open_text(self, path: Path) -> Iterator[TextIO]:
        """Open a claimed file as `open` does, but for text in UTF-8."""
        with self.open(path) as stream, as_text(stream) as text:
            yield text

    def discard(self, connection: Connection, path: Path) -> None:
        """Delete a file if corpusdb wrote it, and it is unchanged and no input."""
        with suppress(CorpusError, OSError):
            self._database.refuse_as_target(connection, path)
            if path.is_file() and sha256_of(path) in self._checksums(_real(path)):
                path.unlink()

    def _require_free(self, path: Path) -> None:
        if not os.path.lexists(path):
            return
        if path.exists() and not path.is_file():
            raise CorpusError(f"{path}: is a folder, a device or a pipe; name a plain file")
        if self._force:
            return
        if not path.exists():
            raise CorpusError(f"{path}: is a link that leads nowhere; {_REMEDY}")
        if not (written := self._checksums(_real(path))):
            raise CorpusError(f"{path}: corpusdb has no record of writing it; {_REMEDY}")
        if sha256_of(path) not in written:
            raise CorpusError(f"{path}: has changed since corpusdb wrote it; {_REMEDY}")

    def _checksums(self, real: Path) -> set[str]:
        vouched = {self._vouched[real]} if real in self._vouched else set()
        return self._ledger(real.parent).checksums.get(real.name) or vouched

    def _limit_rights(self, path: Path) -> None:
        limit_rights(path, self._database.file.stat() if self._database.file else None)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _stamp(path: Path) -> tuple[int, ...] | None:
    """Return what changes whenever a file does, or None if there is none."""
    with suppress(FileNotFoundError):
        found = path.stat()
        return found.st_ino, found.st_size, found.st_mtime_ns
    return None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"{path}: cannot be written ({error.strerror}); check its folder and free space"
        raise CorpusError(message) from error

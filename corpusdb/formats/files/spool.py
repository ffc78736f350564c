"""Holds archive members and table rows in a temporary file until their docset is stored."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, NamedTuple

from corpusdb.errors import CorpusError


class Spool:
    """A temporary file with no name, so that nothing is left of it however the process ends."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._size = 0

    def add(self, chunks: Iterable[bytes]) -> "Spooled":
        """Append some bytes, and return where they are."""
        start = self._size
        for chunk in chunks:
            with self._opened(self._size) as file:
                file.write(chunk)
                file.flush()
            self._size += len(chunk)
        return Spooled(self, start, self._size - start)

    def read(self, start: int, size: int) -> bytes:
        with self._opened(start) as file:
            return file.read(size)

    def close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()

    @contextmanager
    def _opened(self, offset: int) -> Iterator[IO[bytes]]:
        try:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            self._file.seek(offset)
            yield self._file
        except OSError as error:
            raise CorpusError(
                f"a temporary file cannot be written ({error.strerror}); free some space, or name"
                " another folder in TMPDIR"
            ) from error


class Spooled(NamedTuple):
    """A stretch of bytes in a spool."""

    spool: Spool
    start: int
    size: int

    def open(self) -> IO[bytes]:
        return io.BufferedReader(_Window(self))


class _Window(io.RawIOBase):
    def __init__(self, spooled: Spooled) -> None:
        self._spool, self._start, self._size = spooled
        self._at = 0

    def readable(self) -> bool:
        return True

    seekable = readable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = min(max((0, self._at, self._size)[whence] + offset, 0), self._size)
        return self._at

    def readall(self) -> bytes:
        return self._take(self._size)

    def readinto(self, buffer: Any) -> int:
        data = self._take(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def _take(self, size: int) -> bytes:
        start = self._at
        return self._spool.read(self._start + start, self.seek(size, io.SEEK_CUR) - start)

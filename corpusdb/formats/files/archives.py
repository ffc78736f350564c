"""Reads the members of an archive as streams, within size limits and without unpacking it."""

import bz2
import gzip
import lzma
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeVar, cast

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import ARCHIVE_SUFFIX, Location, Rejected, issue_for, skipped
from corpusdb.records import Issue

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# zipfile raises RuntimeError for an encrypted member or an unknown compression.
READ_ERRORS = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    OverflowError,
    MemoryError,
    struct.error,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)
_BLOCK = 1 << 16
_LINK = "is a link or device inside an archive"
_UNPACK = "if you trust it, unpack it yourself"

Entry = TypeVar("Entry")
ReadMember = Callable[[Location, IO[bytes], int], Iterator[Entry]]
"""A function that reads a member, given its location, its stream, and its size or else 0."""


class ExpansionError(Exception):
    """An archive expands too much in all, so none of its members may be used."""

    def issue(self) -> Issue:
        message = f"expands to over {limits.EXPANSION} times its size; {_UNPACK}"
        return Issue("refused", "too-large", message)


class Budget:
    """Counts how many more bytes may be unpacked from an archive and the archives inside it."""

    def __init__(self, size: int) -> None:
        self._whole = self._left = limits.EXPANSION * size + limits.EXPANSION_BYTES
        self._unpacking = self._whole + limits.PASSED_OVER_BYTES

    def admit(self, size: int) -> None:
        """Refuse a member that is too large by itself."""
        if size > self._whole:
            raise BrokenFileError("too-large", ExpansionError().issue().message, None)

    def spend(self, size: int) -> None:
        """Count bytes that are kept."""
        self._left -= size
        if self._left < 0:
            raise ExpansionError

    def count_members(self, count: int = 1) -> None:
        """Count members, since even an empty one costs a row."""
        self.spend(count * 1024)

    def unpack(self, size: int) -> None:
        """Count what has to be decompressed, whether or not it is kept."""
        self._unpacking -= size
        if self._unpacking < 0:
            raise ExpansionError


def read_archive(
    location: Location, name: str, stream: IO[bytes], budget: Budget, read: ReadMember[Entry]
) -> Iterator[Entry | Rejected]:
    """Yield what `read` makes of each member, and the members that are rejected."""
    # By content, since browsers unpack a .tar.gz and keep its name.
    magic = stream.read(8)
    stream.seek(0)
    if magic.startswith(b"PK"):
        yield from _read_zip(location, stream, budget, read)
        return
    for mark, decompress in _DECOMPRESSORS.items():
        if magic.startswith(mark):
            stream = decompress(stream)
    if not re.search(r"\.(?:tar|tgz|zip)\b", name, re.I):
        is_tar = stream.read(262).endswith(b"ustar")
        stream.seek(0)
        if not is_tar:
            yield from read(location.inside(ARCHIVE_SUFFIX.sub("", name)), stream, 0)
            return
    yield from _read_tar(location, stream, budget, read)


class _Metered:
    """A stream that fails after `left` more bytes, as tarfile would read a header of any size."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self.left = stream, limits.MB

    def read(self, size: int) -> bytes:
        self.left -= len(data := self._stream.read(size))
        if self.left < 0:
            raise tarfile.ReadError("a header is far too long")
        return data


def _read_tar(
    location: Location, stream: IO[bytes], budget: Budget, read: ReadMember[Entry]
) -> Iterator[Entry | Rejected]:
    metered, passed = _Metered(stream), 0
    with tarfile.open(fileobj=cast(Any, metered), mode="r|", bufsize=_BLOCK) as archive:
        while member := archive.next():
            # tarfile keeps every header that it has read.
            cast(Any, archive).members.clear()
            budget.count_members(1 + (member.offset_data - member.offset) // 2048)
            # It would go round for ever on a size below zero.
            if member.size < 0 or archive.offset <= passed:
                raise tarfile.ReadError("a member has a negative size")
            budget.unpack(archive.offset - passed)
            metered.left, passed = archive.offset - passed + limits.MB, archive.offset
            inner = location.inside(member.name)
            if member.isfile() and (content := archive.extractfile(member)):
                yield from read(inner, content, member.size)
            elif not member.isdir():
                yield skipped(inner, _LINK)
    # The checksum comes last; without this a damaged tail would go unseen.
    while tail := stream.read(limits.MB):
        budget.spend(len(tail))


def _read_zip(
    location: Location, stream: IO[bytes], budget: Budget, read: ReadMember[Entry]
) -> Iterator[Entry | Rejected]:
    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            if member.filename.endswith("/"):
                continue
            budget.count_members()
            inner = location.inside(_zip_name(member))
            if stat.S_ISLNK(member.external_attr >> 16):
                yield skipped(inner, _LINK)
                continue
            try:
                budget.admit(member.file_size)
                with archive.open(member) as content:
                    is_greedy = member.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
                    safe = cast(IO[bytes], _SmallReads(content)) if is_greedy else content
                    yield from read(inner, safe, member.file_size)
            except BrokenFileError as error:
                yield Rejected(inner, issue_for(error))
            except READ_ERRORS as error:
                message = f"cannot be read from its archive ({error}); get a good copy"
                yield Rejected(inner, Issue("refused", "bad-archive", message))


class _SmallReads:
    """A zip member that is read a little at a time.

    With bzip2 and LZMA, zipfile unpacks all that it is fed at once, whatever size is stated.
    """

    def __init__(self, content: Any) -> None:
        self._content, content.MIN_READ_SIZE = content, 1

    def read(self, size: int) -> bytes:
        return b"".join(self._content.read1(64) for _ in range(size // 64))


def _zip_name(member: zipfile.ZipInfo) -> str:
    # Macs write names in UTF-8 without saying so, and zipfile then reads them as code page 437.
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename

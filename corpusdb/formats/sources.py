"""Walks files, folders and archives. An archive is read in memory, never unpacked."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import IO, Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats.kinds import HEAD_BYTES, Kind, detect, is_litter
from corpusdb.records import Issue

_MAX_NESTING = 5
_MAX_BYTES = 256 << 20
_ARCHIVE_SUFFIX = re.compile(r"(?:\.tar)?\.(?:gz|bz2|xz)\Z|\.(?:tgz|tar|zip)\Z", re.I)
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_VERSION_CONTROL = {".git", ".hg", ".svn"}
# zipfile raises RuntimeError for an encrypted member or an unknown compression.
_READ_ERRORS = (
    OSError,
    EOFError,
    RuntimeError,
    UnicodeError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)


@dataclass(frozen=True, slots=True)
class Location:
    """Where an input is: a file on disk, as the user spelled it, and the way into its archives."""

    given: str
    container: str
    members: tuple[str, ...] = ()
    section: str | None = None
    """One docset's share of a file that holds many."""

    @classmethod
    def of(cls, given: str) -> "Location":
        return cls(given, os.path.abspath(given))

    @property
    def path(self) -> str:
        """What a file or section is known by from one call to the next."""
        return f"{self.file_path}#{self.section}" if self.section else self.file_path

    @property
    def file_path(self) -> str:
        return _printable("/".join((self.container, *self.members)))

    @property
    def container_path(self) -> str:
        return _printable(self.container)

    @property
    def shown(self) -> str:
        return _printable("/".join((self.given, *self.members)))

    @property
    def parts(self) -> tuple[str, ...]:
        """The folders and then the name. An archive counts as a folder, without its suffix."""
        return path_parts(self.file_path)

    def inside(self, member: str) -> "Location":
        steps = [step for step in re.split(r"[/\\]", member) if step not in ("", ".")]
        return replace(self, members=(*self.members, *steps))


@dataclass(frozen=True, slots=True)
class Found:
    """A file of a kind that corpusdb reads."""

    location: Location
    kind: Kind
    data: bytes


@dataclass(frozen=True, slots=True)
class Rejected:
    """A file that is skipped or refused, and why."""

    location: Location
    issue: Issue


Entry = Found | Rejected


def _printable(name: str) -> str:
    # A name that is not UTF-8 arrives with surrogates, which no database stores.
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


@lru_cache(maxsize=8192)
def path_parts(path: str) -> tuple[str, ...]:
    """The steps of a path, with accents composed, since a Mac decomposes those of file names."""
    *folders, name = unicodedata.normalize("NFC", path).replace(os.sep, "/").split("/")
    # A file that is compressed alone is its own member: ids.txt.gz/ids.txt.
    if folders and folders[-1] != name == _ARCHIVE_SUFFIX.sub("", folders[-1]):
        folders.pop()
    return (*[_ARCHIVE_SUFFIX.sub("", folder) for folder in folders], name)


def walk(given: str) -> Iterator[Entry]:
    """Every file at or under `given`, in name order."""
    yield from _walk(Location.of(given), set())


def _walk(location: Location, ancestors: set[str]) -> Iterator[Entry]:
    path = location.container
    try:
        if os.path.isdir(path):
            real = os.path.realpath(path)
            if real in ancestors or os.path.basename(path) in _VERSION_CONTROL:
                yield skipped(location, "is a version-control folder or a link to its own parent")
                return
            for name in sorted(os.listdir(path)):
                child = Location(os.path.join(location.given, name), os.path.join(path, name))
                yield from _walk(child, ancestors | {real})
        elif os.path.isfile(path) or not os.path.exists(path):
            with open(path, "rb") as stream:
                yield from _read(location, stream, 0)
        else:
            yield skipped(location, "is not a regular file")
    except OSError as error:
        yield Rejected(location, unreadable(error))


def unreadable(error: OSError) -> Issue:
    """The refusal of a file that the system will not hand over."""
    if isinstance(error, FileNotFoundError):
        return Issue("refused", "not-found", "no such file or folder; check the path")
    return Issue("refused", "unreadable", f"cannot be read ({error.strerror}); check its rights")


def refusal(error: BrokenFileError) -> Issue:
    """The refusal of a file that a reader cannot use."""
    return Issue("refused", error.kind, str(error), error.line)


def skipped(location: Location, message: str, kind: str = "unrelated") -> Rejected:
    """A file that is passed over."""
    return Rejected(location, Issue("skipped", kind, message))


def _read(location: Location, stream: IO[bytes], depth: int) -> Iterator[Entry]:
    name = location.members[-1] if location.members else os.path.basename(location.container)
    if is_litter((*location.parts[:-1], name)):
        yield skipped(location, "is a backup or a system's own file")
    elif not _ARCHIVE_SUFFIX.search(name):
        yield _read_file(location, name, stream)
    elif depth == _MAX_NESTING:
        message = f"lies {depth} archives deep; unpack the outer ones"
        yield Rejected(location, Issue("refused", "bad-archive", message))
    else:
        try:
            # zipfile has to seek, which a member of another archive cannot do.
            seekable = io.BytesIO(_read_rest(stream)) if depth else stream
            yield from _read_archive(location, name, seekable, depth + 1)
        except BrokenFileError as error:
            yield Rejected(location, refusal(error))
        except _READ_ERRORS as error:
            message = f"is a damaged archive ({error}); download it again"
            yield Rejected(location, Issue("refused", "bad-archive", message))


def _read_file(location: Location, name: str, stream: IO[bytes]) -> Entry:
    head, kind = stream.read(HEAD_BYTES), None
    try:
        kind = detect(name, head)
        if kind is None:
            return skipped(location, "is in no format that corpusdb reads; see docs/inputs.md")
        return Found(location, kind, head + _read_rest(stream))
    except BrokenFileError as error:
        # A huge text file is more likely word vectors than a document.
        return (
            skipped(location, str(error)) if kind == "text" else Rejected(location, refusal(error))
        )


def _read_rest(stream: IO[bytes]) -> bytes:
    data = bytearray()
    while chunk := stream.read(1 << 16):
        data += chunk
        if len(data) > _MAX_BYTES:
            message = f"is over {_MAX_BYTES >> 20} MB; split it, or take it out of its archive"
            raise BrokenFileError("too-large", message, None)
    return bytes(data)


def _read_archive(location: Location, name: str, stream: IO[bytes], depth: int) -> Iterator[Entry]:
    # By content, since browsers unpack a .tar.gz and keep its name.
    magic = stream.read(8)
    stream.seek(0)
    if magic.startswith(b"PK"):
        yield from _read_zip(location, stream, depth)
        return
    for mark, decompress in _DECOMPRESSORS.items():
        if magic.startswith(mark):
            stream = decompress(stream)
    if not re.search(r"\.(?:tar|tgz|zip)\b", name, re.I):
        is_tar = stream.read(262).endswith(b"ustar")
        stream.seek(0)
        if not is_tar:
            yield from _read(location.inside(_ARCHIVE_SUFFIX.sub("", name)), stream, depth)
            return
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            inner = location.inside(member.name)
            if member.isfile() and (content := archive.extractfile(member)):
                yield from _read(inner, content, depth)
            elif not member.isdir():
                yield skipped(inner, "is a link or device inside an archive")
    # The checksum comes last; without this a damaged tail would go unseen.
    while stream.read(1 << 20):
        pass


def _read_zip(location: Location, stream: IO[bytes], depth: int) -> Iterator[Entry]:
    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            if member.is_dir():
                continue
            inner = location.inside(_zip_name(member))
            try:
                with archive.open(member) as content:
                    yield from _read(inner, content, depth)
            except _READ_ERRORS as error:
                message = f"cannot be read from its archive ({error}); get a good copy"
                yield Rejected(inner, Issue("refused", "bad-archive", message))


def _zip_name(member: zipfile.ZipInfo) -> str:
    # Macs write names in UTF-8 without saying so, and zipfile then reads them as code page 437.
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename

"""Turns a file's bytes into text, whatever it was saved as."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from corpusdb.errors import BrokenFileError
from corpusdb.formats import limits
from corpusdb.records import Issue

# UTF-32's little-endian mark starts with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_WESTERN = {"ascii", "utf-8", "iso8859-1", "cp1252", "utf-16", "utf-32"}
# Windows-1252, with Latin-1 for the five bytes that it leaves undefined.
_CP1252 = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(128, 160)}


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[0:64:2], data[1:64:2]
    if odd and 0 not in even and odd.count(0) > 0.8 * len(odd):
        return "utf-16-le"
    if odd and 0 not in odd and even.count(0) > 0.8 * len(even):
        return "utf-16-be"
    return None


def peek(head: bytes) -> str:
    """The start of a file as text, good enough to tell what kind of file it is."""
    return head.decode(_wide_encoding(head) or "utf-8", "replace").lstrip("\ufeff")


def decode(data: bytes, issues: list[Issue]) -> str:
    """The file's text, with `\\n` line ends."""
    wide = _wide_encoding(data)
    try:
        text = data.decode(wide or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        if wide:
            message = f"is not valid {wide.upper()} ({error.reason}); save it again as UTF-8"
            raise BrokenFileError("encoding", message, line) from error
        text, encoding = _decode_legacy(data.removeprefix(codecs.BOM_UTF8))
        issues.append(Issue("repaired", "encoding", f"is not UTF-8; read as {encoding}", line))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # DOS editors and fixed-size blocks leave padding at the end.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BrokenFileError("binary", "holds binary data; replace it with a good copy", line)
    return text


def decoded_lines(stream: IO[bytes], issues: list[Issue]) -> Iterator[str | BrokenFileError]:
    """The lines of `decode`, one in memory at a time. An error stands for one that is unusable."""
    most, number, is_repaired = limits.LINE_BYTES, 0, False
    data = stream.readline(most + 1)
    if _wide_encoding(data):
        data += stream.read(limits.FILE_BYTES)
        if stream.read(1):
            raise limits.too_large(limits.FILE_BYTES, "save it as UTF-8")
        yield from decode(data, issues).split("\n")
        return
    while data:
        own, lines = list[Issue](), list[str | BrokenFileError]()
        try:
            if len(data) > most:
                while data and not data.endswith(b"\n"):
                    data = stream.readline(limits.MB)
                raise limits.too_large(most, "give each docset its own line, or split the docset")
            lines += decode(data, own).removesuffix("\n").split("\n")
        except BrokenFileError as error:
            lines.append(BrokenFileError(error.kind, str(error), number + 1))
        if own and not is_repaired:
            issues.append(replace(own[0], line=number + 1))
            is_repaired = True
        yield from lines
        data, number = stream.readline(most + 1), number + len(lines)


def normalize(text: str) -> str:
    """Compose accents and undo no-break spaces, so that texts agree however they were saved."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def _decode_legacy(data: bytes) -> tuple[str, str]:
    if declared := _DECLARED.match(data):
        try:
            name = codecs.lookup(declared[1].decode()).name
            if name not in _WESTERN:
                return data.decode(name), name
        except (LookupError, ValueError):
            pass  # A wrong declaration says no more than a missing one.
    return data.decode("latin-1").translate(_CP1252), "Windows-1252"

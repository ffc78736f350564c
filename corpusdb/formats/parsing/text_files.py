"""Reads a text file, whole or by lines, with plain line ends and no binary data."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.decoding import decode_bytes
from corpusdb.records import Issue

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_EMPTY = (b"", codecs.BOM_UTF8, *_WIDE_MARKS)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def read_text(data: bytes, issues: list[Issue]) -> str:
    """Return a file's text. One that is not in Unicode adds a repair to `issues`."""
    text, encoding = decode_bytes(data) if data not in _EMPTY else ("", "utf-8")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # DOS editors and fixed-size blocks leave padding at the end.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        message = "holds binary data, or is UTF-16 with no byte-order mark; save it as UTF-8"
        raise BrokenFileError("binary", message, line_at(text, text.index("\0")))
    if not encoding.startswith("utf") and (first := _NOT_ASCII.search(text)):
        message = f"is not UTF-8; read as {encoding.title()}"
        issues.append(Issue("repaired", "encoding", message, line_at(text, first.start())))
    return text


def read_lines(
    stream: IO[bytes], issues: list[Issue], is_aligned: bool = False
) -> Iterator[str | BrokenFileError]:
    """Yield a file's lines, one in memory at a time. An error stands for one that is unusable.

    If the file `is_aligned` with another, a stray carriage return within a line is a space.
    """
    most, number, is_repaired = limits.LINE_BYTES, 0, False
    data = stream.readline(most + 1)
    if data.startswith(_WIDE_MARKS):
        # In UTF-16 the byte of a line end is also part of other characters.
        data += stream.read(limits.FILE_BYTES)
        if stream.read(1):
            raise limits.too_large(limits.FILE_BYTES, "save it as UTF-8")
        yield from read_text(data, issues).split("\n")
        return
    while data:
        repairs, lines = list[Issue](), list[str | BrokenFileError]()
        try:
            if len(data) > most:
                while data and not data.endswith(b"\n"):
                    data = stream.readline(limits.MB)
                raise limits.too_large(most, "give each docset its own line, or split the docset")
            if is_aligned and data.endswith(b"\n"):
                data = data.rstrip(b"\r\n").replace(b"\r", b" ")
            lines += read_text(data, repairs).removesuffix("\n").split("\n")
        except BrokenFileError as error:
            lines.append(BrokenFileError(error.kind, str(error), number + 1))
        if repairs and not is_repaired:
            issues.append(replace(repairs[0], line=number + 1))
            is_repaired = True
        yield from lines
        data, number = stream.readline(most + 1), number + len(lines)


def line_at(text: str, offset: int) -> int:
    """Return the number, from 1, of the line that holds `offset`."""
    return text.count("\n", 0, offset) + 1

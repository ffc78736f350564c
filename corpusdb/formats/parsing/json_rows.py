"""Reads the values of JSONL, of a JSON array, or of JSON that is spread over lines."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits

Row = tuple[int | None, Any]
"""The line on which a row starts, if it has one, and its cells by column."""

# pandas has NaN for a missing value.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)
_GAP = re.compile(r"[\s,]*")


def line_rows(lines: Iterable[str | BrokenFileError]) -> Iterator[Row | BrokenFileError]:
    """Yield the value on each line that is not blank, or the reason that it is refused."""
    for line, source in enumerate(lines, 1):
        if isinstance(source, BrokenFileError):
            yield source
        elif source.strip():
            try:
                yield line, _DECODER.decode(source.strip())
            except (ValueError, RecursionError) as error:
                yield _not_json(error, "write each docset as one object on one line", line)


def array_rows(stream: IO[bytes], encoding: str) -> Iterator[Row]:
    """Yield each item of the one array that a file holds."""
    read = io.TextIOWrapper(stream, encoding).read
    try:
        text = read(limits.MB)
        at, counted, line = text.index("[") + 1, 0, 1
        while True:
            at = gap.end() if (gap := _GAP.match(text, at)) else at
            line, counted = line + text.count("\n", counted, at), at
            if text.startswith("]", at):
                break
            try:
                item, at = _DECODER.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                # The item may only be cut off by the end of what has been read.
                if len(text) - at > limits.LINE_BYTES or not (more := read(len(text) - at + 65536)):
                    raise _not_json(error, "mend it or get a whole copy", line) from error
                text, at, counted = text[at:] + more, 0, 0
            else:
                yield line, item
        if (text[at + 1 :] + read(limits.MB)).strip():
            raise BrokenFileError("bad-json", "goes on after its array; leave one array", line)
    except UnicodeError as error:
        raise BrokenFileError("bad-json", "is not in UTF-8; save it so", None) from error


def whole_values(text: str) -> Iterator[Row]:
    """Yield each of the values that follow one another in a text, over any number of lines."""
    at, counted, line = 0, 0, 1
    while (at := gap.end() if (gap := _GAP.match(text, at)) else at) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", line)
            raise _not_json(error, "mend it or get a whole copy", line) from error
        yield line, value


def _not_json(error: Exception, remedy: str, line: int) -> BrokenFileError:
    cause = "too large or too deep"
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg}, column {error.colno}"
    return BrokenFileError("bad-json", f"is not JSON ({cause}); {remedy}", line)

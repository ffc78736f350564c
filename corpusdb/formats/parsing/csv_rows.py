"""Reads the rows of a CSV or TSV file, as programs write it and as spreadsheets save it."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.json_rows import Row

_DELIMITERS = ",\t;|"
_LINES_ABOVE = 50
_GAPS = re.compile(r"[\s_-]+")
_REMEDY = 'put " around each cell that holds a line end or the separator, and double any " in it'


class _Header(NamedTuple):
    line: int
    delimiter: str
    columns: list[str]
    is_quoted: bool


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """Return a column's name in lower case, with an underscore for any spaces and hyphens."""
    return _GAPS.sub("_", name.strip().lower())


def column_keys(names: Iterable[str]) -> list[str]:
    """Return the key of each column. One that repeats an earlier key gets a `~` after it."""
    keys: dict[str, None] = {}
    for place, key in enumerate(map(column_key, names)):
        keys[next(each for each in (key, f"{key}~", f"{key}~{place}") if each not in keys)] = None
    return list(keys)


def csv_rows(
    open_lines: Callable[[], Iterable[str]], is_header: Callable[[Sequence[str]], bool]
) -> Iterator[Row | BrokenFileError]:
    """Yield each row below the header, by `column_keys`, or the reason that it is refused.

    `open_lines` reads the file from its start, with the line ends, each time that it is called.
    """
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    if not (header := _find_header(islice(open_lines(), _LINES_ABOVE), is_header)):
        return
    columns, is_quoted = header.columns, True
    if header.delimiter == "\t":
        # Many programs write TSV with no quoting, so that a cell may start with a real quote.
        try:
            records = _records(open_lines(), header, is_quoted)
            is_quoted = not any(_has_stray_quotes(cells, header) for _, cells in records)
        except BrokenFileError:
            is_quoted = False
    for line, cells in _records(open_lines(), header, is_quoted):
        # Shards that were joined repeat their header.
        if not any(map(str.strip, cells)) or all(
            len(cell) < 300 and column_key(cell) == key.partition("~")[0]
            for cell, key in zip(cells, columns, strict=False)
        ):
            continue
        if len(cells) < len(columns) or any(map(str.strip, cells[len(columns) :])):
            message = f"has {len(cells)} cells for {len(columns)} columns; {_REMEDY}"
            yield BrokenFileError("bad-row", message, line)
        else:
            yield line, dict(zip(columns, cells, strict=False))


def _has_stray_quotes(cells: Sequence[str], header: _Header) -> bool:
    """Return whether two quotes in a TSV have made one cell of what were whole cells or rows."""
    # A quote that is still in the cell was doubled, so its writer did quote.
    if header.is_quoted or not any("\t" in cell and '"' not in cell for cell in cells):
        return False
    width = len(header.columns)
    lines = [line.split("\t") for line in "\t".join(cells).split("\n") if line.strip()]
    fit = [len(line) >= width and not any(line[width:]) for line in lines]
    is_joined = len(lines) > 1 or len(cells) < width
    return is_joined and 2 * sum(fit) > len(fit) and fit[0] and fit[-1]


def _find_header(
    lines: Iterable[str], is_header: Callable[[Sequence[str]], bool]
) -> _Header | None:
    """Return the first line that `is_header` accepts, or else the first with several short cells.

    A spreadsheet may have a title or notes above its header.
    """
    likeliest = None
    for line, text in enumerate(lines, 1):
        for delimiter in sorted(_DELIMITERS, key=text.count, reverse=True):
            cells = next(csv.reader([text[:65536]], delimiter=delimiter, skipinitialspace=True), [])
            while cells and not cells[-1].strip():
                cells.pop()
            header = _Header(line, delimiter, column_keys(cells), text.startswith('"'))
            if is_header(header.columns):
                return header
            if not likeliest and sum(map(bool, cells)) > 1 and max(map(len, cells)) < 300:
                likeliest = header
    return likeliest


def _records(
    lines: Iterable[str], header: _Header, is_quoted: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        islice(lines, header.line, None),
        delimiter=header.delimiter,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = header.line + 1
    try:
        for cells in reader:
            yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise BrokenFileError("bad-row", f"is not a table ({error}); {_REMEDY}", line) from error

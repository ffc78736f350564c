"""Writes rows as CSV, TSV, JSON or JSONL, and reads them back."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, TextIO

from corpusdb.errors import BrokenFileError

_FORMULA_STARTS = ("=", "+", "-", "@")
# Some readers of JSONL take these for line ends, and JSON does not escape them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_JSON = json.JSONEncoder(ensure_ascii=False)


class _UnixLines:
    """Ends rows in \\n. Told to do that itself, `csv` would stop quoting cells that hold a \\r."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, row: str) -> int:
        return self._stream.write(row.removesuffix("\r\n") + "\n")


def write_rows(
    stream: TextIO,
    style: str,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, Any]],
    raw: bool = False,
) -> int:
    """Stream `rows` out, and return how many there were."""
    count = 0
    if style in ("csv", "tsv"):
        writer = csv.writer(_UnixLines(stream), "excel" if style == "csv" else "excel-tab")
        writer.writerow([_cell(name, raw) for name in columns])
        for row in rows:
            writer.writerow([_cell(row[name], raw) for name in columns])
            count += 1
        return count

    is_array = style == "json"
    stream.write("[" if is_array else "")
    for row in rows:
        line = _JSON.encode({name: plain_value(row[name]) for name in columns})
        line = line if line.isascii() else line.translate(_LINE_BREAKS)
        stream.write(f"{',' if count else ''}\n{line}" if is_array else f"{line}\n")
        count += 1
    stream.write("\n]\n" if is_array else "")
    return count


def plain_value(value: Any) -> Any:
    """A value as JSON can hold it."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, Decimal):
        value = float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value.hex() if isinstance(value, bytes) else str(value)


def _cell(value: Any, raw: bool) -> Any:
    if raw or not isinstance(value, str):
        return plain_value(value)
    # The apostrophe keeps a spreadsheet from running the text as a formula.
    return f"'{value}" if _is_formula(value) else value


def _is_formula(text: str) -> bool:
    return text.startswith(("\t", "\r")) or text.lstrip().startswith(_FORMULA_STARTS)


def read_rows(text: str, style: str, column: str) -> Iterator[tuple[int | None, Mapping[str, Any]]]:
    """The line and cells of each row that `write_rows` wrote. A header is known by `column`."""
    if style in ("csv", "tsv"):
        yield from _read_table(text, column)
    elif text.lstrip().startswith("["):
        yield from ((None, _object(row, None)) for row in _parse_json(text, 1))
    else:
        for line, source in enumerate(text.split("\n"), 1):
            if source.strip():
                yield line, _object(_parse_json(source, line), line)


def _parse_json(source: str, line: int) -> Any:
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        message = f"is not JSON ({error.msg}); get a whole copy"
        raise BrokenFileError("bad-json", message, line + error.lineno - 1) from error
    except (ValueError, RecursionError) as error:
        message = "is not JSON (too large or too deep); get a good copy"
        raise BrokenFileError("bad-json", message, line) from error


def _object(row: object, line: int | None) -> Mapping[str, Any]:
    if not isinstance(row, dict):
        raise BrokenFileError("bad-json", "has a row that is no object; get a good copy", line)
    return row


def _read_table(text: str, column: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    # A publisher may put a notice above the header, and a spreadsheet may save it with semicolons.
    header = next((line for line in io.StringIO(text) if column in line.lower()), "")
    delimiter = max(",\t;", key=header.count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter)
    columns: list[str] = []
    try:
        for cells in filter(lambda cells: "".join(cells).strip(), reader):
            if column not in columns:
                columns = [cell.strip().lower() for cell in cells]
            elif len(cells) < len(columns):
                message = f"has {len(cells)} cells for {len(columns)} columns; get a whole copy"
                raise BrokenFileError("bad-row", message, reader.line_num)
            else:
                bare = (c[1:] if c[:1] == "'" and _is_formula(c[1:]) else c for c in cells)
                yield reader.line_num, dict(zip(columns, bare, strict=False))
    except csv.Error as error:
        message = f"is not a table ({error}); get a good copy"
        raise BrokenFileError("bad-row", message, reader.line_num) from error

"""Writes rows as CSV, TSV, JSON or JSONL."""

import csv
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, TextIO

_FORMULA_STARTS = ("=", "+", "-", "@")
# Some readers of JSONL take these for line ends, and JSON does not escape them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_JSON = json.JSONEncoder(ensure_ascii=False)


class Listed(list[Any]):
    """A list of plain values, or of lists of them, that stays a list in a file."""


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
    raw: bool,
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
        line = line.translate(_LINE_BREAKS) if any(chr(c) in line for c in _LINE_BREAKS) else line
        stream.write(f"{',' if count else ''}\n{line}" if is_array else f"{line}\n")
        count += 1
    stream.write("\n]\n" if is_array else "")
    return count


def plain_value(value: Any) -> Any:
    """Return a value as JSON can hold it."""
    if value is None or isinstance(value, (str, int, Listed)):
        return value
    if isinstance(value, Decimal):
        value = float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value.hex() if isinstance(value, bytes) else str(value)


def _cell(value: Any, raw: bool) -> Any:
    if isinstance(value, Listed):
        return _JSON.encode(value)
    if raw or not isinstance(value, str):
        return plain_value(value)
    # The apostrophe keeps a spreadsheet from running the text as a formula.
    return f"'{value}" if is_formula(value) else value


def is_formula(text: str) -> bool:
    """Return whether a spreadsheet would run a cell with this text."""
    return text.startswith(("\t", "\r")) or text.lstrip().startswith(_FORMULA_STARTS)

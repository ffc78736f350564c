"""Reads the rows of a CSV, TSV, JSON, JSONL or Parquet file that `export` wrote."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from typing import Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.writers.parquet import load_pyarrow
from corpusdb.formats.writers.tables import is_formula

_BATCH_ROWS = 20_000


def read_rows(text: str, style: str, column: str) -> Iterator[tuple[int | None, Mapping[str, Any]]]:
    """Yield the line and cells of each row. A header is known by having `column`."""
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
                bare = (c[1:] if c[:1] == "'" and is_formula(c[1:]) else c for c in cells)
                yield reader.line_num, dict(zip(columns, bare, strict=False))
    except csv.Error as error:
        message = f"is not a table ({error}); get a good copy"
        raise BrokenFileError("bad-row", message, reader.line_num) from error


def read_parquet(data: bytes) -> Iterator[tuple[None, Mapping[str, Any]]]:
    """Yield the cells of each row, with None for its line."""
    arrow = load_pyarrow()
    try:
        file = arrow.parquet.ParquetFile(arrow.BufferReader(data))
        groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
        sizes = [group.total_byte_size for group in groups]
        # A row that repeats the last takes no room, so rows count too.
        if max(sum(sizes), 16 * file.metadata.num_rows) > limits.FILE_BYTES:
            raise limits.too_large(limits.FILE_BYTES, "export fewer docsets at a time")
        # Each row of a batch may hold a value as large as its group.
        rows = min(max(limits.FILE_BYTES // max([1, *sizes]), 1), _BATCH_ROWS)
        for batch in file.iter_batches(rows, use_threads=False):
            yield from ((None, row) for row in batch.to_pylist())
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        message = f"is damaged Parquet ({error}); get a whole copy"
        raise BrokenFileError("bad-parquet", message, None) from error

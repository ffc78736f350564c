"""Reads the rows of a CSV, TSV, JSON, JSONL or Parquet file, a few in memory at a time."""

import io
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import IO

from corpusdb.errors import BrokenFileError, SkippedFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.csv_rows import csv_rows
from corpusdb.formats.parsing.json_rows import Row, array_rows, line_rows
from corpusdb.formats.parsing.text_files import read_lines
from corpusdb.formats.readers.reader import Source
from corpusdb.formats.writers.parquet import load_pyarrow
from corpusdb.formats.writers.tables import is_formula
from corpusdb.records import Issue

SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet")
_BATCH_ROWS = 200


def table_rows(
    source: Source, is_header: Callable[[Sequence[str]], bool]
) -> Iterator[Row | BrokenFileError]:
    """Yield each row, or the reason that it is refused. `is_header` finds a CSV's header."""
    suffix = PurePath(source.name).suffix.lower()
    with source.open() as stream:
        if suffix == ".parquet":
            try:
                load_pyarrow()
            except BrokenFileError as error:
                # Without it there is no telling whether the file is meant as input.
                raise SkippedFileError(f"is not read: {error}", error.kind) from error
            yield from _parquet_rows(stream)
        elif suffix in (".csv", ".tsv"):
            for row in csv_rows(lambda: _lines(stream, source.issues), is_header):
                yield row if isinstance(row, BrokenFileError) else (row[0], _unguarded(row[1]))
        else:
            encoding = json.detect_encoding(head := stream.read(1024))
            stream.seek(0)
            if head.decode(encoding, "replace").lstrip().startswith("["):
                yield from array_rows(stream, encoding)
            else:
                yield from line_rows(read_lines(stream, source.issues))


def _lines(stream: IO[bytes], issues: list[Issue]) -> Iterator[str]:
    stream.seek(0)
    issues.clear()
    for line in read_lines(stream, issues):
        # It may lie within a quoted cell, so the rows after it cannot be trusted.
        if isinstance(line, BrokenFileError):
            raise line
        yield f"{line}\n"


def _unguarded(cells: Mapping[str, str]) -> dict[str, str]:
    """Return cells without the apostrophe that keeps a spreadsheet from running them."""
    return {k: v[1:] if v[:1] == "'" and is_formula(v[1:]) else v for k, v in cells.items()}


def _parquet_rows(stream: IO[bytes]) -> Iterator[Row]:
    """Yield each row, with its number in place of a line."""
    arrow = load_pyarrow()
    most = limits.FILE_BYTES + limits.EXPANSION * stream.seek(0, io.SEEK_END)
    try:
        file = arrow.parquet.ParquetFile(stream, buffer_size=limits.MB, pre_buffer=False)
        groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
        sizes = [group.total_byte_size for group in groups]
        # A row that repeats the last takes no room, so rows count too.
        if max(sum(sizes), 16 * file.metadata.num_rows) > most:
            raise limits.too_large(most, "save it in smaller shards")
        # Each row of a batch may hold a value as large as its group.
        rows = min(max(limits.FILE_BYTES // max([1, *sizes]), 1), _BATCH_ROWS)
        batches = file.iter_batches(rows, use_threads=False)
        yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        message = f"is damaged Parquet ({error}); get a whole copy"
        raise BrokenFileError("bad-parquet", message, None) from error

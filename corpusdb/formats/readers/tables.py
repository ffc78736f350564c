"""Reads the rows of a CSV, TSV, JSON, JSONL, Parquet or Arrow file."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import PurePath
from typing import IO

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.csv_rows import csv_rows
from corpusdb.formats.parsing.json_objects import IsHeader, rows_within
from corpusdb.formats.parsing.json_rows import Row, array_rows, line_rows, whole_values
from corpusdb.formats.parsing.text_files import read_lines, read_text
from corpusdb.formats.readers.arrow_rows import ARROW_SUFFIXES, arrow_rows
from corpusdb.formats.readers.reader import Source
from corpusdb.formats.writers.tables import is_formula
from corpusdb.records import Issue

SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", *ARROW_SUFFIXES)


def table_rows(source: Source, is_header: IsHeader) -> Iterator[Row | BrokenFileError]:
    """Yield each row of a table, or the reason that it is refused.

    `is_header` says whether some names are the table's columns, so that its header can be found.
    """
    suffix = PurePath(source.name).suffix.lower()
    with source.open() as stream:
        if suffix in ARROW_SUFFIXES:
            yield from arrow_rows(stream, suffix)
        elif suffix in (".csv", ".tsv"):
            for row in csv_rows(lambda: _lines(stream, source.issues), is_header):
                yield row if isinstance(row, BrokenFileError) else (row[0], _unguarded(row[1]))
        else:
            encoding = json.detect_encoding(head := stream.read(1024))
            stream.seek(0)
            if (start := head.decode(encoding, "replace").lstrip()).startswith("["):
                yield from array_rows(stream, encoding)
            elif start.startswith("{"):
                yield from _object_rows(stream, source.issues, is_header, suffix == ".json")
            else:
                yield from line_rows(read_lines(stream, source.issues))


def _object_rows(
    stream: IO[bytes], issues: list[Issue], is_header: IsHeader, is_json: bool
) -> Iterable[Row | BrokenFileError]:
    """Return the rows of JSONL, of objects that span lines, or of one object that holds them."""
    lines = line_rows(read_lines(stream, issues))
    head = list(islice(lines, 2))
    if len(head) > 1 and isinstance(head[0], tuple):
        return chain(head, lines)
    try:
        if stream.seek(0, io.SEEK_END) > limits.FILE_BYTES:
            raise limits.too_large(limits.FILE_BYTES, "save it as JSONL, with a row on each line")
        rows = list(whole_values(read_text(_rewound(stream, issues).read(), issues)))
    except BrokenFileError as error:
        if is_json:
            return [error]
        rows = []
    if len(rows) == 1 and (inner := rows_within(rows[0][1], is_header, is_json)) is not None:
        return enumerate(inner, 1)
    # A lone line is held to a row's limit.
    is_spread = is_json and len(head) > 1
    return rows if is_spread else line_rows(read_lines(_rewound(stream, issues), issues))


def _rewound(stream: IO[bytes], issues: list[Issue]) -> IO[bytes]:
    stream.seek(0)
    issues.clear()
    return stream


def _lines(stream: IO[bytes], issues: list[Issue]) -> Iterator[str]:
    for line in read_lines(_rewound(stream, issues), issues):
        # It may lie within a quoted cell, so the rows after it cannot be trusted.
        if isinstance(line, BrokenFileError):
            raise line
        yield f"{line}\n"


def _unguarded(cells: Mapping[str, str]) -> dict[str, str]:
    """Return cells without the apostrophe that keeps a spreadsheet from running them."""
    return {k: v[1:] if v[:1] == "'" and is_formula(v[1:]) else v for k, v in cells.items()}

"""Reads the rows of a Parquet or Arrow file, a batch in memory at a time."""

import io
from collections.abc import Iterator
from typing import IO, Any

from corpusdb.errors import BrokenFileError, SkippedFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.json_rows import Row
from corpusdb.formats.writers.parquet import load_pyarrow

ARROW_SUFFIXES = (".parquet", ".arrow")
_BATCH_ROWS = 200
_ROW_BYTES = 16
"""The size that is counted for each row, since a repeated row may take no room in the file."""
_SMALLER = "save it in smaller shards"


def arrow_rows(stream: IO[bytes], suffix: str) -> Iterator[Row]:
    """Yield each row, with its number in place of a line."""
    form = suffix.removeprefix(".")
    try:
        arrow = load_pyarrow(form.title())
    except BrokenFileError as error:
        # Without it there is no telling whether the file is meant as input.
        raise SkippedFileError(f"is not read: {error}", error.kind) from error
    most = limits.FILE_BYTES + limits.EXPANSION * stream.seek(0, io.SEEK_END)
    try:
        batches = (_parquet_batches if form == "parquet" else _ipc_batches)(arrow, stream, most)
        yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        message = f"is damaged {form.title()} ({error}); get a whole copy"
        raise BrokenFileError(f"bad-{form}", message, None) from error


def _parquet_batches(arrow: Any, stream: IO[bytes], most: int) -> Iterator[Any]:
    file = arrow.parquet.ParquetFile(stream, buffer_size=limits.MB, pre_buffer=False)
    groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
    sizes = [group.total_byte_size for group in groups]
    if max(sum(sizes), _ROW_BYTES * file.metadata.num_rows) > most:
        raise limits.too_large(most, _SMALLER)
    # Each row of a batch may hold a value as large as its group.
    rows = min(max(limits.FILE_BYTES // max([1, *sizes]), 1), _BATCH_ROWS)
    yield from file.iter_batches(rows, use_threads=False)


def _ipc_batches(arrow: Any, stream: IO[bytes], most: int) -> Iterator[Any]:
    stream.seek(0)
    is_file, size = stream.read(6) == b"ARROW1", 0
    stream.seek(0)
    if is_file:
        file = arrow.ipc.open_file(stream)
        batches = map(file.get_batch, range(file.num_record_batches))
    else:
        batches = arrow.ipc.open_stream(stream)
    for batch in batches:
        if (size := size + batch.get_total_buffer_size() + _ROW_BYTES * batch.num_rows) > most:
            raise limits.too_large(most, _SMALLER)
        # Arrow trusts a file's offsets, and a wrong one would crash the process.
        batch.validate(full=True)
        yield from (batch.slice(at, _BATCH_ROWS) for at in range(0, batch.num_rows, _BATCH_ROWS))

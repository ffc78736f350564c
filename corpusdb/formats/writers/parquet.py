"""Writes rows as Parquet, which needs the `parquet` extra."""

import marshal
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import IO, Any, get_args

from corpusdb.errors import BrokenFileError, how_to_install
from corpusdb.formats.writers.tables import plain_value

_GROUP_ROWS, _GROUP_DOCSETS = 20_000, 200
TYPE_NAMES = {bool: "bool", int: "int64", float: "float64", str: "string"}


def load_pyarrow(form: str = "Parquet") -> Any:
    """Import pyarrow, or raise the error that says how to install it."""
    try:
        import pyarrow.parquet
    except ImportError as error:
        remedy = how_to_install("parquet")
        raise BrokenFileError("no-pyarrow", f"{form} needs pyarrow; {remedy}", None) from error
    return pyarrow


def write_parquet(
    stream: IO[bytes], types: Mapping[str, type | None], rows: Iterable[Mapping[str, Any]]
) -> int:
    """Write `rows`, and return how many there were. A type that is None is told from the values."""
    arrow = load_pyarrow()
    if any(map(get_args, types.values())):
        return _write_lists(stream, types, iter(rows))
    seen = {name: {kind} if kind else set() for name, kind in types.items()}
    remaining, sizes = iter(rows), []
    # In SQLite any row can change a column's type, so the rows wait on disk until all are seen.
    with tempfile.TemporaryFile() as spool:
        while group := list(islice(remaining, _GROUP_ROWS)):
            columns = {name: [plain_value(row[name]) for row in group] for name in types}
            for name, values in columns.items():
                seen[name].update(map(type, values))
            spool.write(data := marshal.dumps(columns))
            sizes.append((len(data), len(group)))

        chosen = {name: _common(kinds - {type(None)}) for name, kinds in seen.items()}
        schema = arrow.schema([(name, _arrow_type(kind)) for name, kind in chosen.items()])
        spool.seek(0)
        with arrow.parquet.ParquetWriter(stream, schema) as writer:
            for size, _ in sizes:
                columns = marshal.loads(spool.read(size))
                cast = {name: _cast(values, chosen[name]) for name, values in columns.items()}
                writer.write_table(arrow.table(cast, schema=schema))
    return sum(count for _, count in sizes)


def _write_lists(
    stream: IO[bytes], types: Mapping[str, Any], rows: Iterator[Mapping[str, Any]]
) -> int:
    """Write rows that each hold a docset, and whose types are all known."""
    arrow, count = load_pyarrow(), 0
    schema = arrow.schema([(name, _arrow_type(kind)) for name, kind in types.items()])
    with arrow.parquet.ParquetWriter(stream, schema) as writer:
        while group := list(islice(rows, _GROUP_DOCSETS)):
            writer.write_table(arrow.Table.from_pylist(group, schema))
            count += len(group)
    return count


def _arrow_type(kind: Any) -> Any:
    if inner := get_args(kind):
        return load_pyarrow().list_(_arrow_type(inner[0]))
    return load_pyarrow().type_for_alias(TYPE_NAMES[kind])


def _common(kinds: set[type]) -> type:
    return next((kind for kind in (str, float, int, bool) if kind in kinds), str)


def _cast(values: Sequence[Any], kind: type) -> list[Any]:
    return [None if value is None else kind(value) for value in values]

"""Lets the methods of `Corpus` take DataFrames and other tables in place of files.

Each table is written to a temporary JSONL file, which is then read like any other.
"""

import functools
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar, cast

from corpusdb.errors import CorpusError
from corpusdb.formats.parsing.names import DEFAULT_DATASET

_Method = TypeVar("_Method", bound=Callable[..., Any])
_NAMED = ("scores", "people")
_KINDS = "a path, a DataFrame, a Dataset or DatasetDict, an Arrow table, or a list of dicts"


def takes_frames(stem: str) -> Callable[[_Method], _Method]:
    """Make a method take tables in memory wherever it takes paths. `stem` names their files."""

    def decorate(method: _Method) -> _Method:
        @functools.wraps(method)
        def call(self: object, *given: Any, **keywords: Any) -> Any:
            with ExitStack() as stack:
                paths = [path for each in given for path in _paths(each, stem, stack)]
                for name in (name for name in _NAMED if keywords.get(name) is not None):
                    found = _paths(keywords[name], name, stack)
                    keywords[name] = found[0] if len(found) == 1 else found
                return method(self, *paths, **keywords)

        return cast(_Method, call)

    return decorate


def _paths(given: Any, stem: str, stack: ExitStack) -> list[Any]:
    if isinstance(given, str | os.PathLike):
        return [given]
    if isinstance(given, Mapping):
        tables = {re.sub(r"\W", "_", str(split)): _rows(each) for split, each in given.items()}
    elif (
        (rows := _rows(given)) is None
        and isinstance(given, Iterable)
        and not isinstance(given, bytes)
    ):
        return [path for each in given for path in _paths(each, stem, stack)]
    else:
        tables = {stem: rows}
    if not tables or any(each is None for each in tables.values()):
        raise CorpusError(f"cannot read this {type(given).__name__}; give {_KINDS}")
    (folder := Path(stack.enter_context(TemporaryDirectory()), DEFAULT_DATASET)).mkdir()
    return [_written(folder / f"{name}.jsonl", rows or ()) for name, rows in tables.items()]


def _rows(table: Any) -> Iterable[Any] | None:
    """Return the rows of a table in memory, or None if it is no table. No library is imported."""
    if isinstance(table, list | tuple):
        return table if table and isinstance(table[0], Mapping) else None
    if hasattr(table, "to_batches"):
        return (row for batch in table.to_batches() for row in batch.to_pylist())
    if hasattr(table, "iter_rows"):
        return cast(Iterable[Any], table.iter_rows(named=True))
    if hasattr(table, "itertuples"):
        if not table.columns.is_unique:
            raise CorpusError("the DataFrame has two columns of one name; rename one")
        table = table.reset_index(drop=not any(table.index.names) or table.index.name in table)
        cells = table.astype(object).where(table.notna(), None).itertuples(index=False, name=None)
        return (dict(zip(map(str, table.columns), row, strict=True)) for row in cells)
    if hasattr(table, "with_format") and not isinstance(table, Mapping):
        return cast(Iterable[Any], table.with_format(None))
    return None


def _written(file: Path, rows: Iterable[Any]) -> Path:
    with file.open("w", encoding="utf-8") as stream:
        for number, row in enumerate(rows, 1):
            if not isinstance(row, Mapping):
                raise CorpusError(f"row {number} is {row!r:.40}; make each row a dict")
            cells = {
                str(name): None if cell != cell else cell for name, cell in _plain(row).items()
            }
            print(json.dumps(cells, default=str), file=stream)
    return file


def _plain(value: Any) -> Any:
    """Return a value with NumPy's arrays and numbers as Python's."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value

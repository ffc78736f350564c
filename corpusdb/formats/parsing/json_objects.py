"""Finds the rows within a JSON file that is one object."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats.parsing.columns import column_lengths
from corpusdb.formats.parsing.csv_rows import column_keys
from corpusdb.formats.parsing.shard_names import split_in

IsHeader = Callable[[Sequence[str]], bool]
"""A function that says whether some column names are those of the table that is wanted."""


def rows_within(whole: dict[str, Any], is_header: IsHeader, is_json: bool) -> list[Any] | None:
    """Return the rows that a JSON object holds, or None if the object is itself one row.

    `is_json` says that the file's name ends in .json. In any other file, an object with unknown
    columns is taken for a row.
    """
    values = list(whole.values())
    if values and all(isinstance(each, dict) and each for each in values):
        return _of_frame(whole, is_header)
    # This is pandas' orient="split".
    with suppress(LookupError, TypeError, ValueError):
        if isinstance(whole["data"][0], list):
            names = list(map(str, whole["columns"]))
            return [dict(zip(names, row, strict=True)) for row in whole["data"]]
    if "docset" in whole or is_header(list(column_lengths([_start(whole)]))):
        sizes = {len(each) if isinstance(each, list) else 0 for each in values}
        if is_json and len(sizes) == 1 and min(sizes) > 1:
            message = "may be one row, or hold a list for each column; save its rows as JSONL"
            raise BrokenFileError("bad-json", message, None)
        return None
    lists = {k: v for k, v in whole.items() if v and isinstance(v, list) and type(v[0]) is dict}
    known = {k: v for k, v in lists.items() if is_header(list(column_lengths(v[:1])))}
    lists = known or (lists if is_json and "id" not in whole else {})
    if len(lists) == 1 or (lists and all(map(split_in, lists))):
        return [
            _with_split(row, key if split_in(key) else whole.get("split"))
            for key, rows in lists.items()
            for row in rows
        ]
    if known:
        message = f"has rows under each of {', '.join(known)}; save each list as a file"
        raise BrokenFileError("bad-json", message, None)
    return None


def _start(whole: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value[:1] if isinstance(value, list) else value for key, value in whole.items()}


def _with_split(row: Any, split: object) -> Any:
    lacks_split = isinstance(row, dict) and "split" not in column_keys(row)
    return {"split": split} | row if lacks_split and isinstance(split, str) else row


def _of_frame(whole: dict[str, dict[str, Any]], is_header: IsHeader) -> list[Any] | None:
    """Return the rows of an object of objects, which pandas writes by column or by row."""
    first = next(iter(whole.values()))
    by_columns, by_rows = (
        (is_header(column_keys(names)), all(map(str.isdigit, labels)), len(labels))
        for names, labels in ((whole, first), (first, whole))
    )
    rows = whole
    if by_columns >= by_rows:
        labels = dict.fromkeys(label for each in whole.values() for label in each)
        # Objects with fields of their own are no columns.
        if "text" in labels or 2 * min(map(len, whole.values())) <= len(labels):
            return None
        rows = {label: {name: whole[name].get(label) for name in whole} for label in labels}
    # Numbers are pandas' own, but other labels were given.
    columns = column_keys(next(iter(rows.values())))
    has_id = any(each in ("id", "docset") or each.endswith("_id") for each in columns)
    if has_id or all(map(str.isdigit, rows)):
        return list(rows.values())
    return [{"id": label} | row for label, row in rows.items()]

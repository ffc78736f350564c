"""Reads a table of scores, with a row for each docset and system."""

import math
import re
from collections.abc import Sequence
from pathlib import PurePath

from corpusdb.errors import BrokenFileError
from corpusdb.formats.given_tables import KEYS, Table, given_files, named_columns, naming
from corpusdb.formats.parsing.columns import Roles, cell
from corpusdb.formats.parsing.table_docsets import Cells
from corpusdb.formats.readers.reader import InputFile

Scores = dict[tuple[str | None, str, str], float]
"""Scores by dataset, docset and system. The dataset is None if the table names none."""

_KNOWN = KEYS | {
    # `score` calls a system's summary so.
    "system": (*KEYS["system"], "summary"),
    "score": ("score", "value", "modified_score"),
    "metric": ("metric",),
}
_MISSING = {"", "-", "#n/a", "n/a", "na", "nan", "none", "null"}
_NUMBER = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def read_scores(path: str, columns: Sequence[str], warnings: list[str]) -> dict[str, Scores]:
    """Return the scores in a table, by metric. With no column `metric`, the file's name is used."""
    found: dict[str, Scores] = {}
    with given_files([path], warnings) as files:
        for file in files:
            with naming(file):
                _read(file, named_columns(columns, _KNOWN), found)
    return found


def _read(file: InputFile, named: Roles, found: dict[str, Scores]) -> None:
    # One --column serves all of a command's tables, so each takes the names that it has.
    has = Table(file, _KNOWN, {}).columns
    own = {role: tuple(name for name in names if name in has) for role, names in named.items()}
    table = Table(file, _KNOWN, {role: own[role] for role in own if own[role] or not named[role]})
    table.require("docset", "system", "score")
    roles, lines = table.roles, dict[object, int | None]()
    if len(roles["score"]) > 1 and not own.get("score"):
        raise table.error(f"could have its score in {' or '.join(roles['score'])}", "score")
    rows = list(table)
    written = (str(cell(content, name)).strip() for _, content in rows for name in roles["score"])
    has_decimal_comma = any("," in each and not _THOUSANDS.fullmatch(each) for each in written)
    for line, content in rows:
        cells = Cells(content, line)
        dataset, docset, system = (cells.name(roles[role]) for role in KEYS)
        if not (docset and system):
            message = f"has no {'system' if docset else 'docset'}; fill it in"
            raise BrokenFileError("bad-row", message, line)
        for column in roles["score"]:
            metric = cells.name(roles["metric"]) or PurePath(file.name).stem
            metric, key = column if len(roles["score"]) > 1 else metric, (dataset, docset, system)
            if (metric, key) in lines:
                message = (
                    f"repeats the score of {system} on {docset}, which line {lines[metric, key]}"
                    " has; keep one, or their mean"
                )
                raise BrokenFileError("duplicate-id", message, line)
            lines[metric, key], scores = line, found.setdefault(metric, {})
            if (score := _number(cell(content, column), line, has_decimal_comma)) is not None:
                scores[key] = score


def _number(value: object, line: int | None, has_decimal_comma: bool) -> float | None:
    text = str(value).strip().lower().replace("\u2212", "-")
    if text in _MISSING:
        return None
    digits = text.removesuffix("%").rstrip()
    if _THOUSANDS.fullmatch(digits) and not has_decimal_comma:
        message = f"has the score {text}, whose comma may mark thousands; write it with a point"
        raise BrokenFileError("bad-number", message, line)
    number = float(digits.replace(",", ".")) if _NUMBER.fullmatch(digits) else math.inf
    if not math.isfinite(number):
        message = f"has the score {value!r:.40}; make it a number, or leave it empty"
        raise BrokenFileError("bad-number", message, line)
    return number / 100 if digits != text else number

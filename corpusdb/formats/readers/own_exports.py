"""Recognizes the files that `export` wrote, so that they are not read back as new data."""

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

from corpusdb.errors import SkippedFileError
from corpusdb.formats.files.locations import LEFT_OUT, Location
from corpusdb.formats.readers.reader import Source
from corpusdb.formats.readers.textless import EDITED, TO_CORRECT, was_edited
from corpusdb.formats.writers.dataset_card import card_in
from corpusdb.formats.writers.trainers import STYLES

EXTRACTIVE_COLUMNS = {"docset", "sentences", "oracle"}
_COLUMNS = (
    EXTRACTIVE_COLUMNS,
    *({"dataset", "docset", key} for key in ("sentence_id", "annotation_id", "centrality")),
)
_BY_NAME = "give its own path to read it"


def skip_own_export(
    source: Source, rows: Sequence[Mapping[str, Any]], beside: Collection[str], has_roles: bool
) -> None:
    """Skip a table that is an export, unless the user asks for that very file as a dataset.

    `rows` are the table's first rows, and `beside` names the files in its folder.
    """
    location, columns = source.file.location, {key for row in rows for key in row}
    is_named = Location.of(location.root).parts[-1].startswith(source.name)
    if any(keys <= columns for keys in _COLUMNS) and not (is_named and has_roles):
        kind = EDITED if was_edited(source) else LEFT_OUT if is_named else "unrelated"
        raise SkippedFileError(f"is an export of corpusdb, and gives no input; {TO_CORRECT}", kind)
    if is_named:
        return
    # A trainer's style has the columns of many a data set, so only its card can be sure.
    if checksum := _checksum_on_card(Path(location.container)):
        kind = "unrelated" if checksum == source.sha256 else LEFT_OUT
        raise SkippedFileError(f"is an export of corpusdb, going by its card; {_BY_NAME}", kind)
    name = PurePath(source.name)
    has_index = name.with_suffix(f".index{name.suffix}").name in beside
    # MemSum's own data has several episodes in a row, where an export has one.
    if all(str(row.get("indices")).count("[") <= 2 for row in rows):
        for title, style in STYLES.items():
            if columns == style.types.keys() and (has_index or not style.apart):
                message = f"looks like `export extractive --style {title}`; {_BY_NAME}"
                raise SkippedFileError(message, LEFT_OUT)


def _checksum_on_card(file: Path) -> str | None:
    """Return a file's checksum from the data card of an `export extractive`, if one lists it."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        card = json.loads(Path(f"{file}.card.json").read_bytes())
        return str(card["file"]["sha256"]) if card["export"] == "extractive" else None
    with suppress(OSError, ValueError, LookupError, TypeError):
        card = card_in(file.with_name("README.md").read_text("utf-8")) or {}
        return str(card["files"][file.name]) if card["export"] == "extractive" else None
    return None

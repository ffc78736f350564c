"""Reads the rows of `export corrections`, with their text or without."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.columns import keyed
from corpusdb.formats.parsing.table_docsets import Cells
from corpusdb.formats.parsing.values import number, storable
from corpusdb.formats.readers.reader import Reader, Source
from corpusdb.formats.readers.tables import table_rows
from corpusdb.formats.readers.textless import EDITED
from corpusdb.formats.writers.corrections import key_of, time_in
from corpusdb.records import Correction, Corrections

MARKS = {"correction", "anchor"}
"""The columns that only such an export has."""


class CorrectionsReader(Reader):
    """A file of people's verdicts. It claims no file itself: `TableReader` passes them on."""

    gives = Corrections

    def read(self, source: Source) -> list[Corrections]:
        rows = []
        for row in table_rows(source, MARKS.issubset):
            if isinstance(row, BrokenFileError):
                raise row
            if not (isinstance(row[1], dict) and (found := as_exported(keyed(row[1]), row[0]))):
                message = "is not as `export corrections` wrote it; give it to `corpusdb correct`"
                raise BrokenFileError(EDITED, message, row[0])
            rows.append(found)
        return [Corrections(rows)]


def as_exported(content: Mapping[str, Any], line: int | None) -> Correction | None:
    """Return the verdict of a row that is as it was exported, or else None."""
    names = ("correction", "dataset", "docset", "document", "label", "annotator", "anchor")
    cells = [Cells(content, line).name((name,)) or "" for name in names]
    key, dataset, docset, document, label, annotator, anchor = cells
    position, uid, start, end = (
        number(content.get(name)) for name in ("position", "scu_uid", "span_start", "span_end")
    )
    if not all(cells) or position is None or uid is None:
        return None
    for name in cells:
        limits.check_name(name, line)
    note, text, scu_label = (
        storable(str(content[name])) if content.get(name) else None
        for name in ("note", "text", "scu_label")
    )
    place, said = (dataset, docset, document, position, uid), (label.lower(), annotator)
    found = Correction(key, *place, *said, time_in(key), anchor, note, text, scu_label, start, end)
    found = found._replace(undoes=Cells(content, line).name(("undoes",)))
    # The key tells what it is, however a spreadsheet has spelled that column.
    kinds = (found._replace(is_adjudication=each) for each in (False, True, None))
    with suppress(ValueError):
        return next((each for each in kinds if key_of(each) == key), None)
    return None

"""Writes a view's rows to a file."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from sqlalchemy import Connection, text

from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.atomic import atomic_text_file
from corpusdb.formats.rows import write_rows
from corpusdb.pipeline.selection import select_docsets

_VIEWS = {"sentences": "sentence_label"}
_FORMATS = {".jsonl": "jsonl", ".csv": "csv", ".tsv": "tsv"}


def export(
    database: Database,
    what: str,
    to: Path,
    docsets: Collection[str],
    datasets: Collection[str],
    unjudged: bool,
    raw: bool,
) -> int:
    """Write the rows, in the format that the extension names. Returns how many there were."""
    if what not in _VIEWS:
        raise CorpusError(f"there is no export named {what!r}; choose {' or '.join(_VIEWS)}")
    style = _FORMATS.get(to.suffix.lower())
    if style is None:
        raise CorpusError(f"{to}: cannot tell the format; end the name in {', '.join(_FORMATS)}")
    with database.read() as connection:
        if database.file and to.exists() and os.path.samefile(to, database.file):
            raise CorpusError(f"{to}: is the corpus itself; give --to another name")
        chosen = select_docsets(connection, docsets, datasets)
        columns = list(connection.execute(text(f"SELECT * FROM {_VIEWS[what]} LIMIT 0")).keys())
        rows = _sentences(connection, set(chosen), unjudged)
        with atomic_text_file(to) as stream:
            return write_rows(stream, style, columns, rows, raw)


def _sentences(connection: Connection, chosen: set[int], unjudged: bool) -> Iterator[Row]:
    by_bytes = ' COLLATE "C"' if connection.dialect.name == "postgresql" else ""
    query = text(f"""
        SELECT docset.id AS docset_id, s.*
        FROM sentence_label AS s
        JOIN dataset ON dataset.name = s.dataset
        JOIN docset ON docset.dataset_id = dataset.id AND docset.name = s.docset
        {"" if unjudged else "WHERE s.label <> 'unjudged'"}
        ORDER BY s.dataset{by_bytes}, s.docset{by_bytes}, s.document{by_bytes}, s.position
    """)
    for found in connection.execute(query.execution_options(yield_per=1000)).mappings():
        row = dict(found)
        if row.pop("docset_id") in chosen:
            yield row

"""Finds the stored files that are no longer under the paths being built, for --prune."""

import os
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, select

from corpusdb.db import schema as db
from corpusdb.db.batch import streamed
from corpusdb.formats.files.locations import Rejected
from corpusdb.pipeline.docset.source_files import file_path
from corpusdb.pipeline.ingest.stored_files import CLOSED, StoredFiles


def gone_files(
    connection: Connection,
    stored_files: StoredFiles,
    usable: Collection[str],
    rejected: Sequence[Rejected],
    docsets: Collection[str],
) -> list[Row[Any]]:
    """Return the files and sections that gave something, and whose paths are not `usable` now.

    One that cannot be opened may still be there, so it is left out, with all below it.
    """
    closed = tuple(
        f"{r.location.path}/".replace(os.sep, "/") for r in rejected if r.issue.kind in CLOSED
    )
    query = select(db.source_file).where(
        stored_files.is_given, db.source_file.c.sha256.is_not(None)
    )
    if docsets:
        named = select(db.docset.c.id).where(db.docset.c.name.in_(docsets))
        query = query.where(db.source_file.c.docset_id.in_(named))
    rows = (row for row in streamed(connection, query) if row.path not in usable)
    return [row for row in rows if not f"{file_path(row)}/".replace(os.sep, "/").startswith(closed)]


def count_inputs(rows: Sequence[Row[Any]]) -> int:
    """Return the number of whole files, and of sections whose files are not among them."""
    whole = {row.path for row in rows if not row.section}
    return len(whole) + sum(file_path(row) not in whole for row in rows)

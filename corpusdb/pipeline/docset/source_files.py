"""Has the helpers for the tables `source_file` and `ingest_issue` that several stages share."""

import os
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, exists, false, func, or_

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.records import Issue

REMOVED = "partly-removed"
"""The kind of issue for a file that has lost some of its records to `remove`."""


def file_path(row: Row[Any]) -> str:
    """Return the path of a `source_file` row, without its section."""
    return str(row.path.removesuffix(f"#{row.section}") if row.section else row.path)


def add_issues(batch: Batch, file_id: int, issues: Iterable[Issue]) -> None:
    """Queue rows of `ingest_report`."""
    for issue in issues:
        batch.add(db.ingest_issue, source_file_id=file_id, **asdict(issue))


def is_given(table: Table) -> ColumnElement[bool]:
    """Return the condition that some file gives a record of `table`."""
    return exists().where(db.file_record.c[f"{table.name}_id"] == table.c.id)


def is_under(roots: Iterable[str]) -> ColumnElement[bool]:
    """Return the condition that a stored file lies at or below one of some absolute paths."""
    path = db.source_file.c.container
    return or_(
        false(),
        *(
            (path == root) | (func.substr(path, 1, len(below)) == below)
            for root in roots
            for below in [os.path.join(root, "")]
        ),
    )

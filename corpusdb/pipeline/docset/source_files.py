"""The rows of `source_file` and `ingest_issue`, as far as several stages use them."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.records import Issue

REMOVED = "partly-removed"
"""The kind of issue of a file that `remove` took some records from."""


def file_path(row: Row[Any]) -> str:
    """Return the path of a `source_file` row, without its section."""
    return str(row.path.removesuffix(f"#{row.section}") if row.section else row.path)


def add_issues(batch: Batch, file_id: int, issues: Iterable[Issue]) -> None:
    """Queue rows of `ingest_report`."""
    for issue in issues:
        batch.add(db.ingest_issue, source_file_id=file_id, **asdict(issue))

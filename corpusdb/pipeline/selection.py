"""Turns the names given to --docset and --dataset into docsets, and reads their rows."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError, did_you_mean


class Chosen(NamedTuple):
    """A docset, by its names and its id."""

    dataset: str
    docset: str
    id: int


def select_docsets(
    connection: Connection, docsets: Collection[str] = (), datasets: Collection[str] = ()
) -> list[Chosen]:
    """The chosen docsets, or all of them, in order of dataset and name."""
    query = select(db.dataset.c.name, db.docset.c.name, db.docset.c.id).join_from(
        db.docset, db.dataset
    )
    rows = sorted(connection.execute(query))
    for column, (what, wanted) in enumerate((("dataset", datasets), ("docset", docsets))):
        known = {row[column] for row in rows}
        for name in wanted:
            if name not in known:
                hint = did_you_mean(name, known) or "see `corpusdb query coverage`"
                raise CorpusError(f"the corpus has no {what} {name!r}; {hint}")
        rows = [row for row in rows if not wanted or row[column] in wanted]
    return list(map(Chosen._make, rows))


def docset_rows(
    connection: Connection, view: str, docset: Chosen, order: Sequence[str], where: str = "1 = 1"
) -> list[Row]:
    """One docset's rows of a view."""
    query = text(f"SELECT * FROM {view} WHERE dataset = :dataset AND docset = :docset AND {where}")
    result = connection.execute(query, {"dataset": docset.dataset, "docset": docset.docset})
    names = list(result.keys())
    rows = [dict(zip(names, row, strict=True)) for row in result]
    # Sorted here, since a server's collation would make the order depend on its locale.
    return sorted(rows, key=lambda row: [(row[name] is not None, row[name]) for name in order])


def some(items: Sequence[str], most: int = 6) -> str:
    """The first few names, for a message."""
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest

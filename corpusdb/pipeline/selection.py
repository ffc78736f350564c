"""Turns the names given to --docset and --dataset into docset ids."""

import difflib
from collections.abc import Collection

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError


def select_docsets(
    connection: Connection, docsets: Collection[str] = (), datasets: Collection[str] = ()
) -> list[int]:
    """The chosen docsets, or all of them, in order of dataset and name."""
    query = select(db.dataset.c.name, db.docset.c.name, db.docset.c.id).join_from(
        db.docset, db.dataset
    )
    rows = sorted(connection.execute(query))
    for column, (what, wanted) in enumerate((("dataset", datasets), ("docset", docsets))):
        known = {row[column] for row in rows}
        for name in wanted:
            if name not in known:
                close = " or ".join(difflib.get_close_matches(name, sorted(known)))
                hint = f"did you mean {close}?" if close else "see `corpusdb query coverage`"
                raise CorpusError(f"the corpus has no {what} {name!r}; {hint}")
        rows = [row for row in rows if not wanted or row[column] in wanted]
    return [row[2] for row in rows]

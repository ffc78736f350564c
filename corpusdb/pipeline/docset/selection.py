"""Turns the names given to --docset and --dataset into docsets, and reads their rows."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError, did_you_mean


class StoredDocset(NamedTuple):
    """A docset in the corpus, by its names and its id."""

    dataset: str
    docset: str
    id: int


def select_docsets(
    connection: Connection, docsets: Collection[str] = (), datasets: Collection[str] = ()
) -> list[StoredDocset]:
    """Return the named docsets, or all of them, in order of dataset and name."""
    query = select(db.dataset.c.name, db.docset.c.name, db.docset.c.id).join_from(
        db.docset, db.dataset
    )
    rows = sorted(connection.execute(query))
    for column, (what, wanted) in enumerate((("dataset", datasets), ("docset", docsets))):
        require_known(what, wanted, {row[column] for row in rows}, "query coverage")
        rows = [row for row in rows if not wanted or row[column] in wanted]
    return list(map(StoredDocset._make, rows))


class Docsets:
    """Finds a stored docset by the name that a user's file gives it."""

    def __init__(self, connection: Connection, datasets: Collection[str]) -> None:
        self.names: defaultdict[str, list[StoredDocset]] = defaultdict(list)
        self._folded: defaultdict[str, list[StoredDocset]] = defaultdict(list)
        for each in select_docsets(connection):
            self.names[each.docset].append(each)
            self._folded[each.docset.lower()].append(each)
        self._datasets = datasets

    def find(self, key: tuple[str | None, str], place: str) -> StoredDocset:
        """Return the one docset that has a name, in any letter case. `place` is for the error."""
        dataset, name = key
        found = self.names.get(name) or self._folded.get(name.lower(), [])
        for wanted in ([dataset], self._datasets):
            found = [each for each in found if each.dataset in wanted] or found
        if not found:
            hint = did_you_mean(name, self.names) or "add it with `corpusdb build`"
            raise CorpusError(f"{place}: the corpus has no docset {name!r}; {hint}")
        if len(found) > 1:
            datasets = " and ".join(each.dataset for each in found)
            raise CorpusError(f"{place}: {datasets} each have a {name}; choose with --dataset")
        return found[0]


def require_known(what: str, wanted: Iterable[str], known: Collection[str], command: str) -> None:
    """Refuse the name of a dataset or docset that is not `known`. `command` lists those."""
    for name in wanted:
        if name not in known:
            hint = did_you_mean(name, known) or f"see `corpusdb {command}`"
            raise CorpusError(f"the corpus has no {what} {name!r}; {hint}")


def current_runs(connection: Connection, docset: StoredDocset, *steps: str) -> list[int]:
    """Return the runs of some steps whose rows the views show for a docset."""
    rows = docset_rows(connection, "current_run", docset, ["run_id"])
    return [row["run_id"] for row in rows if row["step"] in steps]


def docset_rows(
    connection: Connection,
    view: str,
    docset: StoredDocset,
    order: Sequence[str],
    where: str = "1 = 1",
) -> list[Row]:
    """Return one docset's rows of a view, sorted by the columns of `order`."""
    query = text(f"SELECT * FROM {view} WHERE dataset = :dataset AND docset = :docset AND {where}")
    result = connection.execute(query, {"dataset": docset.dataset, "docset": docset.docset})
    names = list(result.keys())
    rows = [dict(zip(names, row, strict=True)) for row in result]
    # Sorted here, since a server's collation would make the order depend on its locale.
    return sorted(rows, key=lambda row: [(row[name] is not None, row[name]) for name in order])


def first_few(items: Sequence[str], most: int = 6) -> str:
    """Return the first few of some names, for a message."""
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def natural(name: str) -> str:
    """Return a key that sorts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)

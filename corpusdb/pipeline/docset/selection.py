"""Turns the names given to --docset and --dataset into docsets, and reads their rows."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError, did_you_mean
from corpusdb.formats.parsing.shard_names import split_name


class StoredDocset(NamedTuple):
    """A docset in the corpus, by its names and its id."""

    dataset: str
    docset: str
    id: int


def select_docsets(
    connection: Connection, docsets: Collection[str] = (), datasets: Collection[str] = ()
) -> list[StoredDocset]:
    """Return the named docsets, or all of them, by dataset and in their given order."""
    query = select(db.dataset.c.name, db.docset.c.name, db.docset.c.id).join_from(
        db.docset, db.dataset
    )
    rows = connection.execute(
        query.order_by(db.docset.c.position.nulls_last(), db.docset.c.id)
    ).all()
    rows = sorted(rows, key=lambda row: row[0])
    for column, (what, wanted) in enumerate((("dataset", datasets), ("docset", docsets))):
        require_known(what, wanted, {row[column] for row in rows}, "query coverage")
        rows = [row for row in rows if not wanted or row[column] in wanted]
    return list(map(StoredDocset._make, rows))


def in_split(
    connection: Connection, docsets: Iterable[StoredDocset], split: str | None
) -> list[StoredDocset]:
    """Return those of some docsets that are in a split, or all if none is named."""
    if not split:
        return list(docsets)
    ids = set(connection.scalars(select(db.docset.c.id).filter_by(split=split_name(split))))
    if not ids:
        raise CorpusError(
            f"no docset is in the split {split_name(split)!r}; give your table a column `split`, or"
            " put its rows in files named like train.csv and test.csv, and build it again"
        )
    return [docset for docset in docsets if docset.id in ids]


class Docsets:
    """Finds a stored docset by the name that a user's file gives it."""

    def __init__(
        self, connection: Connection, datasets: Collection[str], split: str | None = None
    ) -> None:
        """`datasets` and `split` decide between docsets that have one name or id."""
        self.names: defaultdict[str, list[StoredDocset]] = defaultdict(list)
        self._folded: defaultdict[str, list[StoredDocset]] = defaultdict(list)
        file, docset = db.source_file.c, db.docset.c
        renamed = select(docset.id, file.row_id).join(db.source_file, file.docset_id == docset.id)
        ids = {
            row.id: row.row_id
            for row in connection.execute(renamed.where(file.row_id != docset.name))
        }
        for each in select_docsets(connection):
            for name in {each.docset, ids.get(each.id, each.docset)}:
                self.names[name].append(each)
                self._folded[name.lower()].append(each)
        of_split = select(docset.id).where(docset.split == split)
        self._datasets, self._in_split = (
            datasets,
            set(connection.scalars(of_split) if split else ()),
        )

    def find(self, key: tuple[str | None, str], place: str, by_id: bool = False) -> StoredDocset:
        """Return the one docset that has a name, in any letter case. `place` is for the error.

        With `by_id`, the name may be the id of a table's row, which rows of other splits share.
        """
        dataset, name = key
        found = self.names.get(name) or self._folded.get(name.lower(), [])
        if not by_id:
            found = [each for each in found if each.docset.lower() == name.lower()]
        for wanted in ([dataset], self._datasets):
            found = [each for each in found if each.dataset in wanted] or found
        found = [each for each in found if each.id in self._in_split] or found
        if not found:
            hint = did_you_mean(name, self.names) or "add it with `corpusdb build`"
            raise CorpusError(f"{place}: the corpus has no docset {name!r}; {hint}")
        if len(datasets := dict.fromkeys(each.dataset for each in found)) > 1:
            listed = " and ".join(datasets)
            raise CorpusError(f"{place}: {listed} each have a {name}; choose with --dataset")
        if len(found) > 1:
            raise CorpusError(
                f"{place}: the docsets {' and '.join(each.docset for each in found)} each had the"
                f" id {name}; choose with --split, or give a line for each docset and no ids"
            )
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
    """Return one docset's rows of a view, sorted by the columns of `order`.

    `document` stands for the order in which the documents were given.
    """
    query = text(f"SELECT * FROM {view} WHERE dataset = :dataset AND docset = :docset AND {where}")
    result = connection.execute(query, {"dataset": docset.dataset, "docset": docset.docset})
    names = list(result.keys())
    rows = [dict(zip(names, row, strict=True)) for row in result]
    places = {}
    if "document" in order and len({row["document"] for row in rows}) > 1:
        members = select(*db.docset_document.c["name", "position"]).filter_by(docset_id=docset.id)
        places = {row.name: row.position for row in connection.execute(members)}

    def key(row: Row) -> list[tuple[bool, object]]:
        values = (places.get(row[name], -1) if name == "document" else row[name] for name in order)
        return [(value is not None, value) for value in values]

    # Sorted here, since a server's collation would make the order depend on its locale.
    return sorted(rows, key=key)


def first_few(items: Sequence[str], most: int = 6) -> str:
    """Return the first few of some names as one string, and say how many more there are."""
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def natural(name: str) -> str:
    """Return a key that sorts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)

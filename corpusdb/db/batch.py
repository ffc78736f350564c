"""Collects rows for many tables and inserts them in a few statements."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, func, select

from corpusdb.db.schema import metadata

_PARENTS_FIRST = metadata.sorted_tables
Item = TypeVar("Item")


class Batch:
    """Rows waiting to be inserted. Ids are safe to hand out because writers hold a lock."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._rows: defaultdict[Table, list[dict[str, Any]]] = defaultdict(list)
        self._last_id: dict[Table, int] = {}

    def add(self, table: Table, /, **row: Any) -> int:
        """Queue a row, and return the id that it will have."""
        if table not in self._last_id:
            self._last_id[table] = self.connection.scalar(select(func.max(table.c.id))) or 0
        row["id"] = self._last_id[table] = self._last_id[table] + 1
        self._rows[table].append(row)
        return self._last_id[table]

    def add_link(self, table: Table, /, **row: Any) -> None:
        """Queue a row of a table that has no id."""
        self._rows[table].append(row)

    def flush(self) -> None:
        """Insert what is queued."""
        for table in _PARENTS_FIRST:
            if rows := self._rows.pop(table, None):
                self.connection.execute(table.insert(), rows)
        self._last_id.clear()


def chunks(items: Collection[Item]) -> Iterator[list[Item]]:
    """`items` in lists short enough for any database's IN."""
    listed = list(items)
    return (listed[low : low + 500] for low in range(0, len(listed), 500))


def insert(connection: Connection, table: Table, /, **row: Any) -> int:
    """Insert one row now, and return its id."""
    batch = Batch(connection)
    row_id = batch.add(table, **row)
    batch.flush()
    return row_id

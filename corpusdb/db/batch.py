"""Collects rows for many tables and inserts them in a few statements."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain
from operator import itemgetter
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, Row, Table

from corpusdb.db.postgres import copy_rows
from corpusdb.db.schema import metadata

_PARENTS_FIRST = metadata.sorted_tables
_MOST_VALUES = 400
Item = TypeVar("Item")


class Batch:
    """Rows waiting to be inserted. Ids are safe to hand out because writers hold a lock."""

    def __init__(self, connection: Connection, may_be_stale: bool = True) -> None:
        """`may_be_stale` is false if no other program has written since the inputs were read."""
        self.connection, self.may_be_stale = connection, may_be_stale
        self._rows: defaultdict[Table, list[dict[str, Any]]] = defaultdict(list)
        self._last_id: dict[Table, int] = {}

    def add(self, table: Table, /, **row: Any) -> int:
        """Queue a row of plain values, and return the id that it will have."""
        if table not in self._last_id:
            self._last_id[table] = _last_id(self.connection, table)
        row["id"] = self._last_id[table] = self._last_id[table] + 1
        self._rows[table].append(row)
        return self._last_id[table]

    def add_keyed(self, table: Table, /, **row: Any) -> None:
        """Queue a row of a table that has no id."""
        self._rows[table].append(row)

    def flush(self) -> None:
        """Insert what is queued."""
        for table in _PARENTS_FIRST:
            if rows := self._rows.pop(table, None):
                self._insert(table, rows)
        self._last_id.clear()

    def _insert(self, table: Table, rows: list[dict[str, Any]]) -> None:
        # Straight to the driver: SQLAlchemy's work on each row costs more than SQLite's.
        quote = self.connection.dialect.identifier_preparer.quote
        target = f"{quote(table.name)} ({', '.join(map(quote, rows[0]))})"
        values = list(map(itemgetter(*rows[0]), rows))
        if self.connection.dialect.name == "sqlite":
            # Many rows in a statement go in sooner than one at a time.
            marks, size = f"({', '.join('?' * len(rows[0]))})", _MOST_VALUES // len(rows[0])
            whole = len(values) - len(values) % size
            many = [tuple(chain(*values[at : at + size])) for at in range(0, whole, size)]
            for count, each in (size, many), (1, values[whole:]):
                if each:
                    sql = f"INSERT INTO {target} VALUES {', '.join([marks] * count)}"
                    self.connection.exec_driver_sql(sql, each)
        else:
            copy_rows(self.connection, target, values)


def chunks(items: Collection[Item]) -> Iterator[list[Item]]:
    """`items` in lists short enough for any database's IN."""
    listed = list(items)
    return (listed[low : low + 500] for low in range(0, len(listed), 500))


def streamed(connection: Connection, query: Executable) -> Iterator[Row[Any]]:
    """The rows of a query that may have very many, a few in memory at a time."""
    with connection.execute(query.execution_options(yield_per=200)) as result:
        yield from result


def insert(connection: Connection, table: Table, /, **row: Any) -> int:
    """Insert one row now, and return its id."""
    row_id = _last_id(connection, table) + 1
    connection.execute(table.insert(), {**row, "id": row_id})
    return row_id


def _last_id(connection: Connection, table: Table) -> int:
    return connection.exec_driver_sql(f"SELECT max(id) FROM {table.name}").scalar() or 0

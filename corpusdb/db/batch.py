"""Collects rows for many tables and inserts them in a few statements."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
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
        self._rows: defaultdict[Table, list[Sequence[Any]]] = defaultdict(list)
        self._columns: dict[Table, Sequence[str]] = {}
        self._last_id: dict[Table, int] = {}

    def new_ids(self, table: Table, count: int) -> range:
        """Return `count` ids for rows that are about to be queued."""
        last = self._last_id.get(table) or _last_id(self.connection, table)
        self._last_id[table] = last + count
        return range(last + 1, last + count + 1)

    def add(self, table: Table, /, **row: Any) -> int:
        """Queue a row of plain values, and return the id that it will have."""
        row["id"] = key = self.new_ids(table, 1)[0]
        self._queue(table, row)
        return key

    def add_keyed(self, table: Table, /, **row: Any) -> None:
        """Queue a row of a table that has no id."""
        self._queue(table, row)

    def _queue(self, table: Table, row: dict[str, Any]) -> None:
        self._rows[table].append(itemgetter(*self._columns.setdefault(table, [*row]))(row))

    def add_all(self, table: Table, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """Queue many rows. All the rows of one table must have the same columns, in one order."""
        self._columns[table] = columns
        self._rows[table] += rows

    def flush(self) -> None:
        """Insert what is queued."""
        for table in _PARENTS_FIRST:
            if rows := self._rows.pop(table, None):
                self._insert(table, self._columns.pop(table), rows)
        self._last_id.clear()

    def _insert(self, table: Table, columns: Sequence[str], rows: list[Sequence[Any]]) -> None:
        # Straight to the driver: SQLAlchemy's work on each row costs more than SQLite's.
        quote = self.connection.dialect.identifier_preparer.quote
        target = f"{quote(table.name)} ({', '.join(map(quote, columns))})"
        if self.connection.dialect.name != "sqlite":
            copy_rows(self.connection, target, rows)
            return
        # Many rows in one statement go in sooner than one at a time.
        marks, size = f"({', '.join('?' * len(columns))})", _MOST_VALUES // len(columns)
        whole = len(rows) - len(rows) % size
        for count, starts in (size, range(0, whole, size)), (1, range(whole, len(rows))):
            if values := [tuple(chain(*rows[at : at + count])) for at in starts]:
                sql = f"INSERT INTO {target} VALUES {', '.join([marks] * count)}"
                self.connection.exec_driver_sql(sql, values)


def chunks(items: Collection[Item]) -> Iterator[list[Item]]:
    """Yield `items` in lists that are short enough for any database's IN."""
    listed = list(items)
    return (listed[low : low + 500] for low in range(0, len(listed), 500))


def streamed(connection: Connection, query: Executable) -> Iterator[Row[Any]]:
    """Yield the rows of a large query, with only a few in memory at a time."""
    with connection.execute(query.execution_options(yield_per=200)) as result:
        yield from result


def insert(connection: Connection, table: Table, /, **row: Any) -> int:
    """Insert one row now, and return its id."""
    row_id = _last_id(connection, table) + 1
    connection.execute(table.insert(), {**row, "id": row_id})
    return row_id


def _last_id(connection: Connection, table: Table) -> int:
    return connection.exec_driver_sql(f"SELECT max(id) FROM {table.name}").scalar() or 0

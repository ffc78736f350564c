"""Runs the small queries that are repeated for every docset, bypassing SQLAlchemy for speed."""

import sqlite3
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, TextClause
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from corpusdb.db.sqlite import driver_of

Query = Select[*tuple[Any, ...]] | TextClause


def fetch(connection: Connection, query: Query, **values: object) -> list[tuple[Any, ...]]:
    """Return the rows of a query that was made once, given its parameters' values.

    SQLite gives 0 and 1 for a boolean here.
    """
    if connection.dialect.name != "sqlite":
        return list(map(tuple, connection.execute(query, values)))
    # SQLAlchemy's own work takes ten times as long as SQLite's answer.
    sql, constants = _compiled(query)
    try:
        return driver_of(connection).execute(sql, constants | values).fetchall()
    except sqlite3.Error as error:
        raise DBAPIError(sql, None, error) from error


@cache
def _compiled(query: Query) -> tuple[str, dict[str, Any]]:
    compiled = query.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), dict(compiled.params or {})

"""Creates the views, and renews them in a migration without harming what users built on them."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, inspect

from corpusdb.resources import QUERIES


def view_definitions(dialect: str = "sqlite") -> dict[str, str]:
    """Return each view's SQL by name, in an order in which they can be made."""
    # SQLite knows the standard name only from 3.44.
    joining = "group_concat(" if dialect == "sqlite" else "string_agg("
    return {
        file.stem.partition("_")[2]: file.read_text("utf-8").replace("string_agg(", joining)
        for file in sorted((QUERIES / "views").glob("*.sql"))
    }


@contextmanager
def renewed(connection: Connection) -> Iterator[None]:
    """Wrap a migration, so that the views are those of this release when it ends."""
    views = view_definitions(connection.dialect.name)
    if connection.dialect.name != "sqlite":
        yield
        old = set(inspect(connection).get_view_names())
        for name, sql in views.items():
            connection.exec_driver_sql(_replacement(connection, name, sql) if name in old else sql)
        return

    # SQLite cannot rebuild a table while a view names it, so the views step aside.
    triggers = "SELECT tbl_name, sql FROM sqlite_master WHERE type = 'trigger'"
    theirs = [sql for name, sql in connection.exec_driver_sql(triggers) if name.lower() in views]
    for name in reversed(views):
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {name}")
    yield
    for sql in (*views.values(), *theirs):
        connection.exec_driver_sql(sql)


def _replacement(connection: Connection, name: str, sql: str) -> str:
    """Return the SQL that replaces a view on PostgreSQL, with its old columns first.

    Replacing keeps a view's grants and the views on it, but may not reorder its columns.
    """
    query = f"({sql.partition(f'CREATE VIEW {name} AS')[2]}) AS defined"
    old, new = (
        list(connection.exec_driver_sql(f"SELECT * FROM {source} LIMIT 0").keys())
        for source in (name, query)
    )
    columns = ", ".join(f'"{column}"' for column in dict.fromkeys(old + new))
    return f"CREATE OR REPLACE VIEW {name} AS SELECT {columns} FROM {query}"

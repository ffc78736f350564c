"""Finds damage to a database as such: to its pages, its schema and its foreign keys."""

from collections.abc import Iterator

from sqlalchemy import Connection, and_, exists, func, inspect, select

from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions


def damaged_pages(connection: Connection) -> Iterator[str]:
    """A server looks after its own pages and constraints."""
    if connection.dialect.name == "sqlite":
        said = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
        yield from (" ".join(line.split()) for line in said if line != "ok")


def missing_parts(connection: Connection) -> Iterator[str]:
    """Users may add to the schema, but not take from it."""
    inspector = inspect(connection)
    tables, views = set(inspector.get_table_names()), set(inspector.get_view_names())
    for name, table in metadata.tables.items():
        if name not in tables:
            yield f"the table {name}"
            continue
        columns = {column["name"] for column in inspector.get_columns(name)}
        yield from (f"the column {name}.{c.name}" for c in table.c if c.name not in columns)
    yield from (f"the view {name}" for name in view_definitions() if name not in views)


def broken_keys(connection: Connection) -> Iterator[str]:
    """Other SQLite clients do not enforce them, unless they are told to."""
    for table in metadata.sorted_tables:
        for key in sorted(table.foreign_key_constraints, key=lambda key: str(key.name)):
            parent = exists().where(and_(*(each.parent == each.column for each in key.elements)))
            orphans = select(func.count()).select_from(table)
            orphans = orphans.where(*(column.is_not(None) for column in key.columns), ~parent)
            if count := connection.scalar(orphans):
                yield f"{count:,} of {table.name}, without their {key.referred_table.name}"

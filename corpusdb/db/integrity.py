"""Finds damage to a database's pages, schema and foreign keys."""

from collections.abc import Iterator

from sqlalchemy import Connection, and_, exists, func, inspect, select

from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions


def damaged_pages(connection: Connection) -> Iterator[str]:
    """Yield the faults that SQLite finds in its file. A server looks after its own."""
    if connection.dialect.name == "sqlite":
        said = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
        yield from (" ".join(line.split()) for line in said if line != "ok")


def missing_parts(connection: Connection) -> Iterator[str]:
    """Yield each of our tables, columns and views that is missing. Users may add their own."""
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
    """Yield a message for each foreign key by which some rows refer to a missing one.

    Other SQLite clients do not enforce foreign keys, unless they are told to.
    """
    for table in metadata.sorted_tables:
        for key in sorted(table.foreign_key_constraints, key=lambda key: str(key.name)):
            parent = exists().where(and_(*(each.parent == each.column for each in key.elements)))
            orphans = select(func.count()).select_from(table)
            orphans = orphans.where(*(column.is_not(None) for column in key.columns), ~parent)
            if count := connection.scalar(orphans):
                yield f"{count:,} of {table.name}, without their {key.referred_table.name}"

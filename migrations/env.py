"""Alembic's entry point. corpusdb.db.migrate supplies the connection."""

from alembic import context

from corpusdb.db.migrate import view_definitions
from corpusdb.db.schema import metadata

connection = context.config.attributes["connection"]
context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)

# SQLite cannot rebuild a table while a view names it, so the views step aside.
views = view_definitions()
for name in reversed(views):
    connection.exec_driver_sql(f"DROP VIEW IF EXISTS {name}")
context.run_migrations()
for sql in views.values():
    connection.exec_driver_sql(sql)

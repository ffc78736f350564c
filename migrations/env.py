"""Alembic's entry point. corpusdb.db.migrate supplies the connection, and sees to the views."""

from alembic import context

from corpusdb.db.schema import metadata

connection = context.config.attributes["connection"]
context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
context.run_migrations()

"""Stores the split that a data set's publisher gave each docset."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    is_server = op.get_bind().dialect.name == "postgresql"
    for table in ("docset", "source_file"):
        op.add_column(table, sa.Column("split", sa.Text(collation="C" if is_server else None)))

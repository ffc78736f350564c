"""Stores the whole of an extractor beside the weights that it shows."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    text = sa.Text(collation="C" if op.get_bind().dialect.name == "postgresql" else None)
    op.add_column("learned_model", sa.Column("data", text))

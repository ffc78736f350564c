"""Stores a chat judge's verdicts."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    text = sa.Text(collation="C" if op.get_bind().dialect.name == "postgresql" else None)
    op.create_table(
        "chat_verdict",
        sa.Column("digest", text, nullable=False),
        sa.Column("verdict", text, nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_chat_verdict")),
    )

"""Stores links' spans, a language model's units, and the order of a table's rows."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    text = sa.Text(collation="C" if op.get_bind().dialect.name == "postgresql" else None)
    for name in ("span_start", "span_end"):
        op.add_column("scu_prediction", sa.Column(name, sa.Integer()))
    op.add_column("source_file", sa.Column("position", sa.Integer()))
    op.create_table(
        "model_reply",
        sa.Column("summary_id", sa.Integer(), nullable=False),
        sa.Column("writer", text, nullable=False),
        sa.Column("units", text, nullable=False),
        sa.ForeignKeyConstraint(
            ["summary_id"],
            ["summary.id"],
            name=op.f("fk_model_reply_summary_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("summary_id", "writer", name=op.f("pk_model_reply")),
    )

"""Stores traced claims, the systems that were evaluated, and the SCUs that were not found."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def _create(table: str, key: list[str], owners: list[str], *parts: Any) -> None:
    """Make a table of integer keys, each owner's id, and some more columns and constraints."""
    ids = [f"{owner}_id" for owner in owners]
    op.create_table(
        table,
        *(
            sa.Column(name, sa.Integer(), autoincrement=False, nullable=False)
            for name in dict.fromkeys(key + ids)
        ),
        *parts,
        sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}")),
        *(
            sa.ForeignKeyConstraint(
                [name], [f"{owner}.id"], op.f(f"fk_{table}_{name}"), ondelete="CASCADE"
            )
            for owner, name in zip(owners, ids, strict=True)
        ),
    )


def _integers(names: str, nullable: bool = False) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer(), nullable=nullable) for name in names.split()]


def upgrade() -> None:
    text = sa.Text(collation="C" if op.get_bind().dialect.name == "postgresql" else None)
    op.add_column("summary", sa.Column("kept_from", text))
    _create(
        "metric_absence",
        ["metric_score_id", "scu_uid"],
        ["metric_score"],
        sa.Column("probability", sa.Double(), nullable=False),
    )
    _create(
        "traced_summary",
        ["id"],
        ["summary"],
        *_integers("run_id docset_id"),
        sa.UniqueConstraint("summary_id", name=op.f("uq_traced_summary_summary_id")),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            op.f("fk_traced_summary_run_id_docset_id"),
            ondelete="CASCADE",
        ),
    )
    _create(
        "claim",
        ["id"],
        ["traced_summary"],
        *_integers("position char_start char_end"),
        sa.Column("support", sa.Double()),
        sa.Column("status", text),
    )
    _create(
        "claim_sentence",
        ["claim_id", "sentence_id"],
        ["claim", "sentence"],
        sa.Column("probability", sa.Double(), nullable=False),
        *_integers("span_start span_end", nullable=True),
    )
    for table, *columns in (
        ("traced_summary", "run_id", "docset_id"),
        ("claim", "traced_summary_id"),
        ("claim_sentence", "sentence_id"),
    ):
        op.create_index(op.f("_".join(["ix", table, *columns])), table, columns)

"""Stores people's verdicts on sentences and SCUs, and the peers that they annotate in a browser."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_OWNERS = ("docset", "sentence", "scu", "correction")


def _columns(names: str, kind: Any, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def upgrade() -> None:
    text = sa.Text(collation="C" if op.get_bind().dialect.name == "postgresql" else None)
    op.create_table(
        "correction",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        *_columns("key dataset docset document", text),
        *_columns("position scu_uid", sa.Integer()),
        *_columns("label annotator made_at anchor status", text),
        *_columns("note text scu_label", text, nullable=True),
        *_columns("span_start span_end", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_correction")),
        sa.UniqueConstraint("key", name=op.f("uq_correction_key")),
        sa.CheckConstraint(
            "label IN ('positive', 'negative', 'withdrawn')", name=op.f("ck_correction_label")
        ),
    )
    op.create_index(op.f("ix_correction_docset"), "correction", ["docset"])
    op.create_table(
        "verdict",
        *_columns("docset_id sentence_id scu_uid scu_id correction_id", sa.Integer()),
        *_columns("is_positive", sa.Boolean()),
        *_columns("span_start span_end", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("docset_id", "sentence_id", "scu_uid", name=op.f("pk_verdict")),
        *(
            sa.ForeignKeyConstraint(
                [f"{name}_id"], [f"{name}.id"], op.f(f"fk_verdict_{name}_id"), ondelete="CASCADE"
            )
            for name in _OWNERS
        ),
    )
    for name in _OWNERS[1:]:
        op.create_index(op.f(f"ix_verdict_{name}_id"), "verdict", [f"{name}_id"])
    op.create_table(
        "peer_draft",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        *_columns("dataset docset peer annotator text marks", text),
        *_columns("is_finished", sa.Boolean()),
        *_columns("version", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_peer_draft")),
        sa.UniqueConstraint(
            *("docset", "dataset", "peer", "annotator"),
            name=op.f("uq_peer_draft_docset_dataset_peer_annotator"),
        ),
    )

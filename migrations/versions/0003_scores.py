"""Propositions, similarities, automatic scores, and labels and pyramids that a model made."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "imported_proposition",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_file_id", sa.Integer(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("sentence", sa.Text(), nullable=True),
        sa.Column("weight", sa.Integer(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=True),
        sa.Column("predicate", sa.Text(), nullable=True),
        sa.Column("object", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "role IN ('sentence', 'scu', 'row', 'column')",
            name=op.f("ck_imported_proposition_role"),
        ),
        sa.ForeignKeyConstraint(
            ["source_file_id"],
            ["source_file.id"],
            name=op.f("fk_imported_proposition_source_file_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imported_proposition")),
    )
    op.create_index(
        op.f("ix_imported_proposition_source_file_id"),
        "imported_proposition",
        ["source_file_id"],
        unique=False,
    )
    op.create_table(
        "metric_score",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("summary_id", sa.Integer(), nullable=True),
        sa.Column("path", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("metric", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.CheckConstraint(
            "(summary_id IS NULL) <> (path IS NULL)", name=op.f("ck_metric_score_owner")
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_metric_score_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["summary_id"],
            ["summary.id"],
            name=op.f("fk_metric_score_summary_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_metric_score")),
    )
    op.create_index(
        op.f("ix_metric_score_run_id_docset_id"),
        "metric_score",
        ["run_id", "docset_id"],
        unique=False,
    )
    op.create_index(
        op.f("ix_metric_score_summary_id"), "metric_score", ["summary_id"], unique=False
    )
    op.create_table(
        "passage",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("scu_uid", sa.Integer(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_passage_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_passage")),
    )
    op.create_index(
        op.f("ix_passage_run_id_docset_id"), "passage", ["run_id", "docset_id"], unique=False
    )
    op.create_table(
        "scu_prediction",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("scu_uid", sa.Integer(), nullable=False),
        sa.Column("probability", sa.Double(), nullable=False),
        sa.Column("is_link", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "probability BETWEEN 0 AND 1", name=op.f("ck_scu_prediction_probability")
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_scu_prediction_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"],
            ["sentence.id"],
            name=op.f("fk_scu_prediction_sentence_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "run_id", "docset_id", "sentence_id", "scu_uid", name=op.f("pk_scu_prediction")
        ),
    )
    op.create_index(
        op.f("ix_scu_prediction_sentence_id"), "scu_prediction", ["sentence_id"], unique=False
    )
    op.create_table(
        "imported_similarity",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("column_id", sa.Integer(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.CheckConstraint("value BETWEEN 0 AND 1", name=op.f("ck_imported_similarity_value")),
        sa.ForeignKeyConstraint(
            ["column_id"],
            ["imported_proposition.id"],
            name=op.f("fk_imported_similarity_column_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["row_id"],
            ["imported_proposition.id"],
            name=op.f("fk_imported_similarity_row_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("row_id", "column_id", name=op.f("pk_imported_similarity")),
    )
    op.create_index(
        op.f("ix_imported_similarity_column_id"), "imported_similarity", ["column_id"], unique=False
    )
    op.create_table(
        "metric_scu",
        sa.Column("metric_score_id", sa.Integer(), nullable=False),
        sa.Column("scu_uid", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("char_start", sa.Integer(), nullable=False),
        sa.Column("char_end", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["metric_score_id"],
            ["metric_score.id"],
            name=op.f("fk_metric_scu_metric_score_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("metric_score_id", "scu_uid", name=op.f("pk_metric_scu")),
    )
    op.create_table(
        "passage_comparison",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("passage_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["passage_id"],
            ["passage.id"],
            name=op.f("fk_passage_comparison_passage_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_passage_comparison_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "run_id", "docset_id", "passage_id", name=op.f("pk_passage_comparison")
        ),
    )
    op.create_index(
        op.f("ix_passage_comparison_passage_id"), "passage_comparison", ["passage_id"], unique=False
    )
    op.create_table(
        "proposition",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("passage_id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("predicate", sa.Text(), nullable=False),
        sa.Column("object", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["passage_id"],
            ["passage.id"],
            name=op.f("fk_proposition_passage_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_proposition")),
    )
    op.create_index(op.f("ix_proposition_passage_id"), "proposition", ["passage_id"], unique=False)
    op.create_table(
        "proposition_similarity",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("proposition_id", sa.Integer(), nullable=False),
        sa.Column("scu_proposition_id", sa.Integer(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.CheckConstraint("value BETWEEN 0 AND 1", name=op.f("ck_proposition_similarity_value")),
        sa.ForeignKeyConstraint(
            ["proposition_id"],
            ["proposition.id"],
            name=op.f("fk_proposition_similarity_proposition_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_proposition_similarity_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["scu_proposition_id"],
            ["proposition.id"],
            name=op.f("fk_proposition_similarity_scu_proposition_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "proposition_id", "run_id", "scu_proposition_id", name=op.f("pk_proposition_similarity")
        ),
    )
    op.create_index(
        op.f("ix_proposition_similarity_run_id_docset_id"),
        "proposition_similarity",
        ["run_id", "docset_id"],
        unique=False,
    )
    op.create_index(
        op.f("ix_proposition_similarity_scu_proposition_id"),
        "proposition_similarity",
        ["scu_proposition_id"],
        unique=False,
    )
    op.add_column("pyramid", sa.Column("model", sa.Text(), nullable=True))
    op.add_column("run_docset", sa.Column("basis", sa.Text(), nullable=True))
    op.add_column("run_docset", sa.Column("signature", sa.Text(), nullable=True))

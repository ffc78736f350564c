"""Files of many docsets, imported labels, and the sources of summary sentences."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "absence",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("scu_uid", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_absence_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"],
            ["sentence.id"],
            name=op.f("fk_absence_sentence_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "run_id", "docset_id", "sentence_id", "scu_uid", name=op.f("pk_absence")
        ),
    )
    op.create_index(op.f("ix_absence_sentence_id"), "absence", ["sentence_id"], unique=False)
    op.create_table(
        "imported_sentence",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_file_id", sa.Integer(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("document_name", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("picks", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("text_sha256", sa.Text(), nullable=True),
        sa.Column("char_start", sa.Integer(), nullable=True),
        sa.Column("char_end", sa.Integer(), nullable=True),
        sa.CheckConstraint(
            "label IN ('positive', 'negative', 'unjudged')", name=op.f("ck_imported_sentence_label")
        ),
        sa.CheckConstraint(
            "origin IN ('restored', 'ottawa')", name=op.f("ck_imported_sentence_origin")
        ),
        sa.ForeignKeyConstraint(
            ["source_file_id"],
            ["source_file.id"],
            name=op.f("fk_imported_sentence_source_file_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imported_sentence")),
    )
    op.create_index(
        op.f("ix_imported_sentence_document_name"),
        "imported_sentence",
        ["document_name"],
        unique=False,
    )
    op.create_index(
        op.f("ix_imported_sentence_source_file_id"),
        "imported_sentence",
        ["source_file_id"],
        unique=False,
    )
    op.create_table(
        "imported_scu",
        sa.Column("imported_sentence_id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("weight", sa.Integer(), nullable=False),
        sa.Column("votes", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["imported_sentence_id"],
            ["imported_sentence.id"],
            name=op.f("fk_imported_scu_imported_sentence_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("imported_sentence_id", "uid", name=op.f("pk_imported_scu")),
    )
    op.create_table(
        "summary_sentence",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("annotation_id", sa.Integer(), nullable=True),
        sa.Column("pyramid_reference_id", sa.Integer(), nullable=True),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("char_start", sa.Integer(), nullable=False),
        sa.Column("char_end", sa.Integer(), nullable=False),
        sa.Column("scu_count", sa.Integer(), nullable=True),
        sa.Column("sentence_id", sa.Integer(), nullable=True),
        sa.CheckConstraint(
            "(annotation_id IS NULL) <> (pyramid_reference_id IS NULL)",
            name=op.f("ck_summary_sentence_owner"),
        ),
        sa.ForeignKeyConstraint(
            ["annotation_id"],
            ["annotation.id"],
            name=op.f("fk_summary_sentence_annotation_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["pyramid_reference_id"],
            ["pyramid_reference.id"],
            name=op.f("fk_summary_sentence_pyramid_reference_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_summary_sentence_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"],
            ["sentence.id"],
            name=op.f("fk_summary_sentence_sentence_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_summary_sentence")),
    )
    op.create_index(
        op.f("ix_summary_sentence_annotation_id"),
        "summary_sentence",
        ["annotation_id"],
        unique=False,
    )
    op.create_index(
        op.f("ix_summary_sentence_pyramid_reference_id"),
        "summary_sentence",
        ["pyramid_reference_id"],
        unique=False,
    )
    op.create_index(
        op.f("ix_summary_sentence_run_id_docset_id"),
        "summary_sentence",
        ["run_id", "docset_id"],
        unique=False,
    )
    op.create_index(
        op.f("ix_summary_sentence_sentence_id"), "summary_sentence", ["sentence_id"], unique=False
    )
    op.add_column("annotation", sa.Column("stated_name", sa.Text(), nullable=True))
    op.add_column("source_file", sa.Column("section", sa.Text(), nullable=True))
    op.add_column("summary", sa.Column("stated_name", sa.Text(), nullable=True))
    op.add_column("topic", sa.Column("category", sa.Text(), nullable=True))

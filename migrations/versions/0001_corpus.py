"""The corpus as read, and the label step."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "dataset",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_dataset"),
        sa.UniqueConstraint("name", name="uq_dataset_name"),
    )
    op.create_table(
        "document",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("published", sa.Text(), nullable=True),
        sa.Column("headline", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_document"),
        sa.UniqueConstraint("checksum", name="uq_document_checksum"),
    )
    op.create_index("ix_document_name", "document", ["name"])
    op.create_table(
        "run",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=True),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_run"),
    )
    op.create_table(
        "sentence",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("char_start", sa.Integer(), nullable=False),
        sa.Column("char_end", sa.Integer(), nullable=False),
        sa.Column("is_headline", sa.Boolean(), nullable=False),
        sa.Column("word_count", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "0 <= char_start AND char_start < char_end", name=op.f("ck_sentence_span")
        ),
        sa.CheckConstraint("word_count > 0", name=op.f("ck_sentence_word_count")),
        sa.ForeignKeyConstraint(
            ["document_id"], ["document.id"], name="fk_sentence_document_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_sentence"),
        sa.UniqueConstraint("document_id", "position", name="uq_sentence_document_id_position"),
    )
    op.create_table(
        "topic",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("docset_name", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("narrative", sa.Text(), nullable=True),
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["dataset.id"], name="fk_topic_dataset_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_topic"),
        sa.UniqueConstraint(
            "dataset_id", "docset_name", "checksum", name="uq_topic_dataset_id_docset_name_checksum"
        ),
    )
    op.create_table(
        "docset",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("topic_name", sa.Text(), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=True),
        sa.Column("word_limit", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["dataset.id"], name="fk_docset_dataset_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["topic_id"], ["topic.id"], name="fk_docset_topic_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_docset"),
        sa.UniqueConstraint("dataset_id", "name", name="uq_docset_dataset_id_name"),
    )
    op.create_index("ix_docset_topic_id", "docset", ["topic_id"])
    op.create_table(
        "topic_document",
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("document_name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["topic_id"], ["topic.id"], name="fk_topic_document_topic_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("topic_id", "document_name", name="pk_topic_document"),
    )
    op.create_index("ix_topic_document_document_name", "topic_document", ["document_name"])
    op.create_table(
        "docset_document",
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("is_by_topic", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["docset_id"], ["docset.id"], name="fk_docset_document_docset_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["document_id"],
            ["document.id"],
            name="fk_docset_document_document_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("docset_id", "document_id", name="pk_docset_document"),
        sa.UniqueConstraint("docset_id", "name", name="uq_docset_document_docset_id_name"),
    )
    op.create_index("ix_docset_document_document_id", "docset_document", ["document_id"])
    op.create_table(
        "pyramid",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("reference_count", sa.Integer(), nullable=False),
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.CheckConstraint("reference_count > 0", name=op.f("ck_pyramid_reference_count")),
        sa.ForeignKeyConstraint(
            ["docset_id"], ["docset.id"], name="fk_pyramid_docset_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_pyramid"),
        sa.UniqueConstraint("docset_id", "checksum", name="uq_pyramid_docset_id_checksum"),
    )
    op.create_table(
        "run_docset",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["docset_id"], ["docset.id"], name="fk_run_docset_docset_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["run_id"], ["run.id"], name="fk_run_docset_run_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "docset_id", name="pk_run_docset"),
    )
    op.create_index("ix_run_docset_docset_id", "run_docset", ["docset_id"])
    op.create_table(
        "source_file",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("chosen_dataset", sa.Text(), nullable=False),
        sa.Column("container", sa.Text(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=True),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=True),
        sa.Column("docset_id", sa.Integer(), nullable=True),
        sa.Column("docset_is_guess", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "outcome <> 'stored' OR sha256 IS NOT NULL", name=op.f("ck_source_file_checksum")
        ),
        sa.CheckConstraint(
            "outcome IN ('stored', 'skipped', 'refused')", name=op.f("ck_source_file_outcome")
        ),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["dataset.id"], name="fk_source_file_dataset_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["docset_id"], ["docset.id"], name="fk_source_file_docset_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_source_file"),
        sa.UniqueConstraint("path", "chosen_dataset", name="uq_source_file_path_chosen_dataset"),
    )
    op.create_index("ix_source_file_dataset_id", "source_file", ["dataset_id"])
    op.create_index("ix_source_file_docset_id", "source_file", ["docset_id"])
    op.create_table(
        "summary",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.CheckConstraint("role IN ('reference', 'peer')", name=op.f("ck_summary_role")),
        sa.ForeignKeyConstraint(
            ["docset_id"], ["docset.id"], name="fk_summary_docset_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_summary"),
        sa.UniqueConstraint("docset_id", "checksum", name="uq_summary_docset_id_checksum"),
    )
    op.create_table(
        "annotation",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("pyramid_id", sa.Integer(), nullable=False),
        sa.Column("peer", sa.Text(), nullable=False),
        sa.Column("annotator", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("scu_count", sa.Integer(), nullable=False),
        sa.Column("repetitions", sa.Integer(), nullable=False),
        sa.Column("weight_sum", sa.Integer(), nullable=False),
        sa.Column("modified_score", sa.Double(), nullable=False),
        sa.Column("original_score", sa.Double(), nullable=True),
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.CheckConstraint("modified_score >= 0", name=op.f("ck_annotation_modified_score")),
        sa.CheckConstraint(
            "original_score BETWEEN 0 AND 1", name=op.f("ck_annotation_original_score")
        ),
        sa.ForeignKeyConstraint(
            ["docset_id"], ["docset.id"], name="fk_annotation_docset_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["pyramid_id"], ["pyramid.id"], name="fk_annotation_pyramid_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_annotation"),
        sa.UniqueConstraint("docset_id", "checksum", name="uq_annotation_docset_id_checksum"),
    )
    op.create_index("ix_annotation_pyramid_id", "annotation", ["pyramid_id"])
    op.create_table(
        "ingest_issue",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_file_id", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=True),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "outcome IN ('repaired', 'warning', 'skipped', 'refused')",
            name=op.f("ck_ingest_issue_outcome"),
        ),
        sa.ForeignKeyConstraint(
            ["source_file_id"],
            ["source_file.id"],
            name="fk_ingest_issue_source_file_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_ingest_issue"),
    )
    op.create_index("ix_ingest_issue_source_file_id", "ingest_issue", ["source_file_id"])
    op.create_table(
        "judgement",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("picks", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "label IN ('positive', 'negative', 'unjudged')", name=op.f("ck_judgement_label")
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name="fk_judgement_run_id_docset_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"], ["sentence.id"], name="fk_judgement_sentence_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "docset_id", "sentence_id", name="pk_judgement"),
    )
    op.create_index("ix_judgement_sentence_id", "judgement", ["sentence_id"])
    op.create_table(
        "link",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("scu_uid", sa.Integer(), nullable=False),
        sa.Column("votes", sa.Integer(), nullable=False),
        sa.CheckConstraint("votes > 0", name=op.f("ck_link_votes")),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name="fk_link_run_id_docset_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"], ["sentence.id"], name="fk_link_sentence_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "docset_id", "sentence_id", "scu_uid", name="pk_link"),
    )
    op.create_index("ix_link_sentence_id", "link", ["sentence_id"])
    op.create_table(
        "pyramid_reference",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("pyramid_id", sa.Integer(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("char_start", sa.Integer(), nullable=False),
        sa.Column("char_end", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "0 <= char_start AND char_start <= char_end", name=op.f("ck_pyramid_reference_span")
        ),
        sa.ForeignKeyConstraint(
            ["pyramid_id"],
            ["pyramid.id"],
            name="fk_pyramid_reference_pyramid_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_pyramid_reference"),
        sa.UniqueConstraint("pyramid_id", "author", name="uq_pyramid_reference_pyramid_id_author"),
    )
    op.create_table(
        "scu",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("pyramid_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("uid", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.Column("weight", sa.Integer(), nullable=False),
        sa.CheckConstraint("weight >= 0", name=op.f("ck_scu_weight")),
        sa.ForeignKeyConstraint(
            ["pyramid_id"], ["pyramid.id"], name="fk_scu_pyramid_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_scu"),
        sa.UniqueConstraint("pyramid_id", "uid", name="uq_scu_pyramid_id_uid"),
    )
    op.create_table(
        "contributor",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("scu_id", sa.Integer(), nullable=True),
        sa.Column("annotation_id", sa.Integer(), nullable=True),
        sa.Column("scu_uid", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "scu_id IS NOT NULL OR annotation_id IS NOT NULL", name=op.f("ck_contributor_owner")
        ),
        sa.ForeignKeyConstraint(
            ["annotation_id"],
            ["annotation.id"],
            name="fk_contributor_annotation_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["scu_id"], ["scu.id"], name="fk_contributor_scu_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_contributor"),
    )
    op.create_index("ix_contributor_annotation_id", "contributor", ["annotation_id"])
    op.create_index("ix_contributor_scu_id", "contributor", ["scu_id"])
    op.create_table(
        "docset_scu",
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("scu_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["docset_id"], ["docset.id"], name="fk_docset_scu_docset_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["scu_id"], ["scu.id"], name="fk_docset_scu_scu_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("docset_id", "uid", name="pk_docset_scu"),
    )
    op.create_index("ix_docset_scu_scu_id", "docset_scu", ["scu_id"])
    op.create_table(
        "file_record",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_file_id", sa.Integer(), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=True),
        sa.Column("document_id", sa.Integer(), nullable=True),
        sa.Column("summary_id", sa.Integer(), nullable=True),
        sa.Column("annotation_id", sa.Integer(), nullable=True),
        sa.Column("pyramid_id", sa.Integer(), nullable=True),
        sa.CheckConstraint(
            "CASE WHEN topic_id IS NULL THEN 0 ELSE 1 END "
            "+ CASE WHEN document_id IS NULL THEN 0 ELSE 1 END "
            "+ CASE WHEN summary_id IS NULL THEN 0 ELSE 1 END "
            "+ CASE WHEN annotation_id IS NULL THEN 0 ELSE 1 END "
            "+ CASE WHEN pyramid_id IS NULL THEN 0 ELSE 1 END = 1",
            name=op.f("ck_file_record_one_record"),
        ),
        sa.ForeignKeyConstraint(
            ["annotation_id"],
            ["annotation.id"],
            name="fk_file_record_annotation_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["document_id"], ["document.id"], name="fk_file_record_document_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["pyramid_id"], ["pyramid.id"], name="fk_file_record_pyramid_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["source_file_id"],
            ["source_file.id"],
            name="fk_file_record_source_file_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["summary_id"], ["summary.id"], name="fk_file_record_summary_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["topic_id"], ["topic.id"], name="fk_file_record_topic_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_file_record"),
    )
    op.create_index("ix_file_record_annotation_id", "file_record", ["annotation_id"])
    op.create_index("ix_file_record_document_id", "file_record", ["document_id"])
    op.create_index("ix_file_record_pyramid_id", "file_record", ["pyramid_id"])
    op.create_index("ix_file_record_source_file_id", "file_record", ["source_file_id"])
    op.create_index("ix_file_record_summary_id", "file_record", ["summary_id"])
    op.create_index("ix_file_record_topic_id", "file_record", ["topic_id"])
    op.create_table(
        "pick",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("annotation_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("words_shown", sa.Integer(), nullable=False),
        sa.Column("in_doubt", sa.Boolean(), nullable=False),
        sa.CheckConstraint("words_shown >= 0", name=op.f("ck_pick_words_shown")),
        sa.ForeignKeyConstraint(
            ["annotation_id"], ["annotation.id"], name="fk_pick_annotation_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name="fk_pick_run_id_docset_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"], ["sentence.id"], name="fk_pick_sentence_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_pick"),
        sa.UniqueConstraint(
            "annotation_id",
            "run_id",
            "sentence_id",
            name="uq_pick_annotation_id_run_id_sentence_id",
        ),
    )
    op.create_index("ix_pick_run_id_docset_id", "pick", ["run_id", "docset_id"])
    op.create_index("ix_pick_sentence_id", "pick", ["sentence_id"])
    op.create_table(
        "contributor_part",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("contributor_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("char_start", sa.Integer(), nullable=True),
        sa.Column("char_end", sa.Integer(), nullable=True),
        sa.Column("original_start", sa.Integer(), nullable=True),
        sa.Column("original_end", sa.Integer(), nullable=True),
        sa.Column("is_found", sa.Boolean(), nullable=False),
        sa.Column("pyramid_reference_id", sa.Integer(), nullable=True),
        sa.CheckConstraint(
            "0 <= char_start AND char_start <= char_end", name=op.f("ck_contributor_part_span")
        ),
        sa.CheckConstraint(
            "NOT is_found OR char_end IS NOT NULL", name=op.f("ck_contributor_part_found")
        ),
        sa.ForeignKeyConstraint(
            ["contributor_id"],
            ["contributor.id"],
            name="fk_contributor_part_contributor_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["pyramid_reference_id"],
            ["pyramid_reference.id"],
            name="fk_contributor_part_pyramid_reference_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_contributor_part"),
        sa.UniqueConstraint(
            "contributor_id", "position", name="uq_contributor_part_contributor_id_position"
        ),
    )
    op.create_index(
        "ix_contributor_part_pyramid_reference_id", "contributor_part", ["pyramid_reference_id"]
    )
    op.create_table(
        "placement",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("contributor_part_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=True),
        sa.Column("source_start", sa.Integer(), nullable=True),
        sa.Column("source_end", sa.Integer(), nullable=True),
        sa.Column("method", sa.Text(), nullable=True),
        sa.Column("similarity", sa.Double(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "(sentence_id IS NULL) = (reason IS NOT NULL)",
            name=op.f("ck_placement_place_or_reason"),
        ),
        sa.CheckConstraint(
            "0 <= source_start AND source_start < source_end", name=op.f("ck_placement_span")
        ),
        sa.CheckConstraint("similarity BETWEEN 0 AND 1", name=op.f("ck_placement_similarity")),
        sa.ForeignKeyConstraint(
            ["contributor_part_id"],
            ["contributor_part.id"],
            name="fk_placement_contributor_part_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name="fk_placement_run_id_docset_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"], ["sentence.id"], name="fk_placement_sentence_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_placement"),
        sa.UniqueConstraint(
            "contributor_part_id",
            "run_id",
            "sentence_id",
            name="uq_placement_contributor_part_id_run_id_sentence_id",
        ),
    )
    op.create_index("ix_placement_run_id_docset_id", "placement", ["run_id", "docset_id"])
    op.create_index("ix_placement_sentence_id", "placement", ["sentence_id"])

"""Features, training summaries, learned models, extracted summaries and experiments."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "experiment_cell",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("datasets", sa.Text(), nullable=False),
        sa.Column("docsets", sa.Integer(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("metric", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=True),
        sa.Column("p", sa.Double(), nullable=True),
        sa.Column("versus", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id"], ["run.id"], name=op.f("fk_experiment_cell_run_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_experiment_cell")),
    )
    op.create_index(op.f("ix_experiment_cell_run_id"), "experiment_cell", ["run_id"], unique=False)
    op.create_table(
        "learned_model",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("fold", sa.Integer(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("choice", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["run.id"], name=op.f("fk_learned_model_run_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_learned_model")),
        sa.UniqueConstraint("run_id", "fold", name=op.f("uq_learned_model_run_id_fold")),
    )
    op.create_table(
        "learned_weight",
        sa.Column("learned_model_id", sa.Integer(), nullable=False),
        sa.Column("feature", sa.Text(), nullable=False),
        sa.Column("weight", sa.Double(), nullable=False),
        sa.Column("effect", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["learned_model_id"],
            ["learned_model.id"],
            name=op.f("fk_learned_weight_learned_model_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("learned_model_id", "feature", name=op.f("pk_learned_weight")),
    )
    op.create_table(
        "held_out_docset",
        sa.Column("learned_model_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["docset_id"],
            ["docset.id"],
            name=op.f("fk_held_out_docset_docset_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["learned_model_id"],
            ["learned_model.id"],
            name=op.f("fk_held_out_docset_learned_model_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("learned_model_id", "docset_id", name=op.f("pk_held_out_docset")),
    )
    op.create_index(
        op.f("ix_held_out_docset_docset_id"), "held_out_docset", ["docset_id"], unique=False
    )
    op.create_table(
        "candidate_summary",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("unigram_overlap", sa.Integer(), nullable=False),
        sa.Column("bigram_overlap", sa.Integer(), nullable=False),
        sa.Column("trigram_overlap", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_candidate_summary_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_candidate_summary")),
        sa.UniqueConstraint(
            "run_id",
            "docset_id",
            "number",
            name=op.f("uq_candidate_summary_run_id_docset_id_number"),
        ),
    )
    op.create_table(
        "experiment_score",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("metric", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_experiment_score_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "run_id",
            "docset_id",
            "table_number",
            "system",
            "metric",
            name=op.f("pk_experiment_score"),
        ),
    )
    op.create_table(
        "extracted_summary",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("bound", sa.Double(), nullable=True),
        sa.Column("proven", sa.Boolean(), nullable=False),
        sa.Column("pruned", sa.Integer(), nullable=False),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_extracted_summary_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_extracted_summary")),
        sa.UniqueConstraint(
            "run_id", "docset_id", name=op.f("uq_extracted_summary_run_id_docset_id")
        ),
    )
    op.create_table(
        "sentence_feature",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("is_eligible", sa.Boolean(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("sentence_position", sa.Integer(), nullable=False),
        sa.Column("propositions", sa.Integer(), nullable=False),
        sa.Column("title_overlap", sa.Double(), nullable=False),
        sa.Column("unigram_frequency", sa.Double(), nullable=False),
        sa.Column("bigram_frequency", sa.Double(), nullable=False),
        sa.Column("unigram_tfidf", sa.Double(), nullable=False),
        sa.Column("bigram_tfidf", sa.Double(), nullable=False),
        sa.Column("centrality", sa.Double(), nullable=False),
        sa.Column("proposition_centrality", sa.Double(), nullable=False),
        sa.Column("proposition_support", sa.Double(), nullable=False),
        sa.Column("proposition_topic", sa.Double(), nullable=False),
        sa.Column("topic_similarity", sa.Double(), nullable=False),
        sa.Column("digit_share", sa.Double(), nullable=False),
        sa.Column("embedding_support", sa.Double(), nullable=True),
        sa.Column("embedding_topic", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_sentence_feature_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"],
            ["sentence.id"],
            name=op.f("fk_sentence_feature_sentence_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "run_id", "docset_id", "sentence_id", name=op.f("pk_sentence_feature")
        ),
    )
    op.create_index(
        op.f("ix_sentence_feature_sentence_id"), "sentence_feature", ["sentence_id"], unique=False
    )
    op.create_table(
        "sentence_target",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            name=op.f("fk_sentence_target_run_id_docset_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"],
            ["sentence.id"],
            name=op.f("fk_sentence_target_sentence_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "run_id", "docset_id", "sentence_id", name=op.f("pk_sentence_target")
        ),
    )
    op.create_index(
        op.f("ix_sentence_target_sentence_id"), "sentence_target", ["sentence_id"], unique=False
    )
    op.create_table(
        "candidate_sentence",
        sa.Column("candidate_summary_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["candidate_summary_id"],
            ["candidate_summary.id"],
            name=op.f("fk_candidate_sentence_candidate_summary_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"],
            ["sentence.id"],
            name=op.f("fk_candidate_sentence_sentence_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "candidate_summary_id", "sentence_id", name=op.f("pk_candidate_sentence")
        ),
    )
    op.create_index(
        op.f("ix_candidate_sentence_sentence_id"),
        "candidate_sentence",
        ["sentence_id"],
        unique=False,
    )
    op.create_table(
        "extracted_sentence",
        sa.Column("extracted_summary_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["extracted_summary_id"],
            ["extracted_summary.id"],
            name=op.f("fk_extracted_sentence_extracted_summary_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["sentence_id"],
            ["sentence.id"],
            name=op.f("fk_extracted_sentence_sentence_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "extracted_summary_id", "sentence_id", name=op.f("pk_extracted_sentence")
        ),
    )
    op.create_index(
        op.f("ix_extracted_sentence_sentence_id"),
        "extracted_sentence",
        ["sentence_id"],
        unique=False,
    )

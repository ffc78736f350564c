"""Stores where each label came from, and what each file said of its docset."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_SOURCES = (
    """
    UPDATE link SET source = CASE
        WHEN run_id IN (
            SELECT id FROM run
            WHERE settings IN ('{"matcher": "restored"}', '{"matcher": "ottawa"}')
        ) THEN 'imported'
        WHEN EXISTS (
            SELECT 1 FROM placement
            JOIN contributor_part ON contributor_part.id = contributor_part_id
            JOIN contributor ON contributor.id = contributor_id
            WHERE sentence_id = link.sentence_id AND scu_uid = link.scu_uid
                AND run_id = link.run_id AND docset_id = link.docset_id AND method <> 'elimination'
        ) THEN 'annotated'
        ELSE 'inferred'
    END
    """,
    """
    UPDATE judgement SET source = CASE
        WHEN label = 'positive' THEN (
            SELECT min(source) FROM link
            WHERE run_id = judgement.run_id AND docset_id = judgement.docset_id
                AND sentence_id = judgement.sentence_id
        )
        WHEN run_id IN (
            SELECT id FROM run
            WHERE settings IN ('{"matcher": "restored"}', '{"matcher": "ottawa"}')
        ) THEN 'imported'
        ELSE 'annotated'
    END
    """,
)


def upgrade() -> None:
    is_server = op.get_bind().dialect.name == "postgresql"
    text = sa.Text(collation="C") if is_server else sa.Text()
    for table, name in (("link", "source"), ("judgement", "source")):
        op.add_column(table, sa.Column(name, text))
    op.add_column("source_file", sa.Column("version", text))
    op.add_column("source_file", sa.Column("topic_name", text))
    op.add_column("source_file", sa.Column("word_limit", sa.Integer()))
    op.add_column(
        "document", sa.Column("is_split", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    for statement in _SOURCES:
        op.execute(statement)
    if is_server:
        # An entry of a B-tree holds 2,704 bytes, and a path may have more.
        op.drop_constraint(op.f("uq_source_file_path_chosen_dataset"), "source_file")
        op.execute(
            "CREATE UNIQUE INDEX uq_source_file_path ON source_file (md5(path), chosen_dataset)"
        )
        op.execute("CREATE INDEX ix_source_file_path ON source_file USING hash (path)")

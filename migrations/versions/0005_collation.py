"""On PostgreSQL, text sorts and compares by code point, as in SQLite, whatever the locale."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_TABLES = """
    annotation candidate_summary contributor contributor_part dataset docset docset_document
    document experiment_cell experiment_score extracted_summary imported_proposition imported_scu
    imported_sentence ingest_issue judgement learned_model learned_weight metric_score passage
    placement proposition pyramid pyramid_reference run run_docset scu sentence source_file summary
    topic topic_document
"""
# A column that a view shows cannot be altered, so an older corpus keeps its order there.
_FREE = sa.text("""
    SELECT attname FROM pg_attribute
    WHERE attrelid = to_regclass(:name) AND atttypid = 'text'::regtype AND NOT attisdropped
        AND NOT EXISTS (
            SELECT 1 FROM pg_depend
            WHERE refobjid = attrelid AND refobjsubid = attnum
                AND classid NOT IN ('pg_class'::regclass, 'pg_constraint'::regclass)
        )
""")


def upgrade() -> None:
    connection = op.get_bind()
    for name in _TABLES.split() if connection.dialect.name == "postgresql" else ():
        for column in connection.scalars(_FREE, {"name": name}).all():
            op.alter_column(name, column, type_=sa.Text(collation="C"))

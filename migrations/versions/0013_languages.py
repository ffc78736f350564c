"""Stores each docset's language, and the one by whose rules each document was cut."""

import logging

import sqlalchemy as sa
from alembic import op

from corpusdb.text.languages import find_language, named

revision = "0013"
down_revision = "0012"

_SAMPLE = """
    SELECT substr(text, 1, 1000) FROM docset_document JOIN document ON document.id = document_id
    WHERE docset_id = :id
    UNION ALL SELECT substr(text, 1, 1000) FROM summary WHERE docset_id = :id AND role = 'reference'
"""
_LABELS = "SELECT label FROM docset_scu JOIN scu ON scu.id = scu_id WHERE docset_id = :id"


def upgrade() -> None:
    connection = op.get_bind()
    text = sa.Text(collation="C" if connection.dialect.name == "postgresql" else None)
    for table in ("docset", "document"):
        op.add_column(table, sa.Column("language", text, nullable=False, server_default="en"))
    op.add_column("docset", sa.Column("given_language", text))

    others, sample, labels = {}, sa.text(_SAMPLE), sa.text(_LABELS)
    for docset in connection.scalars(sa.text("SELECT id FROM docset")).all():
        texts = connection.scalars(sample, key := {"id": docset}).all()
        if (language := find_language(texts or connection.scalars(labels, key))) != "en":
            others[docset] = language
    if others:
        rows = [{"id": docset, "language": language} for docset, language in others.items()]
        connection.execute(sa.text("UPDATE docset SET language = :language WHERE id = :id"), rows)
        logging.getLogger("corpusdb").warning(
            "%s of the docsets are in %s, and were cut into sentences and scored as English; run"
            " the same `corpusdb build` again to cut them anew",
            *(f"{len(others):,}", named(others.values())),
        )

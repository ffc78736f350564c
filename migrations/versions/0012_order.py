"""Stores the order in which docsets and documents were given, and what tells rows apart."""

import re
from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_GAVE = "EXISTS (SELECT 1 FROM file_record WHERE source_file_id = source_file.id AND ({}))"
# The texts of these rows were not summed up, so they are known by their paths and checksums alone.
_ROWS = f"""
    UPDATE source_file
    SET row_id = (SELECT name FROM docset WHERE id = docset_id), row_texts = ''
    WHERE section IS NOT NULL AND {_GAVE.format("document_id IS NOT NULL")}
        AND {_GAVE.format("summary_id IS NOT NULL OR pyramid_id IS NOT NULL")}
"""
_DOCSETS = """
    SELECT docset.id, docset.dataset_id, name, path, section, source_file.position, row_id
    FROM docset LEFT JOIN source_file ON docset_id = docset.id AND section IS NOT NULL
"""
_DOCUMENTS = """
    SELECT member.docset_id, member.document_id, member.name, file.path, file_record.id
    FROM docset_document AS member
    JOIN file_record ON file_record.document_id = member.document_id
    LEFT JOIN source_file AS file ON file.id = file_record.source_file_id
        AND file.docset_id = member.docset_id AND file.section IS NOT NULL
"""


def upgrade() -> None:
    connection = op.get_bind()
    text = sa.Text(collation="C" if connection.dialect.name == "postgresql" else None)
    for table in ("docset", "docset_document"):
        op.add_column(table, sa.Column("position", sa.Integer()))
    for name in ("row_id", "row_texts", "gaps"):
        op.add_column("source_file", sa.Column(name, text))
    op.add_column("source_file", sa.Column("is_gone", sa.Boolean()))
    op.execute(_ROWS)

    docsets = sorted(
        (row is None, _natural(_file(path, section)), place or 0, _natural(name), dataset, key)
        for key, dataset, name, path, section, place, row in connection.execute(sa.text(_DOCSETS))
    )
    first = {each[-2:]: each[1:] for each in reversed(docsets)}
    _number("docset", "dataset_id", "id", sorted(first, key=first.__getitem__))
    documents = sorted(
        (not path, _natural(path or name), record if path else 0, docset, key)
        for docset, key, name, path, record in connection.execute(sa.text(_DOCUMENTS))
    )
    order = list(dict.fromkeys(each[-2:] for each in documents))
    _number("docset_document", "docset_id", "document_id", order)


def _file(path: str | None, section: str | None) -> str:
    return (path or "").removesuffix(f"#{section}")


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _number(table: str, owner: str, key: str, order: list[tuple[int, int]]) -> None:
    counts, rows = Counter[int](), []
    for its_owner, its_key in order:
        rows.append({"owner": its_owner, "key": its_key, "position": counts[its_owner]})
        counts[its_owner] += 1
    update = f"UPDATE {table} SET position = :position WHERE {owner} = :owner AND {key} = :key"
    if rows:
        op.get_bind().execute(sa.text(update), rows)

"""Keeps each annotator's verdicts, and puts the work that was done in a browser into a log."""

import hashlib
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_EDITED, _REVIEWED = "review:pyramid", "review:peer"
_DOCSET = """
    SELECT docset.id FROM docset JOIN dataset ON dataset.id = dataset_id
    WHERE dataset.name = :dataset AND docset.name = :docset
"""
_WORKED_ON = f"""
    SELECT dataset, docset FROM peer_draft
    UNION SELECT dataset.name, docset.name
    FROM source_file JOIN docset ON docset.id = docset_id
    JOIN dataset ON dataset.id = docset.dataset_id
    WHERE container = '{_EDITED}'
"""
_GIVEN = """
    SELECT {0}_id FROM file_record JOIN source_file ON source_file.id = source_file_id
    WHERE container = '{1}'
"""
_SHOWN = """
    SELECT pyramid.id FROM docset_scu JOIN scu ON scu.id = scu_id
    JOIN pyramid ON pyramid.id = pyramid_id WHERE docset_scu.docset_id = :docset
    GROUP BY pyramid.id ORDER BY count(*) DESC, pyramid.checksum
"""
_PARTS = """
    SELECT contributor.id, contributor.label, comment, part.label, char_start, char_end,
        original_start, original_end, is_found
    FROM contributor JOIN contributor_part AS part ON contributor_id = contributor.id
    WHERE scu_id = :scu AND coalesce(annotation_id, 0) = 0 ORDER BY part.id
"""
_MARK = ("uid", "label", "start", "end", "probability", "verdict")


def upgrade() -> None:
    text = sa.Text(collation="C" if op.get_bind().dialect.name == "postgresql" else None)
    op.add_column("correction", sa.Column("is_adjudication", sa.Boolean()))
    for name in ("undoes", "origin", "followed_anchor"):
        op.add_column("correction", sa.Column(name, text))
    for name in ("is_held", "is_outdated"):
        op.add_column(
            "pyramid", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    _allow_ties()
    names = ("dataset", "docset", "annotator", "made_at", "action", "content")
    log = op.create_table(
        "study_entry",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        *(sa.Column(name, text, nullable=False) for name in names),
        sa.Column("undoes", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_study_entry")),
    )
    op.create_index(op.f("ix_study_entry_docset"), "study_entry", ["docset"])

    now, rows = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"), []
    for dataset, docset in sorted(map(tuple, _rows(_WORKED_ON))):
        for annotator, action, content in _entries(dataset, docset):
            values = dataset, docset, annotator, now, action, json.dumps(content)
            rows.append(dict(zip(names, values, strict=True)))
    op.bulk_insert(log, [{"id": number, **row} for number, row in enumerate(rows, 1)])
    reviewed = _GIVEN.format("annotation", _REVIEWED)
    op.execute(f"UPDATE annotation SET checksum = 'study:' || checksum WHERE id IN ({reviewed})")
    files = f"FROM source_file WHERE container IN ('{_EDITED}', '{_REVIEWED}')"
    for table in ("file_record", "ingest_issue"):
        op.execute(f"DELETE FROM {table} WHERE source_file_id IN (SELECT id {files})")
    op.execute(f"DELETE {files}")
    op.drop_table("peer_draft")


def _allow_ties() -> None:
    """Let a pair's verdicts come to no label, and count them."""
    sides = {"verdicts_for": "is_positive", "verdicts_against": "NOT is_positive"}
    counts = {name: f"CASE WHEN {said} THEN 1 ELSE 0 END" for name, said in sides.items()}
    if op.get_bind().dialect.name == "postgresql":
        op.alter_column("verdict", "is_positive", nullable=True)
        for name, count in counts.items():
            op.add_column("verdict", sa.Column(name, sa.Integer()))
            op.execute(f"UPDATE verdict SET {name} = {count}")
            op.alter_column("verdict", name, nullable=False)
        return
    # Not by renaming, which SQLite refuses while a user's view names one of ours that is absent.
    table = sa.Table("verdict", sa.MetaData(), autoload_with=op.get_bind())
    table.c.is_positive.nullable = True
    for name in counts:
        table.append_column(sa.Column(name, sa.Integer(), nullable=False))
    op.execute("CREATE TEMP TABLE old_verdict AS SELECT * FROM verdict")
    table.drop(op.get_bind())
    table.create(op.get_bind())
    op.execute(f"INSERT INTO verdict SELECT *, {', '.join(counts.values())} FROM old_verdict")
    op.execute("DROP TABLE old_verdict")


def _rows(sql: str, **values: object) -> list[sa.Row[Any]]:
    return list(op.get_bind().execute(sa.text(sql), values))


def _entries(dataset: str, docset: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield entries that come to a docset's drafts, each on its pyramid, the shown one last."""
    names = {"dataset": dataset, "docset": docset}
    key = next((row.id for row in _rows(_DOCSET, **names)), 0)
    shown = next((row.id for row in _rows(_SHOWN, docset=key)), None)
    reviewed = _GIVEN.format("annotation", _REVIEWED)
    annotations = f"SELECT * FROM annotation WHERE docset_id = :key AND id IN ({reviewed})"
    embedded = {
        (r.stated_name or r.peer, r.annotator): r.pyramid_id for r in _rows(annotations, key=key)
    }
    drafts: dict[int | None, list[sa.Row[Any]]] = {shown: []}
    own = "SELECT * FROM peer_draft WHERE dataset = :dataset AND docset = :docset ORDER BY id"
    for draft in _rows(own, **names):
        drafts.setdefault(embedded.get((draft.peer, draft.annotator), shown), []).append(draft)
    for pyramid in reversed(drafts):
        if pyramid:
            # Who made each edit is in the SCUs' comments, and no more than that was stored.
            yield "corpusdb upgrade", "take up", _taken_up(pyramid)
        for draft in drafts[pyramid]:
            marks = [[mark[name] for name in _MARK] for mark in json.loads(draft.marks)]
            is_finished = (draft.peer, draft.annotator) in embedded
            marks = [mark for mark in marks if mark[-1] or not is_finished]
            yield draft.annotator, "begin", {"peer": draft.peer, "text": draft.text, "marks": marks}
            if is_finished:
                yield draft.annotator, "finish", {"peer": draft.peer}


def _taken_up(key: int) -> dict[str, Any]:
    (row,) = _rows("SELECT * FROM pyramid WHERE id = :key", key=key)
    is_edited = (key,) in _rows(_GIVEN.format("pyramid", _EDITED))
    references = [
        [each.author, each.author, each.char_start, each.char_end]
        for each in _rows(
            "SELECT * FROM pyramid_reference WHERE pyramid_id = :key ORDER BY id", key=key
        )
    ]
    scus = []
    for scu in _rows("SELECT * FROM scu WHERE pyramid_id = :key ORDER BY id", key=key):
        contributors = [
            [scu.uid, label, comment, [[*part[3:-1], bool(part[-1])] for part in parts]]
            for (_, label, comment), parts in groupby(_rows(_PARTS, scu=scu.id), lambda r: r[:3])
        ]
        unknown: list[list[Any]] = [[scu.uid, "", None, []]] * scu.weight
        scus.append([scu.uid, scu.label, scu.comment, contributors or unknown])
    checksum = row.checksum.removeprefix("generated:")
    rename = "UPDATE pyramid SET checksum = :checksum WHERE id = :key"
    op.get_bind().execute(sa.text(rename), {"checksum": checksum, "key": key})
    texts = ("".join(row.text[start:end].split()) for _, _, start, end in references)
    return {
        "pyramid": [row.text, references, row.reference_count, scus],
        "checksum": checksum,
        "editable": is_edited or row.model is not None,
        "edited": is_edited,
        "texts": [hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts],
    }

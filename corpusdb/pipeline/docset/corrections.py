"""Keeps people's verdicts, and puts each on the sentence and SCU that it was given on, if any."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, delete, exists, select, update

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks
from corpusdb.matching.anchors import AnchoredDocument, find_scu, fingerprint
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.records import Anchor, Correction

_ROW = db.correction.c
_IS_LOST = _ROW.status.like("% gone")
_IS_ITS = (_ROW.dataset == db.dataset.c.name) & (_ROW.docset == db.docset.c.name)
_IS_POSITIVE = {"positive": True, "negative": False, "withdrawn": None}


def of_docset(table: Table, docset: StoredDocset) -> ColumnElement[bool]:
    """Return the condition that a row of `correction` or `peer_draft` names a docset."""
    return (table.c.dataset == docset.dataset) & (table.c.docset == docset.docset)


class Pairs:
    """A docset's sentences by document and position, and its SCUs by uid."""

    def __init__(self, connection: Connection, docset: int) -> None:
        member = db.docset_document.c
        query = select(member.name, *db.sentence.c["position", "id", "text"]).join_from(
            db.docset_document, db.sentence, db.sentence.c.document_id == member.document_id
        )
        rows = sorted(connection.execute(query.where(member.docset_id == docset)))
        self.sentences = {name: list(own) for name, own in groupby(rows, lambda row: row.name)}
        scus = select(db.scu).join(db.docset_scu).where(db.docset_scu.c.docset_id == docset)
        self.scus = {row.uid: row for row in connection.execute(scus)}
        self._documents: dict[str, AnchoredDocument] = {}

    def document(self, name: str) -> AnchoredDocument:
        if name not in self._documents:
            self._documents[name] = AnchoredDocument([r.text for r in self.sentences.get(name, ())])
        return self._documents[name]


def add_corrections(connection: Connection, rows: Sequence[Correction]) -> None:
    """Store verdicts that are new. They count for nothing until they are placed."""
    batch = Batch(connection)
    for row in rows:
        batch.add(db.correction, **row._asdict(), status="docset gone")
    batch.flush()


def restore_corrections(connection: Connection, rows: Sequence[Correction], dataset: str) -> None:
    """Store the exported verdicts that the corpus lacks. All go to `dataset`, if one is given."""
    new = {row.key: row._replace(dataset=dataset or row.dataset) for row in rows}
    for keys in chunks(new):
        if dataset:
            strays = update(db.correction).where(_ROW.key.in_(keys), _ROW.status == "docset gone")
            connection.execute(strays.values(dataset=dataset))
        for key in connection.scalars(select(_ROW.key).where(_ROW.key.in_(keys))):
            del new[key]
    add_corrections(connection, list(new.values()))


def place_corrections(connection: Connection, docset: int) -> None:
    """Bring a docset's rows of `verdict`, and its corrections' statuses, up to date."""
    query = select(db.correction).join(db.docset.join(db.dataset), _IS_ITS)
    if not (rows := connection.execute(query.where(db.docset.c.id == docset)).all()):
        return
    pairs, statuses = Pairs(connection, docset), dict[int, str]()
    labels = {uid: fingerprint(scu.label) for uid, scu in pairs.scus.items()}
    latest: dict[tuple[int, int], dict[str, Any]] = {}
    rows = sorted(rows, key=lambda row: (row.made_at, row.id))
    # By what it was given on, so that one whose sentence is gone can be replaced too.
    last = {_subject(row): row.id for row in rows}
    for row in rows:
        anchor, is_positive = Anchor.parse(row.anchor), _IS_POSITIVE[row.label]
        places = pairs.document(row.document).find(anchor, is_positive)
        uid = find_scu(anchor, row.scu_uid, labels)
        statuses[row.id] = "withdrawn" if is_positive is None else "replaced"
        if uid is None or not places:
            if is_positive is not None and last[_subject(row)] == row.id:
                statuses[row.id] = "SCU gone" if places else "sentence gone"
            continue
        for position, span in places:
            latest[pairs.sentences[row.document][position].id, uid] = {
                "scu_id": pairs.scus[uid].id,
                "correction_id": row.id,
                "is_positive": is_positive,
                **dict(zip(("span_start", "span_end"), span or (None, None), strict=True)),
            }
    connection.execute(delete(db.verdict).filter_by(docset_id=docset))
    batch = Batch(connection)
    for (sentence, uid), verdict in latest.items():
        if verdict["is_positive"] is not None:
            statuses[verdict["correction_id"]] = "current"
            batch.add_keyed(
                db.verdict, docset_id=docset, sentence_id=sentence, scu_uid=uid, **verdict
            )
    batch.flush()
    for row in (row for row in rows if row.status != statuses[row.id]):
        connection.execute(
            update(db.correction).filter_by(id=row.id).values(status=statuses[row.id])
        )


def _subject(row: Row[Any]) -> tuple[object, ...]:
    anchor = Anchor.parse(row.anchor)
    return row.document, anchor.sentence, anchor.copy, anchor.scu, row.scu_uid


def settle_corrections(connection: Connection) -> None:
    """Place the corrections that have no place, in any docset, or note that theirs is gone."""
    member = db.docset_document
    is_placed = exists().where(
        db.verdict.c.correction_id == _ROW.id,
        db.sentence.c.id == db.verdict.c.sentence_id,
        member.c.docset_id == db.verdict.c.docset_id,
        member.c.document_id == db.sentence.c.document_id,
    )
    is_loose = _IS_LOST | ((_ROW.status == "current") & ~is_placed)
    connection.execute(update(db.correction).where(is_loose).values(status="docset gone"))
    holders = select(db.docset.c.id).join(db.dataset).join(db.correction, _IS_ITS)
    for docset in connection.scalars(holders.where(_IS_LOST).distinct()).all():
        place_corrections(connection, docset)


def follow_rewording(connection: Connection, docset: int, uid: int, label: str) -> None:
    """Let an SCU's verdicts stay with it under a new label. Call it before the pyramid changes."""
    labels = {u: fingerprint(scu.label) for u, scu in Pairs(connection, docset).scus.items()}
    query = select(db.correction).join(db.docset.join(db.dataset), _IS_ITS)
    for row in connection.execute(query.where(db.docset.c.id == docset)).all():
        if find_scu(anchor := Anchor.parse(row.anchor), row.scu_uid, labels) == uid:
            values = {"anchor": str(anchor._replace(scu=fingerprint(label))), "scu_label": label}
            connection.execute(update(db.correction).filter_by(id=row.id).values(values))


def lost_corrections(connection: Connection) -> list[str]:
    """Return a warning if any verdict's docset, sentence or SCU is gone."""
    if not (counts := Counter(connection.scalars(select(_ROW.docset).where(_IS_LOST)))):
        return []
    return [
        f"verdicts whose sentence or SCU is gone are kept, but label nothing: {counts.total():,} in"
        f" {first_few(sorted(counts))}; `corpusdb correct` lists them"
    ]

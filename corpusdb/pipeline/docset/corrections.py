"""Stores people's verdicts, and works out which sentence and SCU each one now applies to.

A verdict follows its sentence's text and its SCU's wording, whatever their positions. The rules for
that are in `matching/anchors.py`. If either is gone, the verdict is kept with a status that says
so, and labels nothing until it is back.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, exists, select, update

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks
from corpusdb.matching.anchors import AnchoredDocument, find_scu, fingerprint
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.study_log import (
    is_of_its_docset,
    load_entries,
    of_docset,
    stored_docset,
)
from corpusdb.records import Anchor, Correction
from corpusdb.study.entries import EDITS, RELEASE, UNDO, Entry, standing
from corpusdb.study.verdicts import Answer, Standing, followed, sentence_of

_ROW, _MEMBER = db.correction.c, db.docset_document.c
IS_LOST = _ROW.status.like("% gone")
_IS_POSITIVE = {"positive": True, "negative": False, "withdrawn": None}


class Pair(NamedTuple):
    """A sentence, by its document and position, and an SCU."""

    document: str
    position: int
    uid: int


class Pairs:
    """The sentences of a docset's documents, its SCUs by uid, and what people say of them."""

    def __init__(
        self, connection: Connection, docset: StoredDocset, documents: Collection[str] = ()
    ) -> None:
        """With `documents`, only the verdicts on those are read."""
        self._connection, self._docset, self._only = connection, docset, documents
        scus = select(db.scu).join(db.docset_scu).where(db.docset_scu.c.docset_id == docset.id)
        self.scus = {row.uid: row for row in connection.execute(scus)}
        self._sentences: dict[str, list[Row[Any]]] = {}
        self._documents: dict[str, AnchoredDocument] = {}

    def sentences(self, document: str) -> list[Row[Any]]:
        """Return the ids and texts of a document's sentences. One that is gone has none."""
        if document not in self._sentences:
            query = select(*db.sentence.c["id", "text"]).order_by(db.sentence.c.position)
            query = query.join(db.docset_document, db.sentence.c.document_id == _MEMBER.document_id)
            query = query.where(_MEMBER.docset_id == self._docset.id, _MEMBER.name == document)
            self._sentences[document] = list(self._connection.execute(query))
        return self._sentences[document]

    def document(self, name: str) -> AnchoredDocument:
        """Return a document, to make or find anchors in."""
        if name not in self._documents:
            self._documents[name] = AnchoredDocument([row.text for row in self.sentences(name)])
        return self._documents[name]

    def standings(self) -> dict[Pair, Standing]:
        """Return what people say of each pair that has an answer."""
        return self._replay(self._rows())[0]

    def place(self) -> dict[Pair, Standing]:
        """Update the table `verdict` and each verdict's status, and return the new `standings`."""
        rows, connection = self._rows(), self._connection
        standings, states = self._replay(rows)
        old = delete(db.verdict).filter_by(docset_id=self._docset.id)
        if self._only:
            ids = [row.id for name in self._only for row in self.sentences(name)]
            for some in chunks(ids):
                connection.execute(old.where(db.verdict.c.sentence_id.in_(some)))
        else:
            connection.execute(old)
        keys, batch = {row.key: row.id for row in rows}, Batch(connection)
        for pair, each in standings.items():
            verdict, span = (decisive := each.decisive) or each.answers[-1]
            said = [answer.verdict.label for answer in each.own.values()]
            batch.add_keyed(
                db.verdict,
                docset_id=self._docset.id,
                sentence_id=self.sentences(pair.document)[pair.position].id,
                scu_uid=pair.uid,
                scu_id=self.scus[pair.uid].id,
                correction_id=keys[verdict.key],
                is_positive=decisive and verdict.label == "positive",
                verdicts_for=said.count("positive"),
                verdicts_against=said.count("negative"),
                span_start=span[0] if decisive and span else None,
                span_end=span[1] if decisive and span else None,
            )
        batch.flush()
        if changed := [
            {"row": row.id, "status": states[row.key][0], "followed_anchor": states[row.key][1]}
            for row in rows
            if (row.status, row.followed_anchor) != states[row.key]
        ]:
            connection.execute(update(db.correction).where(_ROW.id == bindparam("row")), changed)
        return standings

    @cached_property
    def _labels(self) -> dict[int, str]:
        return {uid: fingerprint(scu.label) for uid, scu in self.scus.items()}

    @cached_property
    def _edits(self) -> list[Entry]:
        return standing(load_entries(self._connection, self._docset, (*EDITS, RELEASE, UNDO)))

    def _rows(self) -> list[Row[Any]]:
        query = select(*_ROW[*Correction._fields, "id", "status", "followed_anchor"])
        query = query.where(of_docset(db.correction, self._docset))
        if self._only:
            query = query.where(_ROW.document.in_(self._only))
        return sorted(self._connection.execute(query), key=lambda row: (row.made_at, row.id))

    def _replay(
        self, rows: Sequence[Row[Any]]
    ) -> tuple[dict[Pair, Standing], dict[str, tuple[str, str | None]]]:
        """Return the standings and, by key, each verdict's status and any new anchor."""
        undone = {row.undoes for row in rows}
        statuses = {row.key: "undone" if row.key in undone else "withdrawn" for row in rows}
        given = [
            Correction._make(row[:-3]) for row in rows if not row.undoes and row.key not in undone
        ]
        now = followed(given, self._edits) if given else []
        standings: defaultdict[Pair, Standing] = defaultdict(Standing)
        # By what it was given on, so that one whose sentence is gone can be replaced too.
        subjects: defaultdict[object, Standing] = defaultdict(Standing)
        lost = {}
        for verdict in now:
            anchor, is_positive = Anchor.parse(verdict.anchor), _IS_POSITIVE[verdict.label]
            places = self.document(verdict.document).find(anchor, is_positive)
            uid = find_scu(anchor, verdict.scu_uid, self._labels)
            subjects[sentence_of(verdict), anchor.scu, verdict.scu_uid].add(Answer(verdict))
            statuses[verdict.key] = "withdrawn" if is_positive is None else "replaced"
            if uid is None or not places:
                lost[verdict.key] = "SCU gone" if places else "sentence gone"
                continue
            for position, span in places:
                standings[Pair(verdict.document, position, uid)].add(Answer(verdict, span))
        for each in subjects.values():
            statuses |= {
                a.verdict.key: lost[a.verdict.key] for a in each.answers if a.verdict.key in lost
            }
        for each in standings.values():
            statuses |= {answer.verdict.key: "current" for answer in each.answers}
        moved = {new.key: new.anchor for old, new in zip(given, now, strict=True) if old != new}
        states = {key: (status, moved.get(key)) for key, status in statuses.items()}
        return {pair: each for pair, each in standings.items() if each.answers}, states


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
    """Bring a docset's rows of `verdict`, and its verdicts' statuses, up to date."""
    its = select(_ROW.id).join(db.docset.join(db.dataset), is_of_its_docset(db.correction))
    if connection.scalar(its.where(db.docset.c.id == docset).limit(1)):
        Pairs(connection, stored_docset(connection, docset)).place()


def settle_corrections(connection: Connection) -> None:
    """Place the verdicts that have no place, in any docset, or note that theirs is gone."""
    is_placed = exists().where(
        db.verdict.c.docset_id == db.docset.c.id,
        db.docset.c.dataset_id == db.dataset.c.id,
        is_of_its_docset(db.correction),
        db.sentence.c.id == db.verdict.c.sentence_id,
        _MEMBER.docset_id == db.docset.c.id,
        _MEMBER.document_id == db.sentence.c.document_id,
        _MEMBER.name == _ROW.document,
    )
    is_loose = IS_LOST | ((_ROW.status == "current") & ~is_placed)
    connection.execute(update(db.correction).where(is_loose).values(status="docset gone"))
    holders = select(db.docset.c.id).join(db.dataset)
    holders = holders.join(db.correction, is_of_its_docset(db.correction))
    for docset in connection.scalars(holders.where(IS_LOST).distinct()).all():
        place_corrections(connection, docset)

"""Loads a docset's precedents: the peers that people annotated with spans."""

from collections import defaultdict

from sqlalchemy import Connection, Integer, bindparam, select

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.pipeline.docset.annotations import IS_SPANLESS
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.records import Precedent, Span

_DOCSET = bindparam("docset", type_=Integer)
_PART = db.contributor_part.c
_ANNOTATIONS = select(*db.annotation.c["id", "peer", "text"]).filter_by(docset_id=_DOCSET)
_PARTS = (
    select(*db.contributor.c["annotation_id", "scu_uid"])
    .add_columns(IS_SPANLESS, *_PART["is_found", "char_start", "char_end"])
    .select_from(db.contributor_part.join(db.contributor).join(db.annotation))
    .where(db.annotation.c.docset_id == _DOCSET, db.contributor.c.scu_id.is_not(None))
    .order_by(db.contributor.c.scu_uid, _PART.char_start, _PART.char_end)
)
_SUMMARIES = select(*db.summary.c["author", "text"]).filter_by(docset_id=_DOCSET)
_Found = defaultdict[int, dict[int, list[Span]]]


def load_found(connection: Connection, docset: int) -> tuple[_Found, set[int]]:
    """Return the spans of each annotation's SCUs, and the annotations with a spanless label."""
    found: _Found = defaultdict(dict)
    spanless, parts = set[int](), connection.execute(_PARTS, {"docset": docset})
    for annotation, uid, is_spanless, is_found, start, end in parts:
        found[annotation].setdefault(uid, []).extend([(start, end)] if is_found else [])
        if is_spanless:
            spanless.add(annotation)
    return found, spanless


def load_annotated_peers(
    connection: Connection, docset: StoredDocset
) -> list[tuple[Row, dict[int, list[Span]]]]:
    """Return each annotated peer's row of `summary_score`, with the spans of its SCUs."""
    found, order = load_found(connection, docset.id)[0], ["peer", "annotator", "text"]
    rows = docset_rows(connection, "summary_score", docset, order, "annotation_id IS NOT NULL")
    return [(row, found[row["annotation_id"]]) for row in rows]


def load_precedents(connection: Connection, docset: int) -> tuple[Precedent, ...]:
    """Return a docset's precedents, in an order that does not depend on when they were stored."""
    (found, spanless), given = load_found(connection, docset), {"docset": docset}
    if not any(any(spans.values()) for key, spans in found.items() if key not in spanless):
        return ()
    annotations = connection.execute(_ANNOTATIONS, given).all()
    texts = defaultdict(set)
    for *_, peer, text in (*annotations, *connection.execute(_SUMMARIES, given)):
        texts[peer].add(text)
    precedents = (
        Precedent(peer, text, found[key], tuple(sorted(texts[peer] - {text})))
        for key, peer, text in annotations
        if key not in spanless
    )
    return tuple(sorted(precedents, key=repr))

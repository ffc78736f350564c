"""Loads what people marked in a docset: annotated peers, the references' SCUs, and the links."""

from collections import defaultdict

from sqlalchemy import Connection, func, select

from corpusdb.db import schema as db
from corpusdb.matching.records import Peer, PeerPart
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.records import MarkedSCU

_CONTRIBUTOR, _PART = db.contributor.c, db.contributor_part.c
IS_SPANLESS = (_PART.label == "") & _PART.char_start.is_(None)
"""Whether a part stands for a label that came with no span."""


def load_peers(connection: Connection, docset: int) -> list[Peer]:
    """Return a docset's annotated peers, as the matchers take them."""
    query = (
        select(_CONTRIBUTOR.annotation_id, _CONTRIBUTOR.scu_id, _CONTRIBUTOR.scu_uid, IS_SPANLESS)
        .add_columns(
            _PART.id, _PART.contributor_id, _PART.is_found, _PART.char_start, _PART.char_end
        )
        .select_from(db.contributor_part.join(db.contributor).join(db.annotation))
        .where(db.annotation.c.docset_id == docset)
        .order_by(_PART.id)
    )
    shown = set(connection.scalars(select(db.docset_scu.c.uid).filter_by(docset_id=docset)))
    parts: defaultdict[int, list[PeerPart]] = defaultdict(list)
    for annotation, scu, uid, spanless, key, owner, is_found, start, end in connection.execute(
        query
    ):
        span = (start, end) if is_found else None
        has_scu = scu is not None or uid != 0
        is_linkable = (scu is not None and uid in shown) or not has_scu
        spanless = spanless and scu is not None and uid in shown
        parts[annotation].append(PeerPart(key, owner, span, has_scu, is_linkable, uid, spanless))
    peers = select(db.annotation.c.id, db.annotation.c.text).filter_by(docset_id=docset)
    rows = connection.execute(peers.order_by(db.annotation.c.id))
    return [Peer(row.id, row.text, tuple(parts[row.id])) for row in rows]


def load_pyramid_references(connection: Connection, docset: int) -> list[Peer]:
    """Return the references of the pyramid that most annotations embed, with their parts."""
    commonest = (
        select(db.pyramid.c.id, db.pyramid.c.text)
        .join_from(db.annotation, db.pyramid)
        .where(db.annotation.c.docset_id == docset)
        .group_by(db.pyramid.c.id)
        .order_by(func.count().desc(), db.pyramid.c.checksum)
    )
    pyramid, text = connection.execute(commonest.limit(1)).one()
    reference = db.pyramid_reference.c
    query = (
        select(
            reference.id.label("reference"), _PART.id, _PART.contributor_id, _CONTRIBUTOR.scu_uid
        )
        .add_columns(_PART.char_start - reference.char_start, _PART.char_end - reference.char_start)
        .select_from(db.contributor_part.join(db.contributor).join(db.pyramid_reference))
        .where(reference.pyramid_id == pyramid, _PART.is_found)
        .order_by(_PART.id)
    )
    parts: defaultdict[int, list[PeerPart]] = defaultdict(list)
    for holder, key, owner, uid, start, end in connection.execute(query):
        parts[holder].append(PeerPart(key, owner, (start, end), scu_uid=uid))
    # A pyramid that lists no contributors does not say which sentences have its SCUs.
    unknown = () if parts else (PeerPart(0, 0, None, is_spanless=True),)
    rows = select(db.pyramid_reference).filter_by(pyramid_id=pyramid).order_by(reference.id)
    return [
        Peer(row.id, text[row.char_start : row.char_end], (*parts[row.id], *unknown), True)
        for row in connection.execute(rows)
    ]


def linked_scus(connection: Connection, docset: StoredDocset) -> defaultdict[int, list[MarkedSCU]]:
    """Return the SCUs that people linked to each sentence of a docset, by the sentence's id."""
    scus: defaultdict[int, list[MarkedSCU]] = defaultdict(list)
    for row in docset_rows(connection, "sentence_scu", docset, ["scu_uid"]):
        scu = MarkedSCU(row["scu_uid"], row["scu_label"], row["weight"], row["votes"])
        scus[row["sentence_id"]].append(scu)
    return scus

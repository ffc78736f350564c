"""Loads a docset's sentences, peers and references as the matchers take them."""

from collections import defaultdict

from sqlalchemy import Connection, func, select

from corpusdb.db import schema as db
from corpusdb.matching.records import Peer, PeerPart, Sentence

_CONTRIBUTOR, _PART = db.contributor.c, db.contributor_part.c


def load_sentences(connection: Connection, docset: int) -> list[Sentence]:
    """A docset's sentences, in order of document and text."""
    sentence = db.sentence.c
    query = (
        select(sentence.id, sentence.document_id, sentence.char_start, sentence.text)
        .add_columns(sentence.is_headline, db.docset_document.c.name)
        .join(db.docset_document, db.docset_document.c.document_id == sentence.document_id)
        .where(db.docset_document.c.docset_id == docset)
    )
    # Sorted here, since a server's collation would make the order depend on its locale.
    rows = sorted(connection.execute(query).all(), key=lambda row: (row[5], row[2]))
    return [Sentence._make(row[:5]) for row in rows]


def load_peers(connection: Connection, docset: int) -> list[Peer]:
    """A docset's annotated peers."""
    is_spanless = (_PART.label == "") & _PART.char_start.is_(None)
    query = (
        select(_CONTRIBUTOR.annotation_id, _CONTRIBUTOR.scu_id, _CONTRIBUTOR.scu_uid, is_spanless)
        .add_columns(
            _PART.id, _PART.contributor_id, _PART.is_found, _PART.char_start, _PART.char_end
        )
        .select_from(db.contributor_part.join(db.contributor).join(db.annotation))
        .where(db.annotation.c.docset_id == docset)
        .order_by(_PART.id)
    )
    parts: defaultdict[int, list[PeerPart]] = defaultdict(list)
    for annotation, scu, uid, spanless, key, owner, is_found, start, end in connection.execute(
        query
    ):
        span = (start, end) if is_found else None
        has_scu = scu is not None or uid != 0
        is_linkable = scu is not None or not has_scu
        spanless = spanless and scu is not None
        parts[annotation].append(PeerPart(key, owner, span, has_scu, is_linkable, uid, spanless))
    peers = select(db.annotation.c.id, db.annotation.c.text).filter_by(docset_id=docset)
    rows = connection.execute(peers.order_by(db.annotation.c.id))
    return [Peer(row.id, row.text, tuple(parts[row.id])) for row in rows]


def load_references(connection: Connection, docset: int) -> list[Peer]:
    """The references of the pyramid that most annotations embed, with their contributors."""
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

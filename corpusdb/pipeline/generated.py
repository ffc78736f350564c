"""Keeps the pyramids that `autopyramid` made. No file gives them, so they have their own rules."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.pipeline.basis import forget_stale, load_reference_texts
from corpusdb.pipeline.read import checksum
from corpusdb.pipeline.store import Store, show_scus
from corpusdb.records import SCU, Contributor, Part, Pyramid, Reference, Summary

_PREFIX = "generated:"
IS_GENERATED = db.pyramid.c.checksum.startswith(_PREFIX)


def _checksum(references: Sequence[Summary]) -> str:
    return _PREFIX + checksum(references)


def store_generated(
    connection: Connection, docset: int, references: Sequence[Summary], pyramid: Pyramid
) -> None:
    """Put `pyramid` in the place of any that was generated before."""
    connection.execute(delete(db.pyramid).filter_by(docset_id=docset).where(IS_GENERATED))
    batch = Batch(connection)
    Store(batch, docset, "", []).add(_checksum(references), pyramid)
    batch.flush()
    settle_generated(connection, docset)
    forget_stale(connection, docset)


def settle_generated(connection: Connection, docset: int) -> None:
    """Show a generated pyramid, unless a file gives another or its references have changed."""
    query = select(db.pyramid.c.id, db.pyramid.c.checksum).filter_by(docset_id=docset)
    if not (own := connection.execute(query.where(IS_GENERATED)).first()):
        return
    has_other = connection.execute(query.where(~IS_GENERATED)).first()
    if has_other or own.checksum != _checksum(load_reference_texts(connection, docset)):
        connection.execute(delete(db.pyramid).filter_by(id=own.id))
    else:
        show_scus(connection, docset, own.id)


def load_generated(connection: Connection, docset: int) -> Pyramid | None:
    """A docset's generated pyramid, as it was stored."""
    query = select(db.pyramid).filter_by(docset_id=docset).where(IS_GENERATED)
    if not (row := connection.execute(query).first()):
        return None
    own, part = db.contributor.c, db.contributor_part.c
    parts = (
        select(own.id, own.scu_uid, own.label, part.label, part.char_start, part.char_end)
        .select_from(db.contributor_part.join(db.contributor).join(db.scu))
        .where(db.scu.c.pyramid_id == row.id)
    )
    contributors: defaultdict[int, list[Contributor]] = defaultdict(list)
    for (_, uid, label), group in groupby(
        connection.execute(parts.order_by(part.id)), lambda r: r[:3]
    ):
        spans = tuple(Part(text, start, end, start, end, True) for *_, text, start, end in group)
        contributors[uid].append(Contributor(uid, label, None, spans))
    scus, references = (
        connection.execute(select(table).filter_by(pyramid_id=row.id).order_by(table.c.id)).all()
        for table in (db.scu, db.pyramid_reference)
    )
    return Pyramid(
        row.text,
        tuple(Reference(r.author, r.author, r.char_start, r.char_end) for r in references),
        row.reference_count,
        tuple(SCU(s.uid, s.label, s.comment, tuple(contributors[s.uid])) for s in scus),
    )

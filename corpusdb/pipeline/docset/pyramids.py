"""Stores and loads a docset's pyramids and annotations, including those that a model made."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    exists,
    func,
    literal,
    select,
)

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.prepared import fetch
from corpusdb.metrics.pyramid import PyramidScore
from corpusdb.pipeline.docset.corrections import place_corrections
from corpusdb.pipeline.docset.gold_standard import IS_IN_PYRAMID, load_reference_texts
from corpusdb.pipeline.docset.staleness import forget_models
from corpusdb.records import SCU, Annotation, Contributor, Part, Pyramid, Reference, Span, Summary

_PREFIX = "generated:"
IS_GENERATED = db.pyramid.c.checksum.startswith(_PREFIX)
_STORED = select(db.pyramid.c.model, db.pyramid.c.checksum).filter_by(docset_id=bindparam("docset"))
_HAS_MORE = select(
    _STORED.exists() | exists().where(db.run_docset.c.docset_id == bindparam("docset"))
)


def add_pyramid(
    batch: Batch, docset: int | None, checksum: str, pyramid: Pyramid
) -> tuple[int, dict[int, int]]:
    """Queue a pyramid's rows. Return its id, and its SCUs' ids by uid."""
    pyramid_id = batch.add(
        db.pyramid,
        docset_id=docset,
        text=pyramid.text,
        reference_count=pyramid.reference_count,
        model=pyramid.model,
        checksum=checksum,
    )
    references = {
        batch.add(
            db.pyramid_reference,
            pyramid_id=pyramid_id,
            author=reference.author,
            char_start=reference.start,
            char_end=reference.end,
        ): (reference.start, reference.end)
        for reference in pyramid.references
    }
    scu_ids = {}
    for position, scu in enumerate(pyramid.scus):
        scu_ids[scu.uid] = batch.add(
            db.scu,
            pyramid_id=pyramid_id,
            position=position,
            uid=scu.uid,
            label=scu.label,
            comment=scu.comment,
            weight=scu.weight,
        )
        for contributor in scu.contributors:
            if contributor.parts:
                _add_contributor(batch, contributor, scu_ids[scu.uid], None, references)
    return pyramid_id, scu_ids


def add_annotation(
    batch: Batch, annotation: Annotation, score: PyramidScore, scus: Mapping[int, int], **row: Any
) -> int:
    """Queue an annotation's rows, and return its id. `scus` has its pyramid's SCUs' ids by uid."""
    annotation_id = batch.add(db.annotation, text=annotation.text, **row, **asdict(score))
    for contributor in annotation.contributors:
        _add_contributor(batch, contributor, scus.get(contributor.scu_uid), annotation_id, {})
    return annotation_id


def _add_contributor(
    batch: Batch,
    contributor: Contributor,
    scu_id: int | None,
    annotation_id: int | None,
    references: dict[int, Span],
) -> None:
    """Queue the rows of a contributor and its parts. `references` has their spans by id."""
    contributor_id = batch.add(
        db.contributor,
        scu_id=scu_id,
        annotation_id=annotation_id,
        scu_uid=contributor.scu_uid,
        label=contributor.label,
        comment=contributor.comment,
    )
    for position, part in enumerate(contributor.parts):
        # Per part, since a contributor can cross references (D0631.pyr, SCU 237).
        low, high = part.start or 0, part.end or 0
        holders = (key for key, (start, end) in references.items() if start < high and low < end)
        batch.add(
            db.contributor_part,
            contributor_id=contributor_id,
            position=position,
            label=part.label,
            char_start=part.start,
            char_end=part.end,
            original_start=part.original_start,
            original_end=part.original_end,
            is_found=part.found,
            pyramid_reference_id=next(holders, None),
        )


def show_scus(connection: Connection, docset: int, pyramid: int) -> None:
    """Put a pyramid's SCUs in the views."""
    scus = select(literal(docset), db.scu.c.uid, db.scu.c.id).filter_by(pyramid_id=pyramid)
    connection.execute(db.docset_scu.insert().from_select(db.docset_scu.c.keys(), scus))


def _checksum(references: Sequence[Summary]) -> str:
    return _PREFIX + checksum(references)


def generated_by(connection: Connection, docset: int) -> str | None:
    """Return the signature of a docset's generated pyramid, if it has one."""
    rows = fetch(connection, _STORED, docset=docset)
    return next((model for model, digest in rows if digest.startswith(_PREFIX)), None)


def store_generated(
    batch: Batch, docset: int, references: Sequence[Summary], pyramid: Pyramid
) -> None:
    """Put `pyramid` in the place of any that was generated before."""
    connection = batch.connection
    is_first = not fetch(connection, _HAS_MORE, docset=docset)[0][0]
    if is_first and (
        not batch.may_be_stale or load_reference_texts(connection, docset) == tuple(references)
    ):
        # There is nothing to replace or forget, so its rows can wait in the batch.
        _, scus = add_pyramid(batch, docset, _checksum(references), pyramid)
        for uid, scu in scus.items():
            batch.add_keyed(db.docset_scu, docset_id=docset, uid=uid, scu_id=scu)
        return
    connection.execute(delete(db.pyramid).filter_by(docset_id=docset).where(IS_GENERATED))
    add_pyramid(batch, docset, _checksum(references), pyramid)
    batch.flush()
    settle_generated(connection, docset)
    forget_models(connection, docset)
    place_corrections(connection, docset)


def settle_generated(connection: Connection, docset: int) -> None:
    """Show a generated pyramid, unless a file gives another or its references have changed."""
    query = select(db.pyramid.c.id, db.pyramid.c.checksum).filter_by(docset_id=docset)
    if not (generated := connection.execute(query.where(IS_GENERATED)).first()):
        return
    has_other = connection.execute(query.where(~IS_GENERATED)).first()
    if has_other or generated.checksum != _checksum(load_reference_texts(connection, docset)):
        connection.execute(delete(db.pyramid).filter_by(id=generated.id))
    else:
        show_scus(connection, docset, generated.id)


def load_generated(connection: Connection, docset: int) -> Pyramid | None:
    """Return a docset's generated pyramid as it was stored, if it has one."""
    key = connection.scalar(select(db.pyramid.c.id).filter_by(docset_id=docset).where(IS_GENERATED))
    return load_pyramid(connection, key) if key else None


def shown_pyramid(connection: Connection, docset: int) -> Row[Any] | None:
    """Return the row, without its text, of the version that gives most of a docset's SCUs."""
    query = (
        select(*db.pyramid.c["id", "checksum", "model", "is_held", "is_outdated"])
        .select_from(db.docset_scu.join(db.scu).join(db.pyramid))
        .where(db.docset_scu.c.docset_id == docset)
        .group_by(db.pyramid.c.id)
        .order_by(func.count().desc(), db.pyramid.c.checksum)
    )
    return connection.execute(query).first()


def load_pyramid(connection: Connection, key: int) -> Pyramid:
    """Return a pyramid as it was stored."""
    row = connection.execute(select(db.pyramid).filter_by(id=key)).one()
    scus, references = (
        connection.execute(select(table).filter_by(pyramid_id=key).order_by(table.c.id)).all()
        for table in (db.scu, db.pyramid_reference)
    )
    owned: defaultdict[int, list[Contributor]] = defaultdict(list)
    for each in load_contributors(connection, (db.scu.c.pyramid_id == key) & IS_IN_PYRAMID):
        owned[each.scu_uid].append(each)
    return Pyramid(
        row.text,
        tuple(Reference(r.author, r.author, r.char_start, r.char_end) for r in references),
        row.reference_count,
        tuple(
            SCU(
                s.uid,
                s.label,
                s.comment,
                tuple(owned[s.uid]) or SCU.weighing(s.uid, "", s.weight).contributors,
            )
            for s in scus
        ),
    )


def load_contributors(connection: Connection, which: ColumnElement[bool]) -> Iterator[Contributor]:
    """Yield some contributors, each with the uid that its own version of the pyramid gives it."""
    its, part = db.contributor.c, db.contributor_part.c
    query = (
        select(its.id, func.coalesce(db.scu.c.uid, its.scu_uid), its.label, its.comment)
        .add_columns(*part["label", "char_start", "char_end", "original_start", "original_end"])
        .add_columns(part.is_found)
        .select_from(db.contributor_part.join(db.contributor).outerjoin(db.scu))
    )
    rows = connection.execute(query.where(which).order_by(part.id))
    for (_, uid, label, comment), group in groupby(rows, lambda row: row[:4]):
        yield Contributor(uid, label, comment, tuple(Part(*row[4:]) for row in group))

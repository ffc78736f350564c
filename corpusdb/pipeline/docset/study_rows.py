"""Stores the pyramid and the annotations that people made in `review`, by replaying their log."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, delete, select, update

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.metrics.pyramid import score_annotation
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.pyramids import (
    add_annotation,
    add_pyramid,
    load_pyramid,
    shown_pyramid,
)
from corpusdb.pipeline.docset.staleness import forget_labels
from corpusdb.records import Pyramid, Summary
from corpusdb.study.drafts import Draft, Version
from corpusdb.study.replay import Study
from corpusdb.text.words import letters_of

_PREFIX = "study:"
IS_FROM_LOG = db.annotation.c.checksum.startswith(_PREFIX)


def store_study(connection: Connection, docset: int, study: Study) -> int | None:
    """Store a log's finished annotations, and the pyramid that people's work rests on, if any.

    Return that pyramid's id, or None.
    """
    its_pyramids = update(db.pyramid).filter_by(docset_id=docset)
    connection.execute(its_pyramids.values(is_held=False))
    held = _pyramid_id(connection, docset, study.held) if study.held else None
    connection.execute(its_pyramids.filter_by(id=held).values(is_held=True))

    stored = select(db.annotation.c.checksum).filter_by(docset_id=docset).where(IS_FROM_LOG)
    unwanted, published = set(connection.scalars(stored)), _published(connection, docset)
    has_added = False
    for draft in study.drafts.values():
        if not (draft.is_finished and draft.version):
            continue
        annotation, names = draft.annotation(draft.version.pyramid), (draft.peer, draft.annotator)
        key = _PREFIX + checksum(
            *names, draft.version.checksum, draft.text, annotation.contributors
        )
        if published.get(names) == _confirmed(draft):
            continue
        if key in unwanted:
            unwanted.remove(key)
            continue
        pyramid, batch = _pyramid_id(connection, docset, draft.version), Batch(connection)
        scus = select(db.scu.c.uid, db.scu.c.id).filter_by(pyramid_id=pyramid)
        row = {"docset_id": docset, "pyramid_id": pyramid, "checksum": key}
        row |= {"peer": draft.peer, "annotator": draft.annotator}
        uids = {scu.uid: scu.id for scu in connection.execute(scus)}
        add_annotation(batch, annotation, score_annotation(annotation), uids, **row)
        batch.flush()
        has_added = True
    if has_added or unwanted:
        forget_labels(connection, docset)
        stale = delete(db.annotation).filter_by(docset_id=docset)
        connection.execute(stale.where(db.annotation.c.checksum.in_(unwanted)))
    return held


def _pyramid_id(connection: Connection, docset: int, version: Version) -> int:
    stored = select(db.pyramid.c.id).filter_by(docset_id=docset, checksum=version.checksum)
    if not (key := connection.scalar(stored)):
        key, _ = add_pyramid(batch := Batch(connection), docset, version.checksum, version.pyramid)
        batch.flush()
    return int(key)


def _confirmed(draft: Draft) -> set[int]:
    return {mark.uid for mark in draft.marks if mark.verdict == "positive"}


def _published(connection: Connection, docset: int) -> dict[tuple[str, str], set[int]]:
    """Return the SCUs of the annotations that files give, so that an exported one counts once."""
    query = (
        select(db.annotation.c.peer, db.annotation.c.annotator, db.scu.c.uid)
        .select_from(db.annotation.outerjoin(db.contributor).outerjoin(db.scu))
        .where(db.annotation.c.docset_id == docset, ~IS_FROM_LOG)
    )
    found: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for peer, annotator, uid in connection.execute(query):
        found[peer, annotator].update({uid} - {None})
    return dict(found)


def references_checksum(texts: Iterable[str]) -> str:
    """Return a checksum of some references, which ignores their order, names and layout."""
    return checksum(sorted({letters_of(text) for text in texts} - {""}))


def is_made_of(pyramid: Pyramid, references: Iterable[Summary]) -> bool:
    """Return whether a pyramid was made from exactly these references."""
    own = (pyramid.text[each.start : each.end] for each in pyramid.references)
    return references_checksum(own) == references_checksum(each.text for each in references)


def flag_outdated(connection: Connection, docset: int, study: Study) -> None:
    """Mark the shown pyramid if a model made it of references that have changed since."""
    its_pyramids = update(db.pyramid).filter_by(docset_id=docset)
    connection.execute(its_pyramids.where(db.pyramid.c.is_outdated).values(is_outdated=False))
    if not (shown := shown_pyramid(connection, docset)):
        return
    if not (shown.model or (shown.is_held and study.version and study.version.is_editable)):
        return
    pyramid, references = (
        load_pyramid(connection, shown.id),
        load_reference_texts(connection, docset),
    )
    is_kept = references_checksum(each.text for each in references) in study.kept_for
    if pyramid.references and references and not (is_kept or is_made_of(pyramid, references)):
        connection.execute(its_pyramids.filter_by(id=shown.id).values(is_outdated=True))

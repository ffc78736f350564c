"""Scores the annotated peers of a JSONL line that lists no SCUs, by the docset's stored pyramid."""

from dataclasses import replace
from typing import cast

from sqlalchemy import Connection, exists, func, select

from corpusdb.db import schema as db
from corpusdb.formats.files.locations import Rejected
from corpusdb.pipeline.docset.source_files import is_given
from corpusdb.pipeline.ingest.prepare import PreparedFile, scored
from corpusdb.records import SCU, SPANLESS, STORED_PYRAMID, Annotation, Issue, Pyramid


def stored_pyramid(
    connection: Connection, key: tuple[str, str | None]
) -> tuple[str, Pyramid] | None:
    """Return the checksum and weights of the pyramid that files or people give a docset, if any."""
    borrows = exists().where(
        db.ingest_issue.c.source_file_id == db.file_record.c.source_file_id,
        db.ingest_issue.c.kind == STORED_PYRAMID,
    )
    embeds = select(db.annotation.c.pyramid_id).join(db.file_record).where(~borrows)
    shown = (
        select(db.pyramid.c.id, db.pyramid.c.checksum, db.pyramid.c.reference_count)
        .select_from(
            db.docset_scu.join(db.scu)
            .join(db.pyramid)
            .join(db.docset, db.docset.c.id == db.pyramid.c.docset_id)
            .join(db.dataset)
        )
        .where(db.dataset.c.name == key[0], db.docset.c.name == key[1])
        .where(
            is_given(db.pyramid)
            | db.pyramid.c.is_held
            | db.pyramid.c.id.in_(embeds.correlate(None))
        )
        .group_by(db.pyramid.c.id)
        .order_by(func.count().desc(), db.pyramid.c.checksum)
    )
    if not (row := connection.execute(shown).first()):
        return None
    rows = select(db.scu.c.uid, db.scu.c.label, db.scu.c.weight).filter_by(pyramid_id=row.id)
    scus = tuple(SCU.weighing(*each) for each in connection.execute(rows))
    return row.checksum, Pyramid("", (), row.reference_count, scus)


def with_pyramid(file: PreparedFile, stored: tuple[str, Pyramid] | None) -> PreparedFile | Rejected:
    """Return a file with its waiting peers scored, or the reason that they cannot be."""
    (note,) = (issue for issue in file.issues if issue.kind == STORED_PYRAMID)

    def refusal(message: str) -> Rejected:
        return Rejected(file.location, Issue("refused", "bad-field", message, note.line))

    if not stored:
        return refusal(
            'its peers\' scus need a pyramid; add "scus" to the line, or build its .pyr too'
        )
    known = {scu.uid for scu in stored[1].scus}
    for peer in file.waiting:
        annotation = replace(cast(Annotation, peer.annotation), pyramid=stored[1])
        for each in annotation.contributors:
            if each.scu_uid not in known and (each.scu_uid or each.parts == (SPANLESS,)):
                return refusal(
                    f"peer {peer.summary.author} has uid {each.scu_uid}, which the stored pyramid"
                    " lacks; `corpusdb query pyramid` lists its uids"
                )
        key, record = scored(peer, annotation, stored[0])
        file.records[key] = record
    return file

"""Takes files out of the corpus, with the records that no other file gives."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, exists, select

from corpusdb.db import schema as db
from corpusdb.db.batch import chunks
from corpusdb.pipeline.docset import membership
from corpusdb.pipeline.docset.languages import settle_language
from corpusdb.pipeline.docset.reconcile import reconcile
from corpusdb.pipeline.docset.same_named_peers import name_peers_apart
from corpusdb.pipeline.docset.source_files import is_given
from corpusdb.pipeline.docset.staleness import forget_runs
from corpusdb.records import ORIGINS, Issue


class Released:
    """The records and docsets of the files that a transaction replaces or removes."""

    def __init__(self, connection: Connection, files: Sequence[Row[Any]]) -> None:
        """Delete the rows of some files, and note what they gave."""
        self.records: defaultdict[Table, set[int]] = defaultdict(set)
        self.docsets = {row.docset_id for row in files if row.docset_id}
        for ids in chunks([row.id for row in files]):
            imports = select(db.source_file.c.docset_id).join(db.imported_sentence).distinct()
            for docset in connection.scalars(imports.where(db.source_file.c.id.in_(ids))).all():
                forget_runs(connection, docset, ORIGINS)
            given = select(db.file_record).where(db.file_record.c.source_file_id.in_(ids))
            for row in connection.execute(given):
                for table in db.RECORD_TABLES:
                    if record_id := getattr(row, f"{table.name}_id"):
                        self.records[table].add(record_id)
            connection.execute(delete(db.source_file).where(db.source_file.c.id.in_(ids)))


def drop_released(connection: Connection, released: Released) -> None:
    """Delete the topics, documents and annotations that no file gives any more."""
    for table in (db.topic, db.document, db.annotation):
        for ids in chunks(released.records[table]):
            orphans = select(table.c.id).where(table.c.id.in_(ids), ~is_given(table))
            gone = connection.scalars(orphans).all()
            if (key := _LABELS_REST_ON.get(table)) is not None:
                holders = select(key.table.c.docset_id).where(key.in_(gone)).distinct()
                for docset in connection.scalars(holders).all():
                    forget_runs(connection, docset)
            connection.execute(delete(table).where(table.c.id.in_(gone)))


_LABELS_REST_ON = {db.document: db.docset_document.c.document_id, db.annotation: db.annotation.c.id}


def drop_files(connection: Connection, files: Sequence[Row[Any]]) -> set[int]:
    """Delete some files and all that rests on them alone. Return the docsets that they were in."""
    drop_released(connection, released := Released(connection, files))
    for docset in sorted(released.docsets):
        reconcile(connection, docset)
    return released.docsets


def settle_docsets(connection: Connection) -> dict[int, list[tuple[str, Issue]]]:
    """Update what depends on several docsets: their shared documents, topics and peers' names.

    Return the warnings about conflicting files, for each docset in which a peer was renamed.
    """
    for docset in membership.docsets_of_loose_documents(connection):
        membership.link_documents(connection, docset)
        settle_language(connection, docset)
    membership.link_topic(connection)
    return {docset: reconcile(connection, docset) for docset in name_peers_apart(connection)}


def drop_empty(connection: Connection) -> None:
    """Delete the docsets and datasets that no file gives anything to."""
    for owner, holders in (
        (db.docset, (db.source_file, db.docset_document)),
        (db.dataset, (db.source_file, db.docset, db.topic)),
    ):
        unused = (~exists().where(t.c[f"{owner.name}_id"] == owner.c.id) for t in holders)
        connection.execute(delete(owner).where(*unused))

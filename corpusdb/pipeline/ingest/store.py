"""Writes records to their tables, skipping those that are stored already."""

from collections.abc import Sequence
from dataclasses import fields
from functools import partial

from sqlalchemy import ColumnElement, Table, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks, insert
from corpusdb.formats.parsing import names
from corpusdb.pipeline.docset.membership import dataset_id
from corpusdb.pipeline.docset.pyramids import add_annotation, add_pyramid
from corpusdb.pipeline.docset.reconcile import add_summary
from corpusdb.pipeline.docset.stored_sentences import SplitDocument, add_sentences, resplit
from corpusdb.pipeline.ingest.prepare import (
    ScoredAnnotation,
    Storable,
    SummaryInRole,
)
from corpusdb.records import Document, Pyramid, Topic

_TABLES: dict[type, Table] = {
    SplitDocument: db.document,
    SummaryInRole: db.summary,
    Pyramid: db.pyramid,
    ScoredAnnotation: db.annotation,
}
_DOCUMENT_FIELDS = [field.name for field in fields(Document)]


class Store:
    """Queues the rows of docsets' records, or of topics, unless they are stored already."""

    def __init__(self, batch: Batch, checksums: Sequence[str]) -> None:
        """`checksums` are those of all the records that will be added."""
        self.added: set[Table] = set()
        self._batch = batch
        self._cut: set[int] = set()
        self._scu_ids: dict[int, dict[int, int]] = {}
        self._documents: dict[str, int] = {}
        for chunk in chunks(checksums):
            self._documents |= self._stored(db.document, db.document.c.checksum.in_(chunk))

    def enter(self, docset: int | None, dataset: str, new_in: int | None = None) -> None:
        """Make `docset` the one that records are added to.

        With no `dataset`, each topic goes to the one that its name implies. `new_in` is the id of
        the dataset, if nothing of the docset or its topic is stored yet.
        """
        self._docset, self._dataset, self._new_in = docset, dataset, new_in
        self._known = {db.document: self._documents} | {
            table: {} if new_in else self._stored(table, table.c.docset_id == docset)
            for table in (db.summary, db.pyramid, db.annotation)
        }

    def _stored(self, table: Table, condition: ColumnElement[bool]) -> dict[str, int]:
        rows = self._batch.connection.execute(select(table.c.checksum, table.c.id).where(condition))
        return {row.checksum: row.id for row in rows}

    def add(self, checksum: str, record: Storable) -> tuple[Table, int]:
        """Return the table and id of a record, which is queued if it is new."""
        if isinstance(record, Topic):
            return db.topic, self._add_topic(checksum, record)
        table = _TABLES[type(record)]
        if checksum not in self._known[table]:
            self._known[table][checksum] = self._add_new(checksum, record)
            self.added.add(table)
        return table, self._known[table][checksum]

    def _add_new(
        self, checksum: str, record: SplitDocument | SummaryInRole | Pyramid | ScoredAnnotation
    ) -> int:
        if isinstance(record, SplitDocument):
            return self._add_document(checksum, record)
        if isinstance(record, SummaryInRole):
            return add_summary(self._batch, self._docset, checksum, record.summary, record.role)
        if isinstance(record, Pyramid):
            key, self._scu_ids[key] = add_pyramid(self._batch, self._docset, checksum, record)
            return key
        return self._add_annotation(checksum, record)

    def _add_topic(self, checksum: str, topic: Topic) -> int:
        connection, dataset = self._batch.connection, self._new_in
        if not dataset:
            dataset = dataset_id(connection, self._dataset or names.dataset_of(topic.docset))
            same = select(db.topic.c.id).filter_by(dataset_id=dataset, checksum=checksum)
            if known := connection.scalar(same.filter_by(docset_name=topic.docset)):
                return int(known)
        self.added.add(db.topic)
        # Unless it is known to be new, the next file may bring it too, and has to find it.
        topic_id = (self._batch.add if self._new_in else partial(insert, connection))(
            db.topic,
            dataset_id=dataset,
            docset_name=topic.docset,
            title=topic.title,
            narrative=topic.narrative,
            category=topic.category,
            checksum=checksum,
        )
        for name in topic.documents:
            self._batch.add_keyed(db.topic_document, topic_id=topic_id, document_name=name)
        return topic_id

    def _add_document(self, checksum: str, split: SplitDocument) -> int:
        row = {name: getattr(split.document, name) for name in _DOCUMENT_FIELDS}
        row["language"] = split.language
        self._cut.add(document_id := self._batch.add(db.document, checksum=checksum, **row))
        add_sentences(self._batch, document_id, split)
        return document_id

    def resplit(self, document_id: int, split: SplitDocument) -> bool:
        """Replace a stored document's sentences if they differ. Return whether they did."""
        is_done = document_id in self._cut
        self._cut.add(document_id)
        return not is_done and resplit(self._batch, document_id, split)

    def _add_annotation(self, checksum: str, scored: ScoredAnnotation) -> int:
        _, pyramid_id = self.add(scored.pyramid_checksum, scored.annotation.pyramid)
        if pyramid_id not in self._scu_ids:
            scus = select(db.scu.c.uid, db.scu.c.id).filter_by(pyramid_id=pyramid_id)
            self._scu_ids[pyramid_id] = {r.uid: r.id for r in self._batch.connection.execute(scus)}
        row = {"docset_id": self._docset, "pyramid_id": pyramid_id, "checksum": checksum}
        row |= {"peer": scored.peer, "annotator": scored.annotator}
        scu_ids = self._scu_ids[pyramid_id]
        return add_annotation(self._batch, scored.annotation, scored.score, scu_ids, **row)

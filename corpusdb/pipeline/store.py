"""Writes records as rows, once each."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from sqlalchemy import ColumnElement, Connection, Table, literal, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks, insert
from corpusdb.formats import names
from corpusdb.pipeline.read import Record, ScoredAnnotation, SplitDocument, SummaryInRole
from corpusdb.records import Contributor, MarkedSentence, Pyramid, Span, Summary, Topic

_TABLES: dict[type, Table] = {
    SplitDocument: db.document,
    SummaryInRole: db.summary,
    Pyramid: db.pyramid,
    ScoredAnnotation: db.annotation,
}


def dataset_id(connection: Connection, name: str) -> int:
    """The id of a dataset, which is added if it is new."""
    known = connection.scalar(select(db.dataset.c.id).where(db.dataset.c.name == name))
    return known or insert(connection, db.dataset, name=name)


def docset_id(connection: Connection, dataset: int, name: str) -> int:
    """The id of a docset, which is added if it is new."""
    query = select(db.docset.c.id).where(
        db.docset.c.dataset_id == dataset, db.docset.c.name == name
    )
    return connection.scalar(query) or insert(
        connection, db.docset, dataset_id=dataset, name=name, topic_name=names.topic_of(name)
    )


def add_summary(
    batch: Batch, docset: int | None, checksum: str, summary: Summary, role: str
) -> int:
    """Queue a summary's row."""
    return batch.add(
        db.summary,
        docset_id=docset,
        checksum=checksum,
        role=role,
        author=summary.author,
        text=summary.text,
    )


def show_scus(connection: Connection, docset: int, pyramid: int) -> None:
    """Put a pyramid's SCUs in the views."""
    own = select(literal(docset), db.scu.c.uid, db.scu.c.id).filter_by(pyramid_id=pyramid)
    connection.execute(db.docset_scu.insert().from_select(db.docset_scu.c.keys(), own))


def add_marked(batch: Batch, file_id: int, origin: str, marked: Iterable[MarkedSentence]) -> None:
    """Queue the labels that a file states."""
    for sentence in marked:
        row = sentence._asdict()
        del row["scus"]
        key = batch.add(db.imported_sentence, source_file_id=file_id, origin=origin, **row)
        for scu in sentence.scus:
            batch.add_link(db.imported_scu, imported_sentence_id=key, **scu._asdict())


class Store:
    """Queues the rows of one docset's records, or of topics, unless they are stored already."""

    def __init__(
        self, batch: Batch, docset: int | None, dataset: str, checksums: Sequence[str]
    ) -> None:
        """With no `dataset`, each topic goes to the one that its name implies."""
        self.added: set[Table] = set()
        self._batch = batch
        self._docset = docset
        self._dataset = dataset
        self._scu_ids: dict[int, dict[int, int]] = {}
        self._known: dict[tuple[Table, str], int] = {}
        for table in (db.summary, db.pyramid, db.annotation):
            self._remember(table, table.c.docset_id == docset)
        for chunk in chunks(checksums):
            self._remember(db.document, db.document.c.checksum.in_(chunk))

    def _remember(self, table: Table, condition: ColumnElement[bool]) -> None:
        rows = self._batch.connection.execute(select(table.c.checksum, table.c.id).where(condition))
        self._known.update({(table, checksum): row_id for checksum, row_id in rows})

    def add(self, checksum: str, record: Record) -> tuple[Table, int]:
        """The table and id of a record."""
        if isinstance(record, Topic):
            return db.topic, self._add_topic(checksum, record)
        table = _TABLES[type(record)]
        if (table, checksum) not in self._known:
            self._known[table, checksum] = self._add_new(checksum, record)
            self.added.add(table)
        return table, self._known[table, checksum]

    def _add_new(
        self, checksum: str, record: SplitDocument | SummaryInRole | Pyramid | ScoredAnnotation
    ) -> int:
        if isinstance(record, SplitDocument):
            return self._add_document(checksum, record)
        if isinstance(record, SummaryInRole):
            return add_summary(self._batch, self._docset, checksum, record.summary, record.role)
        if isinstance(record, Pyramid):
            return self._add_pyramid(checksum, record)
        return self._add_annotation(checksum, record)

    def _add_topic(self, checksum: str, topic: Topic) -> int:
        connection = self._batch.connection
        dataset = dataset_id(connection, self._dataset or names.dataset_of(topic.docset))
        same = select(db.topic.c.id).filter_by(dataset_id=dataset, checksum=checksum)
        if known := connection.scalar(same):
            return int(known)
        topic_id = insert(
            connection,
            db.topic,
            dataset_id=dataset,
            docset_name=topic.docset,
            title=topic.title,
            narrative=topic.narrative,
            category=topic.category,
            checksum=checksum,
        )
        for name in topic.documents:
            self._batch.add_link(db.topic_document, topic_id=topic_id, document_name=name)
        return topic_id

    def _add_document(self, checksum: str, split: SplitDocument) -> int:
        document = split.document
        document_id = self._batch.add(db.document, checksum=checksum, **asdict(document))
        for position, (start, end) in enumerate(split.sentences):
            self._batch.add(
                db.sentence,
                document_id=document_id,
                position=position,
                char_start=start,
                char_end=end,
                is_headline=position == 0 and document.headline is not None,
                word_count=split.word_counts[position],
                text=document.text[start:end],
            )
        return document_id

    def _add_pyramid(self, checksum: str, pyramid: Pyramid) -> int:
        add = self._batch.add
        pyramid_id = add(
            db.pyramid,
            docset_id=self._docset,
            text=pyramid.text,
            reference_count=pyramid.reference_count,
            model=pyramid.model,
            checksum=checksum,
        )
        references = {
            add(
                db.pyramid_reference,
                pyramid_id=pyramid_id,
                author=reference.author,
                char_start=reference.start,
                char_end=reference.end,
            ): (reference.start, reference.end)
            for reference in pyramid.references
        }
        scu_ids = self._scu_ids[pyramid_id] = {}
        for position, scu in enumerate(pyramid.scus):
            scu_ids[scu.uid] = add(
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
                    self._add_contributor(contributor, scu_ids[scu.uid], None, references)
        return pyramid_id

    def _add_annotation(self, checksum: str, scored: ScoredAnnotation) -> int:
        _, pyramid_id = self.add(scored.pyramid_checksum, scored.annotation.pyramid)
        if pyramid_id not in self._scu_ids:
            scus = select(db.scu.c.uid, db.scu.c.id).filter_by(pyramid_id=pyramid_id)
            self._scu_ids[pyramid_id] = {r.uid: r.id for r in self._batch.connection.execute(scus)}
        annotation_id = self._batch.add(
            db.annotation,
            docset_id=self._docset,
            pyramid_id=pyramid_id,
            peer=scored.peer,
            annotator=scored.annotator,
            text=scored.annotation.text,
            checksum=checksum,
            **asdict(scored.score),
        )
        for contributor in scored.annotation.contributors:
            scu_id = self._scu_ids[pyramid_id].get(contributor.scu_uid)
            self._add_contributor(contributor, scu_id, annotation_id, {})
        return annotation_id

    def _add_contributor(
        self,
        contributor: Contributor,
        scu_id: int | None,
        annotation_id: int | None,
        references: dict[int, Span],
    ) -> None:
        contributor_id = self._batch.add(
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
            holders = (
                key for key, (start, end) in references.items() if start < high and low < end
            )
            self._batch.add(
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

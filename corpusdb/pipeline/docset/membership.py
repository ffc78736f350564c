"""Works out which documents belong to a docset, from their folders and from topic files."""

from collections import Counter

from sqlalchemy import ColumnElement, Connection, delete, exists, select, update

from corpusdb.db import schema as db
from corpusdb.db.batch import insert
from corpusdb.formats.parsing import names
from corpusdb.pipeline.docset.selection import natural
from corpusdb.pipeline.docset.staleness import forget_runs

_GIVEN = db.document.join(db.file_record).join(db.source_file)
_IS_LOOSE = db.source_file.c.docset_is_guess
_LISTS_IT = db.topic_document.c.document_name == db.document.c.name
_MEMBER = db.docset_document
_OTHER = db.file_record.alias("other")
_HAS_MANY = exists().where(
    _OTHER.c.source_file_id == db.file_record.c.source_file_id, _OTHER.c.id != db.file_record.c.id
)
# A file of labels lists documents as a topic does.
_LABELS = db.source_file.alias("labels")
_IMPORTED = db.imported_sentence.join(_LABELS)
_LABELS_IT = db.imported_sentence.c.document_name == db.document.c.name


def dataset_id(connection: Connection, name: str) -> int:
    """Return the id of a dataset, which is added if it is new."""
    known = connection.scalar(select(db.dataset.c.id).where(db.dataset.c.name == name))
    return known or insert(connection, db.dataset, name=name)


def docset_id(connection: Connection, dataset: int, name: str) -> int:
    """Return the id of a docset, which is added if it is new."""
    query = select(db.docset.c.id).where(
        db.docset.c.dataset_id == dataset, db.docset.c.name == name
    )
    return connection.scalar(query) or insert(
        connection, db.docset, dataset_id=dataset, name=name, topic_name=names.topic_of(name)
    )


def link_topic(connection: Connection, which: ColumnElement[bool] | None = None) -> None:
    """Link some docsets, or all, to their topics. Of several topic files, the last by path wins."""
    last = (
        select(db.topic.c.id)
        .select_from(db.topic.join(db.file_record).join(db.source_file))
        .where(db.topic.c.dataset_id == db.docset.c.dataset_id)
        .where(db.topic.c.docset_name == db.docset.c.name)
        .order_by(db.source_file.c.path.desc(), db.file_record.c.id.desc())
        .limit(1)
        .scalar_subquery()
    )
    change = update(db.docset).where(db.docset.c.topic_id.is_distinct_from(last))
    if which is not None:
        change = change.where(which)
    connection.execute(change.values(topic_id=last))


def link_documents(connection: Connection, docset: int) -> None:
    """Store which documents a docset holds, and in which order.

    It holds the documents in its own folders. A document is loose if its folder names no docset. A
    loose one goes to each docset whose topic or imported labels list it, whenever that list
    arrives. If nothing lists it, it stays in the docset that was guessed from its folder.
    """
    link_topic(connection, db.docset.c.id == docset)
    columns = select(db.document.c.name, db.document.c.checksum, db.document.c.id)
    is_labelled = exists().select_from(_IMPORTED).where(_LABELS_IT)
    is_listed = exists().where(_LISTS_IT) | is_labelled.where(_LABELS.c.docset_id != docset)
    in_folders = columns.select_from(_GIVEN).where(db.source_file.c.docset_id == docset)
    topic = select(db.docset.c.topic_id).filter_by(id=docset).scalar_subquery()
    listed = columns.select_from(_GIVEN.join(db.topic_document, _LISTS_IT)).where(
        _IS_LOOSE, db.topic_document.c.topic_id == topic
    )
    named = select(db.imported_sentence.c.document_name).select_from(_IMPORTED)
    labelled = columns.select_from(_GIVEN).where(
        _IS_LOOSE, db.document.c.name.in_(named.where(_LABELS.c.docset_id == docset))
    )
    by_topic = {tuple(row): True for row in connection.execute(listed.union(labelled))}
    is_spare = ~is_listed
    if connection.execute(in_folders.where(_IS_LOOSE, _HAS_MANY, is_listed).limit(1)).first():
        # An archive such as Gigaword, of whose stories only the listed ones are meant.
        is_spare &= ~_HAS_MANY
    by_topic |= {
        tuple(row): False for row in connection.execute(in_folders.where(~_IS_LOOSE | is_spare))
    }

    names_shown, copies = {}, Counter[str]()
    for name, checksum, document in sorted(by_topic):
        # Two texts under one id are both kept, and views need a name for each.
        copies[name] += 1
        shown = name if copies[name] == 1 else f"{name}~{copies[name]}"
        names_shown[document] = shown, by_topic[name, checksum, document]
    # A row lists its documents in order. Those that are files of their own go by their names.
    in_rows = select(db.source_file.c.path, db.file_record.c.id, db.document.c.id).select_from(
        _GIVEN
    )
    in_rows = in_rows.where(
        db.source_file.c.docset_id == docset, db.source_file.c.section.is_not(None)
    )
    listed_first = sorted((natural(path), *ids) for path, *ids in connection.execute(in_rows))
    by_name = sorted(names_shown, key=lambda key: (natural(names_shown[key][0]), key))
    order = dict.fromkeys([*(each[-1] for each in listed_first), *by_name])
    wanted = {(docset, key, *names_shown[key], position) for position, key in enumerate(order)}
    current = {
        tuple(row) for row in connection.execute(select(_MEMBER).filter_by(docset_id=docset))
    }
    if current != wanted:
        forget_runs(connection, docset)
        connection.execute(delete(_MEMBER).filter_by(docset_id=docset))
        if wanted:
            rows = [dict(zip(_MEMBER.c.keys(), row, strict=True)) for row in sorted(wanted)]
            connection.execute(_MEMBER.insert(), rows)


def docsets_of_loose_documents(connection: Connection) -> list[int]:
    """Return the ids of the docsets that hold or list loose documents, adding any that are new."""
    listing = (
        select(db.topic.c.dataset_id, db.topic.c.docset_name)
        .select_from(_GIVEN.join(db.topic_document, _LISTS_IT))
        .join(db.topic, db.topic.c.id == db.topic_document.c.topic_id)
        .where(_IS_LOOSE)
        .distinct()
    )
    docsets = {docset_id(connection, *row) for row in sorted(connection.execute(listing))}
    docsets.update(connection.scalars(select(db.source_file.c.docset_id).where(_IS_LOOSE)))
    labelling = select(_LABELS.c.docset_id).select_from(_IMPORTED.join(_GIVEN, _LABELS_IT))
    docsets.update(connection.scalars(labelling.where(_IS_LOOSE).distinct()))
    docsets.update(connection.scalars(select(_MEMBER.c.docset_id).where(_MEMBER.c.is_by_topic)))
    return sorted(docsets)

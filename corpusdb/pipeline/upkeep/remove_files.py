"""Deletes the files and records of a dataset or docset, as if it had never been built."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, func, select, update

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks, streamed
from corpusdb.errors import CorpusError
from corpusdb.formats.files.locations import Folder, Location, path_parts
from corpusdb.pipeline.docset import membership
from corpusdb.pipeline.docset.dropping import drop_empty, drop_files, settle_docsets
from corpusdb.pipeline.docset.needs import ANNOTATIONS
from corpusdb.pipeline.docset.order import number_docsets
from corpusdb.pipeline.docset.reconcile import reconcile
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.source_files import REMOVED, add_issues, file_path, is_under
from corpusdb.records import Issue

_FILE, _RECORD, _MEMBER = db.source_file, db.file_record, db.docset_document


def drop_datasets(connection: Connection, names: Sequence[str]) -> None:
    """Delete some datasets with their files and records. Runs lose their docsets with them."""
    ids = list(connection.scalars(select(db.dataset.c.id).where(db.dataset.c.name.in_(names))))
    is_theirs = _FILE.c.dataset_id.in_(ids) | _FILE.c.chosen_dataset.in_(names)
    topics = select(_RECORD.c.source_file_id).join(db.topic).where(db.topic.c.dataset_id.in_(ids))
    shared = set(connection.scalars(topics))
    _hand_over_listed(connection, ids)
    folders, collections = _places(connection, is_theirs | _FILE.c.id.in_(topics))

    connection.execute(delete(_FILE).where(is_theirs))
    connection.execute(delete(db.dataset).where(db.dataset.c.id.in_(ids)))
    _settle_topic_files(connection, shared)
    _drop(connection, list(_leftovers(connection, folders, collections)))
    _return_loose(connection)
    is_given = exists().where(_RECORD.c.document_id == db.document.c.id)
    connection.execute(delete(db.document).where(~is_given))


def _drop(connection: Connection, files: Sequence[int]) -> None:
    for ids in chunks(files):
        connection.execute(delete(_FILE).where(_FILE.c.id.in_(ids)))


def _hand_over_listed(connection: Connection, datasets: Sequence[int]) -> None:
    """Give each loose document that another dataset's topic lists to that topic's docset."""
    query = (
        select(_FILE.c.id, db.docset.c.dataset_id, _MEMBER.c.docset_id)
        .select_from(_FILE.join(_RECORD))
        .join(_MEMBER, _MEMBER.c.document_id == _RECORD.c.document_id)
        .join(db.docset, db.docset.c.id == _MEMBER.c.docset_id)
        .where(_FILE.c.dataset_id.in_(datasets), _FILE.c.docset_is_guess, _MEMBER.c.is_by_topic)
        .where(db.docset.c.dataset_id.not_in(datasets))
    )
    is_wanted = exists().where(
        _MEMBER.c.document_id == _RECORD.c.document_id, _MEMBER.c.is_by_topic
    )
    for file, dataset, docset in sorted(connection.execute(query.distinct())):
        place = {"dataset_id": dataset, "docset_id": docset}
        connection.execute(update(_FILE).filter_by(id=file).values(place))
        connection.execute(delete(_RECORD).filter_by(source_file_id=file).where(~is_wanted))


def _return_loose(connection: Connection) -> None:
    """Give a loose document that only the removed datasets listed back to its folder's docset."""
    for docset in membership.docsets_of_loose_documents(connection):
        membership.link_documents(connection, docset)


def _places(connection: Connection, which: ColumnElement[bool]) -> tuple[set[Folder], set[str]]:
    """Return every folder above some files, and the paths of those that hold many docsets."""
    folders, collections = set[Folder](), set()
    for row in streamed(connection, select(_FILE).where(which)):
        parts = path_parts(file_path(row))
        folders.update(parts[:depth] for depth in range(len(parts)))
        if row.section:
            collections.add(file_path(row))
    return folders, collections


def _settle_topic_files(connection: Connection, files: set[int]) -> None:
    """Drop the topic files that gave nothing else. Mark the others to be read again."""
    message = "some of its topics were removed; build it again to have them back"
    batch, issue = Batch(connection), db.ingest_issue.c
    for file in sorted(files):
        if not connection.scalar(select(_RECORD.c.id).filter_by(source_file_id=file).limit(1)):
            _drop(connection, [file])
        elif not connection.scalar(select(issue.id).filter_by(source_file_id=file, kind=REMOVED)):
            add_issues(batch, file, [Issue("warning", REMOVED, message)])
    batch.flush()


def _leftovers(connection: Connection, folders: set[Folder], cut: set[str]) -> Iterator[int]:
    """Yield the collections, skips and refusals that concern only what is gone."""
    has_given = _FILE.c.dataset_id.is_not(None) | exists().where(
        _RECORD.c.source_file_id == _FILE.c.id
    )
    kept_folders, kept_collections = _places(connection, has_given)
    for row in connection.execute(select(_FILE).where(~has_given)).all():
        parts = path_parts(path := file_path(row))
        above = (parts[:depth] for depth in reversed(range(len(parts))))
        nearest = next((each for each in above if each in folders or each in kept_folders), None)
        if (path in cut and path not in kept_collections) or nearest not in kept_folders:
            yield row.id


def files_at(connection: Connection, path: str, is_required: bool) -> list[Row[Any]]:
    """Return the stored files and sections of a file, folder or archive, which need not exist."""
    for spelled in (Location.of(path).path, Location.of(os.path.realpath(path)).path):
        is_member = func.substr(_FILE.c.path, 1, len(spelled) + 1).in_(
            [f"{spelled}/", f"{spelled}#"]
        )
        query = select(_FILE).where(is_under([spelled]) | (_FILE.c.path == spelled) | is_member)
        if rows := connection.execute(query).all():
            return list(rows)
    if not is_required:
        return []
    raise CorpusError(
        f"{path}: nothing is stored from there; give the path that it was built from, as"
        ' `corpusdb query "SELECT path FROM source_file"` lists it'
    )


def drop_kept(connection: Connection, peers: Sequence[Row[Any]]) -> None:
    """Delete some kept peers. One that people annotated comes back from their annotation."""
    for ids in chunks([row.id for row in peers]):
        connection.execute(delete(db.summary).where(db.summary.c.id.in_(ids)))
    for docset in sorted(ANNOTATIONS.holders(connection) & {row.docset_id for row in peers}):
        reconcile(connection, docset)


def drop_inputs(
    connection: Connection, docsets: Sequence[StoredDocset], files: Sequence[Row[Any]]
) -> None:
    """Delete some docsets and files, and leave the rest as if those had never been built."""
    files = list(files)
    for docset in docsets:
        files += connection.execute(select(_FILE).filter_by(docset_id=docset.id))
        dataset = select(db.docset.c.dataset_id).filter_by(id=docset.id).scalar_subquery()
        its = (db.topic.c.dataset_id == dataset) & (db.topic.c.docset_name == docset.docset)
        shared = set(
            connection.scalars(
                select(_RECORD.c.source_file_id)
                .join(db.topic)
                .where(
                    its, _RECORD.c.source_file_id.in_(select(_FILE.c.id).filter_by(docset_id=None))
                )
            )
        )
        connection.execute(delete(db.topic).where(its))
        _settle_topic_files(connection, shared)
    drop_files(connection, files)
    settle_docsets(connection)
    drop_empty(connection)
    number_docsets(connection)

"""Finds the new docsets that can be stored in bulk, because each comes from one plain table row."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.formats.files.locations import Rejected
from corpusdb.pipeline.docset.stored_sentences import SplitDocument
from corpusdb.pipeline.ingest.prepare import PreparedFile, SummaryInRole
from corpusdb.pipeline.ingest.stored_files import StoredFiles
from corpusdb.records import Topic

Destination = tuple[str, str | None]
"""The dataset and docset that files are stored in. Topic files and collections have no docset."""


def new_and_simple(
    connection: Connection,
    docsets: Mapping[Destination, Sequence[PreparedFile | Rejected]],
    stored_files: StoredFiles,
) -> dict[Destination, PreparedFile]:
    """Return the one section of each docset that is not stored, and has only plain texts."""
    found = {
        key: file
        for key, (file, *others) in docsets.items()
        if key[1] and not others and isinstance(file, PreparedFile) and _is_simple(file)
    }
    if not found:
        return found
    datasets = select(db.dataset.c.id).where(db.dataset.c.name.in_({key[0] for key in found}))
    taken = set[str]()
    for name in (db.docset.c.name, db.topic.c.docset_name):
        query = select(name).where(name.table.c.dataset_id.in_(datasets))
        taken.update(connection.scalars(query.where(name.in_([key[1] for key in found]))))
    paths = {
        row.path for row in stored_files.rows(connection, [f.location.path for f in found.values()])
    }
    return {k: f for k, f in found.items() if k[1] not in taken and f.location.path not in paths}


def _is_simple(file: PreparedFile) -> bool:
    names = set[tuple[str, ...]]()
    for record in file.records.values():
        if isinstance(record, SplitDocument):
            names.add(("document", record.document.name))
        elif isinstance(record, SummaryInRole):
            names.add((record.role, record.summary.author))
        elif isinstance(record, Topic) and not record.documents:
            names.add(("topic",))
    is_plain = len(names) == len(file.records) and not (file.imports or file.waiting)
    return bool(file.location.section and is_plain)

"""Decides which docset each input file belongs to: by its path, or else by its neighbours.

Newswire documents in a folder with no NIST name go, by preference:

1. to each docset whose topic or imported labels list them (see `docset/membership.py`);
2. to the nearest docset of the same command, if no other docset or folder of documents is as near,
   and that docset has no folder of documents of its own;
3. to a docset named after their folder.

The rules for other kinds of file are in the `assign_*` modules beside this one.
"""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import SkippedFileError
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.parsing import names
from corpusdb.formats.readers.reader import InputFile
from corpusdb.pipeline.ingest.assign_propositions import assign_propositions
from corpusdb.pipeline.ingest.assign_pyramids import (
    assign_annotations,
    assign_exported,
    assign_pyramids,
)
from corpusdb.pipeline.ingest.assign_rows import assign_rows
from corpusdb.pipeline.ingest.assign_text import assign_texts
from corpusdb.pipeline.ingest.assignment import Assignment, Neighbours
from corpusdb.pipeline.ingest.pending_files import AMBIGUOUS, PendingFiles
from corpusdb.pipeline.ingest.stored_files import StoredFiles
from corpusdb.records import Docset, Document, ImportedLabels, Summary

_NO_DOCSET = "belongs to no docset, going by its name; see docs/inputs.md"


def assign_by_path(files: Sequence[InputFile], spool: Spool) -> PendingFiles:
    """Assign the sections, and the files whose paths name a docset. Nothing is read."""
    pending = PendingFiles(files, spool)
    for file in files:
        if file.section and file.section.docset:
            dataset, docset = file.section[:2]
            pending.assign(file, Assignment(dataset or names.dataset_of(docset), docset))
            continue
        try:
            if named := file.reader.named_docset(file.location):
                pending.assign(file, Assignment.of(*named))
        except SkippedFileError as error:
            pending.skip(file, str(error), error.kind)
    return pending


def assign_by_neighbours(
    connection: Connection, stored_files: StoredFiles, pending: PendingFiles
) -> None:
    """Assign or skip the other files. Topic files and whole collections need no docset."""
    assign_rows(connection, stored_files, pending)
    assign_exported(connection, stored_files, pending)
    assign_pyramids(connection, stored_files, pending)
    assign_annotations(connection, stored_files, pending)
    _move_labels_to_documents(connection, stored_files, pending)
    _move_loose_folders(connection, stored_files, pending)
    assign_texts(connection, stored_files, pending)
    assign_propositions(connection, stored_files, pending)
    for file in pending.waiting(Summary, ImportedLabels, Docset):
        pending.skip(file, _NO_DOCSET, AMBIGUOUS)


def _move_labels_to_documents(
    connection: Connection, stored_files: StoredFiles, pending: PendingFiles
) -> None:
    """Let imported labels follow their docset's documents, which may be in another dataset."""
    if not (imports := list(pending.assigned(ImportedLabels))):
        return
    query = select(db.dataset.c.name, db.docset.c.name).select_from(
        db.docset_document.join(db.docset).join(db.dataset)
    )
    holders = {
        Assignment(*row)
        for row in connection.execute(
            query.where(stored_files.guided_by(db.docset.c.id)).distinct()
        )
    }
    holders |= {docset.plain() for _, docset in pending.assigned(Document, Docset)}
    free: defaultdict[str, list[Assignment]] = defaultdict(list)
    for holder in holders - {docset for _, docset in imports}:
        free[holder.docset].append(holder)
    for file, docset in imports:
        moves = docset not in holders and len(free[docset.docset]) == 1
        pending.assign(file, (free[docset.docset][0] if moves else docset).borrowed())


def _move_loose_folders(
    connection: Connection, stored_files: StoredFiles, pending: PendingFiles
) -> None:
    """Give a folder of documents that stands alone beside one docset's files to that docset."""
    documents = {(file.folder, docset) for file, docset in pending.assigned(Document)}
    others = Neighbours(
        (f.folder, d) for f, d in pending.assigned() if f.reader.gives is not Document
    )
    folders, owners = Neighbours(documents), {}
    for folder, docset in documents:
        common, near = others.nearest(folder)
        if len(near) == len(folders.below(common)) == 1 and not names.folder_docset(docset.docset):
            (owner,) = near
            if not _has_named_documents(connection, stored_files, owner.docset):
                owners[folder] = owner.borrowed(is_guess=True)
    for file, _ in pending.assigned(Document) if owners else ():
        if file.folder in owners:
            pending.assign(file, owners[file.folder])


def _has_named_documents(connection: Connection, stored_files: StoredFiles, docset: str) -> bool:
    query = (
        select(db.file_record.c.id)
        .select_from(db.file_record.join(db.source_file).join(db.docset))
        .where(db.docset.c.name == docset, ~db.source_file.c.docset_is_guess)
        .where(db.file_record.c.document_id.is_not(None), stored_files.guides)
    )
    return connection.scalar(query.limit(1)) is not None

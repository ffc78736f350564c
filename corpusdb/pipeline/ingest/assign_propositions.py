"""Finds the docset for each file of ClausIE propositions or ADW similarities."""

from collections import defaultdict
from pathlib import PurePath

from sqlalchemy import Connection

from corpusdb.db import schema as db
from corpusdb.formats.files.locations import path_parts
from corpusdb.formats.parsing import names
from corpusdb.formats.readers.clausie import CLAUSIE_SUFFIX
from corpusdb.pipeline.ingest.assignment import Assignment, Neighbours
from corpusdb.pipeline.ingest.pending_files import AMBIGUOUS, PendingFiles
from corpusdb.pipeline.ingest.stored_files import StoredFiles
from corpusdb.records import ImportedPropositions

_UNCLAIMED = (
    "holds propositions or similarities, but not whose; build it with its docset's files,"
    " or put it in a folder named after that docset, such as D0903-A/"
)


def assign_propositions(
    connection: Connection, stored_files: StoredFiles, pending: PendingFiles
) -> None:
    """Give each file of propositions or similarities its docset, or else skip it.

    The first of these that names just one docset decides: the file's own NIST name, the document
    that it is named after, a folder's NIST name, and the nearest docsets.
    """
    if not (files := pending.waiting(ImportedPropositions)):
        return
    paths = {file.location.path for file in files}
    stored = stored_files.assignments(connection, db.source_file.c.section.is_(None))
    known = {path: docset for path, docset in stored.items() if path not in paths} | pending.docsets
    neighbours = Neighbours((path_parts(path)[:-1], docset) for path, docset in known.items())
    holders: defaultdict[str, set[Assignment]] = defaultdict(set)
    for path, docset in known.items():
        holders[_document_of(path_parts(path)[-1])].add(docset.plain())
    for file in files:
        near = neighbours.nearest(file.folder)[1]
        beside = holders.get(_document_of(file.name), set())
        folders = (named[0] for f in reversed(file.folder) if (named := names.folder_docset(f)))
        choices = (_named(names.pyramid_docset(file.name)), beside & near, beside)
        for docsets in (*choices, _named(next(folders, None)), near):
            if len(docsets) == 1:
                pending.assign(file, min(docsets).borrowed())
                break
        else:
            pending.skip(file, _UNCLAIMED, AMBIGUOUS)


def _named(docset: str | None) -> set[Assignment]:
    return {Assignment.of(docset)} if docset else set()


def _document_of(name: str) -> str:
    stem = PurePath(name).stem if name.lower().endswith((".txt", ".xml", ".sgml")) else name
    return stem.lower().removesuffix(CLAUSIE_SUFFIX)

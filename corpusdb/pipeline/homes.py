"""Decides which docset each input file belongs to."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.formats import names
from corpusdb.pipeline.read import ReadFile, ScoredAnnotation, read_files
from corpusdb.pipeline.scan import InputFile
from corpusdb.records import Pyramid


class Home(NamedTuple):
    """A file's docset."""

    docset: str
    is_guess: bool = False
    """A document's folder has no NIST name, so a topic that lists the document overrules it."""
    is_borrowed: bool = False
    """The docset comes from another file of this call."""


def find_homes(connection: Connection, files: Sequence[InputFile]) -> dict[str, Home]:
    """The home of each file, by path. Topic files have none."""
    homes = {file.location.path: home for file in files if (home := _home_by_name(file))}
    if nameless := [f for f in files if f.kind == "annotation" and f.location.path not in homes]:
        homes |= _homes_by_pyramid(connection, nameless, files, homes)

    # One folder of documents given with the files of one docset can only be that docset's.
    documents = [file.location.path for file in files if file.kind == "document"]
    folders = {homes[path] for path in documents}
    others = {homes[f.location.path].docset for f in files if f.kind not in ("document", "topic")}
    if len(folders) == len(others) == 1:
        folder, docset = folders.pop(), others.pop()
        if not names.folder_docset(folder.docset) and not _has_named_documents(connection, docset):
            homes |= dict.fromkeys(documents, Home(docset, is_guess=True, is_borrowed=True))
    return homes


def _home_by_name(file: InputFile) -> Home | None:
    if file.kind == "document":
        folders = [folder for folder in file.location.parts[:-1] if folder]
        for folder in reversed(folders):
            if named := names.folder_docset(folder):
                return Home(named[0], is_guess=not named[1])
        return Home(folders[-1] if folders else "documents", is_guess=True)
    if file.kind == "pyramid":
        return Home(names.pyramid_docset(file.name) or PurePath(file.name).stem)
    summary = names.summary_name(file.name)
    return Home(summary.docset) if summary and file.kind != "topic" else None


def _homes_by_pyramid(
    connection: Connection,
    nameless: Sequence[InputFile],
    files: Sequence[InputFile],
    homes: Mapping[str, Home],
) -> dict[str, Home]:
    """An annotation without a NIST name joins the docset whose references its pyramid holds."""
    stored = select(db.pyramid.c.text, db.docset.c.name).join_from(db.pyramid, db.docset)
    by_text = {_squeeze(text): Home(name) for text, name in connection.execute(stored)}
    for file in files:
        if file.kind == "pyramid" and (pyramid := _pyramid_of(file)):
            by_text[_squeeze(pyramid.text)] = homes[file.location.path]._replace(is_borrowed=True)

    found = {}
    for file in nameless:
        home = Home(PurePath(file.name).stem)
        if pyramid := _pyramid_of(file):
            headers = (names.summary_name(reference.header) for reference in pyramid.references)
            home = next((Home(named.docset) for named in headers if named), home)
            home = by_text.setdefault(_squeeze(pyramid.text), home)
        found[file.location.path] = home
    return found


def _squeeze(text: str) -> str:
    return "".join(text.split())


def _pyramid_of(file: InputFile) -> Pyramid | None:
    (read,) = read_files([file])
    for record in read.records.values() if isinstance(read, ReadFile) else ():
        if isinstance(record, ScoredAnnotation):
            return record.annotation.pyramid
        if isinstance(record, Pyramid):
            return record
    return None


def _has_named_documents(connection: Connection, docset: str) -> bool:
    query = (
        select(db.file_record.c.id)
        .select_from(db.file_record.join(db.source_file).join(db.docset))
        .where(db.docset.c.name == docset, ~db.source_file.c.docset_is_guess)
        .where(db.file_record.c.document_id.is_not(None))
    )
    return connection.scalar(query.limit(1)) is not None

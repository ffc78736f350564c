"""Decides which docset each input file belongs to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.formats import names
from corpusdb.formats.locations import Rejected, path_parts
from corpusdb.pipeline.home import Folder, Home, Neighbours
from corpusdb.pipeline.ledger import Ledger
from corpusdb.pipeline.peak_homes import find_peak_homes
from corpusdb.pipeline.read import ScoredAnnotation, read_one
from corpusdb.pipeline.scan import InputFile
from corpusdb.pipeline.text_homes import find_text_homes
from corpusdb.records import ORIGINS, Pyramid
from corpusdb.text.words import squeeze

_Homes = dict[str, Home]


def find_homes(
    connection: Connection, ledger: Ledger, files: Sequence[InputFile]
) -> tuple[_Homes, list[Rejected]]:
    """The home of each file by path, and the skips of the files that no docset claims.

    Topic files and whole collections have no home.
    """
    named = ((file.location.path, home) for file in files if (home := _home_by_name(file)))
    # Each home once, since files are many.
    shared: dict[Home, Home] = {}
    homes = {path: shared.setdefault(home, home) for path, home in named}
    homes |= _homes_of_nameless_pyramids(connection, ledger, files, homes)
    if nameless := [f for f in files if f.kind == "annotation" and f.location.path not in homes]:
        homes |= _homes_by_pyramid(connection, nameless, files, homes)
    homes |= _homes_of_imports(connection, files, homes)
    homes |= _homes_of_loose_folders(connection, files, homes)
    texts, strays = find_text_homes(connection, ledger, files, homes)
    peak, unclaimed = find_peak_homes(connection, ledger, files, homes | texts)
    return homes | texts | peak, strays + unclaimed


def _home_by_name(file: InputFile) -> Home | None:
    if file.kind in ("topic", "text", "collection", "peak"):
        return None
    if file.section:
        home = Home.of(file.section.docset)
        return home._replace(dataset=file.section.dataset or home.dataset)
    if file.kind == "document":
        folders = list(filter(None, file.folder))
        for folder in reversed(folders):
            if named := names.folder_docset(folder):
                return Home.of(named[0], is_guess=not named[1])
        return Home.of(folders[-1] if folders else "documents", is_guess=True)
    if file.kind == "pyramid":
        stated = names.could_name_author(file.name) and _docset_in_headers(_pyramid_of(file))
        docset = stated or names.pyramid_docset(file.name)
        return Home.of(docset) if docset else None
    summary = names.summary_name(file.name)
    return Home.of(summary.docset) if summary else None


def _homes_of_nameless_pyramids(
    connection: Connection, ledger: Ledger, files: Sequence[InputFile], homes: _Homes
) -> _Homes:
    """Its stem names a pyramid's docset. Namesakes over other references add their folders."""
    nameless = [f for f in files if f.kind == "pyramid" and f.location.path not in homes]
    if not nameless:
        return {}
    query = (
        select(db.source_file, db.docset.c.name, db.pyramid.c.text)
        .select_from(db.pyramid.join(db.file_record).join(db.source_file))
        .join(db.docset, db.docset.c.id == db.source_file.c.docset_id)
        .where(db.source_file.c.chosen_dataset == ledger.chosen_dataset)
    )
    stored = {row.path: row for row in connection.execute(query) if not ledger.is_gone(row)}
    keys = {path: (_stem(path), squeeze(row.text)) for path, row in stored.items()}
    docsets = {keys[path]: row.name for path, row in stored.items()}
    for file in nameless:
        if file.location.path not in keys and (pyramid := _pyramid_of(file)):
            keys[file.location.path] = _stem(file.name), squeeze(pyramid.text)
    folders: defaultdict[str, dict[str, Folder]] = defaultdict(dict)
    for path, (stem, text) in keys.items():
        folders[stem].setdefault(text, path_parts(path)[:-1])
    for stem, own in folders.items():
        if len(set(own.values())) > 1:
            apart = names.tell_apart(set(own.values()))
            docsets = {(stem, text): f"{apart[at]}/{stem}" for text, at in own.items()} | docsets
    paths = (file.location.path for file in nameless)
    return {path: Home.of(docsets.get(keys.get(path, ("", ""))) or _stem(path)) for path in paths}


def _homes_by_pyramid(
    connection: Connection,
    nameless: Sequence[InputFile],
    files: Sequence[InputFile],
    homes: Mapping[str, Home],
) -> _Homes:
    """An annotation without a NIST name joins the docset of its pyramid, or of its references."""
    stored = select(db.pyramid.c.text, db.docset.c.name).join_from(db.pyramid, db.docset)
    by_text = {squeeze(text): Home.of(name) for text, name in connection.execute(stored)}
    by_scus = {}
    for file in files:
        if file.kind == "pyramid" and (pyramid := _pyramid_of(file)):
            home = homes[file.location.path].borrowed()
            by_text[squeeze(pyramid.text)] = by_scus[squeeze(pyramid.text), _scus(pyramid)] = home

    found = {}
    for file in nameless:
        home = Home.of(_stem(file.name))
        if pyramid := _pyramid_of(file):
            home = Home.of(_docset_in_headers(pyramid) or home.docset)
            home = by_text.setdefault(squeeze(pyramid.text), home)
            home = by_scus.get((squeeze(pyramid.text), _scus(pyramid)), home)
        found[file.location.path] = home
    return found


def _homes_of_imports(connection: Connection, files: Sequence[InputFile], homes: _Homes) -> _Homes:
    """Labels follow their docset's documents, which may be stored under another dataset's name."""
    imports = {f.location.path: homes[f.location.path] for f in files if f.kind in ORIGINS}
    if not imports:
        return {}
    query = select(db.dataset.c.name, db.docset.c.name).select_from(
        db.docset_document.join(db.docset).join(db.dataset)
    )
    holders = {Home(*row) for row in connection.execute(query.distinct())}
    holders |= {
        Home(*homes[f.location.path][:2]) for f in files if f.kind in ("document", "docsets")
    }
    free: defaultdict[str, list[Home]] = defaultdict(list)
    for holder in holders - set(imports.values()):
        free[holder.docset].append(holder)
    for path, home in imports.items():
        moves = home not in holders and len(free[home.docset]) == 1
        imports[path] = (free[home.docset][0] if moves else home).borrowed()
    return imports


def _homes_of_loose_folders(
    connection: Connection, files: Sequence[InputFile], homes: _Homes
) -> _Homes:
    """A folder of documents that stands alone beside the files of one docset is that docset's."""
    placed = [(f, homes[f.location.path]) for f in files if f.location.path in homes]
    documents = [(file, home) for file, home in placed if file.kind == "document"]
    folders = Neighbours((file.folder, home) for file, home in documents)
    others = Neighbours((file.folder, home) for file, home in placed if file.kind != "document")
    owners = {}
    for folder, home in {(file.folder, home) for file, home in documents}:
        common, near = others.nearest(folder)
        if len(near) == len(folders.below(common)) == 1 and not names.folder_docset(home.docset):
            (owner,) = near
            if not _has_named_documents(connection, owner.docset):
                owners[folder] = owner.borrowed(is_guess=True)
    return {
        file.location.path: owners[file.folder] for file, _ in documents if file.folder in owners
    }


def _stem(path: str) -> str:
    return PurePath(path_parts(path)[-1]).stem


def _scus(pyramid: Pyramid) -> tuple[tuple[int, str], ...]:
    return tuple((scu.uid, scu.label) for scu in pyramid.scus)


def _docset_in_headers(pyramid: Pyramid | None) -> str | None:
    headers = (names.summary_name(each.header) for each in (pyramid.references if pyramid else ()))
    return next((named.docset for named in headers if named), None)


def _pyramid_of(file: InputFile) -> Pyramid | None:
    for record in read_one(file):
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

"""Finds the docset for each pyramid and annotation whose file name gives none."""

from collections import defaultdict
from contextlib import suppress
from pathlib import PurePath

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.formats.files.locations import Folder, path_parts
from corpusdb.formats.parsing import names
from corpusdb.formats.parsing.stated_names import stated_names
from corpusdb.pipeline.ingest.assignment import Assignment
from corpusdb.pipeline.ingest.pending_files import PendingFiles
from corpusdb.pipeline.ingest.stored_files import StoredFiles
from corpusdb.records import Annotation, Pyramid
from corpusdb.text.words import squeeze


def assign_exported(
    connection: Connection, stored_files: StoredFiles, pending: PendingFiles
) -> None:
    """Give each file of `export pyr` and `export pan` to the docset that it was exported from.

    If just one other dataset has a docset of that name, that one is meant.
    """
    stated = []
    for file in (each for each in pending.files if each.reader.gives in (Pyramid, Annotation)):
        with suppress(OSError):
            dataset, docset, _, _ = stated_names(file.load().decode("latin-1"))
            if dataset and docset:
                stated.append((file, Assignment(dataset, docset)))
    if not stated:
        return
    query = select(db.dataset.c.name, db.docset.c.name).join_from(db.docset, db.dataset)
    own, holders = {file.location.path for file, _ in stated}, defaultdict[str, set[str]](set)
    for dataset, name in (
        *connection.execute(query.where(stored_files.guided_by(db.docset.c.id))),
        *(to[:2] for file, to in pending.assigned() if file.location.path not in own),
    ):
        holders[name].add(dataset)
    for file, to in stated:
        # NIST's documents may come later, and go by their names.
        implied = names.dataset_of(to.docset) if names.is_nist_docset(to.docset) else to.dataset
        others = holders[to.docset] or {implied}
        pending.assign(file, to._replace(dataset=min(others)) if len(others) == 1 else to)


def assign_pyramids(
    connection: Connection, stored_files: StoredFiles, pending: PendingFiles
) -> None:
    """Name each pyramid's docset after its file.

    Two files of one name with different references are two docsets, and get their folders' names
    too, as in `wet/p` and `hot/p`.
    """
    for file in pending.waiting(Pyramid):
        # The letter in D0701-A.pyr may be a subset or an author, and the references tell which.
        if named := names.pyramid_docset(file.name):
            pending.assign(
                file, Assignment.of(_named_in_headers(pending.pyramid_in(file)) or named)
            )
    if not (nameless := pending.waiting(Pyramid)):
        return
    query = (
        select(db.source_file, db.docset.c.name, db.pyramid.c.text)
        .select_from(db.pyramid.join(db.file_record).join(db.source_file))
        .join(db.docset, db.docset.c.id == db.source_file.c.docset_id)
        .where(db.source_file.c.chosen_dataset == stored_files.chosen_dataset, stored_files.guides)
    )
    stored = {row.path: row for row in connection.execute(query) if not stored_files.is_gone(row)}
    keys = {path: (_stem(path), squeeze(row.text)) for path, row in stored.items()}
    docsets = {keys[path]: row.name for path, row in stored.items()}
    for file in nameless:
        if file.location.path not in keys and (pyramid := pending.pyramid_in(file)):
            keys[file.location.path] = _stem(file.name), squeeze(pyramid.text)
    folders: defaultdict[str, dict[str, Folder]] = defaultdict(dict)
    for path, (stem, text) in keys.items():
        folders[stem].setdefault(text, path_parts(path)[:-1])
    for stem, by_text in folders.items():
        if len(set(by_text.values())) > 1:
            apart = names.tell_apart(set(by_text.values()))
            docsets = {(stem, t): f"{apart[at]}/{stem}" for t, at in by_text.items()} | docsets
    for file in nameless:
        docset = docsets.get(keys.get(file.location.path, ("", "")))
        pending.assign(file, Assignment.of(docset or _stem(file.name)))


def assign_annotations(
    connection: Connection, stored_files: StoredFiles, pending: PendingFiles
) -> None:
    """Give an annotation the docset of its pyramid, or else of its references."""
    if not (nameless := pending.waiting(Annotation)):
        return
    stored = select(db.pyramid.c.text, db.docset.c.name).join_from(db.pyramid, db.docset)
    stored = stored.where(stored_files.guided_by(db.docset.c.id))
    by_text = {squeeze(text): Assignment.of(name) for text, name in connection.execute(stored)}
    by_scus = {}
    for file, docset in pending.assigned(Pyramid):
        if pyramid := pending.pyramid_in(file):
            text = squeeze(pyramid.text)
            by_text[text] = by_scus[text, _scus(pyramid)] = docset.borrowed()
    for file in nameless:
        docset = Assignment.of(_stem(file.name))
        if pyramid := pending.pyramid_in(file):
            docset, text = (
                Assignment.of(_named_in_headers(pyramid) or docset.docset),
                squeeze(pyramid.text),
            )
            docset = by_scus.get((text, _scus(pyramid)), by_text.setdefault(text, docset))
        pending.assign(file, docset)


def _stem(path: str) -> str:
    return PurePath(path_parts(path)[-1]).stem


def _scus(pyramid: Pyramid) -> tuple[tuple[int, str], ...]:
    return tuple((scu.uid, scu.label) for scu in pyramid.scus)


def _named_in_headers(pyramid: Pyramid | None) -> str | None:
    headers = (names.summary_name(each.header) for each in (pyramid.references if pyramid else ()))
    return next((named.docset for named in headers if named), None)

"""Names the docset of each table row, so that different rows with the same id stay apart.

The first row with an id gets it as its name. Another gets its split or its file's name too, as in
`17~test`. A stored docset keeps its name, since people's verdicts refer to it. A line of the JSONL
form adds to the docset of its name, unless it has another split, or both its documents and its
references differ.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import PurePath
from typing import NamedTuple, cast

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.batch import streamed
from corpusdb.formats.readers.reader import InputFile
from corpusdb.pipeline.docset.source_files import file_path
from corpusdb.pipeline.ingest.pending_files import PendingFiles
from corpusdb.pipeline.ingest.stored_files import StoredFiles
from corpusdb.records import Docset, RowIdentity


class _Row(NamedTuple):
    """A row that has a docset. `texts` is empty if an older release stored it."""

    docset: str
    path: str
    sha256: str
    split: str | None
    texts: str
    is_gone: bool = False
    """Whether its file has been moved or deleted."""
    is_pruned: bool = False
    """Whether it has left the paths that are being built, and --prune will drop it."""


def assign_rows(connection: Connection, stored_files: StoredFiles, pending: PendingFiles) -> None:
    """Give each table row the stored docset that it matches, or else a name that is not taken."""
    by_id = defaultdict[tuple[str, str], list[InputFile]](list)
    for file, docset in pending.assigned(Docset):
        if file.section and file.section.identity:
            by_id[stored_files.chosen_dataset or docset.dataset, docset.docset].append(file)
    stored, taken = defaultdict[tuple[str, str], list[_Row]](list), set[tuple[str, str]]()
    found = {file.location.path for file in pending.files}
    query = (
        select(db.source_file, db.dataset.c.name.label("dataset"), db.docset.c.name)
        .select_from(db.source_file.join(db.docset))
        .join(db.dataset, db.dataset.c.id == db.docset.c.dataset_id)
        .where(db.source_file.c.row_id.is_not(None), db.dataset.c.name.in_({k[0] for k in by_id}))
    )
    for row in streamed(connection, query.order_by(db.source_file.c.id)) if by_id else ():
        taken.update([(row.dataset, row.name)] * (row.name != row.row_id))
        if (key := (row.dataset, row.row_id)) in by_id:
            is_gone = stored_files.is_gone(row)
            has_left = is_gone or (file_path(row) in found and row.path not in found)
            is_pruned = has_left and stored_files.prunes and stored_files.is_under_roots(row)
            texts = row.split, row.row_texts
            stored[key].append(_Row(row.name, row.path, row.sha256, *texts, is_gone, is_pruned))
    for key, files in by_id.items():
        if len(files) == 1 and key not in stored and key not in taken:
            continue
        for file, name in _names(key, files, stored[key], taken):
            path = file.location.path
            pending.assign(file, pending.docsets[path]._replace(docset=name).borrowed())
            file.section = file.section and file.section._replace(docset=name)
            taken.update([(key[0], name)] * (name != key[1]))


def _names(
    key: tuple[str, str],
    files: list[InputFile],
    stored: list[_Row],
    taken: set[tuple[str, str]],
) -> Iterator[tuple[InputFile, str]]:
    """Yield a docset's name for each of the rows that have one id."""
    (dataset, name), placed, waiting = key, list[_Row](), files
    paths = {file.location.path for file in files}
    # An edit may not change a docset that a copy of the row still gives.
    copied = {
        row.docset for row in stored if row.path not in paths and not (row.is_gone or row.is_pruned)
    }
    # The same texts decide first, so that rows may change places in their file.
    for fits in (_is_same, _is_edited, None):
        left = []
        for file in waiting:
            identity = cast(RowIdentity, file.section and file.section.identity)
            held = {row.docset for row in placed} | (copied if fits is _is_edited else set())
            found = [row for row in placed if _is_same(file, identity, row)]
            found += [
                r for r in stored if fits and r.docset not in held and fits(file, identity, r)
            ]
            if found:
                docset = found[0].docset
            elif fits:
                left.append(file)
                continue
            else:
                held.update(row.docset for row in stored if not row.is_pruned)
                free = _candidates(name, identity.split, PurePath(file.name).stem)
                docset = next(n for n in free if n not in held and (dataset, n) not in taken)
            placed.append(_Row(docset, file.location.path, file.sha256, *identity[1:3]))
            yield file, docset
        waiting = left


def _is_same(file: InputFile, identity: RowIdentity, row: _Row) -> bool:
    if not identity.may_add:
        return file.sha256 == row.sha256 or identity[1:3] == (row.split, row.texts)
    # In the JSONL form, a line may repeat the documents or the references, and add to them.
    splits_agree = None in (identity.split, row.split) or identity.split == row.split
    shared = set(identity.texts.split()) & set(row.texts.split())
    return splits_agree and bool(shared or file.sha256 == row.sha256)


def _is_edited(file: InputFile, identity: RowIdentity, row: _Row) -> bool:
    # A file that has moved may have been edited too, but not in all of a row's texts.
    path, shared = file.location.path, set(identity.texts.split()) & set(row.texts.split())
    has_moved = row.is_gone and os.path.basename(path) == os.path.basename(row.path)
    is_replaced = row.is_pruned or (has_moved and identity.split == row.split)
    return path == row.path or (is_replaced and bool(shared))


def _candidates(name: str, split: str | None, file: str) -> Iterator[str]:
    yield from (name, f"{name}~{split or file}", f"{name}~{file}")
    yield from (f"{name}~{file}~{number}" for number in count(2))

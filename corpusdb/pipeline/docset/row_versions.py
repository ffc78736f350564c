"""Finds the docsets that are versions of one row of a table.

An edited row without an id is a new docset, and so is a row that has moved to another split. The
old docset stays until it is pruned.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from sqlalchemy import Connection, Row, Select, func, literal, select, union_all

from corpusdb.db import schema as db
from corpusdb.db.batch import streamed
from corpusdb.pipeline.docset.source_files import file_path
from corpusdb.text.words import fold

_END = 150
"""The characters that are compared at each end of a text."""
_LEAST_LIKENESS = 0.5
"""Two rows can be versions of each other only if their likeness is at least this.

Likeness is the share of the old row's word pairs that the other has in its documents, plus that
share in its references. Only both ends of each text are compared.
"""
_MOST_HOLDERS = 20
"""A word pair is ignored if more than this many of the old rows have it."""
_RIVALS, _NEARLY = 3, 0.75
"""Up to `_RIVALS` rows count as versions, if each has `_NEARLY` the likeness of the best.

A near copy may be more like an old row than its new version is. If more rows than that are about as
alike, they only share a template with it.
"""


def row_versions(connection: Connection) -> list[tuple[int, int]]:
    """Return pairs of ids: a docset whose row has left its table, and another version of that row.

    The other version is the most similar row in the dataset, or else the row that now stands in its
    place in the file.
    """
    file = db.source_file.c
    edited = select(file.dataset_id).where(file.is_gone).distinct()
    columns = file["split", "docset_id", "path", "section", "position", "is_gone"]
    query = select(*columns).where(file.dataset_id.in_(edited), file.docset_id.is_not(None))
    rows = [row for row in streamed(connection, query) if row.position]
    standing = {(file_path(row), row.position): row for row in rows if not row.is_gone}
    live = {row.docset_id for row in standing.values()}
    if not (gone := {row.docset_id for row in rows if row.is_gone} - live):
        return []
    pairs = _most_alike(connection, gone, edited)
    matched = {docset for pair in pairs if pair[1] not in gone for docset in pair}
    for row in (each for each in rows if each.docset_id in gone and each.docset_id not in matched):
        new = standing.get((file_path(row), row.position))
        # It may only be the next row of one that was deleted, so no other split is tied to it.
        if new and new.split == row.split and new.docset_id not in matched:
            pairs.append((row.docset_id, new.docset_id))
    return pairs


def _most_alike(
    connection: Connection, gone: set[int], datasets: Select[Any]
) -> list[tuple[int, int]]:
    """Pair each `gone` docset with the most similar docsets, both gone and still present."""
    holders = defaultdict[int, list[tuple[int, float]]](list)
    for docset, rows in _texts(connection, datasets):
        for keys in _keys(rows) if docset in gone else ():
            entry = docset, 1 / len(keys)
            for key in keys:
                holders[key].append(entry)
    best = defaultdict[tuple[int, bool], list[tuple[float, int]]](list)
    for docset, rows in _texts(connection, datasets):
        likeness = defaultdict[int, float](float)
        for key in set[int]().union(*_keys(rows)) & holders.keys():
            for old, share in holders[key] if len(holders[key]) <= _MOST_HOLDERS else ():
                likeness[old] += share
        for old in likeness.keys() - {docset}:
            if (own := round(likeness[old], 6)) >= _LEAST_LIKENESS:
                kind = old, docset in gone
                best[kind] = sorted([*best[kind], (own, docset)], reverse=True)[: _RIVALS + 1]
    return [
        (old, other)
        for (old, _), nearest in best.items()
        for own, other in nearest
        if own >= _NEARLY * nearest[0][0] and (len(nearest) <= _RIVALS or own > nearest[-1][0])
    ]


def _texts(
    connection: Connection, datasets: Select[Any]
) -> Iterator[tuple[int, Iterator[Row[Any]]]]:
    """Yield each docset of some datasets, with both ends of its documents and references."""
    documents = db.docset.join(db.docset_document).join(db.document), db.document.c.text
    references = db.docset.join(db.summary), db.summary.c.text
    queries = [
        select(
            *(db.docset.c.id.label("docset"), db.docset.c.dataset_id, literal(role).label("role")),
            func.substr(text, 1, _END).label("head"),
            func.substr(text, func.length(text) - _END + 1).label("tail"),
            func.length(text).label("length"),
        )
        .select_from(tables)
        .where(db.docset.c.dataset_id.in_(datasets))
        for role, (tables, text) in enumerate((documents, references))
    ]
    query = union_all(queries[0], queries[1].where(db.summary.c.role == "reference"))
    return groupby(streamed(connection, query.order_by("docset")), lambda row: row.docset)


def _keys(rows: Iterator[Row[Any]]) -> list[set[int]]:
    """Return the hashes of the pairs of words in a docset's documents, and in its references."""
    found: tuple[set[int], set[int]] = set(), set()
    for row in rows:
        for end in (row.head, row.tail) if row.length > _END else (row.head,):
            words = fold(end).split()
            found[row.role].update(hash((row.dataset_id, row.role, *p)) for p in pairwise(words))
    return [keys for keys in found if keys]

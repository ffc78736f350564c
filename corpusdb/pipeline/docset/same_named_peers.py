"""Keeps two systems apart whose files have one name in different folders."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Connection, Table, func, select, update

from corpusdb.db import schema as db
from corpusdb.formats.files.locations import Folder, path_parts
from corpusdb.formats.parsing import names
from corpusdb.pipeline.docset.source_files import file_path
from corpusdb.text.words import squeeze


class _Peer(NamedTuple):
    """A summary or annotation, as one file gives it."""

    id: int
    dataset: int
    docset: int
    name: str
    stated: str
    folder: Folder


def name_peers_apart(connection: Connection) -> list[int]:
    """Rename different peers that share a name after their folders, as `teamA/1` and `teamB/1`.

    The new names hold throughout the dataset. Two files with the same text are copies, or two
    annotations of one peer, and keep their name. Return the ids of the docsets that changed.
    """
    changed = set()
    for table, column in ((db.annotation, "peer"), (db.summary, "author")):
        peers = _same_named(connection, table, column)
        prefixes = _prefixes(connection, table, peers)
        # Of the copies of a record, the first by path names it.
        for peer in {peer.id: peer for peer in reversed(peers)}.values():
            path = f"/{'/'.join(peer.folder)}/"
            fitting = (p for p in prefixes.get((peer.dataset, peer.stated), ()) if f"/{p}/" in path)
            # Of two that fit, the one nearer the file is the more exact.
            prefix = max(fitting, key=lambda p: (path.rindex(f"/{p}/") + len(p), p), default=None)
            name = f"{prefix}/{peer.stated}" if prefix else peer.stated
            if name != peer.name:
                values = {column: name, "stated_name": peer.stated if prefix else None}
                connection.execute(update(table).filter_by(id=peer.id).values(values))
                changed.add(peer.docset)
    return sorted(changed)


def _same_named(connection: Connection, table: Table, column: str) -> list[_Peer]:
    """Return, in order of path, the peers of each name that some docset has or had twice."""
    stated = func.coalesce(table.c.stated_name, table.c[column])
    doubled = (
        select(stated)
        .group_by(table.c.docset_id, stated)
        .having((func.count() > 1) | (func.count(table.c.stated_name) > 0))
    )
    file = db.source_file.c
    query = (
        select(table.c.id, file.dataset_id, file.docset_id, table.c[column], stated)
        .add_columns(file.path, file.section)
        .select_from(table.join(db.file_record).join(db.source_file))
        .where(stated.in_(doubled.correlate(None)))
    )
    if table is db.summary:
        query = query.where(table.c.role == "peer")
    rows = sorted(connection.execute(query), key=lambda row: row.path)
    return [_Peer._make((*row[:5], path_parts(file_path(row))[:-1])) for row in rows]


def _prefixes(
    connection: Connection, table: Table, peers: list[_Peer]
) -> dict[tuple[int, str], set[str]]:
    """Return, by dataset and name, what tells apart the folders that give different texts."""
    same_named: defaultdict[tuple[int, int, str], dict[int, Folder]] = defaultdict(dict)
    for peer in peers:
        same_named[peer.dataset, peer.docset, peer.stated].setdefault(peer.id, peer.folder)
    prefixes: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
    for (dataset, _, stated), folders in same_named.items():
        if len(set(folders.values())) > 1:
            texts = connection.scalars(select(table.c.text).where(table.c.id.in_(folders)))
            if len(set(map(squeeze, texts))) > 1:
                prefixes[dataset, stated].update(names.tell_apart(set(folders.values())).values())
    return prefixes

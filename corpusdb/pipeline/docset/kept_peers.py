"""Stores the summaries that `evaluate` and `trace` read from files, as peers of their docsets."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, delete, func, select, update

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks
from corpusdb.formats.files.locations import Location
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.text.words import squeeze

IS_KEPT = db.summary.c.kept_from.is_not(None)
_PEERS = select(db.summary).filter_by(role="peer")


def keep(connection: Connection, system: str, own: Mapping[StoredDocset, tuple[str, str]]) -> str:
    """Store a system's text and file for each of some docsets, and return the name that it got.

    It replaces what was kept from the same file, unless somebody has begun to annotate that. Any
    other summary stays, and the system is then named like `bart~2`.
    """
    new = {docset.id: each for docset, each in own.items()}
    for name in _names(system):
        stored = [
            r for r in connection.execute(_PEERS.filter_by(author=name)) if r.docset_id in new
        ]
        changed = [row for row in stored if row.text != new[row.docset_id][0]]
        texts = _annotated(connection, name, own)
        is_own = all(row.kept_from == new[row.docset_id][1] for row in changed)
        if is_own and all(each == {squeeze(new[key][0])} for key, each in texts.items()):
            break
    for ids in chunks([row.id for row in changed]):
        connection.execute(delete(db.summary).where(db.summary.c.id.in_(ids)))
    batch, same = Batch(connection), {row.docset_id for row in set(stored).difference(changed)}
    for key, (text, path) in new.items():
        if key not in same:
            row = {"author": name, "role": "peer", "text": text, "kept_from": path}
            batch.add(db.summary, docset_id=key, checksum=checksum("kept", name, text), **row)
    batch.flush()
    return name


def _names(system: str) -> Iterator[str]:
    return (f"{system}~{number}" if number > 1 else system for number in count(1))


def _annotated(
    connection: Connection, peer: str, docsets: Collection[StoredDocset]
) -> dict[int, set[str]]:
    """Return, by docset, the texts that people have annotated under a name, or have begun to."""
    ids, texts = {docset[:2]: docset.id for docset in docsets}, defaultdict[int, set[str]](set)
    done = select(*db.annotation.c["docset_id", "text"]).filter_by(peer=peer)
    for key, text in connection.execute(done):
        texts[key].add(squeeze(text))
    for row in connection.execute(select(db.study_entry).filter_by(action="begin")):
        if (said := json.loads(row.content))["peer"] == peer:
            texts[ids.get((row.dataset, row.docset), 0)].add(squeeze(said["text"]))
    return {key: texts[key] for key in ids.values() if key in texts}


def kept_in(connection: Connection, docset: int) -> list[Row[Any]]:
    """Return a docset's kept peers."""
    return list(connection.execute(_PEERS.filter_by(docset_id=docset).where(IS_KEPT)))


def give_way(connection: Connection, kept: Row[Any]) -> None:
    """Resolve a clash of names between a kept peer and one that `build` stored.

    The kept one is deleted if their texts are equal, and renamed otherwise.
    """
    named = _PEERS.filter_by(author=kept.author)
    built = connection.execute(named.filter_by(docset_id=kept.docset_id).where(~IS_KEPT)).all()
    if any(row.text == kept.text for row in built):
        connection.execute(delete(db.summary).filter_by(id=kept.id))
    elif built:
        dataset = select(db.docset.c.dataset_id).filter_by(id=kept.docset_id).scalar_subquery()
        near = db.summary.c.docset_id.in_(select(db.docset.c.id).filter_by(dataset_id=dataset))
        taken = set(connection.scalars(select(db.summary.c.author).where(near).distinct()))
        name = next(each for each in _names(kept.author) if each not in taken)
        for row in connection.execute(named.where(near, IS_KEPT)).all():
            values = {"author": name, "checksum": checksum("kept", name, row.text)}
            connection.execute(update(db.summary).filter_by(id=row.id).values(values))


def kept_from(connection: Connection, path: str) -> list[Row[Any]]:
    """Return the peers that were kept from a file, folder or archive, which need not exist."""
    whole, column = Location.of(path).path, db.summary.c.kept_from
    is_inside = func.substr(column, 1, len(whole) + 1).in_([f"{whole}/", f"{whole}\\"])
    return list(connection.execute(_PEERS.where((column == whole) | is_inside)))

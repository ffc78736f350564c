"""Chooses the SCUs that the views show, where a docset's files hold several versions of them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Row, delete, select, update

from corpusdb.db import schema as db
from corpusdb.pipeline.docset.staleness import forget_labels
from corpusdb.text.words import single_spaced

_WEIGHT = re.compile(r"\A\(\d+\) ")
Version = Mapping[int, Row[Any]]
"""A pyramid's rows of `scu`, by uid."""


def match_uids(version: Version, shown: Version) -> dict[int, int]:
    """Return the uid in `shown` of each SCU of `version` that it has.

    The label decides, since TAC 2011's annotations number the SCUs in their own way. In a version
    that is not renumbered, an SCU whose label was edited goes by its uid.
    """
    by_label: defaultdict[str, list[int]] = defaultdict(list)
    for uid, scu in shown.items():
        by_label[_key(scu.label)].append(uid)
    found = {}
    for uid, scu in version.items():
        if uid in (same := by_label[_key(scu.label)]) or (len(same) == 1 and scu.label):
            found[uid] = uid if uid in same else same[0]
    is_renumbered = any(uid != match for uid, match in found.items())
    free = set() if is_renumbered else shown.keys() - found.values()
    return {uid: uid for uid in version if uid in free} | found


def _key(label: str) -> str:
    return single_spaced(_WEIGHT.sub("", label)).casefold()


def show(connection: Connection, docset: int, shown: Version, uids: Mapping[int, int]) -> None:
    """Put `shown` in the views, and give each peer's contributor the uid that its SCU has there."""
    stored = select(db.docset_scu.c.uid, db.docset_scu.c.scu_id).filter_by(docset_id=docset)
    before = {row.uid: row.scu_id for row in connection.execute(stored)}
    connection.execute(delete(db.docset_scu).filter_by(docset_id=docset))
    if rows := [
        {"docset_id": docset, "uid": uid, "scu_id": shown[uid].id} for uid in sorted(shown)
    ]:
        connection.execute(db.docset_scu.insert(), rows)
    column = db.contributor.c
    peers = column.annotation_id.in_(select(db.annotation.c.id).filter_by(docset_id=docset))
    marked = connection.execute(select(column.scu_id, column.scu_uid).where(peers).distinct()).all()
    moved = {scu for scu, uid in marked if uids.get(scu, uid) != uid}
    for scu in moved:
        connection.execute(
            update(db.contributor).where(peers, column.scu_id == scu).values(scu_uid=uids[scu])
        )
    # Inferred links rest on the SCUs' words too.
    if moved or (marked and before != {uid: scu.id for uid, scu in shown.items()}):
        forget_labels(connection, docset)

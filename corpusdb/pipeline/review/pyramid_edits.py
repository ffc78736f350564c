"""Rewords, confirms, merges, splits and deletes the SCUs of a pyramid that a model made."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.values import one_line
from corpusdb.pipeline.docset.corrections import follow_rewording, of_docset
from corpusdb.pipeline.docset.pyramids import shown_pyramid
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.source_files import EDITED_PYRAMID
from corpusdb.pipeline.review import drafts
from corpusdb.pipeline.review.saving import ConflictError, ShownPyramid, save
from corpusdb.records import CONFIRMED, SCU, Contributor, Pyramid

_LONGEST_LABEL = 2_000


def editable_version(connection: Connection, docset: StoredDocset) -> str | None:
    """Return what stands for the state of a docset's pyramid, if it may be edited."""
    if not (shown := shown_pyramid(connection, docset.id)):
        return None
    edited = select(db.file_record.c.id).filter_by(pyramid_id=shown.id).join(db.source_file)
    is_ours = edited.where(db.source_file.c.container == EDITED_PYRAMID).exists()
    query = select(db.pyramid.c.model).filter_by(id=shown.id)
    row = connection.execute(query.where(db.pyramid.c.model.is_not(None) | is_ours)).first()
    return checksum(shown.checksum, row.model) if row else None


def edit_pyramid(
    connection: Connection, docset: StoredDocset, change: Mapping[str, Any], annotator: str
) -> None:
    """Make one change, and score the peers that were annotated in `review` again."""
    if not (version := editable_version(connection, docset)):
        raise CorpusError("people made this pyramid; edit its file, and build that again")
    pyramid = ShownPyramid(connection, docset).record
    scus, action = {scu.uid: scu for scu in pyramid.scus}, change["action"]
    if (
        version != change["version"]
        or not {change["uid"], change.get("other", change["uid"])} <= scus.keys()
    ):
        raise ConflictError("The pyramid")
    scu, mark, heirs = scus[change["uid"]], CONFIRMED + annotator, dict[int, int | None]()
    if action == "reword":
        scus[scu.uid] = replace(scu, label=(label := _label(change["label"])), comment=mark)
        follow_rewording(connection, docset.id, scu.uid, label)
    elif action == "merge" and change["other"] != scu.uid:
        other = scus.pop(change["other"])
        scus[scu.uid] = SCU(scu.uid, scu.label, mark, _merged(pyramid, scu, other))
        heirs[other.uid] = scu.uid
    elif action == "split":
        # Each half says less than the whole did, so neither has its uid or its verdicts.
        judged = select(db.correction.c.scu_uid).where(of_docset(db.correction, docset))
        first = max([*scus, *connection.scalars(judged)]) + 1
        for uid, half in enumerate(change["halves"], first):
            kept = [
                c for number, c in enumerate(scu.contributors) if number in half["contributors"]
            ]
            if not kept:
                raise CorpusError("each half needs a contributor; tick one")
            scus[uid] = SCU(
                uid, _label(half["label"]), mark, tuple(replace(c, scu_uid=uid) for c in kept)
            )
    elif action != "delete":
        raise CorpusError(f"{action!r:.40} is no change that this SCU can take")
    if action in ("split", "delete"):
        heirs[scus.pop(scu.uid).uid] = None
    if not scus:
        raise CorpusError("a pyramid needs an SCU; reword this one instead")
    limits.check_pyramid(pyramid.text, len(scus))
    edited = replace(pyramid, scus=tuple(scus.values()))
    ours = [replace(d, marks=d.fitting(pyramid)) for d in drafts.load_drafts(connection, docset)]
    save(connection, docset, EDITED_PYRAMID, (), {checksum(edited): edited})
    for draft in ours:
        drafts.store(connection, docset, drafts.inherited(draft, heirs, edited))


def _label(given: str) -> str:
    if not 0 < len(label := one_line(given)) <= _LONGEST_LABEL:
        raise CorpusError(
            f"an SCU's label needs 1 to {_LONGEST_LABEL:,} characters; say what it means"
        )
    return label


def _merged(pyramid: Pyramid, one: SCU, other: SCU) -> tuple[Contributor, ...]:
    """Return the contributors of both. A reference counts once, so its own become one."""
    by_reference: dict[object, Contributor] = {}
    for number, each in enumerate((*one.contributors, *other.contributors)):
        starts = [part.start for part in each.parts if part.start is not None]
        holders = (r for r in pyramid.references if starts and r.start <= starts[0] < r.end)
        key, each = next(holders, number), replace(each, scu_uid=one.uid)
        if first := by_reference.get(key):
            parts = sorted({*first.parts, *each.parts}, key=lambda p: (p.start or 0, p.end or 0))
            each = replace(first, label=f"{first.label} ... {each.label}", parts=tuple(parts))
        by_reference[key] = each
    return tuple(by_reference.values())

"""Rewords, merges, splits and deletes the SCUs of a pyramid."""

from dataclasses import replace

from corpusdb.records import CONFIRMED, SCU, Contributor, Pyramid
from corpusdb.study.entries import Entry


def edited(pyramid: Pyramid, edit: Entry) -> Pyramid:
    """Return a pyramid after an edit. The edited SCUs are marked as confirmed by the editor."""
    scus, change = {scu.uid: scu for scu in pyramid.scus}, edit.content
    scu, mark = scus[change["scu"][0]], CONFIRMED + edit.annotator
    if edit.action == "reword":
        scus[scu.uid] = replace(scu, label=change["label"], comment=mark)
    elif edit.action == "merge":
        other = scus.pop(change["other"][0])
        scus[scu.uid] = SCU(scu.uid, scu.label, mark, _merged(pyramid, scu, other))
    else:
        del scus[scu.uid]
        for uid, label, numbers in change.get("halves", ()):
            kept = tuple(replace(scu.contributors[number], scu_uid=uid) for number in numbers)
            scus[uid] = SCU(uid, label, mark, kept)
    return replace(pyramid, scus=tuple(scus.values()))


def uids_left(edit: Entry) -> set[int]:
    """Return the SCUs that an edit has made or changed."""
    if edit.action in ("reword", "merge"):
        return {edit.content["scu"][0]}
    return {uid for uid, _, _ in edit.content.get("halves", ())}


def _merged(pyramid: Pyramid, one: SCU, other: SCU) -> tuple[Contributor, ...]:
    """Return the contributors of two SCUs. Two from one reference are joined, to count once."""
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

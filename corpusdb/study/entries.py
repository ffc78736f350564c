"""Defines the entries that are logged when a person annotates a peer or edits a pyramid.

Their actions and contents are stored, so a released one never changes its meaning.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from corpusdb.records import SCU, Contributor, Part, Pyramid, Reference

EDITS = ("reword", "merge", "split", "delete")
"""The actions on an SCU. An entry's `scu`, and in a merge its `other`, is an `EditedSCU`."""
ANNOTATING = ("begin", "mark", "finish", "discard")
"""The actions on the author's own annotation of the `peer`."""
TAKE_UP, KEEP, RELEASE = "take up", "keep", "release"
"""`TAKE_UP` records the pyramid that work starts on.

If its references change, people choose to `KEEP` the pyramid or to `RELEASE` it.
"""
UNDO = "undo"


class Entry(NamedTuple):
    """One action by one person. An undo has the id of the entry that it `undoes`."""

    id: int
    annotator: str
    made_at: str
    action: str
    content: Mapping[str, Any]
    undoes: int | None = None


class EditedSCU(NamedTuple):
    """An SCU as it was before an edit, and whether no other had its label."""

    uid: int
    label: str
    is_sole: bool


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries that are neither an undo nor undone."""
    undone = {entry.undoes for entry in entries}
    return [entry for entry in entries if entry.action != UNDO and entry.id not in undone]


def pyramid_from(data: Sequence[Any]) -> Pyramid:
    """Rebuild a pyramid from the nested lists that `dataclasses.astuple` made of it."""
    text, references, count, scus = data

    def contributor(fields: Sequence[Any]) -> Contributor:
        uid, label, comment, parts = fields
        return Contributor(uid, label, comment, tuple(Part(*part) for part in parts))

    units = (SCU(uid, label, note, tuple(map(contributor, own))) for uid, label, note, own in scus)
    return Pyramid(text, tuple(Reference(*each) for each in references), count, tuple(units))

"""Decides which docsets may be trained on, so that no test article leaks into training.

A train docset is left out if one of its documents is also in a held-out docset, or if another
version of its row is held out. Documents are compared by their letters and digits, across the whole
corpus. The held-out splits always stay whole.

Boilerplate, such as a site's cookie notice, does not count as a shared document, unless all of the
docset's documents are held out.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.row_versions import row_versions
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, select_docsets
from corpusdb.pipeline.docset.topic_groups import document_bodies

Side = str | int
"""The name of a split, or the number of a fold."""

_MANY_STORIES = 10
"""A document that is in this many different train docsets of a dataset is boilerplate."""


def is_train(side: Side | None) -> bool:
    """Return whether a side is for training alone, as `train` and `train_extra` are."""
    return isinstance(side, str) and "train" in side.split("_")


def is_held_out(side: Side | None) -> bool:
    """Return whether a side is a split that is not for training. A fold, or None, is not."""
    return isinstance(side, str) and not is_train(side)


class Overlap(NamedTuple):
    """The train docsets that must stay out, and those that share only boilerplate and may stay."""

    left_out: Sequence[StoredDocset] = ()
    boilerplate: Sequence[StoredDocset] = ()

    def counts(self) -> dict[str, int]:
        """Return the counts for the card."""
        found = {"left_out_of_train": self.left_out, "sharing_boilerplate": self.boilerplate}
        return {name: len(docsets) for name, docsets in found.items() if docsets}

    def warnings(self) -> list[str]:
        """Return what the user should know."""
        messages = (
            "left {} out of train, for an article that is in a held-out split too: {}",
            "kept {} in train that share only boilerplate with a held-out split: {}",
        )
        return [
            message.format(
                f"{len(docsets):,} docset{'s' * (len(docsets) > 1)}",
                first_few([each.docset for each in docsets]),
            )
            for message, docsets in zip(messages, self, strict=True)
            if docsets
        ]


def stored_sides(connection: Connection) -> dict[int, Side]:
    """Return each docset's split by its id. A docset with no split counts as `train`."""
    rows = connection.execute(select(*db.docset.c["id", "split"]))
    return {key: split or "train" for key, split in rows}


def trainable(
    connection: Connection, chosen: Sequence[StoredDocset], warnings: list[str]
) -> list[StoredDocset]:
    """Return the chosen docsets that a model may learn from. Raise an error if there are none."""
    sides = stored_sides(connection)
    overlap = find_overlap(connection, chosen, sides)
    warnings += (each for each in overlap.warnings() if each not in warnings)
    left_out = set(overlap.left_out)
    kept = [each for each in chosen if is_train(sides[each.id]) and each not in left_out]
    if chosen and not kept:
        raise CorpusError(
            f"{first_few([each.docset for each in chosen])}: held out for validation or testing, so"
            " no model may learn there; build a train split too, or choose other docsets"
        )
    return kept


def find_overlap(
    connection: Connection, chosen: Sequence[StoredDocset], sides: Mapping[int, Side]
) -> Overlap:
    """Find the chosen train docsets that overlap with held-out ones.

    `sides` covers the whole corpus. Only direct overlap counts, and none by way of a third docset.
    """
    held_out = {docset for docset, side in sides.items() if is_held_out(side)}
    if not held_out or not (train := [d for d in chosen if is_train(sides.get(d.id))]):
        return Overlap()
    bodies = defaultdict[int, set[str]](set)
    for docset, _, body in document_bodies(connection):
        bodies[docset].update(filter(None, [body]))
    tested = {body for docset in held_out for body in bodies[docset]}
    articles = tested - _boilerplate(connection, bodies, sides)
    versions = _versions_of(connection, held_out)
    left_out, kept = [], []
    for each in train:
        own = bodies[each.id]
        if own & articles or (own and own <= tested) or each.id in versions:
            left_out.append(each)
        elif own & tested:
            kept.append(each)
    return Overlap(left_out, kept)


def _boilerplate(
    connection: Connection, bodies: Mapping[int, set[str]], sides: Mapping[int, Side]
) -> set[str]:
    """Return the hashes of the documents that are boilerplate, such as an error page.

    Such a document is in `_MANY_STORIES` of a dataset's train docsets, or in most of them and at
    least two.
    """
    # Rows with the same documents are one story, as a meeting is with each of its queries.
    stories = defaultdict[str, set[frozenset[str]]](set)
    for each in select_docsets(connection):
        if is_train(sides.get(each.id)):
            stories[each.dataset].add(frozenset(bodies[each.id]))
    return {
        body
        for own in stories.values()
        for body, count in Counter(body for story in own for body in story).items()
        if count > 1 and (count >= _MANY_STORIES or 2 * count > len(own))
    }


def _versions_of(connection: Connection, docsets: set[int]) -> set[int]:
    """Return some docsets, with all the earlier and later versions of their rows."""
    pairs, found = row_versions(connection), set(docsets)
    while more := {each for pair in pairs if found.intersection(pair) for each in pair} - found:
        found |= more
    return found

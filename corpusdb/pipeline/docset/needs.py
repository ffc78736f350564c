"""Defines what a step may need of a docset, such as references, and finds those that have it."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, column, exists, select, table

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, select_docsets

_BUILD = "add them with `corpusdb build`"


class Requirement(NamedTuple):
    """Something that a docset may have: its name in a message, how to get it, and who has it."""

    what: str
    remedy: str
    docset_ids: Select[Any]

    def holders(self, connection: Connection) -> set[int]:
        """Return the ids of the docsets that have it."""
        return set(connection.scalars(self.docset_ids.distinct()))


_MEMBERS, _SUMMARIES = select(db.docset_document.c.docset_id), select(db.summary.c.docset_id)
_BODY = _MEMBERS.join(db.sentence, db.sentence.c.document_id == db.docset_document.c.document_id)
_SCUS = select(db.docset_scu.c.docset_id)
_IS_WORDED = (db.scu.c.label != "") | exists().where(db.contributor.c.scu_id == db.scu.c.id)

DOCUMENTS = Requirement("documents", _BUILD, _MEMBERS)
BODY_SENTENCES = Requirement("documents", _BUILD, _BODY.where(~db.sentence.c.is_headline))
REFERENCES = Requirement(
    "references", "add some with `corpusdb build`", _SUMMARIES.filter_by(role="reference")
)
PEERS = Requirement("peers", _BUILD, _SUMMARIES.filter_by(role="peer"))
ANNOTATIONS = Requirement("annotations", _BUILD, select(db.annotation.c.docset_id))
ANY_PYRAMID = Requirement("SCUs", _BUILD, _SCUS)
PYRAMID = Requirement(
    "SCUs",
    "add a .pyr with `corpusdb build`, or have a model make one with `corpusdb autopyramid`",
    # The SCUs that an export restores have only weights.
    _SCUS.join(db.scu).where(_IS_WORDED),
)
LABELS = Requirement(
    "labelled sentences",
    "add annotations with `corpusdb build`, or give --metric ap",
    select(select(db.judgement.c.docset_id).union(select(db.verdict.c.docset_id)).subquery()),
)
MODEL_LABELS = Requirement(
    "model labels",
    "run `corpusdb autolabel`",
    select(column("docset_id"))
    .select_from(table("current_run"))
    .where(column("step") == "autolabel"),
)
OF_METRIC = {
    "references": REFERENCES,
    "pyramid": PYRAMID,
    "labels": LABELS,
    "documents": BODY_SENTENCES,
}
"""The requirement for each value of `Metric.needs`."""


def having(
    connection: Connection, docsets: Iterable[StoredDocset], *needs: Requirement
) -> list[StoredDocset]:
    """Return those of `docsets` that have all of `needs`."""
    holders = [need.holders(connection) for need in needs]
    return [docset for docset in docsets if all(docset.id in ids for ids in holders)]


def require_docsets(
    connection: Connection, docsets: Collection[str], datasets: Collection[str], *needs: Requirement
) -> list[StoredDocset]:
    """Return the chosen docsets that have all of `needs`. One that is named must have them."""
    chosen = select_docsets(connection, docsets, datasets)
    for count, need in enumerate(needs, 1):
        chosen = having(connection, chosen, need)
        if absent := sorted(set(docsets) - {docset.docset for docset in chosen}):
            raise CorpusError(f"{first_few(absent)}: has no {need.what}; {need.remedy}")
        if not chosen:
            wanted = " and ".join(each.what for each in needs[:count])
            raise CorpusError(f"no chosen docset has {wanted}; {need.remedy}")
    return chosen


def no_pyramid(docset: str) -> CorpusError:
    """Return the error for a docset that was asked for by name, and has no pyramid."""
    return CorpusError(
        f"{docset} has no pyramid; add its .pyr with `corpusdb build`, or have a model make one"
        " from its references with `corpusdb autopyramid`"
    )

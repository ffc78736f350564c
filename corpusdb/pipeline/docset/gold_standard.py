"""Loads what a docset's summaries are measured against: its pyramid and its references."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection, Integer, bindparam, func, select

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.prepared import fetch
from corpusdb.pipeline.docset.precedents import load_precedents
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.records import Precedent, Summary, TargetPyramid, TargetSCU
from corpusdb.text.words import single_spaced

# Given IS NULL, SQLite would go through every docset's contributors by that index.
IS_IN_PYRAMID = func.coalesce(db.contributor.c.annotation_id, 0) == 0
# Made once, since building a statement costs more than running it on a small docset.
_DOCSET = bindparam("docset", type_=Integer)
_SCUS = (
    select(
        *db.scu.c["uid", "label", "weight"],
        *db.pyramid.c["reference_count", "model", "is_outdated"],
    )
    .select_from(db.docset_scu.join(db.scu).join(db.pyramid))
    .where(db.docset_scu.c.docset_id == _DOCSET)
    .order_by(db.scu.c.position, db.scu.c.uid)
)
_PARTS = (
    select(db.contributor.c.id, db.contributor.c.scu_uid, db.contributor_part.c.label)
    .select_from(db.contributor.join(db.contributor_part))
    .join(db.docset_scu, db.docset_scu.c.scu_id == db.contributor.c.scu_id)
    .where(db.docset_scu.c.docset_id == _DOCSET, IS_IN_PYRAMID)
    .order_by(db.contributor.c.id, db.contributor_part.c.position)
)
_REFERENCES = select(db.summary.c.author, db.summary.c.text).filter_by(
    docset_id=_DOCSET, role="reference"
)
_IMPORTS = (
    select(db.source_file.c.sha256)
    .filter_by(docset_id=_DOCSET)
    .distinct()
    .join(db.imported_proposition)
)


class GoldStandard(NamedTuple):
    """A docset's pyramid, which may have no SCUs, and its references.

    `checksum` covers them, any imported propositions and, after a `+`, any precedents. A model's
    rows keep it in `run_docset.basis`.
    """

    pyramid: TargetPyramid
    is_model_made: bool
    references: tuple[Summary, ...]
    has_imports: bool
    checksum: str
    precedents: tuple[Precedent, ...] | None
    """The docset's annotated peers, or None if they were not asked for."""
    is_outdated: bool = False
    """Whether the references have changed since a model made the pyramid of them."""

    @property
    def maker(self) -> str:
        """Who made the pyramid, as signatures say it."""
        return "model-made" if self.is_model_made else "people"


def load_gold_standard(
    connection: Connection, docset: int, with_precedents: bool = False
) -> GoldStandard:
    """Return a docset's gold standard. The SCUs are those of the views, in their file's order."""
    rows, texts = fetch(connection, _SCUS, docset=docset), _contributors(connection, docset)
    scus = (TargetSCU(n, single_spaced(text), w, tuple(texts[n])) for n, text, w, *_ in rows)
    counts, models, outdated = ([row[at] for row in rows] for at in (3, 4, 5))
    pyramid, is_model_made = TargetPyramid(tuple(scus), max(counts, default=1)), any(models)
    references = load_reference_texts(connection, docset)
    files = sorted(sha256 for (sha256,) in fetch(connection, _IMPORTS, docset=docset))
    digest = checksum(pyramid, is_model_made, references, files)
    precedents = load_precedents(connection, docset) if with_precedents else None
    digest += f"+{checksum(repr(precedents))}" if with_precedents else ""
    return GoldStandard(
        pyramid, is_model_made, references, bool(files), digest, precedents, any(outdated)
    )


def load_reference_texts(connection: Connection, docset: int) -> tuple[Summary, ...]:
    """Return the references that are not empty, in order of author."""
    rows = sorted(fetch(connection, _REFERENCES, docset=docset))
    return tuple(Summary(author, text) for author, text in rows if text)


def _contributors(connection: Connection, docset: int) -> defaultdict[int, list[str]]:
    rows = fetch(connection, _PARTS, docset=docset)
    texts: defaultdict[int, list[str]] = defaultdict(list)
    for (_, uid), parts in groupby(rows, lambda row: row[:2]):
        texts[uid].append(single_spaced(" ".join(label for *_, label in parts)))
    return texts


def named_references(
    connection: Connection, docsets: Iterable[StoredDocset]
) -> Iterator[tuple[str, str]]:
    """Yield the docset's name and the text of each reference in some docsets."""
    for docset in docsets:
        yield from (
            (docset.docset, each.text) for each in load_reference_texts(connection, docset.id)
        )

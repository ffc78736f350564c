"""Loads what an automatic metric may read of a docset. No peer's annotation is part of it."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.read import checksum
from corpusdb.pipeline.selection import Chosen
from corpusdb.records import Summary, TargetPyramid, TargetSCU
from corpusdb.text.words import single_spaced

# Given IS NULL, SQLite would go through every docset's contributors by that index.
IS_IN_PYRAMID = func.coalesce(db.contributor.c.annotation_id, 0) == 0


class Basis(NamedTuple):
    """A docset's pyramid, which may have no SCUs, its references, and a checksum of them."""

    pyramid: TargetPyramid
    is_model_made: bool
    references: tuple[Summary, ...]
    has_imports: bool
    checksum: str

    @property
    def maker(self) -> str:
        """Who made the pyramid, as signatures say it."""
        return "model-made" if self.is_model_made else "people"


def load_basis(connection: Connection, docset: int) -> Basis:
    """The SCUs are those that the views show, in the order of their file."""
    query = (
        select(db.scu, db.pyramid.c.reference_count, db.pyramid.c.model)
        .select_from(db.docset_scu.join(db.scu).join(db.pyramid))
        .where(db.docset_scu.c.docset_id == docset)
    )
    rows = connection.execute(query.order_by(db.scu.c.position, db.scu.c.uid)).all()
    texts = _contributors(connection, docset)
    scus = (TargetSCU(r.uid, single_spaced(r.label), r.weight, tuple(texts[r.uid])) for r in rows)
    pyramid = TargetPyramid(tuple(scus), max((row.reference_count for row in rows), default=1))
    is_model_made = any(row.model for row in rows)
    references = load_reference_texts(connection, docset)
    imports = select(db.source_file.c.sha256).filter_by(docset_id=docset).distinct()
    files = sorted(connection.scalars(imports.join(db.imported_proposition)))
    digest = checksum(pyramid, is_model_made, references, files)
    return Basis(pyramid, is_model_made, references, bool(files), digest)


def load_reference_texts(connection: Connection, docset: int) -> tuple[Summary, ...]:
    """The references that are not empty, in order of author."""
    query = select(db.summary.c.author, db.summary.c.text).filter_by(
        docset_id=docset, role="reference"
    )
    return tuple(Summary(*row) for row in sorted(connection.execute(query)) if row.text)


def _contributors(connection: Connection, docset: int) -> defaultdict[int, list[str]]:
    own, part = db.contributor.c, db.contributor_part.c
    query = (
        select(own.id, own.scu_uid, part.label)
        .select_from(db.contributor.join(db.contributor_part))
        .join(db.docset_scu, db.docset_scu.c.scu_id == own.scu_id)
        .where(db.docset_scu.c.docset_id == docset, IS_IN_PYRAMID)
        .order_by(own.id, part.position)
    )
    texts: defaultdict[int, list[str]] = defaultdict(list)
    for (_, uid), parts in groupby(connection.execute(query), lambda row: row[:2]):
        texts[uid].append(single_spaced(" ".join(row.label for row in parts)))
    return texts


def forget_stale(connection: Connection, docset: int) -> None:
    """Delete what models derived from a docset's earlier pyramid, references or imports."""
    basis = db.run_docset.c.basis
    own = select(basis).filter_by(docset_id=docset).where(basis.is_not(None))
    if connection.scalar(own.limit(1)):
        stale = basis != load_basis(connection, docset).checksum
        connection.execute(delete(db.run_docset).filter_by(docset_id=docset).where(stale))


def require_unchanged(
    connection: Connection, docset: Chosen, basis: Basis, rest_is_same: bool = True
) -> None:
    """Refuse results that were computed while another program changed the docset."""
    if not rest_is_same or load_basis(connection, docset.id).checksum != basis.checksum:
        raise CorpusError(f"{docset.docset} changed while it was being read; run this again")


def with_pyramids(connection: Connection) -> set[int]:
    """The docsets that have SCUs."""
    return set(connection.scalars(select(db.docset_scu.c.docset_id).distinct()))


def with_worded_pyramids(connection: Connection) -> set[int]:
    """The docsets whose SCUs say something. Those restored from an export have only weights."""
    has_contributor = exists().where(db.contributor.c.scu_id == db.scu.c.id)
    query = select(db.docset_scu.c.docset_id).join(db.scu).distinct()
    return set(connection.scalars(query.where((db.scu.c.label != "") | has_contributor)))


def with_annotations(connection: Connection) -> set[int]:
    """The docsets that have annotated peers."""
    return set(connection.scalars(select(db.annotation.c.docset_id).distinct()))


def with_summaries(connection: Connection, role: str) -> set[int]:
    """The docsets that have a `reference`, or a `peer`."""
    return set(connection.scalars(select(db.summary.c.docset_id).filter_by(role=role).distinct()))


def no_pyramid(docset: str) -> CorpusError:
    """The error for a docset that was asked for by name."""
    return CorpusError(
        f"{docset} has no pyramid; add its .pyr with `corpusdb build`, or have a model make one"
        " from its references with `corpusdb autopyramid`"
    )

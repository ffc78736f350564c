"""Deletes the results that are out of date because their docset has changed."""

import json
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.gold_standard import GoldStandard, load_gold_standard
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.records import Candidate
from corpusdb.text.words import single_spaced

DOCUMENTS_ONLY = "documents"
"""The `basis` of a model's rows that rest on neither the pyramid nor the references."""


def forget_runs(connection: Connection, docset: int, matchers: Collection[str] = ()) -> None:
    """Delete what was derived from a docset that has changed: all, or what `matchers` made."""
    stale = delete(db.run_docset).filter_by(docset_id=docset)
    if matchers:
        settings = [json.dumps({"matcher": matcher}) for matcher in matchers]
        runs = select(db.run.c.id).where(db.run.c.settings.in_(settings))
        stale = stale.where(db.run_docset.c.run_id.in_(runs))
    connection.execute(stale)


def forget_labels(connection: Connection, docset: int) -> None:
    """Delete the labels that came from a docset's annotations, but not a model's results."""
    connection.execute(delete(db.run_docset).filter_by(docset_id=docset, basis=None))


def forget_models(connection: Connection, docset: int) -> None:
    """Delete what models derived from a docset's earlier pyramid, references or precedents."""
    basis = db.run_docset.c.basis
    stored = select(basis).filter_by(docset_id=docset).where(basis != DOCUMENTS_ONLY).distinct()
    if kinds := {"+" in each for each in connection.scalars(stored)}:
        now = [load_gold_standard(connection, docset, kind).checksum for kind in kinds]
        stale = basis.not_in([*now, DOCUMENTS_ONLY])
        connection.execute(delete(db.run_docset).filter_by(docset_id=docset).where(stale))


def require_unchanged(
    connection: Connection, docset: StoredDocset, gold: GoldStandard, rest_is_same: bool = True
) -> None:
    """Refuse results that were computed while another program changed the docset."""
    now = load_gold_standard(connection, docset.id, gold.precedents is not None)
    if not rest_is_same or now.checksum != gold.checksum:
        raise CorpusError(f"{docset.docset} changed while it was being read; run this again")


def has_candidates(
    connection: Connection, docset: StoredDocset, candidates: Sequence[Candidate]
) -> bool:
    """Return whether a docset's body sentences are still those of `candidates`."""
    sentences = load_sentences(connection, docset.id)
    now = {each.id: single_spaced(each.text) for each in sentences if not each.is_headline}
    kept = all(each.text == " ".join(now.get(key, "") for key in each.ids) for each in candidates)
    return kept and len(now) == sum(len(each.ids) for each in candidates)

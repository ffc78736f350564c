"""Stores each docset's language, and picks out the docsets whose language a step can read."""

from collections.abc import Collection, Iterable
from dataclasses import fields

from sqlalchemy import Connection, Integer, bindparam, func, select, union_all, update

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.prepared import fetch
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.pipeline.docset.staleness import forget_runs
from corpusdb.pipeline.docset.stored_sentences import SplitDocument, resplit
from corpusdb.records import ENGLISH, Document
from corpusdb.text.languages import SAMPLED_CHARACTERS, find_language, unread
from corpusdb.text.sentences import stored_spans

USE_ROUGE = "give a ROUGE measure, such as --metric rouge-2"
USE_ORACLE = "`corpusdb export extractive` labels any language by ROUGE"

_DOCSET = bindparam("docset", type_=Integer)
_STORED = select(*db.docset.c["language", "given_language"]).filter_by(id=_DOCSET)
_MEMBERS = select(db.document).join(db.docset_document).filter_by(docset_id=_DOCSET)
_SAMPLE = union_all(
    _MEMBERS.with_only_columns(func.substr(db.document.c.text, 1, SAMPLED_CHARACTERS)),
    select(func.substr(db.summary.c.text, 1, SAMPLED_CHARACTERS)).where(
        db.summary.c.docset_id == _DOCSET, db.summary.c.role == "reference"
    ),
)
_LABELS = select(db.scu.c.label).join(db.docset_scu).filter_by(docset_id=_DOCSET)


def language_of(connection: Connection, docset: int) -> str:
    """Return a docset's language, as an ISO 639 code."""
    return str(fetch(connection, _STORED, docset=docset)[0][0])


def other_languages(connection: Connection, than: Collection[str] = (ENGLISH,)) -> dict[int, str]:
    """Return, by id, the language of each docset that is in none of some languages."""
    query = select(*db.docset.c["id", "language"]).where(db.docset.c.language.not_in(than))
    return {row.id: row.language for row in connection.execute(query)}


def settle_language(connection: Connection, docset: int) -> int:
    """Detect a docset's language unless it was given, and split its documents by that language.

    The start of each of its documents and references is pooled, and no other docset has a say.
    Return the number of documents whose sentences changed.
    """
    stored, language = connection.execute(_STORED, key := {"docset": docset}).one()
    language = language or find_language(
        connection.scalars(_SAMPLE, key).all() or connection.scalars(_LABELS, key)
    )
    if language != stored:
        connection.execute(update(db.docset).filter_by(id=docset).values(language=language))
        forget_runs(connection, docset)
    batch, count = Batch(connection), 0
    for row in connection.execute(_MEMBERS.where(db.document.c.language != language), key).all():
        document = Document(*(getattr(row, field.name) for field in fields(Document)))
        split = SplitDocument.of(document, stored_spans(document, language), language)
        count += resplit(batch, row.id, split)
    batch.flush()
    return count


def readable(
    connection: Connection,
    docsets: Iterable[StoredDocset],
    step: str,
    reads: Collection[str] | None,
    warnings: list[str] | None,
    remedy: str,
) -> list[StoredDocset]:
    """Return the docsets in a language that a step `reads`, and warn of the others.

    Raise an error instead if none is left, or if `warnings` is None. Callers pass None when the
    user asked for the docsets by name.
    """
    if reads is None:
        return list(docsets)
    chosen, others = list(docsets), other_languages(connection, reads)
    kept = [each for each in chosen if each.id not in others]
    if left := [each for each in chosen if each.id in others]:
        names = first_few([each.docset for each in left])
        why = unread((others[each.id] for each in left), step, reads)
        remedy += ". If the language is wrong, build again with --language"
        if warnings is None or not kept:
            raise CorpusError(f"{names}: {why}; {remedy}")
        if (warning := f"left out {names}: {why}; {remedy}") not in warnings:
            warnings.append(warning)
    return kept

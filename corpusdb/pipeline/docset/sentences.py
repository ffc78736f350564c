"""Loads a docset's source sentences."""

from operator import itemgetter

from sqlalchemy import Connection, bindparam, select

from corpusdb.db import schema as db
from corpusdb.db.prepared import fetch
from corpusdb.matching.records import Sentence

_SENTENCES = (
    select(*db.sentence.c["id", "document_id", "char_start", "text", "is_headline"])
    .add_columns(db.docset_document.c.position)
    .join(db.docset_document, db.docset_document.c.document_id == db.sentence.c.document_id)
    .where(db.docset_document.c.docset_id == bindparam("docset"))
)


def load_sentences(connection: Connection, docset: int) -> list[Sentence]:
    """Return a docset's sentences, in order of document and text."""
    rows = sorted(fetch(connection, _SENTENCES, docset=docset), key=itemgetter(5, 2))
    return [Sentence._make((*row[:4], bool(row[4]))) for row in rows]

"""Loads a docset's source sentences."""

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.matching.records import Sentence


def load_sentences(connection: Connection, docset: int) -> list[Sentence]:
    """Return a docset's sentences, in order of document and text."""
    sentence = db.sentence.c
    query = (
        select(sentence.id, sentence.document_id, sentence.char_start, sentence.text)
        .add_columns(sentence.is_headline, db.docset_document.c.name)
        .join(db.docset_document, db.docset_document.c.document_id == sentence.document_id)
        .where(db.docset_document.c.docset_id == docset)
    )
    # Sorted here, since a server's collation would make the order depend on its locale.
    rows = sorted(connection.execute(query).all(), key=lambda row: (row[5], row[2]))
    return [Sentence._make(row[:5]) for row in rows]

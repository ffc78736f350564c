"""Writes a document's sentences, and replaces them if it is cut in another way."""

from dataclasses import dataclass
from typing import Self

from sqlalchemy import delete, select, update

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.pipeline.docset.staleness import forget_runs
from corpusdb.records import Document, Span
from corpusdb.text.words import count_words

_COLUMNS = (
    *("id", "document_id", "position", "char_start", "char_end"),
    *("is_headline", "word_count", "text"),
)


@dataclass(frozen=True, slots=True)
class SplitDocument:
    """A document and its sentences, by the rules of a language."""

    document: Document
    sentences: list[Span]
    word_counts: list[int]
    language: str

    @classmethod
    def of(cls, document: Document, spans: list[Span], language: str) -> Self:
        """Return a document with the words of its sentences counted."""
        counts = [count_words(document.text[start:end], language) for start, end in spans]
        return cls(document, spans, counts, language)


def add_sentences(batch: Batch, document_id: int, split: SplitDocument) -> None:
    """Queue the rows of a document's sentences."""
    text, headlines = split.document.text, int(split.document.headline is not None)
    ids = batch.new_ids(db.sentence, len(split.sentences))
    sentences = enumerate(zip(ids, split.sentences, split.word_counts, strict=True))
    rows = [
        (key, document_id, at, start, end, 0 if at else headlines, words, text[start:end])
        for at, (key, (start, end), words) in sentences
    ]
    batch.add_all(db.sentence, _COLUMNS, rows)


def resplit(batch: Batch, document_id: int, split: SplitDocument) -> bool:
    """Replace a stored document's sentences if they differ. Return whether they did."""
    connection, column = batch.connection, db.sentence.c
    ours = update(db.document).filter_by(id=document_id)
    connection.execute(ours.values(language=split.language))
    stored = select(*column["char_start", "char_end", "word_count"]).order_by(column.position)
    new = [(*span, count) for span, count in zip(split.sentences, split.word_counts, strict=True)]
    if list(map(tuple, connection.execute(stored.filter_by(document_id=document_id)))) == new:
        return False
    holders = select(db.docset_document.c.docset_id).filter_by(document_id=document_id)
    for docset in connection.scalars(holders).all():
        forget_runs(connection, docset)
    connection.execute(delete(db.sentence).filter_by(document_id=document_id))
    add_sentences(batch, document_id, split)
    return True

"""Counts how many documents have each word, for idf. Held-out documents never count."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import groupby

from sqlalchemy import Connection, select

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.batch import chunks
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.held_out import is_held_out, stored_sides
from corpusdb.pipeline.docset.selection import select_docsets
from corpusdb.summarize.terms import Background, terms_of

# More would cost time and memory, and hardly move an idf.
_MOST_DOCUMENTS = 5000


class BackgroundCorpus:
    """The documents that give idf. Their terms are counted only when first needed."""

    def __init__(self, connection: Connection, dataset: str | None) -> None:
        query = select(db.document.c.checksum, db.document.c.id).join(db.docset_document).distinct()
        if dataset:
            select_docsets(connection, datasets=[dataset])
            query = query.join(db.docset).join(db.dataset).where(db.dataset.c.name == dataset)
        held_out = [key for key, side in stored_sides(connection).items() if is_held_out(side)]
        members = select(db.docset_document.c.document_id)
        unseen = {
            document
            for ids in chunks(held_out)
            for document in connection.scalars(
                members.where(db.docset_document.c.docset_id.in_(ids))
            )
        }
        rows = sorted(row for row in connection.execute(query) if row.id not in unseen)
        rows = rows[:_MOST_DOCUMENTS]
        if dataset and not rows:
            raise CorpusError(f"the dataset {dataset} has no documents; name another --background")
        self.checksum = checksum([row.checksum for row in rows])
        self._ids = {row.id for row in rows}
        self._holding: Counter[str] | None = None

    def for_texts(
        self, connection: Connection, texts: Iterable[str], docset: int | None = None
    ) -> Background:
        """Return the counts for the terms of `texts`, without a docset's own documents."""
        if self._holding is None:
            self._holding = _count(connection, self._ids)
        members = select(db.docset_document.c.document_id).filter_by(docset_id=docset)
        left_out = self._ids.intersection(connection.scalars(members))
        less = _count(connection, left_out)
        holding = {term: self._holding[term] - less[term] for term in terms_of(texts)}
        return Background(len(self._ids) - len(left_out), holding)


def _count(connection: Connection, documents: Collection[int]) -> Counter[str]:
    holding, sentence = Counter[str](), db.sentence.c
    for ids in chunks(documents):
        query = select(sentence.document_id, sentence.text).where(sentence.document_id.in_(ids))
        rows = connection.execute(query.order_by(sentence.document_id))
        for _, sentences in groupby(rows, lambda row: row.document_id):
            holding.update(terms_of(row.text for row in sentences))
    return holding

"""Stores the labels, propositions and similarities that were imported from files."""

from collections.abc import Iterable

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.records import Extracted, ImportedLabels, ImportedPropositions, MarkedSentence, Matrix

_NO_PROPOSITION = ((None, None, None),)


def add_imports(batch: Batch, file_id: int, record: ImportedLabels | ImportedPropositions) -> None:
    """Queue the rows of a record that belongs to its file alone."""
    if isinstance(record, ImportedLabels):
        _add_labels(batch, file_id, *record)
    else:
        _add_propositions(batch, file_id, record.content)


def _add_labels(batch: Batch, file_id: int, origin: str, marked: Iterable[MarkedSentence]) -> None:
    for sentence in marked:
        row = sentence._asdict()
        del row["scus"]
        key = batch.add(db.imported_sentence, source_file_id=file_id, origin=origin, **row)
        for scu in sentence.scus:
            batch.add_keyed(db.imported_scu, imported_sentence_id=key, **scu._asdict())


def _add_propositions(batch: Batch, file_id: int, content: list[Extracted] | Matrix) -> None:

    def add(role: str, position: int, line: Extracted) -> list[int]:
        row = {"source_file_id": file_id, "role": role, "position": position}
        row |= {"sentence": line.sentence, "weight": line.weight}
        triples = [each[:3] for each in line.propositions] or _NO_PROPOSITION
        return [
            batch.add(db.imported_proposition, **row, subject=s, predicate=p, object=o)
            for s, p, o in triples
        ]

    if not isinstance(content, Matrix):
        for position, line in enumerate(content):
            add("scu" if line.sentence is None else "sentence", position, line)
        return
    rows, columns = (
        [add(role, position, Extracted((each,)))[0] for position, each in enumerate(headings)]
        for role, headings in (("row", content.rows), ("column", content.columns))
    )
    for row_id, values in zip(rows, content.values, strict=True):
        for column_id, value in zip(columns, values, strict=True):
            batch.add_keyed(db.imported_similarity, row_id=row_id, column_id=column_id, value=value)

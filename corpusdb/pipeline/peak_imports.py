"""Stores the propositions and similarities that files give, and finds them again for `ap`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.formats.peak import Extracted, Matrix
from corpusdb.records import Proposition, Span, TargetSCU
from corpusdb.text.units import summary_spans
from corpusdb.text.words import letters_of, single_spaced

_OWN = db.imported_proposition
_NO_PROPOSITION = ((None, None, None),)
# ClausIE was given other sentence breaks than ours, so its sentence may be several of ours.
_MOST_JOINED = 4


def add_peak(batch: Batch, file_id: int, content: list[Extracted] | Matrix) -> None:
    """Queue what one file gives."""

    def add(role: str, position: int, line: Extracted) -> list[int]:
        row = {"source_file_id": file_id, "role": role, "position": position}
        row |= {"sentence": line.sentence, "weight": line.weight}
        triples = [each[:3] for each in line.propositions] or _NO_PROPOSITION
        return [batch.add(_OWN, **row, subject=s, predicate=p, object=o) for s, p, o in triples]

    if not isinstance(content, Matrix):
        for position, line in enumerate(content):
            add("scu" if line.sentence is None else "sentence", position, line)
        return
    rows, columns = (
        [add(role, position, Extracted((each,)))[0] for position, each in enumerate(own)]
        for role, own in (("row", content.rows), ("column", content.columns))
    )
    for row_id, values in zip(rows, content.values, strict=True):
        for column_id, value in zip(columns, values, strict=True):
            batch.add_link(db.imported_similarity, row_id=row_id, column_id=column_id, value=value)


@dataclass(slots=True)
class Imported:
    """A docset's imported propositions: by a sentence's letters, and by an SCU's uid."""

    sentences: dict[str, tuple[Proposition, ...]] = field(default_factory=dict)
    scus: dict[int, tuple[Proposition, ...]] = field(default_factory=dict)
    scus_differ: bool = False
    """A file of SCU propositions does not fit the pyramid."""

    def of_sentence(self, sentence: str) -> tuple[Proposition, ...] | None:
        """The propositions of a sentence, or of the two that ClausIE took it for."""
        letters = letters_of(sentence)
        if letters in self.sentences:
            return self.sentences[letters]
        for first, own in self.sentences.items():
            if letters.startswith(first) and (rest := letters[len(first) :]) in self.sentences:
                return own + self.sentences[rest]
        return None

    def passages(self, summary: str) -> dict[Span, str]:
        """The sentences of a summary as `ap` takes them, each on one line."""
        spans = self.join(summary, summary_spans(summary))
        return {span: single_spaced(summary[slice(*span)]) for span in spans}

    def join(self, text: str, spans: Sequence[Span]) -> Iterator[Span]:
        """The sentences of `text`, with those that ClausIE took for one joined."""
        at = 0
        while at < len(spans):
            lasts = range(at, min(at + _MOST_JOINED, len(spans))) if self.sentences else ()
            fits = (
                n for n in lasts if letters_of(text[spans[at][0] : spans[n][1]]) in self.sentences
            )
            last = next(fits, at)
            yield spans[at][0], spans[last][1]
            at = last + 1


def load_imported(connection: Connection, docset: int, scus: Sequence[TargetSCU]) -> Imported:
    """`scus` are in the order of the .pyr, which is that of the lines of their propositions."""
    imported = Imported()
    for _, group in groupby(_rows(connection, docset, "sentence", "scu"), lambda row: row.path):
        lines = [list(own) for _, own in groupby(group, lambda row: row.position)]
        propositions = [
            tuple(_proposition(r) for r in own if r.subject is not None) for own in lines
        ]
        if lines[0][0].role == "sentence":
            for own, found in zip(lines, propositions, strict=True):
                imported.sentences.setdefault(letters_of(own[0].sentence), found)
        elif [own[0].weight for own in lines] == [scu.weight for scu in scus]:
            imported.scus = dict(zip((scu.uid for scu in scus), propositions, strict=True))
        else:
            imported.scus_differ = True
    return imported


def load_matrix(connection: Connection, docset: int) -> dict[Proposition, dict[Proposition, float]]:
    """Each source proposition's imported similarity to each SCU proposition."""
    headings = {row.id: _proposition(row) for row in _rows(connection, docset, "row", "column")}
    query = (
        select(db.imported_similarity)
        .join(_OWN, _OWN.c.id == db.imported_similarity.c.row_id)
        .join(db.source_file)
        .where(db.source_file.c.docset_id == docset)
        .order_by(db.source_file.c.sha256)
    )
    matrix: dict[Proposition, dict[Proposition, float]] = {}
    for row, column, value in connection.execute(query):
        matrix.setdefault(headings[column], {})[headings[row]] = value
    return matrix


def _rows(connection: Connection, docset: int, *roles: str) -> list[Row[Any]]:
    query = select(_OWN, db.source_file.c.path).join_from(_OWN, db.source_file)
    query = query.where(db.source_file.c.docset_id == docset, _OWN.c.role.in_(roles))
    return sorted(connection.execute(query), key=lambda row: (row.path, row.id))


def _proposition(row: Row[Any]) -> Proposition:
    return Proposition(row.subject, row.predicate, row.object, "imported")

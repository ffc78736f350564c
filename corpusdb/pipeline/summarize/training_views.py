"""Loads the training data of the π models, from corpusdb's views or from a user's own."""

import math
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

import numpy as np
from sqlalchemy import Connection, inspect, text

from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError, did_you_mean
from corpusdb.pipeline.docset.annotations import linked_scus
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows, first_few, select_docsets
from corpusdb.records import Candidate
from corpusdb.summarize import pi
from corpusdb.summarize.best_features import EMBEDDING_FEATURES, EXTRA_FEATURES
from corpusdb.summarize.features import SENTENCE_FEATURES, Described, SourceSentence
from corpusdb.summarize.pi_best import Lesson
from corpusdb.summarize.terms import Array
from corpusdb.text.words import single_spaced

VIEWS = {"pi-ilp": "training_summary", "pi-best": "training_sentence"}
_OF_SENTENCES = (*SENTENCE_FEATURES, *EXTRA_FEATURES)
_NEEDED = {
    "pi-ilp": ("dataset", "docset", "score", *pi.FEATURES),
    "pi-best": (
        *("dataset", "docset", "document", "position", "sentence_id", "text", "topic_text"),
        *(*_OF_SENTENCES, "score", "weight_sum"),
    ),
}


def view_columns(connection: Connection, name: str) -> tuple[str, set[str]]:
    """Return the name of a view or table as it stands in SQL, and its columns."""
    inspector = inspect(connection)
    known = inspector.get_view_names() + inspector.get_table_names()
    found = name if name in known else {each.lower(): each for each in known}.get(name.lower())
    if not found:
        hint = did_you_mean(name, known) or "make it with CREATE VIEW in any SQL client"
        raise CorpusError(f"the corpus has no view {name!r}; {hint}")
    # It goes into SQL in which a colon would begin a parameter.
    quoted = connection.dialect.identifier_preparer.quote(found).replace(":", "\\:")
    return quoted, set(connection.execute(text(f"SELECT * FROM {quoted} LIMIT 0")).keys())


def quoted_view(
    connection: Connection, name: str, needed: Sequence[str], system: str, usual: str
) -> str:
    """Return a view's name quoted for SQL, or refuse the view if it lacks a `needed` column."""
    quoted, columns = view_columns(connection, name)
    if absent := [column for column in needed if column not in columns]:
        raise CorpusError(
            f"{name}: lacks {first_few(absent)}; for {system}, give it the columns of {usual}"
        )
    return quoted


class TrainingView:
    """A view or table with the columns that a π model learns from."""

    def __init__(self, connection: Connection, name: str | None, system: str) -> None:
        self._connection, self.system, self.name = connection, system, name or VIEWS[system]
        self._quoted = quoted_view(connection, self.name, _NEEDED[system], system, VIEWS[system])

    def docsets(self) -> set[StoredDocset]:
        """Return the docsets that have a scored row."""
        query = f"SELECT DISTINCT dataset, docset FROM {self._quoted} WHERE score IS NOT NULL"
        known = {each[:2]: each for each in select_docsets(self._connection)}
        named = [tuple(row) for row in self._connection.execute(text(query))]
        if strangers := sorted("/".join(map(str, names)) for names in named if names not in known):
            raise CorpusError(
                f"{self.name}: has rows of {first_few(strangers)}, which the corpus lacks; keep its"
                " dataset and docset as they are, so that topics can be left out"
            )
        return {known[names] for names in named}

    def examples(self, docset: StoredDocset) -> pi.Examples:
        """Return a docset's scored summaries, for `pi-ilp`."""
        rows = docset_rows(self._connection, self._quoted, docset, [], "score IS NOT NULL")
        table = np.column_stack([self._numbers(rows, name) for name in (*pi.FEATURES, "score")])
        # Sums differ in their last bits from one database to another, and so may the order.
        table = np.array(sorted(table.round(9).tolist()))
        return pi.Examples(table[:, :-1], table[:, -1])

    def described(self, docset: StoredDocset) -> tuple[list[Candidate], Described]:
        """Return a docset's candidates, and its sentences with their features."""
        rows = self._sentences(docset)
        return [Candidate((r["sentence_id"],), r["text"]) for r in rows], self._described(rows)

    def lesson(self, docset: StoredDocset, limit: int) -> Lesson:
        """Return a docset's sentences with all that `pi-best` learns of them."""
        rows, linked = self._sentences(docset), linked_scus(self._connection, docset)
        scores, weights = (self._numbers(rows, name, np.nan) for name in ("score", "weight_sum"))
        scus = [{scu.uid: scu.weight for scu in linked[row["sentence_id"]]} for row in rows]
        where = "role = 'reference'"
        references = docset_rows(self._connection, "summary_text", docset, ["author"], where)
        texts = [row["text"] for row in references]
        return Lesson(self._described(rows), limit, scores, weights, scus, texts)

    def _sentences(self, docset: StoredDocset) -> list[Row]:
        rows = docset_rows(self._connection, self._quoted, docset, ["document", "position"])
        return [{**row, "text": single_spaced(str(row["text"] or ""))} for row in rows]

    def _described(self, rows: Sequence[Row]) -> Described:
        features = {
            name: self._numbers(rows, name, 0 if name in EMBEDDING_FEATURES else None)
            for name in _OF_SENTENCES
        }
        sentences = [SourceSentence(r["document"], r["sentence_position"], r["text"]) for r in rows]
        return Described(sentences, features, str(rows[0]["topic_text"] or "") if rows else "")

    def _numbers(self, rows: Sequence[Row], column: str, blank: float | None = None) -> Array:
        values = [blank if row[column] is None else row[column] for row in rows]
        for row, value in zip(rows, values, strict=True):
            is_number = isinstance(value, int | float | Decimal) and math.isfinite(value)
            if not is_number and (value is None or row[column] is not None):
                shown = "NULL" if value is None else repr(value)[:40]
                raise CorpusError(
                    f"{self.name}: {column} is {shown} in a row of {row['docset']}; give it a"
                    " number, or leave that row out"
                )
        return np.array(values, float)


def load_members(connection: Connection, docset: StoredDocset) -> dict[int, set[int]]:
    """Return the sentence ids of each generated summary, by its number."""
    members: defaultdict[int, set[int]] = defaultdict(set)
    for row in docset_rows(connection, "training_summary_sentence", docset, ["summary"]):
        members[row["summary"]].add(row["sentence_id"])
    return members

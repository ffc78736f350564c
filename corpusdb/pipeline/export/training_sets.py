"""Defines the exports that are rows of a view, such as `sentences` and `pairs`."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, Double, text

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.formats.writers.textless import HASH, scus_cell
from corpusdb.pipeline.docset.annotations import linked_scus
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.text.words import text_sha256

MODEL_LABELLED = "model-labelled"
CORRECTIONS = "corrections"
GENERATED = ("training", "training-sentences")
_TEXT_COLUMNS = {"text", "scu_label", "source_text", "sentence_text", "topic_text", "note"}
_STRINGS = {"dataset", "docset", "document", "peer", "annotator", "role", "method", "scus", HASH}
_STRINGS |= {"status", "made_at", "correction", "anchor", "undoes"}
_FLOATS = {"weight_per_word", "similarity", "modified_score", "original_score", "probability"}
_FLOATS |= {"score", *(c.name for c in db.sentence_feature.c if isinstance(c.type, Double))}


@dataclass(frozen=True, slots=True)
class TrainingSet:
    """An export that is the rows of a view.

    `order` has the columns to sort by, and `judged` is the SQL condition for the rows that are
    written by default. `hashed` is the column whose hash --no-text writes.
    """

    view: str
    order: tuple[str, ...]
    judged: str
    hashed: str = "text"


SETS = {
    "sentences": TrainingSet("sentence_label", ("document", "position"), "label <> 'unjudged'"),
    "pairs": TrainingSet(
        "sentence_pair",
        ("document", "position", "scu_uid"),
        "(picks > 0 OR sentence_id IN (SELECT sentence_id FROM verdict)) AND label <> 'unjudged'",
    ),
    "spans": TrainingSet(
        "scu_span",
        (
            "document",
            "source_start",
            "source_end",
            "scu_uid",
            "peer",
            "annotator",
            "contributor_id",
            "text",
        ),
        "1 = 1",
        "sentence_text",
    ),
    "summaries": TrainingSet(
        "summary_score",
        ("role", "peer", "annotator", "text", "annotation_id"),
        "annotation_id IS NOT NULL",
    ),
    "training": TrainingSet("training_summary", ("summary",), "1 = 1"),
    "training-sentences": TrainingSet(
        "training_sentence", ("document", "position"), "score IS NOT NULL"
    ),
    CORRECTIONS: TrainingSet("correction_history", ("made_at", "correction"), "1 = 1", ""),
    MODEL_LABELLED: TrainingSet(
        "sentence_pair_auto", ("document", "position", "scu_uid"), "is_link = 1"
    ),
}


def column_types(connection: Connection, what: str, no_text: bool) -> dict[str, type | None]:
    """Return a training set's columns. Each has one type, even where it is all NULL."""
    names = list(connection.execute(text(f"SELECT * FROM {SETS[what].view} LIMIT 0")).keys())
    if no_text:
        names = [name for name in names if name not in _TEXT_COLUMNS]
        names += [HASH, "scus"] if what == "sentences" else [HASH] * bool(SETS[what].hashed)
    strings = _STRINGS | _TEXT_COLUMNS | {"label", "sentence_label", "label_source", "model"}
    return {name: str if name in strings else float if name in _FLOATS else int for name in names}


def training_rows(
    connection: Connection, what: str, docset: StoredDocset, unjudged: bool, no_text: bool
) -> Iterator[Row]:
    """Yield one docset's rows of a training set."""
    chosen = SETS[what]
    where = "1 = 1" if unjudged else chosen.judged
    rows = docset_rows(connection, chosen.view, docset, chosen.order, where)
    scus = linked_scus(connection, docset) if no_text and what == "sentences" else None
    for row in rows:
        if no_text and chosen.hashed:
            row[HASH] = text_sha256(row[chosen.hashed])
        if scus is not None:
            row["scus"] = scus_cell(scus[row["sentence_id"]])
        yield row

"""The export step: a training set, the marked corpus or a query's rows, with a data card."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

from sqlalchemy import Connection, select

from corpusdb.db import queries
from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.db.queries import Query, Row
from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats.files.atomic import as_text, atomic_file
from corpusdb.formats.writers.parquet import write_parquet
from corpusdb.formats.writers.tables import write_rows
from corpusdb.pipeline.docset.selection import StoredDocset, select_docsets
from corpusdb.pipeline.export.card import Tally, card_path, make_card, write_card
from corpusdb.pipeline.export.marked_corpus import write_marked
from corpusdb.pipeline.export.splits import Plan, Side, assign, make_plan
from corpusdb.pipeline.export.training_sets import (
    GENERATED,
    MODEL_LABELLED,
    SETS,
    column_types,
    training_rows,
)

_TABLE_FORMATS = ("jsonl", "csv", "tsv", "parquet", "json")
_MARKED_FORMATS = {"scu": ("scu", "xml", "zip"), "listing": ("txt",)}
_AUTO = re.compile(r"sentence_(?:scu|pair)_auto|scu_prediction", re.I)
_Types = dict[str, type | None]


@dataclass(frozen=True, slots=True)
class Settings:
    """The options of `corpusdb export`."""

    docset: Collection[str] = ()
    dataset: Collection[str] = ()
    unjudged: bool = False
    raw: bool = False
    no_text: bool = False
    split: str | None = None
    folds: int | None = None
    seed: int = 0
    params: Mapping[str, object] = field(default_factory=dict)


class Exported(int):
    """The number of rows written, with the data card, its path and any warnings."""

    card: dict[str, Any]
    card_path: Path
    warnings: list[str]


def export(database: Database, what: str, to: Path, settings: Settings) -> Exported:
    """Write `what`, and its card, in the format that the extension of `to` names."""
    named = (*SETS, *_MARKED_FORMATS)
    query = None if what in named else queries.resolve(what, also=named)
    style = _style(what, to)
    _refuse_idle_options(what, query, settings)
    if what in GENERATED and settings.split is None and settings.folds is None:
        settings = replace(settings, split="80/10/10")
    plan = make_plan(settings.split, settings.folds, settings.seed)
    tally = Tally(plan, has_labels=what in ("sentences", "pairs"))

    with database.read() as connection:
        database.refuse_as_target(connection, to, card_path(to))
        chosen = select_docsets(connection, settings.docset, settings.dataset)
        # Before any are dropped, so that every export of this choice has the same split.
        sides = assign(connection, chosen, plan) if plan else {}
        if not (query or settings.unjudged):
            chosen = _labelled(connection, chosen, what)
        with atomic_file(to) as stream:
            if what in _MARKED_FORMATS:
                count = write_marked(connection, what, chosen, style, stream, tally.sources)
            else:
                with _table(connection, query or what, chosen, settings) as (types, rows):
                    if plan:
                        rows = _with_sides(rows, types, plan, sides)
                        types = {**types, plan.column: int if settings.folds else str}
                    count = _write_table(stream, to, style, types, tally.count(rows), settings.raw)
        result = Exported(count)
        result.card = make_card(
            connection,
            chosen,
            is_model_labelled=what == MODEL_LABELLED or bool(query and _AUTO.search(query.sql)),
            is_generated=what in GENERATED,
            export={"sql": query.sql} if query else what,
            file={"format": style, "sha256": _sha256(to)},
            counts={"rows": count, "docsets": len(chosen), **tally.counts()},
            settings=asdict(settings),
        )
    result.card_path, result.warnings = write_card(result.card, to), tally.warnings()
    return result


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _style(what: str, to: Path) -> str:
    styles = _MARKED_FORMATS.get(what, _TABLE_FORMATS)
    if (style := to.suffix.lower().removeprefix(".")) not in styles:
        listed = ", ".join(f".{each}" for each in styles)
        raise CorpusError(f"{to}: cannot tell the format; end the name in {listed}")
    return style


def _refuse_idle_options(what: str, query: Query | None, settings: Settings) -> None:
    """Refuse an option that would be ignored, since that may leak text or topics."""
    if query:
        idle = ["no_text", "unjudged", "docset", "dataset"]
        reason = "a query; choose its rows and columns in the SQL, or with --param"
    else:
        idle = ["params", *(["no_text", "split", "folds"] if what in _MARKED_FORMATS else [])]
        reason = f"`export {what}`; leave it out"
    for name in idle:
        if getattr(settings, name):
            option = name.replace("_", "-").replace("params", "param")
            raise CorpusError(f"--{option} does not apply to {reason}")


def _labelled(
    connection: Connection, chosen: Sequence[StoredDocset], what: str
) -> list[StoredDocset]:
    """Return the docsets that can have judged rows."""
    tables = {"summaries": db.annotation, MODEL_LABELLED: db.scu_prediction}
    table = db.sentence_target if what in GENERATED else tables.get(what, db.judgement)
    ids = set(connection.scalars(select(table.c.docset_id).distinct()))
    return [docset for docset in chosen if docset.id in ids]


@contextmanager
def _table(
    connection: Connection, what: str | Query, chosen: Sequence[StoredDocset], settings: Settings
) -> Iterator[tuple[_Types, Iterator[Row]]]:
    if isinstance(what, Query):
        with queries.run(connection, what, settings.params) as (columns, rows):
            yield dict.fromkeys(columns), rows
    else:
        types = column_types(connection, what, settings.no_text)
        yield types, training_rows(connection, what, chosen, settings.unjudged, settings.no_text)


def _with_sides(
    rows: Iterable[Row], columns: Collection[str], plan: Plan, sides: Mapping[str, Side]
) -> Iterator[Row]:
    if "docset" not in columns or plan.column in columns:
        raise CorpusError(
            f"to divide its rows, a query needs a column docset and none named {plan.column}"
        )
    for row in rows:
        if row["docset"] not in sides:
            raise CorpusError(
                f"a row's docset is {row['docset']!r}, which the corpus lacks; leave that row out"
            )
        yield {**row, plan.column: sides[row["docset"]]}


def _write_table(
    stream: BinaryIO, to: Path, style: str, types: _Types, rows: Iterable[Row], raw: bool
) -> int:
    if style != "parquet":
        with as_text(stream) as text:
            return write_rows(text, style, list(types), rows, raw)
    try:
        return write_parquet(stream, types, rows)
    except BrokenFileError as error:
        raise CorpusError(f"{to}: {error}") from error

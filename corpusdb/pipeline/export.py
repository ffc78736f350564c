"""The export step: a training set, the marked corpus or a query's rows, with a data card."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from sqlalchemy import Connection, select

from corpusdb.db import queries
from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.db.queries import Query, Row
from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats.atomic import as_text, atomic_file, atomic_text_file
from corpusdb.formats.parquet import write_parquet
from corpusdb.formats.rows import write_rows
from corpusdb.pipeline import marked_corpus
from corpusdb.pipeline.card import Tally, make_card
from corpusdb.pipeline.selection import Chosen, select_docsets
from corpusdb.pipeline.splits import Plan, assign, make_plan
from corpusdb.pipeline.training_sets import SETS, column_types, training_rows

_TABLE_FORMATS = ("jsonl", "csv", "tsv", "parquet", "json")
_MARKED_FORMATS = {"scu": ("scu", "xml", "zip"), "listing": ("txt",)}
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
    """Write `what` in the format that the extension names."""
    named = (*SETS, *_MARKED_FORMATS)
    query = None if what in named else queries.resolve(what, also=named)
    style = _style(what, to)
    _refuse_idle_options(what, query, settings)
    plan = make_plan(settings.split, settings.folds, settings.seed)
    card_path = to.with_name(f"{to.name}.card.json")
    tally = Tally(plan.column if plan else None, has_labels=what in ("sentences", "pairs"))

    with database.read() as connection:
        database.refuse_as_target(to)
        database.refuse_as_target(card_path)
        chosen = select_docsets(connection, settings.docset, settings.dataset)
        sides = assign(connection, chosen, plan) if plan else {}
        if not query and not (settings.unjudged and what != "spans"):
            chosen = _labelled(connection, chosen, what)
        with atomic_file(to) as stream:
            if what in _MARKED_FORMATS:
                count = _write_marked(connection, what, chosen, style, stream)
            else:
                with _table(connection, query or what, chosen, settings) as (types, rows):
                    if plan:
                        rows = _with_sides(rows, types, plan, {d: sides[d.id] for d in chosen})
                        types = {**types, plan.column: type(next(iter(plan.shares)))}
                    count = _write_table(stream, to, style, types, tally.count(rows), settings.raw)
            stream.flush()
            with open(stream.name, "rb") as written:
                sha256 = hashlib.file_digest(written, "sha256").hexdigest()
            card = make_card(
                connection,
                chosen,
                export=what if not query else {"sql": query.sql},
                file={"format": style, "sha256": sha256},
                counts={
                    "rows": count,
                    **({} if query else {"docsets": len(chosen)}),
                    **tally.counts(),
                },
                settings=json.loads(json.dumps(asdict(settings), default=str)),
            )
    with atomic_text_file(card_path) as text:
        text.write(json.dumps(card, indent=2, ensure_ascii=False) + "\n")

    result = Exported(count)
    result.card, result.card_path = card, card_path
    empty = [str(side) for side in (plan.shares if plan else ()) if str(side) not in tally.sides]
    result.warnings = (
        [f"{plan.column} {' and '.join(empty)} got no rows: there are too few unrelated topics"]
        if plan and empty and count
        else []
    )
    return result


def _style(what: str, to: Path) -> str:
    styles = _MARKED_FORMATS.get(what, _TABLE_FORMATS)
    if (style := to.suffix.lower().removeprefix(".")) not in styles:
        listed = ", ".join(f".{each}" for each in styles)
        raise CorpusError(f"{to}: cannot tell the format; end the name in {listed}")
    return style


def _refuse_idle_options(what: str, query: Query | None, settings: Settings) -> None:
    """An option that would be ignored may mean leaked text or leaked topics."""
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


def _labelled(connection: Connection, chosen: Sequence[Chosen], what: str) -> list[Chosen]:
    """The docsets that can have judged rows."""
    table = db.annotation if what == "summaries" else db.judgement
    ids = set(connection.scalars(select(table.c.docset_id).distinct()))
    return [docset for docset in chosen if docset.id in ids]


@contextmanager
def _table(
    connection: Connection, what: str | Query, chosen: Sequence[Chosen], settings: Settings
) -> Iterator[tuple[_Types, Iterator[Row]]]:
    if isinstance(what, Query):
        with queries.run(connection, what, settings.params) as (columns, rows):
            yield dict.fromkeys(columns), rows
    else:
        types = column_types(connection, what, settings.no_text)
        yield types, training_rows(connection, what, chosen, settings.unjudged, settings.no_text)


def _with_sides(
    rows: Iterable[Row], columns: Collection[str], plan: Plan, sides: Mapping[Chosen, object]
) -> Iterator[Row]:
    if "docset" not in columns or plan.column in columns:
        raise CorpusError(
            f"to divide its rows, a query needs a column docset and none named {plan.column}"
        )
    # Docsets of one name share a topic, so the name alone tells the side.
    by_name = {docset.docset: side for docset, side in sides.items()}
    for row in rows:
        if row["docset"] not in by_name:
            raise CorpusError(
                f"a row's docset is {row['docset']!r}, which the corpus lacks; leave that row out"
            )
        yield {**row, plan.column: by_name[row["docset"]]}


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


def _write_marked(
    connection: Connection, what: str, chosen: Sequence[Chosen], style: str, stream: BinaryIO
) -> int:
    docsets = marked_corpus.marked_docsets(connection, chosen)
    if what == "listing":
        return marked_corpus.write_listing(stream, docsets)
    if style == "zip":
        return marked_corpus.write_scu_zip(stream, docsets)
    return marked_corpus.write_scu(stream, docsets, is_one=len(chosen) == 1)

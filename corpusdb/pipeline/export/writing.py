"""Chooses the docsets of one export and their splits, and writes and counts its rows."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from sqlalchemy import Connection, select

from corpusdb.db import queries
from corpusdb.db import schema as db
from corpusdb.db.queries import Query, Row
from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats.files.atomic import as_text
from corpusdb.formats.files.ledger import sha256_of
from corpusdb.formats.writers.parquet import write_parquet
from corpusdb.formats.writers.tables import write_rows
from corpusdb.pipeline.docset.held_out import Overlap, Side, find_overlap, is_train
from corpusdb.pipeline.docset.needs import LABELS
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, select_docsets
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.engine.workers import Progress
from corpusdb.pipeline.export.card import Tally, make_card
from corpusdb.pipeline.export.destination import Destination
from corpusdb.pipeline.export.extractive import EXTRACTIVE, Extractive
from corpusdb.pipeline.export.marked_corpus import write_marked
from corpusdb.pipeline.export.settings import MARKED_FORMATS, Settings
from corpusdb.pipeline.export.splits import Plan, assign, make_plan
from corpusdb.pipeline.export.training_sets import (
    CORRECTIONS,
    GENERATED,
    MODEL_LABELLED,
    column_types,
    training_rows,
)

_AUTO = re.compile(r"sentence_(?:scu|pair)_auto|scu_prediction|sentence_example", re.I)
_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:+Z-]+)?")
_Types = dict[str, Any]


class Writing:
    """The docsets of one export, their sides, and the writing of its rows."""

    def __init__(
        self,
        connection: Connection,
        what: str | Query,
        settings: Settings,
        target: Destination,
        outputs: Outputs,
        progress: Progress,
    ) -> None:
        self._connection, self._what, self._settings = connection, what, settings
        self._target, self._outputs, self._progress, self._done = target, outputs, progress, 0
        self._warnings: list[str] = []
        self._plan = plan = make_plan(settings.split, settings.folds, settings.seed)
        self._extractive = (
            Extractive(settings.style, settings.labels) if what == EXTRACTIVE else None
        )
        self._column = plan.column if plan else "split" * bool(self._extractive or target.is_folder)
        self._tally = Tally(
            self._column, plan.shares if plan else (), what in ("sentences", "pairs")
        )
        self.types: _Types = {}

        chosen = select_docsets(connection, settings.docset, settings.dataset)
        # Before any are dropped, so that every export of this choice has the same split.
        self._dealt = assign(connection, chosen, plan) if plan else {}
        if self._extractive:
            chosen = self._extractive.choose(connection, chosen)
        elif isinstance(what, str) and not settings.unjudged:
            chosen = _labelled(connection, chosen, what)
        self._sides, self._overlap = self._sides_of(chosen), Overlap()
        if self._column and not plan:
            self._overlap = find_overlap(connection, chosen, self._sides)
        left_out = set(self._overlap.left_out)
        self._chosen = [each for each in chosen if each not in left_out]
        self._warnings += self._overlap.warnings()
        if left_out and not any(is_train(self._sides.get(each.id)) for each in self._chosen):
            cause = "every chosen train docset has an article that is held out too"
            remedy = "--split 80/10/10 deals all docsets out anew"
            if not self._chosen:
                raise CorpusError(f"{target.path}: {cause}, so no rows are left; {remedy}")
            self._warnings.append(f"{cause}, so train is empty; {remedy}")

    def _sides_of(self, chosen: Sequence[StoredDocset]) -> dict[int, Side]:
        """Return each docset's side by its id: the plan's, or else its publisher's."""
        stated = select(db.docset.c.id, db.docset.c.split).where(db.docset.c.split.is_not(None))
        given = {row.id: row.split for row in self._connection.execute(stated)}
        if self._plan:
            if self._column == "split" and any(each.id in given for each in chosen):
                self._warnings.append("--split takes the place of the publisher's split")
            return {each.id: self._dealt[each.docset] for each in chosen}
        if self._target.is_folder and (
            without_split := [each for each in chosen if each.id not in given]
        ):
            given |= {each.id: "train" for each in without_split}
            self._warnings.append(
                f"no split for {first_few([each.docset for each in without_split])}, so they are"
                " in train; --split 80/10/10 deals all docsets out"
            )
        return given

    def parts(self) -> dict[str, list[StoredDocset]]:
        """Return the docsets of each split of a folder, or all under "" for a file."""
        if not self._target.is_folder:
            return {"": self._chosen}
        parts: dict[str, list[StoredDocset]] = {"train": [], "validation": [], "test": []}
        for docset in self._chosen:
            side = self._sides[docset.id]
            parts.setdefault(f"fold_{side}" if isinstance(side, int) else side, []).append(docset)
        return {name: docsets for name, docsets in parts.items() if docsets}

    def files(self, part: str) -> list[Path]:
        """Return a part's file, and any second one that its style has."""
        style, target = self._extractive and self._extractive.style, self._target
        name = (
            style.file(part) if style and not self._settings.format else f"{part}.{target.format}"
        )
        path = target.path / name if part else target.path
        return [path, path.with_suffix(f".index{path.suffix}")] if style and style.apart else [path]

    def write(self, parts: Mapping[str, Sequence[StoredDocset]]) -> dict[str, int]:
        """Write all the files, or none. Return the number of rows in each part that has a file."""
        counts = {}
        with ExitStack() as stack:
            for part, docsets in parts.items():
                if isinstance(self._what, str) and self._what in MARKED_FORMATS:
                    stream = stack.enter_context(self._outputs.open(self._target.path))
                    form, sources = self._target.format, self._tally.sources
                    counts[part] = write_marked(
                        self._connection, self._what, docsets, form, stream, sources
                    )
                    continue
                rows = self._tally.count(self._rows(stack, docsets))
                # `datasets` cannot load a split with no rows.
                if (first := list(islice(rows, 1))) or not part:
                    self._warn_of_dates(first)
                    counts[part] = self._write_part(stack, self.files(part), chain(first, rows))
            if not counts:
                raise CorpusError(
                    f"{self._target.path}: there are no rows to write; see `corpusdb status`"
                )
        return counts

    def _warn_of_dates(self, rows: Iterable[Row]) -> None:
        """Warn of a JSON column of dates, which `datasets` turns into times whatever its type."""
        if not (self._target.is_folder and self._target.format.startswith("json")):
            return
        for name in (k for row in rows for k in self.types if _DATE.fullmatch(str(row[k]))):
            warning = f"`datasets` may rewrite the dates in {name}; --format parquet keeps them"
            self._warnings += [warning] * (warning not in self._warnings)

    def _rows(self, stack: ExitStack, docsets: Sequence[StoredDocset]) -> Iterator[Row]:
        """Return the rows of some docsets with their sides, and note their types."""
        connection, settings = self._connection, self._settings
        if isinstance(self._what, Query):
            columns, rows = stack.enter_context(
                queries.run(connection, self._what, settings.params)
            )
            self.types = dict.fromkeys(columns)
            rows = _with_sides(rows, columns, self._plan, self._dealt) if self._plan else rows
        else:
            rows = chain.from_iterable(map(self._docset_rows, docsets))
            self.types = dict(
                self._extractive.types
                if self._extractive
                else column_types(connection, self._what, settings.no_text)
            )
        if self._column and not settings.style:
            self.types[self._column] = int if settings.folds else str
        return rows

    def _docset_rows(self, docset: StoredDocset) -> Iterator[Row]:
        side, settings = self._sides.get(docset.id), self._settings
        rows: Iterable[Row]
        if self._extractive:
            rows = self._extractive.rows(self._connection, docset, side)
        else:
            rows = training_rows(
                self._connection, str(self._what), docset, settings.unjudged, settings.no_text
            )
        marks = {"split": None, self._column: side} if self._column else {}
        yield from (row | marks for row in rows) if marks else rows
        self._done += 1
        self._progress("Writing docsets", self._done, len(self._chosen))

    def _write_part(self, stack: ExitStack, files: Sequence[Path], rows: Iterable[Row]) -> int:
        streams = [stack.enter_context(self._outputs.open(file)) for file in files]
        index = self._extractive and self._extractive.style and self._extractive.style.apart
        second: list[Row] = []

        def noted(row: Row) -> Row:
            second.append({str(index): row[str(index)]})
            return row

        raw = self._settings.raw
        count = _write_table(
            streams[0], files[0], self.types, map(noted, rows) if index else rows, raw
        )
        if index:
            _write_table(streams[1], files[1], {index: None}, second, raw)
        return count

    def card(self, written: Mapping[str, int]) -> dict[str, Any]:
        """Return the data card, once the files are in place."""
        what, extractive, settings = self._what, self._extractive, self._settings
        sums = {file.name: sha256_of(file) for part in written for file in self.files(part)}
        files: dict[str, Any] = {}
        if not self._target.is_folder:
            own = sums.pop(self._target.path.name)
            files["file"] = {"format": self._target.format, "sha256": own}
        if sums:
            files["files"] = sums
        counts = {"rows": sum(written.values()), "docsets": len(self._chosen)}
        if extractive:
            self._tally.sources.update(extractive.sources)
            counts |= extractive.counts()
            settings = replace(settings, labels=extractive.labels)
        return make_card(
            self._connection,
            self._chosen,
            is_model_labelled=bool(_AUTO.search(what.sql))
            if isinstance(what, Query)
            else what in (MODEL_LABELLED, EXTRACTIVE),
            is_generated=what in GENERATED,
            export={"sql": what.sql} if isinstance(what, Query) else what,
            **files,
            counts=counts | self._tally.counts() | self._overlap.counts(),
            settings=asdict(settings),
        )

    def warnings(self) -> list[str]:
        """Return what the user should know, once the rows are written."""
        more = self._extractive.warnings() if self._extractive else []
        return self._warnings + self._tally.warnings() + more


def _labelled(
    connection: Connection, chosen: Sequence[StoredDocset], what: str
) -> list[StoredDocset]:
    """Return the docsets that can have judged rows."""
    tables = {"summaries": db.annotation, MODEL_LABELLED: db.scu_prediction}
    table = db.sentence_target if what in GENERATED else tables.get(what)
    if what == CORRECTIONS:
        named = select(*db.correction.c["dataset", "docset"]).distinct()
        names, known = set(map(tuple, connection.execute(named))), select_docsets(connection)
        # Those of a docset that is gone are still people's work.
        gone = sorted(names - {docset[:2] for docset in known}) if chosen == known else []
        return [d for d in chosen if d[:2] in names] + [StoredDocset(a, b, 0) for a, b in gone]
    query = LABELS.docset_ids if table is None else select(table.c.docset_id)
    ids = set(connection.scalars(query.distinct()))
    return [docset for docset in chosen if docset.id in ids]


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


def _write_table(stream: BinaryIO, to: Path, types: _Types, rows: Iterable[Row], raw: bool) -> int:
    if (form := to.suffix.lower().removeprefix(".")) != "parquet":
        with as_text(stream) as text:
            return write_rows(text, form, list(types), rows, raw)
    try:
        return write_parquet(stream, types, rows)
    except BrokenFileError as error:
        raise CorpusError(f"{to}: {error}") from error

"""Reads a table with a docset in each row, such as CNN/DailyMail or corpusdb's own JSONL form."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import PurePath
from typing import Any, cast

from corpusdb.errors import BrokenFileError, SkippedFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import READ_FAULTS, Rejected, issue_for
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.parsing import columns
from corpusdb.formats.parsing.columns import UNKNOWN_COLUMNS, TableOptions
from corpusdb.formats.parsing.json_rows import Row
from corpusdb.formats.parsing.layouts import QMSUM, docset_rows
from corpusdb.formats.parsing.shard_names import dataset_and_split, split_name
from corpusdb.formats.parsing.table_docsets import Cells, as_docset
from corpusdb.formats.parsing.table_plan import Plan, plan_of
from corpusdb.formats.readers.collection import whole_or_refused, with_sections
from corpusdb.formats.readers.corrections import MARKS, CorrectionsReader
from corpusdb.formats.readers.hub_folders import HubFolders
from corpusdb.formats.readers.jsonl import (
    JsonlReader,
    docset_section,
    docset_sections,
    until_too_many,
)
from corpusdb.formats.readers.own_exports import EXTRACTIVE_COLUMNS, skip_own_export
from corpusdb.formats.readers.reader import FileStart, InputFile, Source
from corpusdb.formats.readers.tables import SUFFIXES, table_rows
from corpusdb.formats.readers.textless import TextlessReader
from corpusdb.formats.writers.textless import HASH
from corpusdb.records import Gap, Issue, RowIdentity, Section

_LISTS = {"documents", "references", "scus", "peers"}
_FIRST_ROWS = 20
_PROSE = 40
_UNRELATED = "is in no format that corpusdb reads; see docs/inputs.md"
_Entry = InputFile | Rejected


class TableReader(JsonlReader):
    """A CSV, TSV, JSON, JSONL, Parquet or Arrow file."""

    is_read_at_once = True
    most_bytes = limits.STREAMED_BYTES

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        return start.suffix in SUFFIXES

    @classmethod
    def regroup(
        cls, files: list[InputFile], spool: Spool, options: TableOptions
    ) -> Iterator[_Entry]:
        tables: list[list[_Entry]] = []
        hub = HubFolders(files)
        passed = hub.passed_over([file for file in files if file.reader is cls])
        yield from passed.values()
        for file in (each for each in files if each.location not in passed):
            if file.reader is not cls:
                yield file
                continue
            try:
                table = _Table(source := Source(file), options, hub)
                if table.lengths.keys() >= MARKS:
                    yield replace(file, reader=CorrectionsReader)
                    continue
                if HASH in table.lengths and not table.is_native:
                    yield replace(file, reader=TextlessReader)
                    continue
                sections = _first(table.sections(), options.limit)
                tables.append(whole_or_refused(with_sections(source, sections, JsonlReader, spool)))
            except READ_FAULTS as error:
                yield Rejected(file.location, issue_for(error))
        # The limit is shared out in turn, so that a trial has rows of every split.
        in_turn = filter(None, chain(*zip_longest(*(entries[1:] for entries in tables))))
        kept = options.limit and set(map(id, islice(in_turn, options.limit)))
        for whole, *rows in tables:
            yield whole
            yield from (row for row in rows if not kept or id(row) in kept)


def _first(
    entries: Iterator[Section | Gap | BrokenFileError], limit: int | None
) -> Iterator[Section | Gap | BrokenFileError]:
    """Yield a table's entries until `limit` rows have been read or refused."""
    count = 0
    for entry in entries:
        yield entry
        if (count := count + (not isinstance(entry, Gap))) == limit:
            return


class _Table:
    """One file, whose first rows show its form."""

    def __init__(self, source: Source, options: TableOptions, hub: HubFolders) -> None:
        self._source, self._options, self._hub = source, options, hub
        self._location = source.file.location
        self._known: dict[tuple[str, str | None], dict[str, int | None]] = {}
        self._is_named = self._location.container == self._location.root
        rows = table_rows(
            source, lambda keys: MARKS.issubset(keys) or columns.names_texts(keys, options)
        )
        self._head = list(islice(rows, _FIRST_ROWS))
        self._rows = chain(self._head, rows)
        objects = [r[1] for r in self._head if isinstance(r, tuple) and isinstance(r[1], dict)]
        self._sample = [row for cells in objects for row in docset_rows(columns.keyed(cells))]
        self.lengths = columns.column_lengths(self._sample)
        self._keys = {key for cells in objects for key in cells}

    @property
    def is_native(self) -> bool:
        """Whether the rows are in corpusdb's own JSONL form."""
        keys, given = self._keys, self._options.roles
        if PurePath(self._source.name).suffix.lower() in (".csv", ".tsv") or not _LISTS & keys:
            return False
        if HASH in keys or keys >= EXTRACTIVE_COLUMNS:
            return False
        if not columns.names_texts(self.lengths, replace(self._options, needed=columns.NEEDED)):
            return bool(keys & {"docset", "id"}) and not (given and "docset" not in keys)
        roles = columns.candidates(self.lengths, given)
        is_ours = roles["reference"][0].startswith("reference") and "documents" in roles["document"]
        return bool(keys & {"docset", "id"} and not given and (is_ours or keys & {"scus", "peers"}))

    def sections(self) -> Iterator[Section | Gap | BrokenFileError]:
        """Yield a section for each docset, or the reason that its row is refused."""
        return until_too_many(docset_sections(self._rows) if self.is_native else self._data_set())

    def _data_set(self) -> Iterator[Section | Gap | BrokenFileError]:
        plan, passed = self._plan(), dict[str, list[int | None]]()
        dataset, split, *_ = self._hub.shard(self._location.parts)
        if plan.layout is QMSUM and self._is_one_object:
            # Such a file is named for its meeting.
            folder = self._hub.shard((*self._location.parts[:-1], "data"))
            dataset, split = folder.dataset, split or folder.split
        for row in self._docset_rows():
            try:
                if isinstance(row, BrokenFileError):
                    raise row
                line, cells = row
                content = as_docset(cells, plan, self._options, line)
                section = docset_section(
                    {"split": split, **content, "dataset": dataset}, line, False
                )
                yield self._as_new(section, plan.layout.shares_ids)
            except SkippedFileError as error:
                passed.setdefault(str(error), []).append(line)
                yield Gap(split_name(Cells(cells, line).name(plan.roles["split"]) or "") or split)
            except BrokenFileError as error:
                yield error
        for cause, lines in passed.items():
            listed = ", ".join(map(str, lines[:5])) + ", ..." * (len(lines) > 5)
            count = f"{len(lines):,} rows, each of which" if len(lines) > 1 else "1 row, which"
            message = f"skipped {count} {cause} (line {listed})"
            self._source.issues.append(Issue("warning", "skipped-rows", message, lines[0]))

    def _docset_rows(self) -> Iterator[Row | BrokenFileError]:
        for row in self._rows:
            if isinstance(row, BrokenFileError):
                yield row
            elif isinstance(row[1], dict):
                yield from ((row[0], cells) for cells in docset_rows(columns.keyed(row[1])))
            else:
                yield BrokenFileError("bad-json", "has a row that is no object; mend it", row[0])

    @property
    def _is_one_object(self) -> bool:
        return len(self._head) == 1 and self._source.name.lower().endswith(".json")

    def _plan(self) -> Plan:
        """Return how to read the rows.

        A table with unknown columns is refused if the user named it, and skipped if it was only
        found in a folder.
        """
        beside = self._hub.names_in(self._source.file.folder)
        skip_own_export(self._source, self._sample, beside, bool(self._options.roles))
        faults = [row for row in self._head if isinstance(row, BrokenFileError)]
        if self._is_named and not self._head:
            remedy = "add one for each docset, or name its columns as in --column document=NAME"
            raise SkippedFileError(f"has no rows below a header; {remedy}", "no-text")
        if not self.lengths:
            is_meant = self._is_named or not self._source.name.lower().endswith(".json")
            is_meant |= bool(dataset_and_split([self._source.name])[1])
            raise faults[0] if faults and is_meant else SkippedFileError(_UNRELATED)
        try:
            return plan_of(self._sample, self._options)
        except BrokenFileError as error:
            if error.kind != UNKNOWN_COLUMNS or self._is_named:
                raise
            # A lone object is more likely some program's settings.
            has_prose = max(self.lengths.values()) >= _PROSE and not self._is_one_object
            raise SkippedFileError(str(error), error.kind if has_prose else "no-text") from error

    def _as_new(self, section: Section, shares_ids: bool) -> Section:
        """Return a row's section, unless an earlier row of its file and split had its id.

        If that row had the same texts too, this one is skipped, and otherwise it is refused. In a
        layout that `shares_ids`, it is numbered instead, as in `ID~2`.
        """
        name, split, texts, _ = cast(RowIdentity, section.identity)
        content = cast(dict[str, Any], section.content)
        texts += content.get("narrative", "") * shares_ids
        if texts in (earlier := self._known.setdefault((name, split), {})):
            raise SkippedFileError("repeats an earlier row")
        if earlier and not shares_ids:
            message = (
                f"has the id {name!r} of {self._location.shown}:{next(iter(earlier.values()))}, but"
                " other texts; give it another, or add `--column docset=` to have all ids made from"
                " the texts"
            )
            raise BrokenFileError("duplicate-id", message, section.line)
        earlier[texts] = section.line
        if len(earlier) == 1:
            return section
        return docset_section(content | {"docset": f"{name}~{len(earlier)}"}, section.line, False)

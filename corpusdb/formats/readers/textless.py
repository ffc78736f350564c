"""Reads the rows of `export --no-text`: ids, offsets and hashes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from corpusdb.errors import BrokenFileError, SkippedFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.values import MAX_WEIGHT, one_line, whole
from corpusdb.formats.readers.collection import CollectionReader, imported_labels
from corpusdb.formats.readers.reader import FileStart, Source
from corpusdb.formats.readers.tables import table_rows
from corpusdb.formats.writers.textless import HASH
from corpusdb.records import ImportedLabels, Issue, MarkedSCU, MarkedSentence, Section

_LABELS = ("positive", "negative", "unjudged")
_SCU = re.compile(r"u(?P<scu_uid>-?\d+)w(?P<weight>\d+)v(?P<votes>\d+)")
_AGAIN = "get the file as `export --no-text` wrote it"


_NO_LABELS = {"modified_score", "probability", "centrality"}


class TextlessReader(CollectionReader):
    """An export without text, whose labels go back onto the documents."""

    gives = ImportedLabels

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        # Parquet has its columns' names at its end, so `TableReader` hands it over.
        is_table = start.suffix in (".jsonl", ".json", ".csv", ".tsv")
        return is_table and HASH in start.text.lower() and '"corpusdb_version"' not in start.text

    @staticmethod
    def split(source: Source) -> list[Section]:
        if sections := split_textless(_sound_rows(source)):
            return sections
        message = "has no labels to restore, as `export sentences --no-text` would write"
        raise SkippedFileError(message, "no-labels")

    def read_section(self, section: Section, issues: list[Issue]) -> list[ImportedLabels]:
        return [imported_labels("restored", section)]


def _sound_rows(source: Source) -> Iterator[tuple[int | None, Mapping[str, Any]]]:
    """Yield the rows. One bad row refuses the file, since its docset would lack labels."""
    for number, row in enumerate(table_rows(source, lambda columns: HASH in columns), 1):
        if isinstance(row, BrokenFileError):
            raise row
        if not isinstance(row[1], dict):
            raise BrokenFileError("bad-json", f"has a row that is no object; {_AGAIN}", row[0])
        # All of its rows are held in memory.
        limits.at_most(number, limits.FILE_BYTES // 16, "has {} rows", "export fewer docsets")
        yield row


@dataclass(slots=True)
class _Sentence:
    """What the rows so far say of one sentence."""

    label: str
    picks: int
    scus: dict[int, MarkedSCU] = field(default_factory=dict)
    voters: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


class _Row:
    def __init__(self, cells: Mapping[str, Any], line: int | None) -> None:
        self.cells, self.line = cells, line

    def text(self, column: str) -> str:
        value = self.cells.get(column)
        if value is None or not (text := one_line(str(value))):
            raise BrokenFileError("bad-row", f"has no {column}; {_AGAIN}", self.line)
        return text

    def name(self, column: str) -> str:
        limits.check_name(name := self.text(column), self.line)
        return name

    def number(self, column: str, most: int = 10**9) -> int:
        return whole(self.text(column), column, self.line, most=most)

    def scu(self, votes: int) -> MarkedSCU:
        uid = whole(self.text("scu_uid"), "scu_uid", self.line, least=-(10**9))
        return MarkedSCU(uid, "", self.number("weight", MAX_WEIGHT), votes)

    def label(self, column: str) -> str:
        if (label := self.text(column)) not in _LABELS:
            raise BrokenFileError("bad-row", f"{column} is {label!r:.40}; {_AGAIN}", self.line)
        return label


def split_textless(rows: Iterable[tuple[int | None, Mapping[str, Any]]]) -> list[Section]:
    """Return a section of labelled sentences for each docset in an export."""
    docsets: defaultdict[tuple[str, str], dict[tuple[str, str, int, int], _Sentence]]
    docsets = defaultdict(dict)
    for line, cells in rows:
        # Some other table, or summaries, which label no sentence, or a model's labels or features.
        if not docsets and ("docset" not in cells or _NO_LABELS & {*cells}):
            break
        row = _Row(cells, line)
        place = (
            row.name("document"),
            row.text(HASH).lower(),
            row.number("char_start"),
            row.number("char_end"),
        )
        is_span = "source_start" in cells
        column = "sentence_label" if "sentence_label" in cells else "label"
        sentence = _Sentence("positive" if is_span else row.label(column), row.number("picks"))
        if sentence.label != "unjudged" or sentence.picks:
            known = docsets[row.name("dataset"), row.name("docset")].setdefault(place, sentence)
            known.scus |= {scu.uid: scu for scu in _scus(row, known, is_span)}
    return [
        Section(dataset, docset, None, [_marked(*each) for each in sentences.items()])
        for (dataset, docset), sentences in docsets.items()
    ]


def _marked(place: tuple[str, str, int, int], sentence: _Sentence) -> MarkedSentence:
    scus = tuple(sentence.scus.values())
    return MarkedSentence(place[0], sentence.label, max(sentence.picks, 1), scus, None, *place[1:])


def _scus(row: _Row, sentence: _Sentence, is_span: bool) -> Iterator[MarkedSCU]:
    if is_span:
        voters = sentence.voters[row.text("scu_uid")]
        voters.add(row.text("annotation_id"))
        yield row.scu(len(voters))
    elif "scu_uid" in row.cells:
        if row.label("label") != "unjudged":
            yield row.scu(row.number("votes"))
    elif sentence.label == "positive":
        for item in row.text("scus").split():
            if not (found := _SCU.fullmatch(item)):
                raise BrokenFileError("bad-row", f"scus holds {item!r:.40}; {_AGAIN}", row.line)
            cell = _Row(found.groupdict(), row.line)
            yield cell.scu(cell.number("votes"))

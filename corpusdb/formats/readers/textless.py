"""Reads labels from a file of `export --no-text`, which has hashes in place of the texts."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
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
EDITED = "edited-export"
TO_CORRECT = "to change labels, give an edited `export pairs` to `corpusdb correct`"
_AGAIN = f"get the file as `export --no-text` wrote it or, {TO_CORRECT}"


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
            if was_edited(source):
                message = (
                    f"has changed since it was exported, and moves no annotated label; {TO_CORRECT}"
                )
                source.issues.append(Issue("warning", EDITED, message))
            return sections
        message = "has no labels to restore, as `export sentences --no-text` would write"
        raise SkippedFileError(message, "no-labels")

    def read_section(self, section: Section, issues: list[Issue]) -> list[ImportedLabels]:
        return [imported_labels("restored", section)]


def was_edited(source: Source) -> bool:
    """Return whether a file that has been read differs from what the data card beside it says."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        card = json.loads(Path(f"{source.file.location.path}.card.json").read_bytes())
        return bool(card["file"]["sha256"] != source.sha256)
    return False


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
        if (row.label("label") == "positive") != bool(votes := row.number("votes")):
            raise BrokenFileError(EDITED, f"its label and votes disagree; {_AGAIN}", row.line)
        if row.label("label") != "unjudged":
            yield row.scu(votes)
    elif sentence.label != "positive" and row.cells.get("scus"):
        raise BrokenFileError(EDITED, f"its label and scus disagree; {_AGAIN}", row.line)
    elif sentence.label == "positive":
        for item in row.text("scus").split():
            if not (found := _SCU.fullmatch(item)):
                raise BrokenFileError("bad-row", f"scus holds {item!r:.40}; {_AGAIN}", row.line)
            cell = _Row(found.groupdict(), row.line)
            yield cell.scu(cell.number("votes"))

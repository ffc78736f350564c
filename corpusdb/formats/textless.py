"""Reads and writes the rows of `export --no-text`: ids, offsets and hashes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats import limits
from corpusdb.formats.values import MAX_WEIGHT, one_line, whole
from corpusdb.records import MarkedSCU, MarkedSentence, Section

HASH = "text_sha256"

_LABELS = ("positive", "negative", "unjudged")
_SCU = re.compile(r"u(?P<scu_uid>-?\d+)w(?P<weight>\d+)v(?P<votes>\d+)")
_AGAIN = "get the file as `export --no-text` wrote it"


def scus_cell(scus: Iterable[MarkedSCU]) -> str:
    """A sentence's SCUs in one cell, in a shape that no spreadsheet takes for a time or a date."""
    return " ".join(f"u{scu.uid}w{scu.weight}v{scu.votes}" for scu in scus)


_NO_LABELS = {"modified_score", "probability", "centrality"}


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
    """The labelled sentences of each docset, from an export of sentences, pairs or spans."""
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
            own = _Row(found.groupdict(), row.line)
            yield own.scu(own.number("votes"))

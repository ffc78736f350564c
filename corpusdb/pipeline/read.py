"""Reads one docset's files into records that are ready to store. No SQL, so workers can run it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats import names
from corpusdb.formats.decoding import decode
from corpusdb.formats.documents import read_documents
from corpusdb.formats.ducview import DucViewReader
from corpusdb.formats.sources import Location, Rejected, refusal, unreadable
from corpusdb.formats.summaries import read_summary
from corpusdb.formats.topics import read_topics
from corpusdb.metrics.pyramid import PyramidScore, score_annotation
from corpusdb.pipeline.scan import InputFile
from corpusdb.records import Annotation, Document, Issue, Pyramid, Span, Summary, Topic
from corpusdb.text.sentences import document_spans


@dataclass(frozen=True, slots=True)
class SplitDocument:
    """A document and its sentences."""

    document: Document
    sentences: list[Span]


@dataclass(frozen=True, slots=True)
class ScoredAnnotation:
    """An annotation with the names from its file's name, and its scores."""

    annotation: Annotation
    peer: str
    annotator: str | None
    score: PyramidScore
    pyramid_checksum: str


Record = Topic | SplitDocument | Summary | Pyramid | ScoredAnnotation


@dataclass(frozen=True, slots=True)
class ReadFile:
    """What a file gave: its records by checksum, and its repairs."""

    location: Location
    sha256: str
    records: dict[str, Record]
    issues: list[Issue]


def _field_values(record: Any) -> list[object]:
    return [getattr(record, name) for name in record.__slots__]


_ENCODER = json.JSONEncoder(default=_field_values, check_circular=False)


def checksum(*values: object) -> str:
    """Identifies a record by its content, so that a second copy of a file adds nothing."""
    return hashlib.sha256(_ENCODER.encode(values).encode()).hexdigest()


def read_files(files: Sequence[InputFile]) -> list[ReadFile | Rejected]:
    """Read each file, or say why it is refused."""
    reader = _Reader()
    return [reader.read(file) for file in files]


class _Reader:
    def __init__(self) -> None:
        self._ducview = DucViewReader()
        self._last: tuple[Pyramid, str] | None = None

    def read(self, file: InputFile) -> ReadFile | Rejected:
        issues: list[Issue] = []
        try:
            data = file.load()
            records = self._records(file, decode(data, issues), issues)
        except BrokenFileError as error:
            return Rejected(file.location, refusal(error))
        except OSError as error:
            return Rejected(file.location, unreadable(error))
        return ReadFile(file.location, hashlib.sha256(data).hexdigest(), records, issues)

    def _records(self, file: InputFile, text: str, issues: list[Issue]) -> dict[str, Record]:
        if file.kind == "topic":
            return {checksum(topic): topic for topic in read_topics(text)}
        if file.kind == "document":
            return {
                checksum(each): SplitDocument(each, document_spans(each.text, each.headline))
                for each in read_documents(text, issues)
            }
        named = names.summary_name(file.name)
        author = named.author if named else PurePath(file.name).stem
        if file.kind == "summary":
            summary = read_summary(author, text)
            return {checksum(summary): summary}

        record = self._ducview.read(text, issues)
        if isinstance(record, Pyramid):
            return {self._checksum(record): record}
        annotator = named.annotator if named else None
        embedded = self._checksum(record.pyramid)
        scored = ScoredAnnotation(record, author, annotator, score_annotation(record), embedded)
        return {checksum(author, annotator, embedded, record.text, record.contributors): scored}

    def _checksum(self, pyramid: Pyramid) -> str:
        # One annotation after another brings the very same object.
        if self._last is None or self._last[0] is not pyramid:
            self._last = pyramid, checksum(pyramid)
        return self._last[1]

"""Reads one docset's files into records that are ready to store. No SQL, so workers can run it."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats import limits, names
from corpusdb.formats.decoding import decode
from corpusdb.formats.docsets import read_docset
from corpusdb.formats.documents import read_documents
from corpusdb.formats.ducview import DucViewReader
from corpusdb.formats.kinds import Kind
from corpusdb.formats.locations import Location, Rejected, refusal, unreadable
from corpusdb.formats.peak import Extracted, Matrix, read_peak
from corpusdb.formats.plain_text import make_document
from corpusdb.formats.pyreval import is_pyreval, read_pyreval
from corpusdb.formats.summaries import read_summary
from corpusdb.formats.topics import read_topics
from corpusdb.metrics.pyramid import PyramidScore, score_annotation
from corpusdb.pipeline.scan import InputFile
from corpusdb.records import (
    ORIGINS,
    Annotation,
    Document,
    Issue,
    MarkedSCU,
    MarkedSentence,
    Pyramid,
    Section,
    Span,
    Summary,
    Topic,
)
from corpusdb.text.sentences import document_spans
from corpusdb.text.words import split_words


@dataclass(frozen=True, slots=True)
class SplitDocument:
    """A document and its sentences."""

    document: Document
    sentences: list[Span]
    word_counts: list[int]


@dataclass(frozen=True, slots=True)
class SummaryInRole:
    """A summary, as a `reference` or a `peer`."""

    summary: Summary
    role: str


@dataclass(frozen=True, slots=True)
class ScoredAnnotation:
    """An annotation with the names from its file's name, and its scores."""

    annotation: Annotation
    peer: str
    annotator: str | None
    score: PyramidScore
    pyramid_checksum: str


Record = Topic | SplitDocument | SummaryInRole | Pyramid | ScoredAnnotation


@dataclass(frozen=True, slots=True)
class ReadFile:
    """What a file gave: its records by checksum, and its repairs."""

    location: Location
    kind: Kind
    sha256: str
    issues: list[Issue]
    records: dict[str, Record] = field(default_factory=dict)
    marked: list[MarkedSentence] = field(default_factory=list)
    settings: dict[str, object] = field(default_factory=dict)
    """Values for the docset's own row."""
    peak: list[Extracted] | Matrix | None = None


def _field_values(record: Any) -> list[object]:
    if hasattr(record, "tolist"):
        return list(record.tolist())
    return [getattr(record, name) for name in record.__slots__]


_ENCODER = json.JSONEncoder(default=_field_values, check_circular=False)


def checksum(*values: object) -> str:
    """Identifies a record by its content, so that a second copy of a file adds nothing."""
    return hashlib.sha256(_ENCODER.encode(values).encode()).hexdigest()


def read_files(files: Sequence[InputFile]) -> list[ReadFile | Rejected]:
    """Read each file, or say why it is refused."""
    reader = _Reader()
    return [reader.read(file) for file in files]


def read_one(file: InputFile) -> list[Record]:
    """The records of one file, which are none if it is broken."""
    read = _Reader().read(file)
    return list(read.records.values()) if isinstance(read, ReadFile) else []


def read_marked(file: InputFile) -> list[MarkedSentence]:
    """The sentences of a section of imported labels."""
    rows = map(MarkedSentence._make, json.loads(file.load()))
    return [row._replace(scus=tuple(map(MarkedSCU._make, row.scus))) for row in rows]


def _add_documents(read: ReadFile, documents: Iterable[Document]) -> None:
    for each in documents:
        limits.check_unsplit(each.text)
        limits.check_sentences(sentences := document_spans(each.text, each.headline))
        counts = [len(split_words(each.text[start:end])) for start, end in sentences]
        read.records[checksum(each)] = SplitDocument(each, sentences, counts)


def _names(record: Record) -> Iterable[str | None]:
    if isinstance(record, Topic):
        return record.docset, *record.documents
    if isinstance(record, SplitDocument):
        return [record.document.name]
    if isinstance(record, SummaryInRole):
        return [record.summary.author]
    if isinstance(record, Pyramid):
        return [reference.author for reference in record.references]
    return record.peer, record.annotator


def _add_summary(read: ReadFile, summary: Summary, role: str) -> None:
    read.records[checksum(summary)] = SummaryInRole(summary, role)


class _Reader:
    def __init__(self) -> None:
        self._ducview = DucViewReader()
        self._last: tuple[Pyramid, str] | None = None

    def read(self, file: InputFile) -> ReadFile | Rejected:
        read = ReadFile(file.location, file.kind, file.sha256, list(file.issues))
        try:
            if file.kind == "docsets" and file.section:
                self._read_docset(file.section._replace(content=json.loads(file.load())), read)
            elif file.kind in ORIGINS:
                read.marked.extend(read_marked(file))
            elif file.kind != "collection":
                data = file.load()
                # The file may have changed since it was listed.
                read = replace(read, sha256=hashlib.sha256(data).hexdigest())
                text = decode(data, read.issues)
                if file.kind == "peak":
                    return replace(read, peak=read_peak(text))
                self._read_text(file.name, text, read)
            for name in (each for record in read.records.values() for each in _names(record)):
                limits.check_name(name)
        except BrokenFileError as error:
            error.line = error.line or (file.section and file.section.line) or None
            return Rejected(file.location, refusal(error))
        except MemoryError:
            return Rejected(file.location, refusal(limits.no_memory()))
        except OSError as error:
            return Rejected(file.location, unreadable(error))
        return read

    def _read_text(self, name: str, text: str, read: ReadFile) -> None:
        named = names.summary_name(name)
        author = named.author if named else PurePath(name).stem
        if named:
            read.settings["word_limit"] = named.word_limit
        if read.kind == "topic":
            read.records.update({checksum(topic): topic for topic in read_topics(text)})
        elif read.kind == "document":
            _add_documents(read, read_documents(text, read.issues))
        elif read.kind == "text":
            _add_documents(read, [make_document(PurePath(name).stem, text)])
        elif read.kind == "summary":
            _add_summary(read, read_summary(author, text), names.role_of(author))
        else:
            reader = read_pyreval if is_pyreval(text) else self._ducview.read
            record = reader(text, read.issues)
            if isinstance(record, Pyramid):
                read.records[self._checksum(record)] = record
            else:
                self._add_annotation(read, record, author, named.annotator if named else None)

    def _read_docset(self, section: Section, read: ReadFile) -> None:
        docset = read_docset(section, read.issues)
        settings = {"topic_name": docset.topic_name, "word_limit": docset.word_limit}
        read.settings.update({key: value for key, value in settings.items() if value})
        if docset.topic:
            read.records[checksum(docset.topic)] = docset.topic
        _add_documents(read, docset.documents)
        # A pyramid brings its references with it, and an annotation its peer.
        if docset.pyramid:
            read.records[self._checksum(docset.pyramid)] = docset.pyramid
        for reference in () if docset.pyramid else docset.references:
            _add_summary(read, reference, "reference")
        for peer in docset.peers:
            if peer.annotation:
                self._add_annotation(read, peer.annotation, peer.summary.author, peer.annotator)
            else:
                _add_summary(read, peer.summary, "peer")

    def _add_annotation(
        self, read: ReadFile, annotation: Annotation, peer: str, annotator: str | None
    ) -> None:
        embedded = self._checksum(annotation.pyramid)
        key = checksum(peer, annotator, embedded, annotation.text, annotation.contributors)
        score = score_annotation(annotation)
        read.records[key] = ScoredAnnotation(annotation, peer, annotator, score, embedded)

    def _checksum(self, pyramid: Pyramid) -> str:
        # One annotation after another brings the very same object.
        if self._last is None or self._last[0] is not pyramid:
            self._last = pyramid, checksum(pyramid)
        return self._last[1]

"""Gets a docset's files ready to store: parses them, splits sentences and scores annotations.

It uses no database, so it can run in worker processes.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from corpusdb.checksums import checksum
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import READ_FAULTS, Location, Rejected
from corpusdb.formats.inputs import Parser, rejection, split_sentences
from corpusdb.formats.readers.reader import InputFile
from corpusdb.metrics.pyramid import PyramidScore, score_annotation
from corpusdb.pipeline.docset.stored_sentences import SplitDocument
from corpusdb.records import (
    ENGLISH,
    Annotation,
    Corrections,
    DocsetSettings,
    Document,
    ImportedLabels,
    ImportedPropositions,
    Issue,
    PeerSummary,
    Pyramid,
    Record,
    ReferenceSummary,
    RowIdentity,
    Summary,
    Topic,
)
from corpusdb.text.languages import find_language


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


Key = TypeVar("Key")
Storable = Topic | SplitDocument | SummaryInRole | Pyramid | ScoredAnnotation


@dataclass(slots=True)
class PreparedFile:
    """What a file gave, ready to store."""

    location: Location
    sha256: str
    issues: list[Issue]
    records: dict[str, Storable] = field(default_factory=dict)
    """The file's records by their checksums. Other files may give the same records."""
    imports: list[ImportedLabels | ImportedPropositions | Corrections] = field(default_factory=list)
    settings: dict[str, object] = field(default_factory=dict)
    """Values for the docset's row."""
    identity: RowIdentity | None = None
    language: str = ENGLISH
    """The language of this file alone. The whole docset may turn out to have another."""
    waiting: list[PeerSummary] = field(default_factory=list)
    """Peers that are annotated against a pyramid which the file does not hold."""


def prepare_docsets(
    files: Mapping[Key, Sequence[InputFile]], language: str | None = None
) -> dict[Key, list[PreparedFile | Rejected]]:
    """Return what each file of some docsets gives, or why it is refused."""
    return {key: list(map(_Preparer(language).prepare, own)) for key, own in files.items()}


class _Preparer:
    def __init__(self, language: str | None) -> None:
        self._parser, self._language = Parser(), language
        self._last: tuple[Pyramid, str] | None = None

    def prepare(self, file: InputFile) -> PreparedFile | Rejected:
        if isinstance(parsed := self._parser.parse(file), Rejected):
            return parsed
        prepared = PreparedFile(file.location, parsed.sha256, parsed.issues)
        prepared.identity = file.section.identity if file.section else None
        prepared.language = self._language or find_language(_sample(parsed.records))
        try:
            for record in parsed.records:
                if isinstance(record, DocsetSettings):
                    prepared.settings |= {
                        k: v for k, v in record._asdict().items() if v is not None
                    }
                elif isinstance(record, ImportedLabels | ImportedPropositions | Corrections):
                    prepared.imports.append(record)
                elif (
                    isinstance(record, PeerSummary)
                    and record.annotation
                    and not record.annotation.pyramid.scus
                ):
                    prepared.waiting.append(record)
                else:
                    key, storable, its_names = self._storable(record, prepared.language)
                    prepared.records[key] = storable
                    for name in its_names:
                        limits.check_name(name)
        except READ_FAULTS as error:
            return rejection(file, error)
        return prepared

    def _storable(
        self, record: Topic | Document | ReferenceSummary | Pyramid | PeerSummary, language: str
    ) -> tuple[str, Storable, Sequence[str | None]]:
        """Return a record's checksum, its form for storing, and the names in it."""
        if isinstance(record, Topic):
            return checksum(record), record, [record.docset, *record.documents]
        if isinstance(record, Document):
            split = SplitDocument.of(record, split_sentences(record, language), language)
            return checksum(record), split, [record.name]
        if isinstance(record, Pyramid):
            return self._checksum(record), record, [each.author for each in record.references]
        author = record.summary.author
        if isinstance(record, ReferenceSummary) or not record.annotation:
            role = "peer" if isinstance(record, PeerSummary) else "reference"
            return checksum(record.summary), SummaryInRole(record.summary, role), [author]
        # An annotation brings its peer with it.
        embedded = self._checksum(record.annotation.pyramid)
        return *scored(record, record.annotation, embedded), [author, record.annotator]

    def _checksum(self, pyramid: Pyramid) -> str:
        # One annotation after another brings the same pyramid.
        if self._last is None or (self._last[0] is not pyramid and self._last[0] != pyramid):
            self._last = pyramid, checksum(pyramid)
        return self._last[1]


def _sample(records: Sequence[Record]) -> Iterator[str]:
    """Yield the texts that a language is found from."""
    for record in records:
        if isinstance(record, Document):
            yield record.text
        elif isinstance(record, ReferenceSummary):
            yield record.summary.text


def scored(peer: PeerSummary, annotation: Annotation, pyramid: str) -> tuple[str, ScoredAnnotation]:
    """Return the checksum and scores of an annotation. `pyramid` is its pyramid's checksum."""
    author, annotator = peer.summary.author, peer.annotator
    key = checksum(author, annotator, pyramid, annotation.text, annotation.contributors)
    return key, ScoredAnnotation(
        annotation, author, annotator, score_annotation(annotation), pyramid
    )

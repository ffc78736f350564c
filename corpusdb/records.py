"""Defines the immutable records that readers return and the pipeline stores."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Outcome = Literal["repaired", "warning", "skipped", "refused"]
Span = tuple[int, int]
ENGLISH = "en"
STORED_PYRAMID = "stored-pyramid"
"""The `Issue.kind` for a line whose peers are annotated against a pyramid from another file."""
MODEL_MADE = "made by a model: "
CONFIRMED = "confirmed by "
"""An SCU's comment starts with this once a person has edited a model's SCU."""
NO_SPAN = "no span"
"""In DUCView's files, the comment of a contributor whose words are not known."""
ORIGINS = ("restored", "ottawa")
"""Where imported labels come from, the preferred first: an export without text, or a .scu file."""


@dataclass(frozen=True, slots=True)
class Issue:
    """Something that happened to an input file: a row of `ingest_report`."""

    outcome: Outcome
    kind: str
    message: str
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A source document. `text` is the headline, then the paragraphs, a blank line between each."""

    name: str
    published: str | None
    headline: str | None
    text: str
    is_split: bool = False
    """Whether the document was given as a list of sentences, so that each paragraph is one."""


@dataclass(frozen=True, slots=True)
class Topic:
    """The topic statement of one docset, and the ids of the documents that it lists."""

    docset: str
    title: str | None
    narrative: str | None
    documents: tuple[str, ...]
    category: str | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """A reference or peer summary."""

    author: str
    text: str


@dataclass(frozen=True, slots=True)
class Part:
    """One contiguous span of a contributor. `found` is false when the text lacks the label."""

    label: str
    start: int | None
    end: int | None
    original_start: int | None
    original_end: int | None
    found: bool


SPANLESS = Part("", None, None, None, None, False)
"""The only part of a contributor whose annotation says that a peer has an SCU, but not where."""


@dataclass(frozen=True, slots=True)
class Contributor:
    """The expression of an SCU in one summary, with its parts in text order."""

    scu_uid: int
    label: str
    comment: str | None
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class SCU:
    """A Summary Content Unit."""

    uid: int
    label: str
    comment: str | None
    contributors: tuple[Contributor, ...]

    @property
    def weight(self) -> int:
        # NIST counts contributors, even two from one reference.
        return len(self.contributors)

    @classmethod
    def weighing(cls, uid: int, label: str, weight: int) -> "SCU":
        """Return an SCU whose contributors are counted but not known."""
        return cls(uid, label, None, (Contributor(uid, "", None, ()),) * weight)


@dataclass(frozen=True, slots=True)
class Reference:
    """Where one reference summary lies in a pyramid's text. `header` is its name there."""

    author: str
    header: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Pyramid:
    """SCUs, and the text of the references that they were drawn from."""

    text: str
    references: tuple[Reference, ...]
    reference_count: int
    scus: tuple[SCU, ...]

    @property
    def model(self) -> str | None:
        """The model that made the pyramid, if any.

        The SCUs' comments name it, as a .pyr keeps them.
        """
        marks = (scu.comment for scu in self.scus if scu.comment)
        return next((m.removeprefix(MODEL_MADE) for m in marks if m.startswith(MODEL_MADE)), None)


@dataclass(frozen=True, slots=True)
class Annotation:
    """A peer summary marked against a pyramid. Contributors of uid 0 match no SCU."""

    pyramid: Pyramid
    text: str
    contributors: tuple[Contributor, ...]


@dataclass(frozen=True, slots=True)
class PeerSummary:
    """A peer, and its annotation if it has one."""

    summary: Summary
    annotator: str | None
    annotation: Annotation | None


@dataclass(frozen=True, slots=True)
class Docset:
    """A docset, as one line of a JSONL file gives it."""

    topic_name: str | None
    word_limit: int | None
    topic: Topic | None
    documents: tuple[Document, ...]
    references: tuple[Summary, ...]
    pyramid: Pyramid | None
    peers: tuple[PeerSummary, ...]
    split: str | None


class MarkedSCU(NamedTuple):
    """An SCU that an imported file links to a sentence or, with no votes, says is not in it."""

    uid: int
    label: str
    weight: int
    votes: int


class MarkedSentence(NamedTuple):
    """A sentence with an imported label. It is identified by its text, or by offsets and a hash."""

    document_name: str
    label: str
    picks: int
    scus: tuple[MarkedSCU, ...]
    text: str | None = None
    text_sha256: str | None = None
    char_start: int | None = None
    char_end: int | None = None


class RowIdentity(NamedTuple):
    """The data that tells apart two rows of a table that have the same id."""

    id: str
    split: str | None
    texts: str
    """A digest of the row's documents and a digest of its references, with a space between."""
    may_add: bool
    """Whether the row may add to a docset that another file gives, as a JSONL line may."""


class Gap(NamedTuple):
    """A row of a table that gives no docset. A file of outputs may still have a line for it."""

    split: str | None = None


class Section(NamedTuple):
    """The part of a file that belongs to one docset. `content` is plain data, fit for JSON."""

    dataset: str | None
    docset: str
    line: int | None
    content: object
    identity: RowIdentity | None = None


class Proposition(NamedTuple):
    """A subject, a predicate and the rest of a clause. `kind` is its clause type or its origin."""

    subject: str
    predicate: str = ""
    object: str = ""
    kind: str = "text"

    @property
    def text(self) -> str:
        return " ".join(filter(None, self[:3]))


class Extracted(NamedTuple):
    """The propositions of one line of ClausIE's output: a sentence, or an SCU with its weight."""

    propositions: tuple[Proposition, ...]
    sentence: str | None = None
    weight: int | None = None


class Matrix(NamedTuple):
    """A row of similarities for each SCU proposition, and a column for each source proposition."""

    rows: list[Proposition]
    columns: list[Proposition]
    values: list[list[float]]


class ImportedPropositions(NamedTuple):
    """What one file of ClausIE's output, or one matrix of similarities, holds."""

    content: list[Extracted] | Matrix


class ImportedLabels(NamedTuple):
    """The sentences of a docset that one file labels outright. `origin` is one of `ORIGINS`."""

    origin: str
    sentences: list[MarkedSentence]


class Anchor(NamedTuple):
    """Identifies the sentence and SCU of a verdict by hashes and offsets, without their text."""

    sentence: str
    copy: int
    copies: int
    """The sentence was number `copy`, from 0, of this many equal sentences in its document."""
    document: str
    start: int
    end: int
    low: int
    high: int
    """`low` and `high` bound the marked words in the sentence. Both are 0 if none were marked."""
    scu: str

    def __str__(self) -> str:
        return "_".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Anchor":
        """Return the anchor that `str` wrote, or raise ValueError."""
        sentence, copy, copies, document, start, end, low, high, scu = text.split("_")
        offsets = int(start), int(end), int(low), int(high)
        if not 0 <= int(copy) < int(copies) or min(offsets) < 0:
            raise ValueError(text)
        return cls(sentence, int(copy), int(copies), document, *offsets, scu)


class Correction(NamedTuple):
    """A person's verdict on a sentence and an SCU. The span's offsets are in the sentence."""

    key: str
    dataset: str
    docset: str
    document: str
    position: int
    scu_uid: int
    label: str
    annotator: str
    made_at: str
    anchor: str
    note: str | None = None
    text: str | None = None
    scu_label: str | None = None
    span_start: int | None = None
    span_end: int | None = None
    is_adjudication: bool | None = None
    """None for a verdict from before 0.9.0, when the latest verdict overruled all others."""
    undoes: str | None = None
    """The key of the verdict that this row takes back."""
    origin: str | None = None
    """If the verdict was given by editing a row of an export, what identifies that row."""


class Corrections(NamedTuple):
    """What `export corrections` wrote."""

    rows: list[Correction]


class ReferenceSummary(NamedTuple):
    """A summary that is given as a reference."""

    summary: Summary


class DocsetSettings(NamedTuple):
    """The settings that a file gives a whole docset. None means that the file does not say."""

    topic_name: str | None = None
    word_limit: int | None = None
    split: str | None = None


Record = (
    Topic
    | Document
    | ReferenceSummary
    | Pyramid
    | PeerSummary
    | DocsetSettings
    | ImportedLabels
    | ImportedPropositions
    | Corrections
)
"""What a reader may find in a file."""


class Candidate(NamedTuple):
    """A body sentence that a summary may take, on one line.

    It has several `ids` where ClausIE's imported output took several sentences for one.
    """

    ids: tuple[int, ...]
    text: str
    language: str = ENGLISH


class TargetSCU(NamedTuple):
    """An SCU as a metric sees it: its wordings and its weight."""

    uid: int
    label: str
    weight: int
    contributors: tuple[str, ...] = ()

    @property
    def statements(self) -> list[str]:
        """The label and then the contributors. A contributor stands in for a blank label."""
        return [*filter(str.strip, (self.label, *self.contributors))] or [""]


class TargetPyramid(NamedTuple):
    """The SCUs that a docset's summaries are scored against."""

    scus: tuple[TargetSCU, ...]
    reference_count: int

    @property
    def has_single_wordings(self) -> bool:
        """Whether each SCU has only one wording. With one reference, contributors do not count."""
        return self.reference_count == 1 or all(len({*scu.statements}) == 1 for scu in self.scus)


class Precedent(NamedTuple):
    """A peer's text, and the spans in which people found each SCU, by uid."""

    peer: str
    text: str
    found: dict[int, list[Span]]
    copies: tuple[str, ...] = ()
    """Other texts of this peer, from its summary file and from its other annotations."""


class Match(NamedTuple):
    """An SCU that a metric found: how sure it is, and in which characters of the summary."""

    scu_uid: int
    confidence: float
    char_start: int
    char_end: int


class Scored(NamedTuple):
    """A summary's score, and the SCUs behind it."""

    score: float
    matches: tuple[Match, ...] = ()
    absent: tuple[tuple[int, float], ...] = ()
    """The uid and probability of each SCU that a judge did not find."""


class ClaimSource(NamedTuple):
    """A source sentence, by its number in the docset, that a claim may come from."""

    number: int
    probability: float
    span: Span | None
    """Where the sentence expresses the claim. Only a link has one."""


class TracedClaim(NamedTuple):
    """A sentence or bullet of a summary, with its sources in order of probability.

    `support` and `status` are None if the judge only finds sources.
    """

    char_start: int
    char_end: int
    support: float | None
    status: str | None
    sources: tuple[ClaimSource, ...]

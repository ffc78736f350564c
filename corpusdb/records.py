"""The immutable records that readers return and the pipeline stores."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["repaired", "warning", "skipped", "refused"]
Span = tuple[int, int]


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


@dataclass(frozen=True, slots=True)
class Topic:
    """The topic statement of one docset, and the ids of the documents that it lists."""

    docset: str
    title: str | None
    narrative: str | None
    documents: tuple[str, ...]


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


@dataclass(frozen=True, slots=True)
class Annotation:
    """A peer summary marked against a pyramid. Contributors of uid 0 match no SCU."""

    pyramid: Pyramid
    text: str
    contributors: tuple[Contributor, ...]

"""Defines the records that a matcher takes and returns."""

from dataclasses import dataclass
from typing import NamedTuple

from corpusdb.records import Span

NO_DOCUMENTS = "no documents"
NOT_IN_PEER = "not in the peer text"
NO_WORDS = "no words"
NOT_IN_SOURCE = "not in the source"
AMBIGUOUS = "ambiguous"
NO_SPAN = "no span"


class Sentence(NamedTuple):
    """A source sentence. A docset's are listed in document order, then text order."""

    id: int
    document_id: int
    start: int
    text: str
    is_headline: bool = False


class PeerPart(NamedTuple):
    """A contributor's part, with its span in the peer text if it has one."""

    id: int
    contributor_id: int
    span: Span | None
    has_scu: bool = True
    is_linkable: bool = True
    """False for an SCU that the pyramid lacks: it gives no link, but rules out a negative."""
    scu_uid: int = 0
    is_spanless: bool = False
    """The annotation says only that the peer has the SCU."""

    @property
    def reason_without_span(self) -> str:
        return NO_SPAN if self.is_spanless else NOT_IN_PEER


@dataclass(frozen=True, slots=True)
class Peer:
    """An annotated peer. The parts of each contributor are listed in text order."""

    id: int
    text: str
    parts: tuple[PeerPart, ...]
    is_reference: bool = False
    """It is one of the pyramid's references. It is traced, but labels no sentence."""


class Placement(NamedTuple):
    """Where a part lies in one sentence, in document offsets, or else the reason it has none."""

    contributor_part_id: int
    sentence_id: int | None = None
    source_start: int | None = None
    source_end: int | None = None
    method: str | None = None
    similarity: float | None = None
    reason: str | None = None


class Pick(NamedTuple):
    """A source sentence that a peer used. It is `in_doubt` if an unplaced part could lie in it."""

    annotation_id: int
    sentence_id: int
    words_shown: int
    in_doubt: bool


class PeerSource(NamedTuple):
    """A sentence of a peer, and the source sentences that it was made from."""

    span: Span
    sentence_ids: list[int]


class Labels(NamedTuple):
    """A matcher's answer for one docset."""

    placements: list[Placement]
    picks: list[Pick]
    sources: list[list[PeerSource]]
    """The sources of each peer's sentences, with the peers in the order given."""


def shows_enough(shown: float, whole: float) -> bool:
    """Return whether a peer shows three quarters of a sentence, in words, letters or as a share.

    A peer that shows less may have cut just the words that hold an SCU, so it is no evidence that
    the sentence lacks the SCU.
    """
    return 4 * shown >= 3 * whole

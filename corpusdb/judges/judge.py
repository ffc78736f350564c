"""The Judge seam: the probability that each of some texts supports each of some claims."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from corpusdb.judges.spec import JudgeSpec
from corpusdb.records import ENGLISH, Match, Precedent, Span, TargetPyramid, TargetSCU
from corpusdb.text.pieces import summary_spans
from corpusdb.text.words import letters_of, single_spaced, text_sha256

_FLOOR = 1e-6
Array = NDArray[np.float64]
Explainer = Callable[[str, Match], tuple[str, str] | None]
"""Given a summary and an SCU found in it, returns the peer and the words that speak for that."""


class Claims(NamedTuple):
    """Statements to look for. Each is held as an SCU, which may have several wordings."""

    pyramid: TargetPyramid
    precedents: Sequence[Precedent] = ()
    """Peers that people annotated. A judge must not take a peer's own as evidence on it."""
    held_out: Collection[str] = ()
    """The `fingerprints` of their docset, if the judge is to forget what it learned from that."""
    language: str = ENGLISH

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        """Return plain sentences as claims."""
        scus = (TargetSCU(number, text, 1) for number, text in enumerate(texts))
        return cls(TargetPyramid(tuple(scus), 1))

    @property
    def texts(self) -> list[str]:
        """The main wording of each claim."""
        return [scu.statements[0] for scu in self.pyramid.scus]


def fingerprints(pyramid: TargetPyramid, references: Iterable[str]) -> list[str]:
    """Return a digest of a docset's SCUs and one of its references, whatever its name."""
    kinds = (sorted(map(letters_of, texts)) for texts in (Claims(pyramid).texts, references))
    return [text_sha256(" ".join(texts))[:12] for texts in kinds if any(texts)]


class Findings(NamedTuple):
    """For each claim, the probability that a summary has it, and the likeliest sentence's span."""

    probabilities: Array
    spans: list[Span]
    """Empty if the summary has no sentence."""
    threshold: float = 0.5
    """The probability from which a claim counts as found."""


class Reading(NamedTuple):
    """The log-odds that a text implies a claim, and that it contradicts it."""

    entailment: float
    contradiction: float


class Judge(ABC):
    """A judge with its settings. A subclass has a line in `JUDGES`, and must be picklable.

    It needs only `support`. All else has a default.
    """

    languages: Collection[str] | None = ("en",)
    """The languages that it reads, or None for any."""
    takes: ClassVar[Collection[str]] = ()
    """Which of a spec's `fitted`, `device` and `server` it uses."""
    similarity: ClassVar[str] = "lexical"
    """The measure that chooses which units of the references it is asked to compare."""
    stand_in: ClassVar[str | None] = None
    """If it is slow, the name of a quick judge that can guide a search in its place."""
    sentences_a_second: ClassVar[int | None] = None
    """How fast it links sentences on one core, for an estimate of a long run."""
    checks_support: ClassVar[bool] = True
    """Whether it can tell a true claim from a false one with the same words."""
    is_strict: ClassVar[bool] = False
    """Whether it gives no credit for part of a claim, and so is asked about the parts too."""
    decides_alone: ClassVar[bool] = False
    """Whether its answers stand as they are, and are not weighed with signs of English words."""
    reads_precedents = False

    def __init__(self, spec: JudgeSpec) -> None:
        self.spec = spec
        self.settings: dict[str, object] = {"judge": spec.names[0]}
        """All that its answers depend on, as signatures show it."""
        self.warnings: list[str] = []
        self.for_other_languages: Callable[[], Judge] | None = None

    def in_language(self, language: str) -> "Judge":
        """Return the judge for text in a language. A default one hands on what is not English."""
        other = None if language == ENGLISH else self.for_other_languages
        return other() if other else self

    @classmethod
    def suits(cls, spec: JudgeSpec) -> bool:
        """Return whether it can be a default with the rest of a spec."""
        return True

    @classmethod  # noqa: B027
    def require_installed(cls) -> None:
        """Raise `MissingPartError` if it needs a package that is not installed."""

    @abstractmethod
    def support(self, texts: Sequence[str], claims: Claims) -> Array:
        """Return the probability that each text (a row) supports each claim (a column)."""

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """Return what it makes of each text and the one claim beside it."""
        chances = (self.support([text], Claims.of([claim]))[0][0] for text, claim in pairs)
        return [Reading(float(logit(np.clip(p, _FLOOR, 1 - _FLOOR))), -np.inf) for p in chances]

    def finder(self, claims: Claims) -> "ClaimFinder":
        """Return what looks for some claims in many texts."""
        return ClaimFinder(self, claims)

    def explainer(self, claims: Claims) -> Explainer:
        """Return what gives an SCU that was found its nearest precedent."""
        return lambda summary, match: None

    def has_learned_from(self, fingerprints: Collection[str]) -> bool:
        """Return whether it was fitted on the docset that has some fingerprints."""
        return False

    def settings_for(self, claims: Claims) -> dict[str, object]:
        """Return what a signature adds to `settings` for one docset."""
        return {}


class ClaimFinder:
    """Looks for a fixed list of claims by a judge's `support`. A subclass may know better ways."""

    def __init__(self, judge: Judge, claims: Claims) -> None:
        self._judge, self._claims = judge, claims

    def in_sentences(self, sentences: Sequence[str]) -> Array:
        """Return the probability that each sentence (a row) expresses each claim (a column)."""
        table = self._judge.support(sentences, self._claims) if sentences else ()
        return np.array(table, float).reshape(len(sentences), len(self._claims.pyramid.scus))

    def in_pairs(self, sentences: Sequence[str], wanted: NDArray[np.bool_]) -> Array:
        """Return the same for the wanted pairs, and 0 for the rest. It may be quicker."""
        table, rows = np.zeros(wanted.shape), np.flatnonzero(wanted.any(axis=1)).tolist()
        table[rows] = self.in_sentences([sentences[row] for row in rows])
        return table * wanted

    def in_summaries(self, summaries: Sequence[str]) -> list[Findings]:
        """Return what each summary has, which never depends on the other summaries."""
        return list(map(self._in_summary, summaries))

    def _in_summary(self, summary: str) -> Findings:
        if not (spans := summary_spans(summary, self._claims.language)):
            return Findings(np.zeros(len(self._claims.pyramid.scus)), [])
        # A claim may be spread over several sentences, so the whole text gives the probability.
        sentences = [single_spaced(summary[start:end]) for start, end in spans]
        table = self.in_sentences(sentences + [" ".join(sentences)] * (len(spans) > 1))
        return Findings(table[-1], [spans[row] for row in table[: len(spans)].argmax(axis=0)])

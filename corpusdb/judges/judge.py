"""Defines `Judge`, the base of the models that say how likely a text is to support a claim."""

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
"""A function that takes a summary and an SCU found in it.

It returns the name of an annotated peer and that peer's contributor to the SCU, or None if no
contributor is like the summary's words.
"""


class Claims(NamedTuple):
    """The statements that a judge is asked to look for.

    Each claim is held as an SCU, so it may have several wordings. Use `Claims.of` to make claims
    from plain sentences, and `texts` to get one wording of each.
    """

    pyramid: TargetPyramid
    """The claims, as the SCUs of a pyramid."""
    precedents: Sequence[Precedent] = ()
    """The docset's annotated peers. A judge must not use a peer's own annotation to judge it."""
    held_out: Collection[str] = ()
    """The docset's `fingerprints`, if the judge must act as if it was never fitted on it."""
    language: str = ENGLISH
    """The ISO 639 code of the language of the claims and the texts."""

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
    """Return two digests that identify a docset under any name.

    One is of its SCUs' labels and one is of its references. An empty one is left out.
    """
    kinds = (sorted(map(letters_of, texts)) for texts in (Claims(pyramid).texts, references))
    return [text_sha256(" ".join(texts))[:12] for texts in kinds if any(texts)]


class Findings(NamedTuple):
    """What a judge found in one summary."""

    probabilities: Array
    """For each claim, the probability that the summary expresses it."""
    spans: list[Span]
    """For each claim, the span of its likeliest sentence. A summary with no sentence has none."""
    threshold: float = 0.5
    """A claim counts as found if its probability is at least this."""


class EntailmentOdds(NamedTuple):
    """The log-odds that a text entails a claim, and that it contradicts the claim."""

    entailment: float
    contradiction: float
    """Minus infinity if the judge cannot recognize a contradiction."""


class Judge(ABC):
    """A model that gives the probability that a text supports a claim.

    To add a judge, subclass this, implement `support`, and add a line to `JUDGES`. The other
    methods and the attributes have defaults. A judge is sent to worker processes, so it must be
    picklable.
    """

    languages: Collection[str] | None = ("en",)
    """The codes of the languages that the judge reads, or None if it reads any."""
    takes: ClassVar[Collection[str]] = ()
    """The fields of `JudgeSpec` that the judge uses, out of `fitted`, `device` and `server`."""
    similarity: ClassVar[str] = "lexical"
    """The similarity measure by which `autopyramid` chooses the pairs of units to ask about."""
    stand_in: ClassVar[str | None] = None
    """If the judge is slow, the name of a quick judge that can guide a search in its place."""
    sentences_a_second: ClassVar[int | None] = None
    """How many sentences the judge links in a second on one core, to estimate a run's time."""
    checks_support: ClassVar[bool] = True
    """Whether the judge can tell a true claim from a false one that has the same words."""
    is_strict: ClassVar[bool] = False
    """Whether the judge gives no credit for part of a claim.

    If so, it is also asked about the parts of a long claim.
    """
    decides_alone: ClassVar[bool] = False
    """Whether the judge's answers are used as they are, without any features of English words."""
    reads_precedents = False
    """Whether the judge uses `Claims.precedents`."""

    def __init__(self, spec: JudgeSpec) -> None:
        self.spec = spec
        self.settings: dict[str, object] = {"judge": spec.names[0]}
        """Everything that the judge's answers depend on. Signatures show these settings."""
        self.warnings: list[str] = []
        self.for_other_languages: Callable[[], Judge] | None = None

    def in_language(self, language: str) -> "Judge":
        """Return the judge to use for text in a language, given as an ISO 639 code.

        This is the judge itself, unless it was chosen by default and the language is not English.
        """
        other = None if language == ENGLISH else self.for_other_languages
        return other() if other else self

    @classmethod
    def suits(cls, spec: JudgeSpec) -> bool:
        """Return whether this judge can be chosen by default, given a spec's other options."""
        return True

    @classmethod  # noqa: B027
    def require_installed(cls) -> None:
        """Raise `MissingPartError` if the judge needs a package that is not installed."""

    @abstractmethod
    def support(self, texts: Sequence[str], claims: Claims) -> Array:
        """Return the probability that each text supports each claim.

        Args:
            texts: The sentences or whole summaries to judge. Each gets a row of the result.
            claims: The statements to look for. Each of `claims.texts` gets a column.
        """

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[EntailmentOdds]:
        """Return the log-odds of entailment and of contradiction for each pair.

        By default this calls `support`, and finds no contradictions.

        Args:
            pairs: Each has a text, and then the one claim to check against it.
        """
        chances = (self.support([text], Claims.of([claim]))[0][0] for text, claim in pairs)
        return [
            EntailmentOdds(float(logit(np.clip(p, _FLOOR, 1 - _FLOOR))), -np.inf) for p in chances
        ]

    def finder(self, claims: Claims) -> "ClaimFinder":
        """Return a `ClaimFinder` that looks for `claims` in any number of texts.

        Override this if the judge can prepare the claims once, or has its own way to judge a whole
        summary.
        """
        return ClaimFinder(self, claims)

    def explainer(self, claims: Claims) -> Explainer:
        """Return a function that names the precedent for an SCU of `claims`, for `--explain`."""
        return lambda summary, match: None

    def has_learned_from(self, fingerprints: Collection[str]) -> bool:
        """Return whether the judge was fitted on the docset that `fingerprints` identify."""
        return False

    def settings_for(self, claims: Claims) -> dict[str, object]:
        """Return the settings that a signature shows, beyond `settings`, for a docset's claims."""
        return {}


class ClaimFinder:
    """Looks for one list of claims in sentences or summaries, by calling a judge's `support`.

    A judge with a quicker or better way subclasses this, and returns the subclass from `finder`.
    """

    def __init__(self, judge: Judge, claims: Claims) -> None:
        self._judge, self._claims = judge, claims

    def in_sentences(self, sentences: Sequence[str]) -> Array:
        """Return the probability that each sentence (a row) expresses each claim (a column)."""
        table = self._judge.support(sentences, self._claims) if sentences else ()
        return np.array(table, float).reshape(len(sentences), len(self._claims.pyramid.scus))

    def in_pairs(self, sentences: Sequence[str], wanted: NDArray[np.bool_]) -> Array:
        """Return the probability that each sentence expresses each claim, for some pairs only.

        Args:
            sentences: The sentences to judge.
            wanted: A table with a row for each sentence and a column for each claim. The result
                has this shape, and is 0 wherever this is false.
        """
        table, rows = np.zeros(wanted.shape), np.flatnonzero(wanted.any(axis=1)).tolist()
        table[rows] = self.in_sentences([sentences[row] for row in rows])
        return table * wanted

    def in_summaries(self, summaries: Sequence[str]) -> list[Findings]:
        """Return the findings for each summary. They must not depend on the other summaries."""
        return list(map(self._in_summary, summaries))

    def _in_summary(self, summary: str) -> Findings:
        if not (spans := summary_spans(summary, self._claims.language)):
            return Findings(np.zeros(len(self._claims.pyramid.scus)), [])
        # A claim may be spread over several sentences, so the whole text gives the probability.
        sentences = [single_spaced(summary[start:end]) for start, end in spans]
        table = self.in_sentences(sentences + [" ".join(sentences)] * (len(spans) > 1))
        return Findings(table[-1], [spans[row] for row in table[: len(spans)].argmax(axis=0)])

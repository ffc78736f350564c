"""The Judge seam: how likely some texts are to express each SCU of a pyramid."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from corpusdb.metrics.judges.features import Array
from corpusdb.metrics.judges.regression import Coefficients
from corpusdb.records import Precedent, Span, TargetPyramid
from corpusdb.text.models.pretrained import Pretrained


class Verdicts(NamedTuple):
    """For each SCU, the probability that a summary has it, and the likeliest sentence's span."""

    probabilities: Array
    spans: list[Span]
    threshold: float
    """The probability from which an SCU counts as found."""


class Judge(Protocol):
    """A judge of one pyramid. A class that follows this has a line in `JUDGES`."""

    pretrained: ClassVar[Mapping[str, Pretrained]]
    """The models that it runs, by the part that each plays."""

    def __init__(
        self,
        pyramid: TargetPyramid,
        coefficients: Coefficients,
        precedents: Sequence[Precedent] = (),
        device: str | None = None,
    ) -> None:
        """`precedents` are evidence on summaries, but never on their own."""

    @classmethod
    def signature(cls) -> dict[str, str]:
        """Return what a signature says of this judge."""

    def judge_sentences(self, sentences: Sequence[str]) -> Array:
        """Return the probability that each sentence (a row) expresses each SCU (a column)."""

    def judge_pairs(self, sentences: Sequence[str], wanted: NDArray[np.bool_]) -> Array:
        """Return the same for the wanted pairs, and 0 for the rest.

        It is faster, since it reads each sentence whole and not clause by clause too.
        """

    def judge_summaries(self, summaries: Sequence[str]) -> list[Verdicts]:
        """Return the verdicts on each summary, whatever the others. An empty one has no spans."""


MakeJudge = Callable[[TargetPyramid], Judge]

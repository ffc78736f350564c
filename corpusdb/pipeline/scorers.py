"""The automatic metrics as the score step drives them: read, compute anywhere, write."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from sqlalchemy import Connection

from corpusdb.metrics.auto import Coefficients, Judge
from corpusdb.metrics.peak import Node, peak_score
from corpusdb.metrics.rouge import Rouge
from corpusdb.pipeline.basis import Basis
from corpusdb.pipeline.edges import Compared, Comparison, Edges
from corpusdb.pipeline.rouge_files import exceptions_warning
from corpusdb.pipeline.selection import Chosen
from corpusdb.pipeline.tiers import AutoSetup
from corpusdb.records import Scored, Span, TargetPyramid

_Cut = tuple[list[dict[Span, str]], Compared]
"""Each summary's sentences by their spans, and how those compare with the SCUs."""


class Job(NamedTuple):
    """The texts that one docset has no score for yet."""

    docset: Chosen
    basis: Basis
    texts: list[str]


class Scorer(Protocol):
    settings: Mapping[str, object]
    warnings: list[str]

    def signature(self, job: Job) -> str: ...

    def prepare(self, connection: Connection, job: Job) -> Callable[[], Any]:
        """The computation, which may run in another process."""

    def finish(self, connection: Connection, job: Job, result: Any) -> Sequence[Scored]:
        """The score of each text, given what the computation returned."""


class RougeScorer:
    """Recall against the pooled references."""

    def __init__(self, measure: str) -> None:
        self._measure, self._rouge = measure, Rouge()
        self.settings: Mapping[str, object] = {"signature": self._rouge.signature(measure)}
        self.warnings = exceptions_warning(self._rouge)

    def signature(self, job: Job) -> str:
        return self._rouge.signature(self._measure, stat="recall", refs=len(job.basis.references))

    def prepare(self, connection: Connection, job: Job) -> Callable[[], list[Scored]]:
        references = [reference.text for reference in job.basis.references]
        return partial(_recalls, job.texts, references, self._measure)

    def finish(self, connection: Connection, job: Job, result: list[Scored]) -> list[Scored]:
        return result


def _recalls(texts: list[str], references: list[str], measure: str) -> list[Scored]:
    rouge = Rouge()
    return [Scored(rouge.score(text, references, measure).recall) for text in texts]


class AutoScorer:
    """The calibrated model."""

    def __init__(self, similarity: str | None, entails: bool | None, model: Path | None) -> None:
        self._setup = AutoSetup(similarity, entails, model)
        self.settings: Mapping[str, object] = self._setup.settings
        self.warnings = self._setup.warnings

    def signature(self, job: Job) -> str:
        return self._setup.signature(job.docset.docset, job.basis)

    def prepare(self, connection: Connection, job: Job) -> Callable[[], list[Scored]]:
        coefficients = self._setup.coefficients(job.docset.docset)
        return partial(_judge, job.texts, job.basis.pyramid, self._setup.tier, coefficients)

    def finish(self, connection: Connection, job: Job, result: list[Scored]) -> list[Scored]:
        return result


def _judge(texts: list[str], pyramid: TargetPyramid, tier: str, own: Coefficients) -> list[Scored]:
    return list(map(Judge(pyramid, tier, own).score, texts))


class PeakScorer:
    """PEAK, whose matching reads the stored similarities."""

    def __init__(self, similarity: str, threshold: float, uses_imports: bool) -> None:
        self._edges, self._threshold = Edges(similarity, threshold, uses_imports), threshold
        self.settings: Mapping[str, object] = {"threshold": threshold, **self._edges.settings}
        self.warnings = self._edges.warnings

    def signature(self, job: Job) -> str:
        return self._edges.signature("ap", job.basis, {**self.settings, "pyramid": job.basis.maker})

    def prepare(self, connection: Connection, job: Job) -> Callable[[], _Cut]:
        imported = self._edges.imported(connection, job.docset, job.basis)
        cut = list(map(imported.passages, job.texts))
        sentences = (text for own in cut for text in own.values())
        comparison = self._edges.prepare(connection, job.docset.id, job.basis, imported, sentences)
        return partial(_compare, cut, comparison)

    def finish(self, connection: Connection, job: Job, result: _Cut) -> list[Scored]:
        cut, compared = result
        self._edges.store(connection, job.docset.id, job.basis, compared)
        edges = self._edges.load(connection, job.docset.id)
        weights = {scu.uid: scu.weight for scu in job.basis.pyramid.scus}
        summaries = (
            [Node(span, each) for span, text in own.items() for each in edges[text]] for own in cut
        )
        return [peak_score(nodes, weights, self._threshold) for nodes in summaries]


def _compare(cut: list[dict[Span, str]], comparison: Comparison) -> _Cut:
    return cut, comparison()

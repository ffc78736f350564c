"""The Metric seam: one class serves both the scoring of summaries and the search for them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar, Literal, NamedTuple, Self

from corpusdb.errors import CorpusError
from corpusdb.judges.judge import Explainer, Judge
from corpusdb.judges.spec import JudgeSpec
from corpusdb.labelling.tracer import Tracer
from corpusdb.matching.records import Sentence
from corpusdb.metrics import METRICS, metric_class
from corpusdb.metrics.comparer import Comparer
from corpusdb.metrics.proposition_graph import ClausieOutput, PropositionGraph
from corpusdb.records import ENGLISH, Candidate, Precedent, Scored, TargetPyramid
from corpusdb.signature import signature
from corpusdb.summarize.problem import Extract, Fitness
from corpusdb.text.similarity import check_threshold

Need = Literal["references", "pyramid", "labels", "documents"]
"""What a docset must have for a metric: `labels` are people's, of its source sentences."""

ScoreTexts = Callable[[Sequence[str]], list[Scored]]
_OF_JUDGE = ("judge", "entailment", "model", "device", "llm", "llm_model")


class MetricOptions(NamedTuple):
    """The options of a command that concern its metrics. None leaves the choice to the metric."""

    similarity: str | None = None
    threshold: float | None = None
    imports: bool | None = None
    explain: bool | None = None
    objective: str | None = None
    precedents: bool | None = None
    judge: JudgeSpec = JudgeSpec()
    given: tuple[str, ...] = ()
    """The names of the options that the user set."""
    out_of_fold: bool = False
    """Whether a judge is to score each docset as if it had not been fitted on it."""

    @classmethod
    def of(cls, metrics: Collection[str], options: Mapping[str, Any]) -> Self:
        """Return those of a command's keyword arguments that concern some metrics."""
        judging = {name: options.get(name) for name in _OF_JUDGE}
        own: dict[str, Any] = {
            name: options.get(name) for name in cls._fields[: cls._fields.index("judge")]
        }
        # Beside --judge, --similarity is PEAK's measure alone.
        is_for_peak = (judging["judge"] or judging["llm"]) and "ap" in metrics
        spec = JudgeSpec.of(judging | {"similarity": None if is_for_peak else own["similarity"]})
        given = tuple(name for name, value in (own | judging).items() if value is not None)
        return cls(**own, judge=spec, given=given)


class SentenceLabels(NamedTuple):
    """A docset's sentences, and the uids that people linked to each that they judged, by its id."""

    sentences: list[Sentence]
    uids: dict[int, list[int]]


class MetricInput(NamedTuple):
    """What a metric may read of one docset."""

    docset: str
    references: list[str]
    pyramid: TargetPyramid
    weights: dict[int, int]
    """Each SCU's weight, in order of uid."""
    maker: str
    """Who made the pyramid: `people` or `model-made`."""
    has_imports: bool
    """Whether files give the docset's propositions."""
    precedents: Sequence[Precedent] = ()
    """Empty unless the metric reads them. It must not use a peer's own as evidence on it."""
    labels: SentenceLabels = SentenceLabels([], {})
    graph: PropositionGraph = PropositionGraph(ClausieOutput(), {})
    """Like `labels`, it is empty unless the metric needs it."""
    language: str = ENGLISH
    word_limit: int | None = None
    sentences: Sequence[Sentence] = ()
    """Of its documents, if the metric needs those."""
    known: Mapping[str, Scored] = {}
    """By a summary's text, what the metric's `base` or `tracer` is already known to give."""


class Target(NamedTuple):
    """A metric as a search takes it: a fitness over the numbers of a docset's candidates."""

    fitness: Fitness
    score: Callable[[float], float]
    """Turns a fitness into the metric's score."""
    useful: list[int]
    """The candidates that can add to a summary's fitness."""
    source: object = None
    """What the fitness rests on, beyond the candidates, the pyramid and the references."""
    guide: Fitness | None = None
    """A cheaper likeness of the fitness, for the genetic algorithm to search by."""


class Metric(ABC):
    """A metric with its settings. A subclass has a line in `METRICS`, and must be picklable."""

    needs: ClassVar[Need]
    takes: ClassVar[Collection[str]] = ()
    """The options that it uses. Any metric may be given `similarity`."""
    is_solvable: ClassVar[bool] = False
    """Whether the fitness of its `target` is an `Objective`, for an integer program."""
    languages: Collection[str] | None = None
    """The languages that it reads, or None for any."""
    reads_precedents = False
    judge: Judge | None = None
    comparer: Comparer | None = None
    """How to make its graph, if it reads one."""
    base: "Metric | None" = None
    """Another metric, whose scores it only adjusts."""
    tracer: Tracer | None = None
    """What traces a summary's claims, if it only sums those up."""

    def __init__(self, name: str, options: MetricOptions) -> None:
        self.name = name
        self.settings: Mapping[str, object] = {}
        """All that its scores depend on. Stored ones are reused while these stay the same."""
        self.warnings: list[str] = []

    @abstractmethod
    def scorer(self, docset: MetricInput) -> ScoreTexts:
        """Return a function that scores summaries of one docset."""

    def signature(self, docset: MetricInput) -> str:
        """Return the signature of a docset's scores."""
        return signature(self.name, **self.settings)

    def explainer(self, docset: MetricInput) -> Explainer:
        """Return a function that gives a summary's match its precedent: a peer, and its words."""
        return lambda summary, match: None

    def check_texts(self, texts: Iterable[tuple[str, str]]) -> list[str]:
        """Return warnings of English docsets' texts that it cannot score well, each with a name."""
        return []

    def search_settings(self) -> Mapping[str, object]:
        """Return the settings under which `oracle` and `generate` store their summaries."""
        return {"metric": self.name, **self.settings}

    def target(self, docset: MetricInput, candidates: Sequence[Candidate]) -> Target:
        """Return what a search maximizes. By default that is the score of a summary's text."""
        fitness = TextFitness(partial(self.scorer, docset), candidates)
        return Target(fitness, float, [*range(len(candidates))])


@dataclass
class TextFitness:
    """A summary's score. The scorer is made in the process that uses it."""

    make_scorer: Callable[[], ScoreTexts]
    candidates: Sequence[Candidate]

    @cached_property
    def _scorer(self) -> ScoreTexts:
        return self.make_scorer()

    def __call__(self, extract: Extract) -> float:
        return self._scorer([text_of(self.candidates, extract)])[0].score


def text_of(candidates: Sequence[Candidate], extract: Iterable[int]) -> str:
    """Return the text of a summary, with a line for each sentence."""
    return "\n".join(candidates[number].text for number in extract)


def check_options(metrics: Sequence[str], options: MetricOptions) -> None:
    """Refuse an unknown metric, or an option that none of `metrics` has any use for."""
    taken = {option for name in metrics or [""] for option in metric_class(name).takes}
    for option in options.given:
        # One choice of --similarity may serve a loop over all the metrics.
        if option not in ("similarity", *taken):
            users = sorted(name for name in METRICS if option in metric_class(name).takes)
            raise CorpusError(
                f"--{option.replace('_', '-')} is for --metric {' or '.join(users)}; leave it out"
            )
    check_threshold(options.threshold or 0)


def make_metric(name: str, options: MetricOptions, warnings: list[str]) -> Metric:
    """Return a metric by its name, and add its warnings to `warnings`."""
    metric = metric_class(name)(name, options)
    warnings += metric.warnings
    return metric

"""Defines `Metric`, the base of the classes that score summaries and guide the search for one."""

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
"""What a docset must have for a metric. `labels` means people's labels of its source sentences."""

ScoreTexts = Callable[[Sequence[str]], list[Scored]]
"""A function that takes the texts of some summaries, and returns a `Scored` for each."""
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
    """Whether a judge must score each docset as if it had not been fitted on that docset."""

    @classmethod
    def of(cls, metrics: Collection[str], options: Mapping[str, Any]) -> Self:
        """Pick the options for the named `metrics` out of a command's keyword arguments."""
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
    """A docset's source sentences, and people's labels of them."""

    sentences: list[Sentence]
    uids: dict[int, list[int]]
    """The uids of the SCUs linked to each sentence, by its id. Unjudged sentences are absent."""


class MetricInput(NamedTuple):
    """Everything that a metric may read about one docset."""

    docset: str
    references: list[str]
    pyramid: TargetPyramid
    weights: dict[int, int]
    """Each SCU's weight, by uid and in order of uid."""
    maker: str
    """Who made the pyramid: `people` or `model-made`."""
    has_imports: bool
    """Whether the docset has propositions or similarities that were imported from files."""
    precedents: Sequence[Precedent] = ()
    """The annotated peers, if the metric sets `reads_precedents`.

    A metric must not use a peer's own annotation to score that peer.
    """
    labels: SentenceLabels = SentenceLabels([], {})
    """People's labels, if the metric's `needs` is `labels`."""
    graph: PropositionGraph = PropositionGraph(ClausieOutput(), {})
    """The similarities between propositions and SCUs, if the metric has a `comparer`."""
    language: str = ENGLISH
    word_limit: int | None = None
    sentences: Sequence[Sentence] = ()
    """The source sentences, if the metric's `needs` is `documents`."""
    known: Mapping[str, Scored] = {}
    """The scores that the metric's `base` or `tracer` has already given, by the summary's text."""


class Target(NamedTuple):
    """What `oracle` and `generate` need to search one docset for the best extract by a metric."""

    fitness: Fitness
    """The function to maximize. It takes the numbers of an extract's candidate sentences."""
    score: Callable[[float], float]
    """Turns a fitness into the metric's score."""
    useful: list[int]
    """The numbers of the candidates that can add to a summary's fitness."""
    source: object = None
    """Any data that the fitness depends on, beyond the candidates, pyramid and references.

    A stored result is computed again when this changes.
    """
    guide: Fitness | None = None
    """A cheaper approximation of the fitness, for the genetic algorithm to search by."""


class Metric(ABC):
    """A way to score summaries, together with its settings.

    To add a metric, subclass this, set `needs`, implement `scorer`, and add a line to `METRICS`.
    Put whatever the scores depend on in `settings`. The other methods and attributes have defaults.
    A metric is sent to worker processes, so it must be picklable.
    """

    needs: ClassVar[Need]
    """What a docset must have for the metric to score its summaries."""
    takes: ClassVar[Collection[str]] = ()
    """The names of the options that the metric uses. Any metric may be given `similarity`."""
    is_solvable: ClassVar[bool] = False
    """Whether `target` gives an `Objective` as its fitness, so that an integer program can run."""
    languages: Collection[str] | None = None
    """The codes of the languages that the metric reads, or None if it reads any."""
    reads_precedents = False
    """Whether the metric uses `MetricInput.precedents`."""
    judge: Judge | None = None
    comparer: Comparer | None = None
    """If the metric uses `MetricInput.graph`, the comparer that computes the graph."""
    base: "Metric | None" = None
    """If the metric only adjusts another metric's scores, that other metric."""
    tracer: Tracer | None = None
    """If the metric only averages the support of a summary's claims, the tracer that finds it."""

    def __init__(self, name: str, options: MetricOptions) -> None:
        """Set the metric up.

        Args:
            name: The metric's key in `METRICS`. One class may serve several names.
            options: The user's options. The metric should read only those in `takes`.
        """
        self.name = name
        self.settings: Mapping[str, object] = {}
        """Everything that the scores depend on. Stored scores are reused while it is unchanged."""
        self.warnings: list[str] = []

    @abstractmethod
    def scorer(self, docset: MetricInput) -> ScoreTexts:
        """Return a function that takes a list of summaries and returns a `Scored` for each.

        A summary's score must not depend on the other summaries in the list.

        Args:
            docset: The references, pyramid and other data of the docset that is summarized.
        """

    def signature(self, docset: MetricInput) -> str:
        """Return the signature that is printed and stored with the scores of `docset`."""
        return signature(self.name, **self.settings)

    def explainer(self, docset: MetricInput) -> Explainer:
        """Return a function that names the precedent for an SCU of `docset`, for `--explain`."""
        return lambda summary, match: None

    def check_texts(self, texts: Iterable[tuple[str, str]]) -> list[str]:
        """Return warnings about any texts that the metric cannot score well.

        Args:
            texts: A name and a text for each reference and summary of the English docsets.
        """
        return []

    def search_settings(self) -> Mapping[str, object]:
        """Return the settings under which `oracle` and `generate` store their summaries."""
        return {"metric": self.name, **self.settings}

    def target(self, docset: MetricInput, candidates: Sequence[Candidate]) -> Target:
        """Return what a search for the best extract maximizes. By default it is the score.

        Args:
            docset: The data of the docset, as for `scorer`.
            candidates: The source sentences that an extract may take.
        """
        fitness = TextFitness(partial(self.scorer, docset), candidates)
        return Target(fitness, float, [*range(len(candidates))])


@dataclass
class TextFitness:
    """A fitness that scores an extract's text. Its scorer is made in the process that uses it."""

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

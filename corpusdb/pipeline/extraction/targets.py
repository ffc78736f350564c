"""Turns a metric into a fitness over a docset's sentences, from what the views hold."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, Protocol

from sqlalchemy import Connection, text

from corpusdb.errors import CorpusError
from corpusdb.metrics.auto import Coefficients, Judge
from corpusdb.metrics.pyramid import ideal_weight, share_of
from corpusdb.metrics.rouge import MEASURES, Rouge
from corpusdb.pipeline.basis import Basis
from corpusdb.pipeline.edges import Edges
from corpusdb.pipeline.extraction.source_edges import ap_similarity, store_source_edges
from corpusdb.pipeline.extraction.units import Unit, load_units, text_of
from corpusdb.pipeline.extraction.work import Work
from corpusdb.pipeline.peak_imports import Imported
from corpusdb.pipeline.rouge_files import exceptions_warning
from corpusdb.pipeline.selection import Chosen, docset_rows
from corpusdb.pipeline.tiers import AutoSetup
from corpusdb.pipeline.training_sets import linked_scus
from corpusdb.records import TargetPyramid
from corpusdb.summarize.objectives import BigramHits, Coverage, Matching, unigram_hits
from corpusdb.summarize.problem import Extract, Fitness
from corpusdb.text.similarity import check_threshold, describe

METRICS = ("ap", "pyramid", "auto", *MEASURES)
EXACT_METRICS = ("ap", "pyramid", "rouge-1", "rouge-2")

_EDGES = text(
    "SELECT passage, proposition_id, scu_uid FROM proposition_edge WHERE dataset = :dataset"
    " AND docset = :docset AND signature = :signature AND similarity > :threshold"
)


class Target(NamedTuple):
    """A docset's units, their fitness, and what makes a fitness into the metric's score."""

    units: list[Unit]
    fitness: Fitness
    score: Callable[[float], float]
    useful: list[int]
    source: object = None
    """What the fitness rests on, beyond the units and the basis."""


class Metric(Protocol):
    settings: dict[str, object]
    warnings: list[str]

    def load(self, connection: Connection, docset: Chosen, basis: Basis) -> Target: ...


class MetricChoice(NamedTuple):
    """`--metric`, `--threshold` and `--similarity`."""

    name: str
    threshold: float = 0.6
    similarity: str | None = None


def choose_metric(
    name: str, threshold: float | None, default: float, similarity: str | None
) -> MetricChoice:
    """Refuse an unknown name, or a threshold that the metric has no use for."""
    if name not in METRICS:
        raise CorpusError(f"no metric is named {name!r}; choose {', '.join(METRICS)}")
    if threshold is not None and name != "ap":
        raise CorpusError("--threshold is for --metric ap; leave it out")
    describe(similarity or "adw")
    return MetricChoice(
        name, check_threshold(default if threshold is None else threshold), similarity
    )


def prepare_metric(work: Work, choice: MetricChoice) -> Metric:
    """A metric that is ready to load: for `ap`, the sentences' edges are stored first."""
    metric: Metric
    if choice.name == "ap":
        metric = peak = _Peak(choice.similarity or ap_similarity(work), choice.threshold)
        store_source_edges(work, peak.edges)
    elif choice.name == "auto":
        metric = _Auto(choice.similarity)
    else:
        metric = _People() if choice.name == "pyramid" else _Rouge(choice.name)
    work.warnings += metric.warnings
    return metric


def _share(total: float, digits: int | None, value: float) -> float:
    share = value / total if total else 0.0
    return round(share, digits) if digits else share


class _Peak:
    def __init__(self, similarity: str, threshold: float) -> None:
        self.edges, self._threshold = Edges(similarity, threshold, True), threshold
        self.settings = {"metric": "ap", "threshold": threshold, **self.edges.settings}
        self.warnings = self.edges.warnings

    def load(self, connection: Connection, docset: Chosen, basis: Basis) -> Target:
        imported = self.edges.imported(connection, docset, basis)
        units = load_units(connection, docset, imported)
        values = {"signature": self.edges.edge_signature(basis), "threshold": self._threshold}
        edges: defaultdict[str, defaultdict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        for passage, key, uid in sorted(connection.execute(_EDGES, docset._asdict() | values)):
            edges[passage][key].add(uid)
        sentences = [
            [
                sorted(uids)
                for own in imported.passages(u.text).values()
                for uids in edges[own].values()
            ]
            for u in units
        ]
        weights = _weights(connection, docset)
        matching, score = Matching(sentences, weights), partial(_share, sum(weights.values()), None)
        return Target(units, matching, score, matching.useful, sentences)


def _weights(connection: Connection, docset: Chosen) -> dict[int, int]:
    rows = docset_rows(connection, "scu_weight", docset, ["scu_uid"])
    return {row["scu_uid"]: row["weight"] for row in rows}


class _People:
    def __init__(self) -> None:
        self.settings: dict[str, object] = {"metric": "pyramid", "source": "sentence-labels"}
        self.warnings: list[str] = []

    def load(self, connection: Connection, docset: Chosen, basis: Basis) -> Target:
        units, weights = load_units(connection, docset, Imported()), _weights(connection, docset)
        linked = linked_scus(connection, docset)
        uids = [[scu.uid for key in unit.ids for scu in linked[key]] for unit in units]
        coverage = Coverage(uids, {uid: [weight] for uid, weight in weights.items()})
        ideal = ideal_weight(list(weights.values()), basis.pyramid.reference_count)
        return Target(units, coverage, partial(_modified_score, ideal), coverage.useful, uids)


def _modified_score(ideal: int, weight: float) -> float:
    return share_of(round(weight), ideal)


class _Rouge:
    def __init__(self, measure: str) -> None:
        self._measure, self._rouge = measure, Rouge()
        self.warnings = exceptions_warning(self._rouge)
        self.settings: dict[str, object] = {"metric": measure, "stat": "recall"}
        self.settings["exceptions"] = "not-found" if self._rouge.lacks_exceptions else "wordnet"

    def load(self, connection: Connection, docset: Chosen, basis: Basis) -> Target:
        units = load_units(connection, docset, Imported())
        rows = docset_rows(connection, "summary_text", docset, ["author"], "role = 'reference'")
        references = [row["text"] for row in rows if row["text"]]
        if self._measure not in EXACT_METRICS:
            fitness = _OfText(units, partial(_recall_of, references, self._measure))
            return Target(units, fitness, float, list(range(len(units))))
        count = BigramHits if self._measure == "rouge-2" else unigram_hits
        tokens = self._rouge.tokens
        hits = count([tokens(unit.text) for unit in units], list(map(tokens, references)))
        return Target(units, hits, partial(_share, hits.most, 5), hits.useful)


def _recall_of(references: list[str], measure: str) -> Callable[[str], float]:
    rouge = Rouge()
    return lambda summary: rouge.score(summary, references, measure).recall


class _Auto:
    def __init__(self, similarity: str | None) -> None:
        self._setup = AutoSetup(similarity, None, None)
        self.settings: dict[str, object] = {"metric": "auto", **self._setup.settings}
        self.warnings = self._setup.warnings

    def load(self, connection: Connection, docset: Chosen, basis: Basis) -> Target:
        units = load_units(connection, docset, Imported())
        own = basis.pyramid, self._setup.tier, self._setup.coefficients(docset.docset)
        return Target(units, _OfText(units, partial(_judge_of, *own)), float, [*range(len(units))])


def _judge_of(pyramid: TargetPyramid, tier: str, own: Coefficients) -> Callable[[str], float]:
    judge = Judge(pyramid, tier, own)
    return lambda summary: judge.score(summary).score


@dataclass
class _OfText:
    """Any metric of a summary's text. Its scorer is made in the process that uses it."""

    units: list[Unit]
    make: Callable[[], Callable[[str], float]]

    @cached_property
    def _scorer(self) -> Callable[[str], float]:
        return self.make()

    def __call__(self, extract: Extract) -> float:
        return self._scorer(text_of(self.units, extract))

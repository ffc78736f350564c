"""Chooses the docsets that a summarizing command works on, and sets up their limits and metrics."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError, MissingPartError
from corpusdb.metrics import metric_class
from corpusdb.metrics.metric import Metric, MetricInput, MetricOptions, check_options, make_metric
from corpusdb.metrics.proposition_graph import ClausieOutput
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.gold_standard import load_gold_standard, named_references
from corpusdb.pipeline.docset.held_out import trainable
from corpusdb.pipeline.docset.languages import USE_ROUGE, other_languages, readable
from corpusdb.pipeline.docset.needs import require_docsets
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, in_split
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.summarize.candidates import load_candidates, load_given
from corpusdb.records import ENGLISH
from corpusdb.text.models import parser
from corpusdb.text.similarity import describe
from corpusdb.text.wordnet_files import find_wordnet, not_found

DEFAULT_WORDS = 100
USE_BASELINE = "`corpusdb summarize --system lexrank` reads any language"


@dataclass(frozen=True, slots=True)
class SearchOptions:
    """The options that the summarizing commands share."""

    docset: Collection[str] = ()
    dataset: Collection[str] = ()
    words: int | None = None
    seed: int = 0
    time_limit: float = 60
    sentences: int | None = None
    split: str | None = None

    def __post_init__(self) -> None:
        if self.words is not None and self.words < 1:
            raise CorpusError(f"--words is {self.words}; make it 1 or more")
        if self.sentences is not None and (self.sentences < 1 or self.words):
            raise CorpusError(f"--sentences is {self.sentences}; give 1 or more, and no --words")
        if not self.time_limit > 0:
            raise CorpusError(f"--time-limit is {self.time_limit}; give some seconds above 0")


def metric_options(metric: str, given: Mapping[str, Any]) -> MetricOptions:
    """Return those of a search's keyword arguments that concern its metric, checked."""
    check_options([metric], options := MetricOptions.of([metric], given))
    describe(options.similarity or "adw")
    return options


Compare = Callable[[Runner, Metric, Sequence[StoredDocset], Callable[..., Iterable[str]]], None]
"""The score stage's `compare`, which stores the similarities that a metric reads."""


class Workload:
    """The chosen docsets that have documents, and all that a summarizing command's metrics need."""

    def __init__(self, runner: Runner, options: SearchOptions, metrics: Iterable[str]) -> None:
        self.runner, self.options = runner, options
        self.database, self.warnings = runner.database, runner.warnings
        wanted = [needs.BODY_SENTENCES, *(needs.OF_METRIC[metric_class(m).needs] for m in metrics)]
        with self.database.read() as connection:
            self.docsets = require_docsets(connection, options.docset, options.dataset, *wanted)
            if not (docsets := in_split(connection, self.docsets, options.split)):
                raise CorpusError(
                    f"no chosen docset is in the split {options.split}; choose others"
                )
            self.docsets = docsets
            self._stated = {row.id: row.word_limit for row in connection.execute(select(db.docset))}
            self._languages = other_languages(connection)

    def language(self, docset: StoredDocset) -> str:
        """Return a docset's language."""
        return self._languages.get(docset.id, ENGLISH)

    def keep_readable(
        self, step: str, remedy: str = USE_BASELINE, reads: Collection[str] | None = (ENGLISH,)
    ) -> None:
        """Leave out the docsets whose language a step cannot read, or refuse them."""
        told = None if self.options.docset else self.warnings
        with self.database.read() as connection:
            self.docsets = readable(connection, self.docsets, step, reads, told, remedy)

    def keep_trainable(self) -> None:
        """Leave out the docsets that are held out for validation or testing."""
        with self.database.read() as connection:
            self.docsets = trainable(connection, self.docsets, self.warnings)

    @property
    def has_word_limits(self) -> bool:
        """Whether every docset states how long its summary may be."""
        return all(self._stated[docset.id] for docset in self.docsets)

    @cached_property
    def limits(self) -> dict[StoredDocset, int]:
        """Each docset's limit, in words unless the options count sentences."""
        given = self.options.sentences or self.options.words
        limits = {docset: given or self._stated[docset.id] for docset in self.docsets}
        if without_limit := [docset.docset for docset, limit in limits.items() if not limit]:
            self.warnings.append(
                f"no word limit for {first_few(without_limit)}; using {DEFAULT_WORDS}, unless you"
                " give --words"
            )
        return {docset: limit or DEFAULT_WORDS for docset, limit in limits.items()}

    def metric(self, name: str, options: MetricOptions, compare: Compare) -> Metric:
        """Return a metric, after storing any similarities of source sentences that it needs."""
        if name == "ap" and not options.similarity:
            options = options._replace(similarity=self.default_similarity())
        metric = make_metric(name, options, self.warnings)
        # A search needs a quick judge, and those read only English.
        self.keep_readable(name, USE_ROUGE, (ENGLISH,) if metric.judge else metric.languages)
        english = [docset for docset in self.docsets if docset.id not in self._languages]
        with self.database.read() as connection:
            found = metric.check_texts(named_references(connection, english))
        self.warnings += [each for each in found if each not in self.warnings]
        self._compare = compare
        compare(self.runner, metric, self.docsets, _source_texts)
        return metric

    def scores(
        self, metric: Metric, texts: Mapping[StoredDocset, str]
    ) -> dict[StoredDocset, float]:
        """Score one text for each of some docsets, as `score` would. Call `self.metric` first."""

        def load(connection: Connection, docset: StoredDocset) -> tuple[Metric, MetricInput, str]:
            return metric, load_given(connection, docset, metric)[1], texts[docset]

        self._compare(self.runner, metric, list(texts), lambda _, docset, __: [texts[docset]])
        found = self.runner.each_docset("Scoring summaries", list(texts), load, _score)
        return {docset: score for docset, _, score in found}

    def default_similarity(self) -> str:
        """Return `adw`, unless some docset would need parts of it that are not installed."""
        with self.database.read() as connection:
            if all(load_gold_standard(connection, each.id).has_imports for each in self.docsets):
                return "adw"
        try:
            parser.find_model()
            if not find_wordnet():
                raise MissingPartError(not_found())
        except MissingPartError as error:
            self.warnings.append(f"using --similarity lexical for ap, in place of adw: {error}")
            return "lexical"
        return "adw"


def _score(loaded: tuple[Metric, MetricInput, str]) -> float:
    metric, given, text = loaded
    return metric.scorer(given)([text])[0].score


def _source_texts(
    connection: Connection, docset: StoredDocset, clausie: ClausieOutput
) -> list[str]:
    return [candidate.text for candidate in load_candidates(connection, docset, clausie)]

"""The summarize step: a summary of each stored docset, or of some new documents."""

import os
from collections.abc import Mapping, Sequence
from functools import partial

from sqlalchemy import Connection

from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics.rouge import counting
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import StoredDocset, current_runs
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.workers import on_one_core
from corpusdb.pipeline.summarize.background import BackgroundCorpus
from corpusdb.pipeline.summarize.bundled import Bundled
from corpusdb.pipeline.summarize.candidates import load_body
from corpusdb.pipeline.summarize.document_files import read_source_sentences
from corpusdb.pipeline.summarize.extracting import Extraction, ExtractStep, shortfalls, solution_row
from corpusdb.pipeline.summarize.features import FeatureStep, describe, topic_of
from corpusdb.pipeline.summarize.models import TrainedModel, find_model
from corpusdb.pipeline.summarize.systems import SystemInput, check_system, features_of, load_input
from corpusdb.pipeline.summarize.workload import DEFAULT_WORDS, SearchOptions, Workload
from corpusdb.records import ENGLISH, Candidate
from corpusdb.signature import signature
from corpusdb.summarize.baselines import ANY_LANGUAGE, UNLEARNED
from corpusdb.summarize.features import Described
from corpusdb.text.languages import unread

COLUMNS = (
    *("docset", "system", "score", "bound", "gap", "proven", "pruned", "words", "text"),
    *("dataset", "signature"),
)
_BUNDLED = ((None, None), ("pi-best", None))
"""The system and model that need no corpus."""


class SummarizeStep(ExtractStep):
    """Runs a baseline or a model. A docset gets the model's fold that left out its topic."""

    def __init__(self, work: Workload, system: str, model: TrainedModel | None) -> None:
        super().__init__(work, "summarize", system, {"model": model.id} if model else {})
        self._model = model
        with work.database.read() as connection:
            self._folds = model.folds(connection, work.docsets, work.warnings) if model else {}

    def extraction(self, connection: Connection, docset: StoredDocset) -> Extraction:
        weights, inputs = {}, []
        if self._model:
            weights = self._model.weights(connection, self._folds[docset])
            inputs = [self._model.id, *current_runs(connection, docset, "features")]
        candidates, given = load_input(connection, docset, self.system, weights)
        search = partial(given.summarize, self.work.limits[docset], self.work.options)
        return Extraction(
            load_gold_standard(connection, docset.id), candidates, search, given, inputs
        )


class BundledStep(ExtractStep):
    """Runs the bundled `pi-best`, which computes its own features."""

    def __init__(self, work: Workload) -> None:
        self._model = model = Bundled(work.warnings)
        super().__init__(work, "summarize", "pi-best", model.settings)
        if seen := sorted({docset.dataset for docset in work.docsets}.intersection(model.datasets)):
            work.warnings.append(
                f"the bundled model learned from {' and '.join(seen)}, so do not report its scores"
                " there; run `corpusdb generate` and `corpusdb train --system pi-best`"
            )

    def extraction(self, connection: Connection, docset: StoredDocset) -> Extraction:
        (title, topic), work = topic_of(connection, docset.id), self.work
        candidates, sentences = load_body(connection, docset, title)
        search = partial(self._model.summarize, sentences, topic, work.limits[docset], work.options)
        gold = load_gold_standard(connection, docset.id)
        return Extraction(gold, candidates, search, (sentences, topic), [])


def summarize(work: Workload, system: str | None = None, number: int | None = None) -> Rows:
    """Return a summary of each docset, by a baseline or by the model that `number` names."""
    check_system(system, number)
    if system not in ANY_LANGUAGE:
        work.keep_readable(system or "the default system")
    if system is not None and system in UNLEARNED:
        step: ExtractStep = SummarizeStep(work, system, None)
    else:
        with work.database.read() as connection:
            model = find_model(connection, system, number)
        step = SummarizeStep(work, model.system, model) if model else BundledStep(work)
        if model:
            work.runner.run(FeatureStep(features_of(model, work.warnings)), work.docsets)
    return Rows(COLUMNS, map(_with_gap, step.summaries()), work.warnings)


def summarize_files(
    database: Database,
    paths: Sequence[str],
    topic: str,
    system: str | None,
    number: int | None,
    options: SearchOptions,
    language: str | None = None,
) -> Rows:
    """Return one summary of all the documents under `paths`. Nothing is stored."""
    check_system(system, number)
    if options.docset or options.dataset:
        raise CorpusError(
            "--docset and --dataset choose stored docsets; leave them out with a PATH"
        )
    warnings, limit = list[str](), options.words or DEFAULT_WORDS
    sentences, model = read_source_sentences(paths, topic, language, warnings), None
    if (language := sentences[0].language) != ENGLISH and system not in ANY_LANGUAGE:
        raise CorpusError(
            f"{paths[0]}: {unread([language], system or 'the default system', [ENGLISH])};"
            " give --system lexrank. If the language is wrong, give --language"
        )
    if system not in UNLEARNED and not (database.is_absent and (system, number) in _BUNDLED):
        with database.read() as connection:
            if model := find_model(connection, system, number):
                setup, weights = features_of(model, warnings), model.weights(connection)
                texts = [topic, *(sentence.text for sentence in sentences)]
                idf = BackgroundCorpus(connection, setup.background).for_texts(connection, texts)
    settings: Mapping[str, object] = {"model": model.id} if model else {}
    if model:
        given = SystemInput(model.system, describe(sentences, topic, idf, setup), weights)
    elif system is not None and system in UNLEARNED:
        given = SystemInput(system, Described(sentences, {}), {})
    else:
        bundled = Bundled(warnings)
        given, settings = bundled.input(sentences, topic), bundled.settings

    solution = on_one_core(partial(given.summarize, limit, options, given.system == "pi-best"))
    row = solution_row([Candidate((), each.text, language) for each in sentences], solution)
    row |= {"docset": os.path.normpath(paths[0]), "dataset": None, "system": given.system}
    settings = {**settings, **counting(language)}
    row["signature"] = signature(given.system, **settings, limit=f"{limit}w", seed=options.seed)
    return Rows(COLUMNS, [_with_gap(row)], warnings + shortfalls(given.system, [row]))


def _with_gap(row: Row) -> Row:
    return {**row, "gap": None if row["bound"] is None else row["bound"] - row["score"]}

"""Runs `summarize`, which makes an extract of each stored docset or of some new documents."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics.rouge import counting
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.workers import on_one_core
from corpusdb.pipeline.summarize.bundled import Bundled
from corpusdb.pipeline.summarize.document_files import NewDocset
from corpusdb.pipeline.summarize.extracting import ExtractStep, shortfalls, solution_row
from corpusdb.pipeline.summarize.extractor import ExtractorStep, read_extractor
from corpusdb.pipeline.summarize.learner import Ready
from corpusdb.pipeline.summarize.models import find_model
from corpusdb.pipeline.summarize.system_step import BundledStep, SummarizeStep
from corpusdb.pipeline.summarize.systems import SystemInput
from corpusdb.pipeline.summarize.train import LEARNERS
from corpusdb.pipeline.summarize.workload import DEFAULT_WORDS, SearchOptions, Workload
from corpusdb.records import ENGLISH, Candidate
from corpusdb.signature import signature
from corpusdb.summarize.baselines import UNLEARNED
from corpusdb.summarize.features import Described, SourceSentence
from corpusdb.summarize.problem import Solution
from corpusdb.text.languages import unread

COLUMNS = (
    *("docset", "system", "score", "bound", "gap", "proven", "pruned", "words", "text"),
    *("dataset", "signature"),
)
_ANY_LANGUAGE = ("extractor", "lexrank", "lead")
"""The other systems rest on a list of English stop words."""
Model = int | Path | None
"""A stored model's number, or an extractor's file."""


def summarize(work: Workload, system: str | None = None, model: Model = None) -> Rows:
    """Return a summary of each docset, by a baseline or by a model."""
    _check(system, model)
    stored = None
    if system not in UNLEARNED and not isinstance(model, Path):
        with work.database.read() as connection:
            stored = find_model(connection, system, model)
    if not isinstance(model, Path) and (stored.system if stored else system) not in _ANY_LANGUAGE:
        work.keep_readable(system or "the default system")
    step: ExtractStep
    if isinstance(model, Path):
        step = ExtractorStep(work, read_extractor(model))
    elif stored:
        step = LEARNERS[stored.system].step(work, stored)
    else:
        step = (
            SummarizeStep(work, system, None)
            if system and system in UNLEARNED
            else BundledStep(work)
        )
    return Rows(COLUMNS, map(_with_gap, step.summaries()), work.warnings)


def summarize_new(
    database: Database,
    docsets: Sequence[NewDocset],
    system: str | None,
    model: Model,
    options: SearchOptions,
    warnings: list[str],
) -> Rows:
    """Return a summary of each of some docsets that are not in the corpus. Nothing is stored."""
    _check(system, model)
    texts = [text for each in docsets for text in (each.topic, *(s.text for s in each.sentences))]
    ready, rows = _ready(database, system, model, texts, warnings), []
    options = replace(
        options, sentences=options.sentences or (None if options.words else ready.sentences)
    )
    limit = options.sentences or options.words or DEFAULT_WORDS
    for dataset, name, sentences, topic in docsets:
        if (language := sentences[0].language) != ENGLISH and ready.system not in _ANY_LANGUAGE:
            raise CorpusError(
                f"{name}: {unread([language], system or 'the default system', [ENGLISH])};"
                " give --system lexrank. If the language is wrong, give --language"
            )
        solution = on_one_core(partial(ready.summarize, sentences, topic, limit, options))
        row = solution_row([Candidate((), each.text, language) for each in sentences], solution)
        own = {"limit": f"{limit}{'s' if options.sentences else 'w'}", "seed": options.seed}
        row["signature"] = signature(ready.system, **ready.settings, **counting(language), **own)
        rows.append(_with_gap(row | {"docset": name, "dataset": dataset, "system": ready.system}))
    return Rows(COLUMNS, rows, warnings + shortfalls(ready.system, rows))


def _ready(
    database: Database, system: str | None, model: Model, texts: Sequence[str], warnings: list[str]
) -> Ready:
    if isinstance(model, Path):
        return read_extractor(model)
    if system and system in UNLEARNED:
        return Ready(system, {}, partial(_by_baseline, system))
    if not (database.is_absent and model is None and system in (None, "pi-best")):
        with database.read() as connection:
            if stored := find_model(connection, system, model):
                return LEARNERS[stored.system].ready(connection, stored, texts, warnings)
    bundled = Bundled(warnings)
    return Ready("pi-best", dict(bundled.settings), bundled.summarize)


def _by_baseline(
    system: str, sentences: Sequence[SourceSentence], _: str, limit: int, options: SearchOptions
) -> Solution:
    return SystemInput(system, Described([*sentences], {}), {}).summarize(limit, options)


def _check(system: str | None, model: Model) -> None:
    if system not in (None, *UNLEARNED, *LEARNERS):
        raise CorpusError(
            f"no system is named {system!r}; choose {', '.join([*UNLEARNED, *LEARNERS])}"
        )
    if system in UNLEARNED and model is not None:
        raise CorpusError(f"--model is for {', '.join(LEARNERS)}; leave it out")
    if isinstance(model, Path) and system not in (None, "extractor"):
        raise CorpusError(f"{model}: only the extractor is kept in a file; leave out --system")


def _with_gap(row: Row) -> Row:
    return {**row, "gap": None if row["bound"] is None else row["bound"] - row["score"]}

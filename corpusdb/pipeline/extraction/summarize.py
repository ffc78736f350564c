"""The summarize step: a summary of each stored docset, or of some new documents."""

import os
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.basis import Basis
from corpusdb.pipeline.extraction.background import BackgroundCorpus
from corpusdb.pipeline.extraction.document_files import read_source_sentences
from corpusdb.pipeline.extraction.extracts import Task, extract_each, shortfalls, solution_row
from corpusdb.pipeline.extraction.features import describe, store_features
from corpusdb.pipeline.extraction.models import find_model
from corpusdb.pipeline.extraction.systems import Input, check_system, features_of, load_input
from corpusdb.pipeline.extraction.units import Unit
from corpusdb.pipeline.extraction.work import DEFAULT_WORDS, Scope, Work
from corpusdb.pipeline.rows import Rows
from corpusdb.pipeline.selection import Chosen
from corpusdb.pipeline.workers import on_one_core
from corpusdb.summarize.baselines import BASELINES
from corpusdb.summarize.features import Described

COLUMNS = (
    *("docset", "system", "score", "bound", "gap", "proven", "pruned", "words", "text"),
    *("dataset", "signature"),
)


def summarize(work: Work, system: str | None = None, number: int | None = None) -> Rows:
    """A docset whose topic the model learned from gets the fold that left it out."""
    check_system(system, number)
    model, folds = None, {}
    if system is None or system not in BASELINES:
        with work.database.read() as connection:
            model = find_model(connection, system, number)
            folds = model.folds(connection, work.docsets, work.warnings)
        system = model.system
        store_features(work, features_of(model, work.warnings))

    def prepare(connection: Connection, docset: Chosen, basis: Basis) -> Task:
        weights = model.weights(connection, folds[docset]) if model else {}
        units, own = load_input(connection, docset, system, weights)
        return Task(units, partial(own.summarize, work.limits[docset], work.scope), own)

    rows = extract_each(work, "summarize", system, {"model": model.id} if model else {}, prepare)
    return Rows(COLUMNS, map(_with_gap, rows), work.warnings)


def summarize_files(
    database: Database,
    paths: Sequence[str],
    topic: str,
    system: str | None,
    number: int | None,
    scope: Scope,
) -> Rows:
    """One summary of all the documents under `paths`. Nothing is stored."""
    check_system(system, number)
    if scope.docset or scope.dataset:
        raise CorpusError(
            "--docset and --dataset choose stored docsets; leave them out with a PATH"
        )
    warnings, settings = list[str](), dict[str, object]()
    sentences = read_source_sentences(paths, topic, warnings)
    if system is not None and system in BASELINES:
        own = Input(system, Described(sentences, {}), {})
    elif database.is_absent:
        raise CorpusError(
            f"{database.name}: no such corpus; name one that holds a model with --db, or give a"
            " baseline such as --system icsi"
        )
    else:
        with database.read() as connection:
            model = find_model(connection, system, number)
            setup, weights = features_of(model, warnings), model.weights(connection)
            texts = [topic, *(sentence.text for sentence in sentences)]
            background = BackgroundCorpus(connection, setup.background).for_texts(connection, texts)
        own = Input(model.system, describe(sentences, topic, background, setup), weights)
        settings["model"] = model.id

    limit = scope.words or DEFAULT_WORDS
    solution = on_one_core(partial(own.summarize, limit, scope))
    row = solution_row([Unit((), sentence.text) for sentence in sentences], solution)
    row |= {"docset": os.path.normpath(paths[0]), "dataset": None, "system": own.system}
    row["signature"] = signature(own.system, **settings, limit=f"{limit}w", seed=scope.seed)
    return Rows(COLUMNS, [_with_gap(row)], warnings + shortfalls(own.system, [row]))


def _with_gap(row: Row) -> Row:
    return {**row, "gap": None if row["bound"] is None else row["bound"] - row["score"]}

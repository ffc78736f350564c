"""Runs `experiment`, which repeats the evaluation of Peyrard and Eckle-Kohler (2017)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, cast

from sqlalchemy import Connection

from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.summary_files import SummaryFile
from corpusdb.judges.spec import LEXICAL
from corpusdb.metrics.metric import Metric, MetricOptions, make_metric
from corpusdb.metrics.rouge import Rouge
from corpusdb.pipeline.docset.gold_standard import load_gold_standard, load_reference_texts
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.docset.topic_groups import topic_groups
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.summarize.experiment_tables import (
    COLUMNS,
    ROUGES,
    Scores,
    cells_of,
    store_tables,
)
from corpusdb.pipeline.summarize.features import FeatureSetup
from corpusdb.pipeline.summarize.generate import THRESHOLD, generate
from corpusdb.pipeline.summarize.models import TrainedModel, find_model
from corpusdb.pipeline.summarize.oracle import oracle
from corpusdb.pipeline.summarize.summarize import summarize
from corpusdb.pipeline.summarize.systems import SYSTEMS, SystemInput, load_input
from corpusdb.pipeline.summarize.train import train
from corpusdb.pipeline.summarize.training_views import VIEWS, load_members
from corpusdb.pipeline.summarize.workload import Compare, Workload
from corpusdb.report import tables
from corpusdb.summarize.baselines import BASELINES
from corpusdb.summarize.evaluation import correlations
from corpusdb.summarize.problem import Extract

Score = Callable[[Runner, Metric, Mapping[StoredDocset, list[SummaryFile]]], list[Row]]
"""The score stage's `score_summaries`, so that the tables agree with `corpusdb score`."""


class Experiment(Rows):
    """A row for each table, system and metric."""

    def markdown(self) -> str:
        """Return the four tables in Markdown."""
        return tables.markdown(self)

    def latex(self) -> str:
        """Return the four tables in LaTeX."""
        return tables.latex(self)


def experiment(
    work: Workload, options: MetricOptions, setup: FeatureSetup, compare: Compare, score: Score
) -> Experiment:
    """Return the four tables. Each step keeps its work, so a second call resumes the first."""
    with work.database.read() as connection:
        golds = {docset: load_gold_standard(connection, docset.id) for docset in work.docsets}
        if len(topic_groups(connection, work.docsets)) < 2:
            raise CorpusError(
                "leaving one topic out needs two or more unrelated topics with pyramids; add some"
                " with `corpusdb build`, or choose more"
            )
    similarity = options.similarity or work.default_similarity()
    is_open = options.judge.names[1:] and not setup.embeds
    judge = replace(options.judge, names=LEXICAL.names) if is_open else options.judge
    metrics = {
        **{name: (name, MetricOptions()) for name in ROUGES},
        "ap-60": ("ap", MetricOptions(similarity, 0.6)),
        "ap-70": ("ap", MetricOptions(similarity, 0.7)),
        "auto": ("auto", MetricOptions(judge=judge)),
    }
    generate(work, work.metric("ap", MetricOptions(similarity, THRESHOLD), compare), setup)
    models = {system: train(work, system, newest=False).model for system in VIEWS}
    summaries = {
        "r-ub": oracle(work, work.metric(*metrics["rouge-2"], compare)),
        "ap-ub": oracle(work, work.metric(*metrics["ap-60"], compare)),
        **{system: summarize(work, system, models.get(system)) for system in SYSTEMS},
    }
    scores: Scores = {docset: {} for docset in work.docsets}
    for name, (metric, settings) in metrics.items():
        systems = [system for system in summaries if name != "auto" or system in SYSTEMS]
        texts = {
            docset: [SummaryFile(f"experiment/{s}", summaries[s][n]["text"]) for s in systems]
            for n, docset in enumerate(work.docsets)
        }
        for row in score(work.runner, make_metric(metric, settings, work.warnings), texts):
            docset = StoredDocset(row["dataset"], row["docset"], row["id"])
            system = row["summary"].partition("/")[2]
            scores[docset][2 if system in SYSTEMS else 1, system, name] = row["score"]
    for docset, _, found in _agreements(work, models["pi-ilp"]):
        scores[docset] |= found

    cells, limit, seed = cells_of(scores), work.options.words, work.options.seed
    used = {
        "similarity": similarity,
        **setup.settings,
        "limit": limit,
        "seed": seed,
        "models": models,
    }
    with work.database.write() as connection:

        def inputs(docset: StoredDocset) -> list[int | None]:
            return [
                *models.values(),
                *(run.find(connection, docset.id) for run in work.runner.runs),
            ]

        store_tables(connection, used, golds, inputs, scores, cells)
    return Experiment(COLUMNS, cells, work.warnings)


class _Generated(NamedTuple):
    """A docset's generated summaries, as extracts and as rows of `training_summary`."""

    given: SystemInput
    extracts: list[Extract]
    rows: list[Row]
    references: list[str]


_Agreement = dict[tuple[int, str, str], float]


def _agreements(work: Workload, number: int) -> Iterator[tuple[StoredDocset, object, _Agreement]]:
    """Yield each docset's values for Tables 3 and 4.

    They say how well each scoring function agrees with PEAK on the generated summaries.
    """
    with work.database.read() as connection:
        model = cast(TrainedModel, find_model(connection, "pi-ilp", number))
        folds = model.folds(connection, work.docsets, work.warnings)

    def load(connection: Connection, docset: StoredDocset) -> _Generated:
        weights = model.weights(connection, folds[docset])
        candidates, given = load_input(connection, docset, "pi-ilp", weights)
        rows = docset_rows(connection, "training_summary", docset, ["summary"])
        members = load_members(connection, docset)
        place = {candidate.ids[0]: number for number, candidate in enumerate(candidates)}
        extracts = [tuple(sorted(place[key] for key in members[row["summary"]])) for row in rows]
        references = [each.text for each in load_reference_texts(connection, docset.id)]
        return _Generated(given, extracts, rows, references)

    return work.runner.each_docset("Correlating scores", work.docsets, load, _agreement)


def _agreement(generated: _Generated) -> _Agreement:
    given, extracts, rows, references = generated
    rouge, guesses = Rouge(), dict[tuple[int, str], list[float]]()
    for system in (*BASELINES, "pi-ilp"):
        guesses[3, system] = list(map(given._replace(system=system).summarizer().score, extracts))
    for name in ROUGES:
        guesses[4, name] = [rouge.score(row["text"], references, name).recall for row in rows]
    truths = [row["score"] for row in rows]
    return {
        (*key, metric): value
        for key, values in guesses.items()
        for metric, value in correlations(values, truths).items()
    }

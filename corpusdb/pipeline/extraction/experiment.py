"""The experiment step: runs what is missing of the other steps, and measures their results."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics.rouge import Rouge
from corpusdb.pipeline import score
from corpusdb.pipeline.basis import load_basis
from corpusdb.pipeline.extraction.features import FeatureSetup
from corpusdb.pipeline.extraction.generate import THRESHOLD, generate
from corpusdb.pipeline.extraction.models import find_model
from corpusdb.pipeline.extraction.oracle import oracle
from corpusdb.pipeline.extraction.source_edges import ap_similarity
from corpusdb.pipeline.extraction.summarize import summarize
from corpusdb.pipeline.extraction.systems import SYSTEMS, Input, load_input
from corpusdb.pipeline.extraction.tables import COLUMNS, ROUGES, Scores, cells_of, store_tables
from corpusdb.pipeline.extraction.targets import MetricChoice
from corpusdb.pipeline.extraction.train import train
from corpusdb.pipeline.extraction.training_views import VIEWS, load_members
from corpusdb.pipeline.extraction.work import Work
from corpusdb.pipeline.rows import Rows
from corpusdb.pipeline.selection import Chosen, docset_rows
from corpusdb.pipeline.splits import topic_groups
from corpusdb.pipeline.summary_files import SummaryFile
from corpusdb.report import tables
from corpusdb.summarize.baselines import BASELINES
from corpusdb.summarize.evaluation import correlations
from corpusdb.summarize.problem import Extract

_Agreement = dict[tuple[int, str, str], float]


class Experiment(Rows):
    """A row for each table, system and metric."""

    def markdown(self) -> str:
        return tables.markdown(self)

    def latex(self) -> str:
        return tables.latex(self)


def experiment(
    work: Work, similarity: str | None, setup: FeatureSetup, entails: bool | None
) -> Experiment:
    """Every step keeps what it has done, so a second call takes up where the first one stopped."""
    with work.database.read() as connection:
        bases = {docset: load_basis(connection, docset.id) for docset in work.docsets}
        if len(topic_groups(connection, work.docsets)) < 2:
            raise CorpusError(
                "leaving one topic out needs two or more unrelated topics with pyramids; add some"
                " with `corpusdb build`, or choose more"
            )
    similarity = similarity or ap_similarity(work)
    by_auto = None if setup.embeds or entails else "lexical"
    metrics = {
        **{name: score.Settings([name]) for name in ROUGES},
        "ap-60": score.Settings(["ap"], similarity=similarity, threshold=0.6),
        "ap-70": score.Settings(["ap"], similarity=similarity, threshold=0.7),
        "auto": score.Settings(["auto"], similarity=by_auto, entailment=entails),
    }

    generate(work, MetricChoice("ap", THRESHOLD, similarity), setup)
    models = {system: train(work, system, newest=False).model for system in VIEWS}
    summaries = {
        "r-ub": oracle(work, MetricChoice("rouge-2")),
        "ap-ub": oracle(work, MetricChoice("ap", 0.6, similarity)),
        **{system: summarize(work, system, models.get(system)) for system in SYSTEMS},
    }
    scores: Scores = {docset: {} for docset in work.docsets}
    for name, settings in metrics.items():
        for docset, system, value in _scores(work, summaries, name, settings):
            scores[docset][2 if system in SYSTEMS else 1, system, name] = value
    for docset, own in _agreements(work, models["pi-ilp"]):
        scores[docset] |= own

    cells, scope = cells_of(scores), work.scope
    used = {"similarity": similarity, **setup.settings, "limit": scope.words, "seed": scope.seed}
    with work.database.write() as connection:
        store_tables(connection, {**used, "models": models}, bases, scores, cells)
    return Experiment(COLUMNS, cells, work.warnings)


def _scores(
    work: Work, summaries: Mapping[str, Sequence[Row]], name: str, settings: score.Settings
) -> Iterator[tuple[Chosen, str, float]]:
    """By the step behind `corpusdb score`, so that the two agree."""
    systems = [system for system in summaries if name != "auto" or system in SYSTEMS]
    texts = {
        docset: [
            SummaryFile(f"experiment/{s}", summaries[s][n]["text"], None, None) for s in systems
        ]
        for n, docset in enumerate(work.docsets)
    }
    settings = replace(settings, workers=work.workers)
    arguments = settings.metrics[0], texts, settings, work.progress, work.warnings
    for row in score.score_texts(work.database, *arguments):
        docset = Chosen(row["dataset"], row["docset"], row["id"])
        yield docset, row["summary"].partition("/")[2], row["score"]


def _agreements(work: Work, number: int) -> Iterator[tuple[Chosen, _Agreement]]:
    """Tables 3 and 4: how each scoring function ranks the generated summaries."""
    with work.database.read() as connection:
        model = find_model(connection, "pi-ilp", number)
        folds = model.folds(connection, work.docsets, work.warnings)

    def task(docset: Chosen) -> tuple[Chosen, Callable[[], _Agreement]]:
        with work.database.read() as connection:
            weights = model.weights(connection, folds[docset])
            units, own = load_input(connection, docset, "pi-ilp", weights)
            rows = docset_rows(connection, "training_summary", docset, ["summary"])
            members = load_members(connection, docset)
            references = [each.text for each in load_basis(connection, docset.id).references]
        place = {unit.ids[0]: number for number, unit in enumerate(units)}
        extracts = [tuple(sorted(place[key] for key in members[row["summary"]])) for row in rows]
        return docset, partial(_agreement, own, extracts, rows, references)

    stage = "Correlating scores"
    for done, found in enumerate(work.workers.call(map(task, work.docsets)), 1):
        yield found
        work.progress(stage, done, len(work.docsets))


def _agreement(
    own: Input, extracts: list[Extract], rows: list[Row], references: list[str]
) -> _Agreement:
    rouge, guesses = Rouge(), dict[tuple[int, str], list[float]]()
    for system in (*BASELINES, "pi-ilp"):
        guesses[3, system] = list(map(own._replace(system=system).summarizer().score, extracts))
    for name in ROUGES:
        guesses[4, name] = [rouge.score(row["text"], references, name).recall for row in rows]
    truths = [row["score"] for row in rows]
    return {
        (*key, metric): value
        for key, values in guesses.items()
        for metric, value in correlations(values, truths).items()
    }

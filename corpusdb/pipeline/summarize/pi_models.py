"""Trains the π models on what `generate` stored: on all topics, and with each one left out."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection, text

from corpusdb import __version__
from corpusdb.checksums import checksum
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.held_out import trainable
from corpusdb.pipeline.docset.selection import StoredDocset, current_runs, first_few
from corpusdb.pipeline.docset.topic_groups import topic_groups
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.summarize.background import BackgroundCorpus
from corpusdb.pipeline.summarize.extracting import ExtractStep
from corpusdb.pipeline.summarize.features import FeatureStep, describe
from corpusdb.pipeline.summarize.learner import Learner, Ready, Taught
from corpusdb.pipeline.summarize.models import TrainedModel, list_models, store_folds
from corpusdb.pipeline.summarize.system_step import SummarizeStep
from corpusdb.pipeline.summarize.systems import SystemInput, features_of
from corpusdb.pipeline.summarize.training_views import VIEWS, TrainingView
from corpusdb.pipeline.summarize.workload import SearchOptions, Workload
from corpusdb.summarize import pi, pi_best
from corpusdb.summarize.features import SourceSentence
from corpusdb.summarize.nested import Fitted, Plan, Weights, make_plan
from corpusdb.summarize.problem import Solution

_STEPS = text("SELECT docset_id, settings FROM current_run WHERE step = :step")
_Fit = Callable[[Any, Plan], Iterable[Fitted]]


@dataclass
class PiLearner(Learner):
    """Trains and runs a π model. Its fields hold what differs between `pi-ilp` and `pi-best`."""

    name: str
    view: str
    rows: Callable[[TrainingView, StoredDocset, Workload], Any]
    fit: _Fit
    effects: Callable[[Weights, list[Any]], Weights] = lambda weights, rows: {}
    also_reads: Sequence[str] = ()
    """The steps that it rests on, besides `features` and `generate`."""
    is_to_read: bool = False
    """Whether its summaries of new text are put in reading order."""

    def train(self, work: Workload, view: str, labels: Sequence[str], newest: bool) -> Taught:
        if labels:
            raise CorpusError(f"{self.name} takes no --labels; give --system extractor")
        work.keep_readable("train")
        with work.database.read() as connection:
            source = TrainingView(connection, view, self.name)
            docsets = trainable(connection, _scored(work, source), work.warnings)
            topics = topic_groups(connection, docsets)
            data = [[self.rows(source, docset, work) for docset in topic] for topic in topics]
            settings: dict[str, Any] = {"system": self.name, "view": view, "version": __version__}
            settings["rows"] = checksum(
                [[docset[:2] for docset in topic] for topic in topics], data
            )
            read = ("features", "generate")
            settings |= {step: _usual(connection, step, docsets, work.warnings) for step in read}
            settings["seed"] = work.options.seed
            inputs = {d: current_runs(connection, d, *read, *self.also_reads) for d in docsets}
            stored = [model for model in list_models(connection) if model.system == self.name]
        same = (model for model in stored[: 1 if newest else None] if model.settings == settings)
        if not (model := next(same, None)):
            fitted = _fit(work, self.name, self.fit, data)
            effects = self.effects(fitted[0].weights, [each for topic in data for each in topic])
            with work.database.write() as connection:
                run = Run("train", settings)
                model = TrainedModel(run.begin(connection), self.name, settings)
                for docset in docsets:
                    gold = load_gold_standard(connection, docset.id)
                    run.add(connection, docset.id, inputs[docset], basis=gold.checksum)
                store_folds(connection, model.id, model.system, topics, fitted, effects)
                run.finish(connection)
        if len(topics) < 2:
            work.warnings.append("there is only one topic, so no model could leave it out")
        return Taught(model, len(docsets), len(topics))

    def step(self, work: Workload, model: TrainedModel) -> ExtractStep:
        step = SummarizeStep(work, self.name, model)
        work.runner.run(FeatureStep(features_of(model, work.warnings)), work.docsets)
        return step

    def ready(
        self, connection: Connection, model: TrainedModel, texts: Sequence[str], warnings: list[str]
    ) -> Ready:
        setup, weights = features_of(model, warnings), model.weights(connection)
        idf = BackgroundCorpus(connection, setup.background).for_texts(connection, texts)

        def summarize(
            sentences: Sequence[SourceSentence], topic: str, limit: int, options: SearchOptions
        ) -> Solution:
            given = SystemInput(self.name, describe(sentences, topic, idf, setup), weights)
            return given.summarize(limit, options, self.is_to_read)

        return Ready(self.name, {"model": model.id}, summarize)


PI_ILP = PiLearner(
    "pi-ilp", VIEWS["pi-ilp"], lambda view, d, _: view.examples(d), pi.fit, pi.effects
)
PI_BEST = PiLearner(
    "pi-best",
    VIEWS["pi-best"],
    lambda view, docset, work: view.lesson(docset, work.limits[docset]),
    pi_best.fit,
    also_reads=["label"],
    is_to_read=True,
)


def _scored(work: Workload, source: TrainingView) -> list[StoredDocset]:
    """Return the chosen docsets that have a scored row in the view."""
    present = source.docsets()
    docsets = [docset for docset in work.docsets if docset in present]
    absent = sorted(set(work.options.docset) - {docset.docset for docset in docsets})
    if absent or not docsets:
        remedy = "run `corpusdb generate`" + (
            "" if source.name in VIEWS.values() else ", or mend it"
        )
        which = first_few(absent) or "the chosen docsets"
        raise CorpusError(f"{source.name}: has no scored row of {which}; {remedy}")
    return docsets


def _usual(
    connection: Connection, step: str, docsets: Sequence[StoredDocset], warnings: list[str]
) -> dict[str, Any] | None:
    """Return the settings with which a step ran on most of the docsets."""
    ids = {docset.id for docset in docsets}
    rows = connection.execute(_STEPS, {"step": step})
    counts = Counter(sorted(settings for key, settings in rows if key in ids))
    if len(counts) > 1:
        warnings.append(
            f"the docsets' {step} runs differ in their settings; run `corpusdb generate` on all of"
            " them at once, or choose some with --dataset"
        )
    return json.loads(counts.most_common(1)[0][0]) if counts else None


def _fit(work: Workload, system: str, fit: _Fit, data: list[list[Any]]) -> list[Fitted]:
    """Return the model of all topics, and one without each."""
    plan, jobs = make_plan(len(data), work.options.seed), work.runner.workers.count
    shares = (plan._replace(held_out=plan.held_out[job::jobs]) for job in range(jobs))
    tasks = ((None, partial(_fit_share, fit, data, each)) for each in shares if each.held_out)
    work.runner.progress(stage := f"Fitting {system}", 0, None)
    fitted = [each for _, share in work.runner.workers.call(tasks) for each in share]
    fitted.sort(key=lambda each: plan.held_out.index(each.held_out))
    work.runner.progress(stage, len(fitted), len(fitted))
    return fitted


def _fit_share(fit: _Fit, data: list[list[Any]], plan: Plan) -> list[Fitted]:
    return list(fit(data, plan))

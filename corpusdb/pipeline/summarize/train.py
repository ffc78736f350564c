"""The train step: fits a model to a view's rows, and one more without each topic."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, text

from corpusdb import __version__
from corpusdb.checksums import checksum
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import StoredDocset, current_runs, first_few
from corpusdb.pipeline.docset.topic_groups import topic_groups
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.summarize.models import TrainedModel, list_models, store_folds
from corpusdb.pipeline.summarize.training_views import VIEWS, TrainingView
from corpusdb.pipeline.summarize.workload import Workload
from corpusdb.summarize import pi, pi_best
from corpusdb.summarize.nested import Fitted, Plan, Weights, make_plan

_STEPS = text("SELECT docset_id, settings FROM current_run WHERE step = :step")


class Trained(Rows):
    """The weights of the model that left nothing out, its number, and what it learned from."""

    model: int
    system: str
    docsets: int
    topics: int


def train(
    work: Workload, system: str | None = None, view: str | None = None, newest: bool = True
) -> Trained:
    """Fit and store a model, unless one of the same rows is stored. Return its weights.

    With `newest`, a stored one will do only if it is the system's newest.
    """
    if system not in (None, *VIEWS):
        raise CorpusError(f"no learned system is named {system!r}; choose {' or '.join(VIEWS)}")
    with work.database.read() as connection:
        source = TrainingView(connection, view, system)
        docsets = _scored(work, source)
        topics = topic_groups(connection, docsets)
        data: list[list[Any]] = [
            [
                source.examples(d)
                if source.system == "pi-ilp"
                else source.lesson(d, work.limits[d])
                for d in topic
            ]
            for topic in topics
        ]
        settings: dict[str, Any] = {
            "system": source.system,
            "view": source.name,
            "version": __version__,
        }
        settings["rows"] = checksum([[docset[:2] for docset in topic] for topic in topics], data)
        steps = {s: _usual(connection, s, docsets, work.warnings) for s in ("features", "generate")}
        settings |= {**steps, "seed": work.options.seed}
        read = ("features", "generate", *(["label"] if source.system == "pi-best" else []))
        inputs = {docset: current_runs(connection, docset, *read) for docset in docsets}
        stored = [model for model in list_models(connection) if model.system == source.system]

    same = (model for model in stored[: 1 if newest else None] if model.settings == settings)
    if not (model := next(same, None)):
        fitted, effects = _fit(work, source.system, data)
        with work.database.write() as connection:
            run = Run("train", settings)
            model = TrainedModel(run.begin(connection), source.system, settings)
            for docset in docsets:
                gold = load_gold_standard(connection, docset.id)
                run.add(connection, docset.id, inputs[docset], basis=gold.checksum)
            store_folds(connection, model.id, model.system, topics, fitted, effects)
            run.finish(connection)

    columns = ("feature", "weight", "effect")
    with work.database.read() as connection:
        rows = [dict(zip(columns, row, strict=True)) for row in model.rows(connection)]
    rows.sort(key=lambda row: (-abs(row["effect"] or 0), not row["feature"].startswith("share")))
    if len(topics) < 2:
        work.warnings.append("there is only one topic, so no model could leave it out")
    result = Trained(columns, rows, work.warnings)
    result.model, result.system = model.id, model.system
    result.docsets, result.topics = len(docsets), len(topics)
    return result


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


def _fit(work: Workload, system: str, data: list[list[Any]]) -> tuple[list[Fitted], Weights]:
    """Return the model of all topics and one without each, and the first one's effects."""
    plan, jobs = make_plan(len(data), work.options.seed), work.runner.workers.count
    shares = (plan._replace(held_out=plan.held_out[job::jobs]) for job in range(jobs))
    tasks = ((None, partial(_fit_share, system, data, each)) for each in shares if each.held_out)
    work.runner.progress(stage := f"Fitting {system}", 0, None)
    fitted = [each for _, share in work.runner.workers.call(tasks) for each in share]
    fitted.sort(key=lambda each: plan.held_out.index(each.held_out))
    work.runner.progress(stage, len(fitted), len(fitted))
    examples = [docset for topic in data for docset in topic]
    return fitted, pi.effects(fitted[0].weights, examples) if system == "pi-ilp" else {}


def _fit_share(system: str, data: list[list[Any]], plan: Plan) -> list[Fitted]:
    return list(pi.fit(data, plan) if system == "pi-ilp" else pi_best.fit(data, plan))

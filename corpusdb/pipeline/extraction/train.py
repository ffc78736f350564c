"""The train step: fits a model to a view's rows, and one more without each topic."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, text

from corpusdb import __version__
from corpusdb.errors import CorpusError
from corpusdb.pipeline.basis import load_basis
from corpusdb.pipeline.extraction.models import Model, list_models, store_folds
from corpusdb.pipeline.extraction.training_views import VIEWS, TrainingView
from corpusdb.pipeline.extraction.work import Work
from corpusdb.pipeline.read import checksum
from corpusdb.pipeline.rows import Rows
from corpusdb.pipeline.runs import Run
from corpusdb.pipeline.selection import Chosen, some
from corpusdb.pipeline.splits import topic_groups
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
    work: Work, system: str | None = None, view: str | None = None, newest: bool = True
) -> Trained:
    """A model of these very rows stands, unless it has to be the system's `newest` and is not."""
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
        settings["rows"] = checksum([[own[:2] for own in topic] for topic in topics], data)
        steps = {s: _usual(connection, s, docsets, work.warnings) for s in ("features", "generate")}
        settings |= {**steps, "seed": work.scope.seed}
        stored = [model for model in list_models(connection) if model.system == source.system]

    same = (model for model in stored[: 1 if newest else None] if model.settings == settings)
    if not (model := next(same, None)):
        fitted, effects = _fit(work, source.system, data)
        with work.database.write() as connection:
            run = Run("train", settings)
            model = Model(run.begin(connection), source.system, settings)
            for docset in docsets:
                run.add(connection, docset.id, basis=load_basis(connection, docset.id).checksum)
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


def _scored(work: Work, source: TrainingView) -> list[Chosen]:
    present = source.docsets()
    docsets = [docset for docset in work.docsets if docset in present]
    absent = sorted(set(work.scope.docset) - {docset.docset for docset in docsets})
    if absent or not docsets:
        remedy = "run `corpusdb generate`" + (
            "" if source.name in VIEWS.values() else ", or mend it"
        )
        which = some(absent) or "the chosen docsets"
        raise CorpusError(f"{source.name}: has no scored row of {which}; {remedy}")
    return docsets


def _usual(
    connection: Connection, step: str, docsets: Sequence[Chosen], warnings: list[str]
) -> dict[str, Any] | None:
    """The settings with which a step ran on most of the docsets."""
    ids = {docset.id for docset in docsets}
    rows = connection.execute(_STEPS, {"step": step})
    counts = Counter(sorted(settings for key, settings in rows if key in ids))
    if len(counts) > 1:
        warnings.append(
            f"the docsets' {step} runs differ in their settings; run `corpusdb generate` on all of"
            " them at once, or choose some with --dataset"
        )
    return json.loads(counts.most_common(1)[0][0]) if counts else None


def _fit(work: Work, system: str, data: list[list[Any]]) -> tuple[list[Fitted], Weights]:
    plan, jobs = make_plan(len(data), work.scope.seed), work.workers.count
    shares = (plan._replace(held_out=plan.held_out[job::jobs]) for job in range(jobs))
    tasks = ((None, partial(_fit_share, system, data, own)) for own in shares if own.held_out)
    work.progress(stage := f"Fitting {system}", 0, None)
    fitted = [each for _, share in work.workers.call(tasks) for each in share]
    fitted.sort(key=lambda each: plan.held_out.index(each.held_out))
    work.progress(stage, len(fitted), len(fitted))
    examples = [own for topic in data for own in topic]
    return fitted, pi.effects(fitted[0].weights, examples) if system == "pi-ilp" else {}


def _fit_share(system: str, data: list[list[Any]], plan: Plan) -> list[Fitted]:
    return list(pi.fit(data, plan) if system == "pi-ilp" else pi_best.fit(data, plan))

"""Runs `train`, which chooses a summarizer that can be trained and fits it to the corpus."""

from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.summarize.extractor import ExtractorLearner, stored_data
from corpusdb.pipeline.summarize.learner import Learner
from corpusdb.pipeline.summarize.pi_models import PI_BEST, PI_ILP
from corpusdb.pipeline.summarize.training_views import view_columns
from corpusdb.pipeline.summarize.workload import Workload

LEARNERS: dict[str, Learner] = {
    "extractor": ExtractorLearner(),
    "pi-ilp": PI_ILP,
    "pi-best": PI_BEST,
}


class Trained(Rows):
    """A trained summarizer's weights, with its number in `model` and what it learned from."""

    model: int
    system: str
    docsets: int
    topics: int
    labels: list[str]
    sentences: int | None
    """The length that the extractor chose."""


def train(
    work: Workload,
    system: str | None = None,
    view: str | None = None,
    newest: bool = True,
    labels: Sequence[str] = (),
    to: Path | None = None,
    force: bool = False,
) -> Trained:
    """Fit and store a model, unless an equal one is stored already. Return its weights."""
    if system not in (None, *LEARNERS):
        raise CorpusError(f"no learned system is named {system!r}; choose {', '.join(LEARNERS)}")
    with work.database.read() as connection:
        system = system or ("extractor" if labels or to else _suited(connection, work, view))
        if to and (system != "extractor" or to.suffix.lower() != ".json"):
            raise CorpusError(f"{to}: --to saves the extractor, as JSON; end the name in .json")
        (outputs := Outputs(work.database, force)).claim(connection, *filter(None, [to]))
    learner, columns = LEARNERS[system], ("feature", "weight", "effect")
    model, docsets, topics = learner.train(work, view or learner.view, labels, newest)
    with work.database.read() as connection:
        rows = [dict(zip(columns, row, strict=True)) for row in model.rows(connection)]
        data = stored_data(connection, model) if to else ""
    if to:
        with outputs.open_text(to) as stream:
            stream.write(data)
    rows.sort(key=lambda row: (-abs(row["effect"] or 0), not row["feature"].startswith("share")))
    if "sentences" in model.settings:
        rows.sort(key=lambda row: (not row["feature"].startswith("word: "), -row["weight"]))
    result = Trained(columns, rows, work.warnings)
    result.model, result.system, result.docsets, result.topics = model.id, system, docsets, topics
    result.labels, result.sentences = (
        model.settings.get("labels", []),
        model.settings.get("sentences"),
    )
    return result


def _suited(connection: Connection, work: Workload, view: str | None) -> str:
    """Return the system whose columns `view` has or, with no view, one that has training data."""
    if view:
        columns = view_columns(connection, view)[1]
        if "model_score" in columns:
            return "extractor"
        return "pi-best" if "sentence_id" in columns else "pi-ilp"
    generated = set(connection.scalars(select(db.candidate_summary.c.docset_id).distinct()))
    return "pi-ilp" if generated.intersection(each.id for each in work.docsets) else "extractor"

"""Summarizes the stored docsets with a baseline or a π model."""

from functools import partial

from sqlalchemy import Connection

from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import StoredDocset, current_runs
from corpusdb.pipeline.summarize.bundled import Bundled
from corpusdb.pipeline.summarize.candidates import load_body
from corpusdb.pipeline.summarize.extracting import Extraction, ExtractStep
from corpusdb.pipeline.summarize.features import topic_of
from corpusdb.pipeline.summarize.models import TrainedModel
from corpusdb.pipeline.summarize.systems import load_input
from corpusdb.pipeline.summarize.workload import Workload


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

"""Sets each summarizer to work on a docset's sentences, with one filter and budget for all."""

from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.errors import CorpusError
from corpusdb.pipeline.extraction.features import FeatureSetup, choose_features, features_like
from corpusdb.pipeline.extraction.models import Model
from corpusdb.pipeline.extraction.training_views import VIEWS, TrainingView
from corpusdb.pipeline.extraction.units import Unit, budget_of, load_body
from corpusdb.pipeline.extraction.work import Scope
from corpusdb.pipeline.selection import Chosen
from corpusdb.summarize.baselines import BASELINES
from corpusdb.summarize.features import Described, eligible_numbers
from corpusdb.summarize.nested import Weights
from corpusdb.summarize.pi import PiILP
from corpusdb.summarize.pi_best import PiBest
from corpusdb.summarize.problem import Search, Solution, Summarizer

SYSTEMS = (*BASELINES, *VIEWS)


class Input(NamedTuple):
    """All that a system knows of one docset. It needs no database."""

    system: str
    docset: Described
    weights: Weights

    def summarizer(self) -> Summarizer:
        if self.system in BASELINES:
            return BASELINES[self.system](self.docset.sentences)
        return (PiILP if self.system == "pi-ilp" else PiBest)(self.docset, self.weights)

    def summarize(self, limit: int, scope: Scope) -> Solution:
        budget = budget_of(self.docset.sentences, limit)
        pool = budget.usable(eligible_numbers([own.text for own in self.docset.sentences]))
        return self.summarizer().summarize(Search(budget, pool, scope.seed, scope.time_limit))


def check_system(system: str | None, model: int | None) -> None:
    if system not in (None, *SYSTEMS):
        raise CorpusError(f"no system is named {system!r}; choose {', '.join(SYSTEMS)}")
    if system in BASELINES and model is not None:
        raise CorpusError(f"--model is for {' and '.join(VIEWS)}; leave it out")


def features_of(model: Model, warnings: list[str]) -> FeatureSetup:
    """A table of the user's own may have outlived the run that its features came from."""
    settings = model.settings["features"]
    return (
        features_like(settings, warnings)
        if settings
        else choose_features(None, None, None, warnings)
    )


def load_input(
    connection: Connection, docset: Chosen, system: str, weights: Weights
) -> tuple[list[Unit], Input]:
    """From `training_sentence` or, for a baseline, from `sentence_label`."""
    if system not in BASELINES:
        units, described = TrainingView(connection, None, "pi-best").described(docset)
        return units, Input(system, described, weights)
    units, sentences = load_body(connection, docset)
    return units, Input(system, Described(sentences, {}), weights)

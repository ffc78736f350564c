"""Runs a baseline or a π model on a docset, with the same sentences and limit for each."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.summarize.candidates import limit_of, load_body
from corpusdb.pipeline.summarize.features import FeatureSetup, choose_features, features_like
from corpusdb.pipeline.summarize.models import TrainedModel
from corpusdb.pipeline.summarize.training_views import VIEWS, TrainingView
from corpusdb.pipeline.summarize.workload import SearchOptions
from corpusdb.records import Candidate
from corpusdb.summarize.baselines import BASELINES, UNLEARNED
from corpusdb.summarize.features import Described, eligible_numbers
from corpusdb.summarize.nested import Weights
from corpusdb.summarize.ordering import is_half_quoted, reading_order
from corpusdb.summarize.pi import PiILP
from corpusdb.summarize.pi_best import PiBest
from corpusdb.summarize.problem import Search, Solution, Summarizer

SYSTEMS = (*BASELINES, *VIEWS)
"""The systems that the experiment compares."""
_LEARNED: dict[str, Callable[[Described, Weights], Summarizer]] = {
    "pi-ilp": PiILP,
    "pi-best": PiBest,
}


class SystemInput(NamedTuple):
    """All that a system knows of one docset. It needs no database."""

    system: str
    docset: Described
    weights: Weights

    def summarizer(self) -> Summarizer:
        """Return the system, set up for this docset."""
        if self.system in UNLEARNED:
            return UNLEARNED[self.system](self.docset.sentences)
        return _LEARNED[self.system](self.docset, self.weights)

    def summarize(self, limit: int, options: SearchOptions, to_read: bool = False) -> Solution:
        """Return a summary of at most `limit` words or sentences, from the eligible sentences.

        If it is for people `to_read`, it avoids pieces of longer quotations, and is in reading
        order.
        """
        sentences = self.docset.sentences
        budget, language = (
            limit_of(sentences, limit, bool(options.sentences)),
            sentences[0].language,
        )
        pool = budget.usable(eligible_numbers([each.text for each in sentences], language))
        pool = [n for n in pool if to_read and not is_half_quoted(sentences[n].text)] or pool
        found = self.summarizer().summarize(Search(budget, pool, options.seed, options.time_limit))
        return found._replace(extract=reading_order(sentences, found.extract)) if to_read else found


def features_of(model: TrainedModel, warnings: list[str]) -> FeatureSetup:
    """Return the features that a model was fitted with, or the default ones if it does not say."""
    settings = model.settings["features"]
    return (
        features_like(settings, warnings)
        if settings
        else choose_features(None, None, None, warnings)
    )


def load_input(
    connection: Connection, docset: StoredDocset, system: str, weights: Weights
) -> tuple[list[Candidate], SystemInput]:
    """Return a docset's candidates and input, from `training_sentence` or `sentence_label`."""
    if system not in UNLEARNED:
        candidates, described = TrainingView(connection, None, "pi-best").described(docset)
        return candidates, SystemInput(system, described, weights)
    candidates, sentences = load_body(connection, docset)
    return candidates, SystemInput(system, Described(sentences, {}), weights)

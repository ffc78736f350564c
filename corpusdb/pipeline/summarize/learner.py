"""Defines `Learner`, the base class for the summarizers that `train` can fit."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.pipeline.summarize.extracting import ExtractStep
from corpusdb.pipeline.summarize.models import TrainedModel
from corpusdb.pipeline.summarize.workload import SearchOptions, Workload
from corpusdb.summarize.features import SourceSentence
from corpusdb.summarize.problem import Solution


class Taught(NamedTuple):
    """A stored model, and how many docsets and unrelated topics it learned from."""

    model: TrainedModel
    docsets: int
    topics: int


class Ready(NamedTuple):
    """A system that can summarize new sentences, given their topic and the limit."""

    system: str
    settings: dict[str, object]
    summarize: Callable[[Sequence[SourceSentence], str, int, SearchOptions], Solution]
    sentences: int | None = None
    """The length that it chose for itself, if any."""


class Learner(ABC):
    """A learned system. Each has a line in `LEARNERS`."""

    view: str
    """The view that it learns from, unless the user names another."""

    @abstractmethod
    def train(self, work: Workload, view: str, labels: Sequence[str], newest: bool) -> Taught:
        """Fit and store a model, or reuse an equal one. With `newest`, reuse only the newest."""

    @abstractmethod
    def step(self, work: Workload, model: TrainedModel) -> ExtractStep:
        """Return the step that summarizes the stored docsets."""

    @abstractmethod
    def ready(
        self, connection: Connection, model: TrainedModel, texts: Sequence[str], warnings: list[str]
    ) -> Ready:
        """Return a model set up for some new texts."""

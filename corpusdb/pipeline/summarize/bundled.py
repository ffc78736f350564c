"""Runs the trained `pi-best` that comes with corpusdb, which needs no corpus and no parser."""

import json
from collections.abc import Sequence
from pathlib import Path

from corpusdb.pipeline.summarize.features import FeatureSetup, choose_features, describe
from corpusdb.pipeline.summarize.systems import SystemInput
from corpusdb.pipeline.summarize.workload import SearchOptions
from corpusdb.summarize.features import Described, SourceSentence
from corpusdb.summarize.problem import Solution
from corpusdb.summarize.terms import Background
from corpusdb.text.words import text_sha256

FILE = Path(__file__).parents[2] / "summarize" / "pi_best.json"


def described(sentences: Sequence[SourceSentence], topic: str, embeds: bool) -> Described:
    """Return sentences with the features that the bundled weights were fitted to."""
    return describe(sentences, topic, Background(0, {}), FeatureSetup(None, "none", embeds, None))


class Bundled:
    """The bundled `pi-best`. It has two sets of weights: with the embedding model, and without."""

    def __init__(self, warnings: list[str]) -> None:
        notes, text = list[str](), FILE.read_text("utf-8")
        setup, data = choose_features(None, None, None, notes), json.loads(text)
        warnings += (note for note in notes if "embedding" in note)
        self._embeds = setup.embeds
        self._weights = data["embedding" if setup.embeds else "lexical"]
        self.datasets: list[str] = data["datasets"]
        name = f"bundled-{text_sha256(text)[:8]}"
        self.settings = {"model": name, "embedding": setup.settings["embedding"]}

    def input(self, sentences: Sequence[SourceSentence], topic: str) -> SystemInput:
        """Return the model's weights together with some sentences and their features."""
        return SystemInput("pi-best", described(sentences, topic, self._embeds), self._weights)

    def summarize(
        self, sentences: Sequence[SourceSentence], topic: str, limit: int, options: SearchOptions
    ) -> Solution:
        """Return a summary, with its sentences in reading order."""
        return self.input(sentences, topic).summarize(limit, options, to_read=True)

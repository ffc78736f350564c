"""Implements `--metric ap`: PEAK (Yang et al. 2016), as Peyrard and Eckle-Kohler (2017) use it.

Each sentence and each SCU's label is cut into propositions. A sentence's proposition can match an
SCU if its similarity to one of the SCU's propositions is above the threshold. The score is the
weight of the best one-to-one matching, over the pyramid's total weight.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from corpusdb.metrics.comparer import Comparer
from corpusdb.metrics.metric import Metric, MetricInput, MetricOptions, ScoreTexts, Target
from corpusdb.metrics.proposition_graph import PropositionGraph
from corpusdb.records import ENGLISH, Candidate, Match, Scored, Span
from corpusdb.summarize.objectives import Matching

THRESHOLD = 0.6


class Node(NamedTuple):
    """A summary's proposition: its sentence, and its best similarity to each SCU, by uid."""

    span: Span
    similarities: Mapping[int, float]


def peak_score(nodes: Sequence[Node], weights: Mapping[int, int], threshold: float) -> Scored:
    """Return the weight of the best matching of propositions to SCUs, as a share of the total."""
    uids = sorted(weights)
    values = [[node.similarities.get(uid, 0) for uid in uids] for node in nodes]
    similarity = np.reshape(values, (len(nodes), len(uids)))
    is_edge = similarity > threshold
    # Similarities sum to less than one unit of weight, so they only choose among the heaviest.
    gains = is_edge * ([weights[uid] for uid in uids] + similarity / (len(uids) + 1))
    pairs = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
    matches = sorted(
        Match(uids[j], float(similarity[i, j]), *nodes[i].span) for i, j in pairs if is_edge[i, j]
    )
    found = sum(weights[match.scu_uid] for match in matches)
    return Scored(_share(sum(weights.values()), found), tuple(matches))


class PeakMetric(Metric):
    """PEAK's score, from the stored similarities between a docset's propositions and its SCUs."""

    needs = "pyramid"
    takes = ("threshold", "imports", "explain")
    is_solvable = True
    languages = (ENGLISH,)
    comparer: Comparer

    def __init__(self, name: str, options: MetricOptions) -> None:
        super().__init__(name, options)
        self._threshold = THRESHOLD if options.threshold is None else float(options.threshold)
        similarity, uses_imports = options.similarity or "adw", options.imports is not False
        self.comparer = Comparer(similarity, self._threshold, uses_imports, self.warnings)
        self.settings = {"threshold": self._threshold, **self.comparer.settings}

    def scorer(self, docset: MetricInput) -> ScoreTexts:
        def score(summary: str) -> Scored:
            nodes = list(map(Node._make, docset.graph.propositions(summary)))
            return peak_score(nodes, docset.weights, self._threshold)

        return lambda summaries: list(map(score, summaries))

    def signature(self, docset: MetricInput) -> str:
        settings = {**self.settings, "pyramid": docset.maker}
        return self.comparer.signature(self.name, settings, docset.has_imports)

    def target(self, docset: MetricInput, candidates: Sequence[Candidate]) -> Target:
        edges = [self._edges(docset.graph, candidate.text) for candidate in candidates]
        matching, total = Matching(edges, docset.weights), sum(docset.weights.values())
        return Target(matching, partial(_share, total), matching.useful, edges)

    def _edges(self, graph: PropositionGraph, text: str) -> list[list[int]]:
        """Return the uids that each proposition of a text can match, if it can match any."""
        matchable = (
            sorted(uid for uid, value in similarities.items() if value > self._threshold)
            for _, similarities in graph.propositions(text)
        )
        return list(filter(None, matchable))


def _share(total: int, weight: float) -> float:
    return weight / total if total else 0.0

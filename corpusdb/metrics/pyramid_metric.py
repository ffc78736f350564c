"""Implements `--metric pyramid` for text that nobody annotated, from people's sentence labels."""

from collections.abc import Sequence
from functools import partial

from corpusdb.matching.records import Peer, shows_enough
from corpusdb.matching.span import match_spans
from corpusdb.metrics.metric import Metric, MetricInput, MetricOptions, ScoreTexts, Target
from corpusdb.metrics.pyramid import ideal_weight, share_of
from corpusdb.records import Candidate, Scored
from corpusdb.signature import signature
from corpusdb.summarize.objectives import Coverage
from corpusdb.text.words import split_words


class PyramidMetric(Metric):
    """The modified pyramid score of the SCUs in the source sentences that a summary copies."""

    needs = "labels"
    is_solvable = True

    def __init__(self, name: str, options: MetricOptions) -> None:
        super().__init__(name, options)
        self.settings = {"source": "sentence-labels"}

    def scorer(self, docset: MetricInput) -> ScoreTexts:
        sentences, uids = docset.labels
        words = {each.id: len(split_words(each.text)) for each in sentences if each.id in uids}

        def score(summaries: Sequence[str]) -> list[Scored]:
            peers = [Peer(number, text, ()) for number, text in enumerate(summaries)]
            found: list[set[int]] = [set() for _ in summaries]
            for number, sentence, shown, _ in match_spans(sentences, peers).picks:
                if sentence in words and shows_enough(shown, words[sentence]):
                    found[number].update(uids[sentence])
            weights = (sum(docset.weights[uid] for uid in scus) for scus in found)
            return [Scored(_modified_score(_ideal(docset), weight)) for weight in weights]

        return score

    def signature(self, docset: MetricInput) -> str:
        return signature(self.name, stat="modified", **self.settings)

    def target(self, docset: MetricInput, candidates: Sequence[Candidate]) -> Target:
        linked = docset.labels.uids
        uids = [[uid for key in each.ids for uid in linked.get(key, ())] for each in candidates]
        coverage = Coverage(uids, {uid: [weight] for uid, weight in docset.weights.items()})
        return Target(coverage, partial(_modified_score, _ideal(docset)), coverage.useful, uids)


def _ideal(docset: MetricInput) -> int:
    return ideal_weight(list(docset.weights.values()), docset.pyramid.reference_count)


def _modified_score(ideal: int, weight: float) -> float:
    return share_of(round(weight), ideal)

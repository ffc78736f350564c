"""Implements `--metric auto-normalized`: `auto` with the length penalty of Liu et al. (2023)."""

import math
from collections.abc import Sequence
from statistics import fmean

from corpusdb.metrics.auto import AutoMetric
from corpusdb.metrics.metric import MetricInput, MetricOptions, ScoreTexts
from corpusdb.records import Scored
from corpusdb.text.layout import running_text
from corpusdb.text.words import count_words


def length_penalty(summary: str, docset: MetricInput) -> float:
    """Return the factor by which a summary's score is lowered for its length.

    It is 1 up to the docset's word limit or, if there is none, up to the references' mean length.
    """

    def length(text: str) -> int:
        return count_words(running_text(text), docset.language)

    target = docset.word_limit or fmean([*map(length, docset.references)] or [0])
    return math.exp(min(0, (1 - length(summary) / target) / 2)) if target else 1


class NormalizedMetric(AutoMetric):
    """`auto`, lowered so that a summary gains little by being longer than it was meant to be."""

    def __init__(self, name: str, options: MetricOptions) -> None:
        super().__init__(name, options)
        self.base = AutoMetric("auto", options._replace(judge=self.judge.spec))

    def scorer(self, docset: MetricInput) -> ScoreTexts:
        auto = super().scorer(docset)

        def score(texts: Sequence[str]) -> list[Scored]:
            new = [text for text in texts if text not in docset.known]
            scores = {**docset.known, **dict(zip(new, auto(new), strict=True))}
            return [
                each._replace(score=round(each.score * length_penalty(text, docset), 6))
                for text in texts
                for each in [scores[text]]
            ]

        return score

    def signature(self, docset: MetricInput) -> str:
        other = "references" if docset.references else "none"
        length = f"{docset.word_limit}w" if docset.word_limit else other
        return f"{self.name}|length:{length}{super().signature(docset).removeprefix('auto')}"

"""Implements the ROUGE metrics: recall, F or precision against a docset's pooled references."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from corpusdb.errors import CorpusError
from corpusdb.metrics import ROUGE_STATS
from corpusdb.metrics.metric import Metric, MetricInput, MetricOptions, ScoreTexts, Target
from corpusdb.metrics.rouge import Rouge, script_warning
from corpusdb.records import Candidate, Scored
from corpusdb.summarize.f_measure import FMeasure
from corpusdb.summarize.objectives import BigramHits, unigram_hits
from corpusdb.text.layout import running_text
from corpusdb.text.pieces import summary_sentences


class RougeMetric(Metric):
    """Any ROUGE measure, with stemming if the text is English, and with no word limit."""

    needs = "references"
    takes = ("objective",)

    def __init__(self, name: str, options: MetricOptions) -> None:
        super().__init__(name, options)
        self._measure, end = re.findall(r"(.*?)(-[fp]|)$", name)[0]
        if options.objective not in (None, "recall", "f"):
            raise CorpusError(f"no objective is named {options.objective!r}; choose recall or f")
        self._stat = options.objective or ROUGE_STATS[end]
        if end and self._stat != ROUGE_STATS[end]:
            raise CorpusError(f"--metric {name} names its own objective; leave --objective out")
        rouge = Rouge()
        self.settings, self.warnings = {"signature": rouge.signature(self._measure)}, rouge.warnings

    def scorer(self, docset: MetricInput) -> ScoreTexts:
        in_lines = partial(self._in_lines, docset.language)
        references = list(map(in_lines, docset.references))
        score = partial(Rouge(docset.language).score, references=references, measure=self._measure)
        return lambda texts: [Scored(getattr(score(in_lines(t)), self._stat)) for t in texts]

    def _in_lines(self, language: str, text: str) -> str:
        # Only ROUGE-L heeds where a sentence ends.
        if self._measure == "rouge-l":
            return "\n".join(summary_sentences(text, language))
        return running_text(text)

    def signature(self, docset: MetricInput) -> str:
        return Rouge(docset.language).signature(
            self._measure, stat=self._stat, refs=len(docset.references)
        )

    def check_texts(self, texts: Iterable[tuple[str, str]]) -> list[str]:
        return script_warning(texts)

    def search_settings(self) -> Mapping[str, object]:
        exceptions = "not-found" if Rouge().lacks_exceptions else "wordnet"
        return {"metric": self._measure, "stat": self._stat, "exceptions": exceptions}


class SolvableRouge(RougeMetric):
    """ROUGE-1 or ROUGE-2, whose hits an integer program can count."""

    is_solvable = True

    def target(self, docset: MetricInput, candidates: Sequence[Candidate]) -> Target:
        count = BigramHits if self._measure == "rouge-2" else unigram_hits
        tokens = Rouge(docset.language).tokens
        sentences = [tokens(each.text) for each in candidates]
        hits = count(sentences, [tokens(running_text(each)) for each in docset.references])
        if self._stat == "f":
            sizes = [*map(len, sentences)], int(self._measure[-1]), len(docset.references)
            return Target(FMeasure(hits, *sizes), partial(round, ndigits=5), hits.useful)
        return Target(hits, partial(_recall, hits.most), hits.useful)


def _recall(most: int, hits: float) -> float:
    return round(hits / most, 5) if most else 0.0

"""Implements `--metric support`, the mean probability that the documents support each claim."""

from collections.abc import Sequence

from corpusdb.errors import CorpusError
from corpusdb.judges.choice import make_judge
from corpusdb.labelling.tracer import Tracer, mean_support
from corpusdb.metrics.metric import Metric, MetricInput, MetricOptions, ScoreTexts
from corpusdb.records import Scored


class SupportMetric(Metric):
    """The mean support of a summary's claims, or 0 if it has none. It needs no reference."""

    needs = "documents"
    takes = ("judge", "entailment", "device", "llm", "llm_model")
    tracer: Tracer

    def __init__(self, name: str, options: MetricOptions) -> None:
        super().__init__(name, options)
        self.judge = judge = make_judge(options.judge, self.warnings)
        if not judge.checks_support:
            raise CorpusError(
                f"the {judge.spec.names[0]} judge finds a claim's sources, but cannot tell whether"
                ' they support it; install the models with `pip install ".[embedding]"`, and use'
                " --judge entailment"
            )
        self.languages, self.tracer = judge.languages, Tracer(judge)
        self.settings = self.tracer.settings

    def scorer(self, docset: MetricInput) -> ScoreTexts:
        def score(texts: Sequence[str]) -> list[Scored]:
            new = [text for text in texts if text not in docset.known]
            traces = self.tracer.in_language(docset.language).trace(new, docset.sentences)
            traced = (Scored(mean_support(each.support for each in own)) for own in traces)
            scores = {**docset.known, **dict(zip(new, traced, strict=True))}
            return [scores[text] for text in texts]

        return score

    def signature(self, docset: MetricInput) -> str:
        return self.tracer.in_language(docset.language).signature

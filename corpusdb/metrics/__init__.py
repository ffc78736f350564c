"""Lists the metrics, which give a summary a number. This package has no SQL."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from corpusdb.errors import CorpusError

if TYPE_CHECKING:
    from corpusdb.metrics.metric import Metric

ROUGE_MEASURES = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-l", "rouge-su4")

ROUGE_STATS = {"": "recall", "-f": "f", "-p": "precision"}
"""The statistic that each ending of a ROUGE metric's name stands for."""

# By name, so that `--help` can list the metrics without loading NumPy.
METRICS = {
    "auto": "corpusdb.metrics.auto:AutoMetric",
    "auto-normalized": "corpusdb.metrics.normalized:NormalizedMetric",
    "support": "corpusdb.metrics.support:SupportMetric",
    "ap": "corpusdb.metrics.peak:PeakMetric",
    "pyramid": "corpusdb.metrics.pyramid_metric:PyramidMetric",
    **{
        measure + end: "corpusdb.metrics.rouge_metric:"
        + ("SolvableRouge" if measure in ROUGE_MEASURES[:2] and end != "-p" else "RougeMetric")
        for measure in ROUGE_MEASURES
        for end in ROUGE_STATS
    },
}


def metric_class(name: str) -> type["Metric"]:
    """Return the class of a metric, or refuse its name."""
    if name not in METRICS:
        raise CorpusError(f"no metric is named {name!r}; choose {', '.join(METRICS)}")
    return cast(type["Metric"], resolve_name(METRICS[name]))

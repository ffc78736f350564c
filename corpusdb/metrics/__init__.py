"""The metrics and the table of them: records and numbers in, numbers out."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from corpusdb.errors import CorpusError

if TYPE_CHECKING:
    from corpusdb.metrics.metric import Metric

ROUGE_MEASURES = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-l", "rouge-su4")

# By name, so that `--help` can list the metrics without loading NumPy.
METRICS = {
    "auto": "corpusdb.metrics.auto:AutoMetric",
    "ap": "corpusdb.metrics.peak:PeakMetric",
    "pyramid": "corpusdb.metrics.pyramid_metric:PyramidMetric",
    **dict.fromkeys(ROUGE_MEASURES[:2], "corpusdb.metrics.rouge_metric:SolvableRouge"),
    **dict.fromkeys(ROUGE_MEASURES[2:], "corpusdb.metrics.rouge_metric:RougeMetric"),
}


def metric_class(name: str) -> type["Metric"]:
    """Return the class of a metric, or refuse its name."""
    if name not in METRICS:
        raise CorpusError(f"no metric is named {name!r}; choose {', '.join(METRICS)}")
    return cast(type["Metric"], resolve_name(METRICS[name]))

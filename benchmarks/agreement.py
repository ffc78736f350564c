"""How well PEAK agrees with people, and what it costs.

A path names a corpus to keep, so that a second run reuses the scores. Its times then mean nothing.
"""

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks import shared
from benchmarks.people import docset_correlations
from benchmarks.shared import table
from corpusdb import Corpus
from corpusdb.db.queries import Row

DUC_2007 = ("duc2007", "duc2007-update")
_GROUPS = {
    "DUC 2006": ("duc2006",),
    "DUC 2007": DUC_2007,
    "REALSumm": ("realsumm",),
}
_METRICS: dict[str, dict[str, Any]] = {
    "`rouge-2`": {"metric": "rouge-2"},
    "`ap`": {"metric": "ap"},
    "`ap --similarity embedding`": {"metric": "ap", "similarity": "embedding"},
    "`ap --similarity lexical`": {"metric": "ap", "similarity": "lexical"},
}
_JOBS = 2


def mean_pearson(corpus: Corpus, scores: Iterable[Row], datasets: Sequence[str]) -> float:
    """With people's scores, by docset. A metric that ties all of a docset's peers has 0 there."""
    ours = {(row["docset"], row["summary"]): row["score"] for row in scores}
    theirs = defaultdict(list)
    for row in corpus.query("SELECT * FROM peer_score"):
        if row["dataset"] in datasets:
            theirs[row["docset"], row["peer"]].append(row["modified_score"])
    return float(docset_correlations({k: fmean(v) for k, v in theirs.items()}, ours).mean())


def _correlations(corpus: Corpus, scores: Sequence[Row], groups: Iterable[str]) -> list[str]:
    return [f"{mean_pearson(corpus, scores, _GROUPS[group]):.3f}" for group in groups]


def _metric_rows(corpus: Corpus) -> Iterator[list[str]]:
    docsets = corpus.query("SELECT DISTINCT dataset, docset FROM peer_score")
    first, rest = (
        [row["docset"] for row in docsets if (row["dataset"] == "duc2006") == is_first]
        for is_first in (True, False)
    )
    for name, options in _METRICS.items():
        start = time.perf_counter()
        scores = list(corpus.score(docset=first, jobs=_JOBS, **options))
        seconds = time.perf_counter() - start
        scores += corpus.score(docset=rest, jobs=_JOBS, **options)
        yield [name, *_correlations(corpus, scores, _GROUPS), f"{seconds:.0f}"]


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Corpus(sys.argv[1] if sys.argv[1:] else Path(folder, "all.db"))
        corpus.build(shared.DUC, shared.REALSUMM)
        table(["metric", *_GROUPS, "seconds for DUC 2006"], _metric_rows(corpus))


if __name__ == "__main__":
    main()

"""How well PEAK and a model's labels and pyramids agree with people, and what they cost.

A path names a corpus to keep, so that a second run reuses the scores. Its times then mean nothing.
"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import StatisticsError, correlation, fmean
from typing import Any

import numpy as np

from benchmarks import shared
from benchmarks.shared import table
from corpusdb import Corpus
from corpusdb.db.queries import Row

DUC_2007 = ("duc2007", "duc2007-update")
_GROUPS = {
    "DUC 2006": ("duc2006",),
    "DUC 2007": DUC_2007,
    "REALSumm": ("realsumm",),
}
_TIERS: dict[str, dict[str, Any]] = {
    "`--similarity lexical`": {"similarity": "lexical"},
    "`--no-entailment`": {"entailment": False},
    "default": {"entailment": True},
}
_METRICS: dict[str, dict[str, Any]] = {
    "`rouge-2`": {"metric": "rouge-2"},
    "`ap`": {"metric": "ap"},
    "`ap --similarity embedding`": {"metric": "ap", "similarity": "embedding"},
    "`ap --similarity lexical`": {"metric": "ap", "similarity": "lexical"},
}
_JUDGED = """
    SELECT pair.label, coalesce(own.probability, 0) AS probability, coalesce(is_link, 0) AS is_link
    FROM sentence_pair AS pair
    LEFT JOIN sentence_pair_auto AS own USING (dataset, docset, sentence_id, scu_uid)
    WHERE pair.picks > 0 AND pair.label <> 'unjudged' AND pair.dataset LIKE 'duc2007%'
"""
_BINS = (0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 1)
_JOBS = 2


def mean_pearson(corpus: Corpus, scores: Iterable[Row], datasets: Sequence[str]) -> float:
    """With people's scores, by docset. A metric that ties all of a docset's peers has 0 there."""
    ours = {(row["docset"], row["summary"]): row["score"] for row in scores}
    pairs: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for row in corpus.query("SELECT * FROM peer_score"):
        if row["dataset"] in datasets:
            pairs[row["docset"]].append((ours[row["docset"], row["peer"]], row["modified_score"]))
    by_docset = {docset: 0.0 for docset, own in pairs.items() if len({b for _, b in own}) > 1}
    for docset in by_docset:
        with suppress(StatisticsError):
            by_docset[docset] = correlation(*map(list, zip(*pairs[docset], strict=True)))
    return fmean(by_docset.values())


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


def _label_rows(corpus: Corpus) -> Iterator[list[str]]:
    for name, options in _TIERS.items():
        start = time.process_time()
        sentences = corpus.autolabel(dataset=DUC_2007, **options).sentences
        rate = sentences / (time.process_time() - start)
        truth, _, linked = _judged(corpus)
        right = (truth & linked).sum()
        figures = (
            right / linked.sum(),
            right / truth.sum(),
            2 * right / (linked.sum() + truth.sum()),
        )
        yield [name, *(f"{figure:.3f}" for figure in figures), f"{rate:,.0f}"]


def _judged(corpus: Corpus) -> tuple[Any, Any, Any]:
    rows = corpus.query(_JUDGED)
    label, probability, is_link = map(np.array, zip(*(row.values() for row in rows), strict=True))
    return label == "positive", probability, is_link == 1


def _calibration_rows(corpus: Corpus) -> Iterator[list[str]]:
    truth, probability, _ = _judged(corpus)
    bins = np.digitize(probability, _BINS[1:-1])
    for number in np.unique(bins):
        own = bins == number
        means = (f"{values[own].mean():.3f}" for values in (probability, truth))
        yield [f"{_BINS[number]} to {_BINS[number + 1]}", f"{own.sum():,}", *means]


def without_pyramids(corpus: Corpus, folder: Path, datasets: Sequence[str]) -> Corpus:
    """A corpus of just the references and peers of the annotated docsets."""
    annotated = {row["docset"] for row in corpus.query("SELECT DISTINCT docset FROM peer_score")}
    lines: dict[str, dict[str, Any]] = {}
    for row in corpus.query("SELECT * FROM summary_text"):
        if row["docset"] in annotated and row["dataset"] in datasets:
            line = lines.setdefault(row["docset"], {"docset": row["docset"]})
            line.setdefault(f"{row['role']}s", []).append(
                {"id": row["author"], "text": row["text"]}
            )
    (folder / "bare.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines.values()))
    bare = Corpus(folder / "bare.db")
    bare.build(folder / "bare.jsonl")
    return bare


def _pyramid_rows(corpus: Corpus, folder: Path) -> Iterator[list[str]]:
    bare, groups = without_pyramids(corpus, folder, ("duc2006", *DUC_2007)), list(_GROUPS)[:-1]
    yield [
        "`rouge-2`, with no pyramid",
        *_correlations(corpus, bare.score(metric="rouge-2"), groups),
    ]
    for similarity in ("lexical", "embedding"):
        bare.autopyramid(similarity=similarity, jobs=_JOBS)
        scores = bare.score(similarity=similarity, entailment=False, jobs=_JOBS)
        yield [f"both with `{similarity}`", *_correlations(corpus, scores, groups)]


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Corpus(sys.argv[1] if sys.argv[1:] else Path(folder, "all.db"))
        corpus.build(shared.DUC, shared.REALSUMM)
        table(["metric", *_GROUPS, "seconds for DUC 2006"], _metric_rows(corpus))
        table(
            ["`autolabel`", "precision", "recall", "F1", "sentences a CPU second"],
            _label_rows(corpus),
        )
        head = ["probability", "judged pairs", "mean probability", "share that people linked"]
        table(head, _calibration_rows(corpus))
        table(
            ["`autopyramid`, then `auto`", *list(_GROUPS)[:-1]], _pyramid_rows(corpus, Path(folder))
        )


if __name__ == "__main__":
    main()

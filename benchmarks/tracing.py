"""Prints how well `trace` finds sources and judges support, and what that costs.

`python -m benchmarks.tracing [sourcesum|support|speed]...` uses five folds by article on SourceSum
and QAGS, and the bundled weights on FaithBench, which nothing was fitted on.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, f1_score, roc_auc_score

from benchmarks import shared
from benchmarks.claims import FOLDS, Read, examples, fit, fit_sources, source_tables
from benchmarks.shared import table
from corpusdb.judges.choice import make_judge
from corpusdb.judges.spec import JudgeSpec
from corpusdb.labelling.linker import Linker, source_chances
from corpusdb.labelling.tracer import Tracer
from corpusdb.text.claims import find_claims
from corpusdb.text.similarity import load_embedding

_BINS = (0.2, 0.4, 0.6, 0.8)
_TIMED = 12
"""Of the summaries in QAGS, one in this many is timed."""


def _tracer(name: str) -> Tracer:
    return Tracer(make_judge(JudgeSpec((name,)), []))


def _figures(*values: Any) -> list[str]:
    return [f"{value:.3f}" for value in values]


def sources() -> None:
    listed, rows = list(examples("sourcesum")), []
    for name in ("lexical", "embedding"):
        tables = source_tables(Linker(_tracer(name).judge), listed)
        folds = [
            fit_sources([t for t, e in zip(tables, listed, strict=True) if e.fold != n])
            for n in range(FOLDS)
        ]
        ranked: dict[tuple[str, str], list[float]] = {}
        links, strays = [], []
        for example, (own, foreign) in zip(listed, tables, strict=True):
            weights, any_source, least = folds[example.fold]
            chances = source_chances(weights, any_source, own.columns)
            links += list(zip(own.truth, chances >= least, strict=True))
            strays.append(source_chances(weights, any_source, foreign.columns).max() >= least)
            if own.truth.any():
                precision = average_precision_score(own.truth, chances)
                ranked.setdefault((example.dataset, example.system), []).append(precision)
        means = [np.mean(ranked[key]) for key in sorted(ranked)]
        rows.append([name, *_figures(*means, f1_score(*np.transpose(links)), np.mean(strays))])
    head = [f"AP, {dataset} {system}" for dataset, system in sorted(ranked)]
    table(["SourceSum", *head, "F1 of the links", "other articles' claims with a link"], rows)


def _out_of_fold(name: str) -> Iterator[tuple[Read, list[tuple[float, str]]]]:
    tracer = _tracer(name)
    reads = [Read.of(tracer, each, each.summary) for each in examples("qags")]
    for fold in range(FOLDS):
        tracer.weights = fit([each.table for each in reads if each.example.fold != fold])
        for each in (each for each in reads if each.example.fold == fold):
            yield each, list(map(tracer.verdict, each.found, each.answers))


def _qags(name: str) -> None:
    judged = [
        (each.example.dataset, np.array([support for support, _ in verdicts]), each.table.truth)
        for each, verdicts in _out_of_fold(name)
    ]
    rows = []
    for dataset in sorted({each[0] for each in judged}):
        own = [each[1:] for each in judged if each[0] == dataset]
        r = np.corrcoef([[each.mean() for each in pair] for pair in own], rowvar=False)[0, 1]
        faithful = np.concatenate([ours for ours, truth in own if truth.all()])
        ours, truth = np.concatenate(own, axis=1)
        rows.append(
            [dataset, *_figures(r, np.mean(faithful < 0.5), np.mean(ours[truth == 0] < 0.5))]
        )
    table([name, "r", "flagged in faithful summaries", "flagged of the unsupported"], rows)
    ours, truth = np.concatenate([each[1:] for each in judged], axis=1)
    bins = [np.digitize(ours, _BINS) == number for number in range(len(_BINS) + 1)]
    means = ([*_figures(ours[b].mean(), truth[b].mean()), str(b.sum())] for b in bins if b.any())
    table(["mean support", "share that people found supported", "claims"], means)


def _faithbench(name: str) -> None:
    tracer, listed = _tracer(name), list(examples("faithbench"))
    supports = []
    for each in listed:
        (claims,) = tracer.trace([each.summary], each.sentences)
        supports.append(np.array([claim.support for claim in claims] or [0], float))
    is_faithful = [not each.answer["unwanted"] for each in listed]
    faithful = np.concatenate([s for s, yes in zip(supports, is_faithful, strict=True) if yes])
    weakest = roc_auc_score(is_faithful, [each.min() for each in supports])
    rows = [[name, *_figures(weakest, np.mean(faithful < 0.5))]]
    for peer in ("hhem-2.1", "trueteacher", "gpt_4o"):
        given = [(y, e.answer[peer]) for y, e in zip(is_faithful, listed, strict=True)]
        pairs: Sequence[tuple[bool, float]] = [each for each in given if each[1] is not None]
        rows.append([peer, *_figures(roc_auc_score(*zip(*pairs, strict=True))), ""])
    table(["FaithBench", "AUC of the weakest claim", "flagged in faithful summaries"], rows)


def support() -> None:
    for name in ("embedding", "entailment"):
        _qags(name)
        _faithbench(name)


def speed() -> None:
    tracer, listed = _tracer("entailment"), list(examples("qags"))[::_TIMED]
    tracer.trace(["The models are loaded."], listed.pop().sentences)
    load_embedding().encode.cache_clear()
    ours = theirs = count = 0.0
    for each in listed:
        start = time.process_time()
        tracer.trace([summary := " ".join(each.summary)], each.sentences)
        middle, claims = time.process_time(), find_claims(summary).values()
        tracer.judge.read(list(product((s.text for s in each.sentences), claims)))
        ours, theirs = ours + middle - start, theirs + time.process_time() - middle
        count += len(claims)
    head = ["CPU seconds a claim", "for every pair of a claim and a sentence", "ratio"]
    table(head, [_figures(ours / count, theirs / count, ours / theirs)])


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    parts = {"sourcesum": sources, "support": support, "speed": speed}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()

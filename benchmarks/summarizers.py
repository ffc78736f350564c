"""Runs the 2017 paper's experiment on DUC 2006 and the DUC 2007 update task, and checks on it.

Given a file name, it keeps its corpus there, and so can be taken up again.
"""

import sqlite3
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from benchmarks import solvers
from benchmarks.shared import D0903, DUC, MISSING, is_present, table
from benchmarks.solvers import DATASETS, timed
from corpusdb import Corpus
from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.metrics.metric import text_of
from corpusdb.metrics.rouge import Rouge
from corpusdb.summarize.baselines import BASELINES
from corpusdb.summarize.best_features import EMBEDDING_FEATURES
from corpusdb.summarize.evaluation import correlations, paired_p

_JOBS = 2
_METRICS = {"ap": "AP-60", "rouge-2": "ROUGE-2", "auto": "`auto`"}
_WITHOUT = {
    "people's labels": ["weight_sum"],
    "the embedding": EMBEDDING_FEATURES,
    "the topic statement": [
        "topic_text",
        "topic_similarity",
        "proposition_topic",
        "embedding_topic",
    ],
}


def _margins(results: dict[str, Sequence[Row]]) -> Iterator[list[str]]:
    for system in ("pi-ilp", "pi-best"):
        for dataset, rows in results.items():
            own = {(r["system"], r["metric"]): r for r in rows if r["table"] == 2}
            cells = []
            for metric in ("ap-60", "ap-70", "rouge-2", "auto"):
                row, best = own[system, metric], max(own[b, metric]["value"] for b in BASELINES)
                cells.append(f"{row['value'] / best - 1:+.1%} ({row['p']:.2g})")
            yield [f"`{system}`", dataset, *cells]


def _spreads(corpus: Corpus) -> Iterator[list[str]]:
    for dataset in (*DATASETS, "tac2009"):
        own = corpus.generate(dataset=dataset, jobs=_JOBS).overall
        scores = (f"{own[name]:.4f}" for name in ("lowest", "highest", "mean", "sd"))
        yield [dataset, *scores, f"{own['overlap']:.1%}", f"{own['coverage']:.0%}"]


def _weights(corpus: Corpus) -> Iterator[list[str]]:
    effects = [{r["feature"]: r["effect"] for r in corpus.train(dataset=own)} for own in DATASETS]
    for feature in (name for name in effects[0] if name != "intercept"):
        yield [f"`{feature}`", *(f"{own[feature]:+.3f}" for own in effects)]


def _rouge_and_ap(corpus: Corpus, database: Database) -> Iterator[list[str]]:
    """ROUGE-2 against AP, on the generated summaries and on as many random ones."""
    rouge = Rouge()
    for dataset in (*DATASETS, "tac2009"):
        found = defaultdict[str, list[dict[str, float]]](list)
        for docset, problem, budget in solvers.targets(database, dataset, "ap", 0.65):
            _, candidates, target, _ = problem
            where = "WHERE dataset = :dataset AND docset = :docset"
            own = {"dataset": dataset, "docset": docset.docset}
            texts = corpus.query(
                f"SELECT text FROM summary_text {where} AND role = 'reference'", own
            )
            made = corpus.query(f"SELECT text, score FROM training_summary {where}", own)
            size, random = len(candidates), Random(0)
            drawn = [budget.fill(random.sample(range(size), size)) for _ in made]
            pairs = {
                "generated": [(row["text"], row["score"]) for row in made],
                "random": [(text_of(candidates, e), target.fitness(e)) for e in drawn],
            }
            references = [row["text"] for row in texts]
            for kind, scored in pairs.items():
                recalls = [rouge.score(text, references, "rouge-2").recall for text, _ in scored]
                found[kind].append(correlations(recalls, [score for _, score in scored]))
        means = (fmean(each["pearson"] for each in own if each) for own in found.values())
        yield [dataset, *(f"{mean:.3f}" for mean in means)]


def _ablations(corpus: Corpus, folder: Path) -> Iterator[list[str]]:
    """`pi-best` is fitted anew to a view in which some columns say nothing."""
    with corpus.stream("SELECT * FROM training_sentence") as (columns, _):
        blank = {name: "NULL" if name in ("weight_sum", "topic_text") else "0" for name in columns}
    for dataset in DATASETS:
        whole = _scores(corpus, folder, dataset, None)
        for part, hidden in _WITHOUT.items():
            listed = ", ".join(f"{blank[c]} AS {c}" if c in hidden else c for c in columns)
            with closing(sqlite3.connect(str(corpus.file))) as plain:
                plain.execute("DROP VIEW IF EXISTS partial")
                plain.execute(f"CREATE VIEW partial AS SELECT {listed} FROM training_sentence")
            own = _scores(corpus, folder, dataset, "partial")
            changes = (
                f"{np.mean(own[m]) / np.mean(whole[m]) - 1:+.1%} ({paired_p(own[m], whole[m]):.2g})"
                for m in _METRICS
            )
            yield [part, dataset, *changes]


def _scores(corpus: Corpus, folder: Path, dataset: str, view: str | None) -> dict[str, list[float]]:
    model = corpus.train(system="pi-best", view=view, dataset=dataset).model
    scored = corpus.query(
        "SELECT DISTINCT docset FROM scu_weight WHERE dataset = :d", {"d": dataset}
    )
    docsets, files = [row["docset"] for row in scored], []
    for row in corpus.summarize(model=model, dataset=dataset, docset=docsets, jobs=_JOBS):
        files.append(folder / f"{row['docset']}.M.100.A.1")
        files[-1].write_text(row["text"])
    return {
        metric: [
            r["score"] for r in corpus.score(files, metric=metric, dataset=dataset, jobs=_JOBS)
        ]
        for metric in _METRICS
    }


def main() -> None:
    if not is_present():
        sys.exit(MISSING)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Corpus(sys.argv[1] if sys.argv[1:] else Path(folder, "duc.db"))
        corpus.build(*DUC, D0903, jobs=_JOBS)
        database, results = Database(str(corpus.file)), dict[str, Sequence[Row]]()
        for dataset in DATASETS:
            rows, seconds = timed(partial(corpus.experiment, dataset=dataset, jobs=_JOBS))
            print(
                f"{dataset}, in {seconds:.0f} seconds.", *rows.warnings, rows.markdown(), sep="\n\n"
            )
            results[dataset] = rows
        table(["system", "data", "AP-60", "AP-70", "ROUGE-2", "`auto`"], _margins(results))
        table(["data", "lowest", "highest", "mean", "sd", "overlap", "coverage"], _spreads(corpus))
        table(["feature", *DATASETS], _weights(corpus))
        table(["data", "generated", "random"], _rouge_and_ap(corpus, database))
        solvers.print_tables(database)
        table(["without", "data", *_METRICS.values()], _ablations(corpus, Path(folder)))


if __name__ == "__main__":
    main()

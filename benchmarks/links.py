"""Prints how well `autolabel` links sentences to SCUs, and how fast, beside plain methods.

`python -m benchmarks.links [spark|references|duc]...` reports on SPARK's held-out topics and on
DUC 2007. Two commands run at a time, and their CPU time includes loading the models. The
tf-idf baseline is timed in memory, and gets the threshold that is best on the pairs that score it.
"""

import json
import re
import shutil
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import (
    average_precision_score,
    precision_recall_curve,
    precision_recall_fscore_support,
)

from benchmarks import shared, spark
from benchmarks.measure import cost
from benchmarks.people import interval
from benchmarks.shared import table
from corpusdb import Corpus
from corpusdb.metrics.rouge import Rouge
from corpusdb.records import Span
from corpusdb.text.words import count_letters, fold

_OURS = {"lexical": ("--judge", "lexical"), "default": ()}
_SENTENCES = "SELECT * FROM sentence_label ORDER BY docset, document, position"
_JUDGED = f"""
    SELECT label = 'positive', coalesce(is_link, 0), coalesce(probability, 0),
        docset, sentence_id, scu_uid
    FROM sentence_pair LEFT JOIN sentence_pair_auto USING (dataset, docset, sentence_id, scu_uid)
    WHERE {shared.IS_JUDGED}
"""
_BINS = (0.1, 0.3, 0.5, 0.7, 0.9)


class Labelled(NamedTuple):
    """A corpus after `autolabel`, and the CPU seconds which that took."""

    file: Path
    seconds: float

    def rows(self, query: str) -> list[Any]:
        with closing(sqlite3.connect(self.file)) as plain:
            plain.row_factory = sqlite3.Row
            return plain.execute(query).fetchall()

    def rate(self) -> str:
        count = self.rows("SELECT count(DISTINCT docset || sentence_id) FROM sentence_pair_auto")
        return f"{count[0][0] / self.seconds:,.0f}"

    def cosines(self) -> tuple[dict[tuple[str, int, int], float], str]:
        """Return the tf-idf cosine of each sentence with each SCU's label, and the rate of that."""
        texts = defaultdict[str, tuple[dict[int, str], dict[int, str]]](lambda: ({}, {}))
        for row in self.rows("SELECT * FROM scu_weight"):
            texts[row["docset"]][1][row["scu_uid"]] = row["scu_label"]
        for row in (row for row in self.rows(_SENTENCES) if row["docset"] in texts):
            texts[row["docset"]][0][row["sentence_id"]] = row["text"]
        found, count, start = dict[tuple[str, int, int], float](), 0, time.process_time()
        for docset, (sentences, scus) in texts.items():
            vectors = TfidfVectorizer().fit_transform([*sentences.values(), *scus.values()])
            values = (vectors[: len(sentences)] @ vectors[len(sentences) :].T).toarray().flat
            found.update(zip(product([docset], sentences, scus), values, strict=True))
            count += len(sentences)
        return found, f"{count / (time.process_time() - start):,.0f}"

    def topics(self, people: spark.Spark) -> Iterator[list[tuple[Any, list[Any], dict[int, Any]]]]:
        """Yield each held-out topic's sentences, each with its pairs and people's spans."""
        sentences, pairs = defaultdict[str, list[Any]](list), defaultdict[Any, list[Any]](list)
        for row in self.rows(_SENTENCES):
            sentences[row["docset"]].append(row)
        for row in self.rows("SELECT * FROM sentence_pair_auto"):
            pairs[row["docset"], row["sentence_id"]].append(row)
        for name in people.held_out:
            marked = people.marked(name, (row["text"] for row in sentences[name]))
            own = zip(sentences[name], marked, strict=True)
            yield [(row, pairs[name, row["sentence_id"]], spans) for row, spans in own]


def _label(folder: Path, path: Path, makes_pyramids: bool = False) -> dict[str, Labelled]:
    Corpus(built := folder / "built.db").build(path)

    def run(words: Sequence[str]) -> Labelled:
        file = shutil.copy(built, tempfile.mkdtemp(dir=folder))
        if makes_pyramids:
            cost("autopyramid", *words, "--db", file)
        return Labelled(Path(file), cost("autolabel", *words, "--db", file).cpu_seconds)

    with ThreadPoolExecutor(2) as pool:
        return dict(zip(_OURS, pool.map(run, _OURS.values()), strict=True))


def _figures(truth: Sequence[Any], linked: Sequence[Any]) -> list[str]:
    found = precision_recall_fscore_support(truth, linked, average="binary")
    return [f"{figure:.3f}" for figure in found[:3]]


def _at_best(truth: Sequence[Any], values: Sequence[float]) -> list[str]:
    """Return the figures at the threshold that has the highest F1."""
    precision, recall, thresholds = precision_recall_curve(truth, values)
    best = np.argmax(precision * recall / (precision + recall + 1e-9))
    return _figures(truth, [value >= thresholds[best] for value in values])


def _span_f1(sentence: Any, ours: Span, theirs: Sequence[Span]) -> float:
    """Return the F1 by words. Our span is in the document, and theirs in the sentence's letters."""
    text, both, sizes = fold(sentence["text"]), 0, 0
    for word in re.finditer(r"\S+", text):
        is_ours = ours[0] <= sentence["char_start"] + word.start() < ours[1]
        is_theirs = any(low <= count_letters(text, 0, word.start()) < high for low, high in theirs)
        both, sizes = both + (is_ours and is_theirs), sizes + is_ours + is_theirs
    return 2 * both / sizes


def with_units(folder: Path) -> None:
    people, runs, rows = spark.Spark(), _label(folder, spark.UNITS), []
    for name, run in runs.items():
        verdicts, spans = list[tuple[bool, bool]](), list[list[float]]()
        for sentence, pairs, marked in (each for topic in run.topics(people) for each in topic):
            links = {pair["scu_uid"]: pair for pair in pairs if pair["is_link"]}
            verdicts += ((uid in marked, uid in links) for uid in {*marked, *links})
            whole = sentence["char_start"], sentence["char_end"]
            for uid in links.keys() & marked.keys():
                own = links[uid]["span_start"], links[uid]["span_end"]
                spans.append([_span_f1(sentence, each, marked[uid]) for each in (own, whole)])
        overlaps = (f"{mean:.3f}" for mean in np.mean(spans, axis=0))
        rows.append([name, *_figures(*zip(*verdicts, strict=True)), *overlaps, run.rate()])
    cosines, rate = run.cosines()
    marks = {
        (s["docset"], s["sentence_id"]): m for topic in run.topics(people) for s, _, m in topic
    }
    scored = [(key[2] in marks[key[:2]], v) for key, v in cosines.items() if key[:2] in marks]
    rows.append(["tf-idf", *_at_best(*zip(*scored, strict=True)), "", "", rate])
    head = ["SPARK's units", "precision", "recall", "F1", "span F1", "whole sentence"]
    table([*head, "sentences a CPU second"], rows)


def with_references(folder: Path) -> None:
    people, rouge, rows = spark.Spark(), Rouge(), []
    summaries = {r["id"]: r["summary"] for r in map(json.loads, spark.TABLE.open())}
    with (file := folder / "topics.jsonl").open("w") as stream:
        for topic in map(json.loads, spark.UNITS.open()):
            line = {key: topic[key] for key in ("docset", "documents")}
            print(json.dumps(line | {"references": [summaries[topic["docset"]]]}), file=stream)

    def report(name: str, topics: list[list[tuple[bool, bool, float]]]) -> None:
        truth, linked, _ = zip(*(each for topic in topics for each in topic), strict=True)
        precisions = [average_precision_score(*np.transpose(topic)[::2]) for topic in topics]
        rows.append([name, *_figures(truth, linked), interval(np.array(precisions))])

    def by_model(pairs: list[Any]) -> tuple[bool, float]:
        return any(p["is_link"] for p in pairs), sum(p["probability"] * p["weight"] for p in pairs)

    for name, run in _label(folder, file, makes_pyramids=True).items():
        report(name, [[(bool(m), *by_model(p)) for _, p, m in t] for t in run.topics(people)])
    # With no limit but its own gain, which suits these long references far better than three.
    (corpus := Corpus(run.file)).oracle(solver="greedy", sentences=1000)
    corpus.export("extractive", to=folder / "rows.jsonl")
    greedy = {r["docset"]: r["oracle"] for r in map(json.loads, (folder / "rows.jsonl").open())}

    def by_rouge(number: int, row: Any) -> tuple[bool, float]:
        scores = (rouge.score(row["text"], [summaries[row["docset"]]], f"rouge-{n}") for n in "12")
        return bool(greedy[row["docset"]][number]), sum(each.f for each in scores)

    topics = run.topics(people)
    report("ROUGE", [[(bool(m), *by_rouge(n, s)) for n, (s, _, m) in enumerate(t)] for t in topics])
    table(["from references", "precision", "recall", "F1", "average precision"], rows)


def with_duc(folder: Path) -> None:
    runs = _label(folder, shared.DUC[1])
    pairs = {name: run.rows(_JUDGED) for name, run in runs.items()}
    judged = {name: np.transpose([row[:3] for row in own]) for name, own in pairs.items()}
    rows = [[name, *_figures(*judged[name][:2]), run.rate()] for name, run in runs.items()]
    (cosines, rate), (truth, _, chances) = runs["default"].cosines(), judged["default"]
    rows.append(["tf-idf", *_at_best(truth, [cosines[row[3:]] for row in pairs["default"]]), rate])
    table(["DUC 2007", "precision", "recall", "F1", "sentences a CPU second"], rows)
    bins = (np.digitize(chances, _BINS) == number for number in range(len(_BINS) + 1))
    means = ([f"{each[own].mean():.2f}" for each in (chances, truth)] for own in bins)
    table(["the default's mean probability", "share that people linked"], means)


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    parts = {"spark": with_units, "references": with_references, "duc": with_duc}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()

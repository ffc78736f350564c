"""Prints how well the extractor summarizes SciTLDR and ECTSum, and what training it costs.

Each published validation split stands for the test split, so that the settings are chosen on a part
of the train split.
"""

import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

from benchmarks import shared
from benchmarks.measure import cost
from benchmarks.people import interval
from corpusdb import Corpus, Scorer
from corpusdb.db.queries import Row
from corpusdb.metrics.rouge import Rouge

_DATA = {"SciTLDR": ("scitldr", "dev"), "ECTSum": ("ectsum", "val")}
_LABELS = {"both": ["model", "oracle"], "the model's": ["model"], "the oracle's": ["oracle"]}
_ROWS = "SELECT text, model_score FROM sentence_example WHERE split = 'train'"
_TENFOLD = """
    CREATE VIEW tenfold AS
    SELECT dataset, docset, 10 * document_position + column1 AS document_position, position,
        document || column1 AS document, text, title, is_headline, label, label_source,
        model_score, oracle
    FROM sentence_example, (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9))
"""


def _built(folder: Path, name: str) -> Corpus:
    (data := folder / name).mkdir()
    published, validation = shared.SHARED / "open" / _DATA[name][0], _DATA[name][1]
    for theirs, ours in (("train", "train"), (validation, "test")):
        shutil.copy(published / f"{theirs}.jsonl.gz", data / f"{ours}.jsonl.gz")
    (corpus := Corpus(data.with_suffix(".db"))).build(data, autolabel=True, judge="lexical")
    return corpus


def quality(corpus: Corpus) -> Iterator[list[str]]:
    """Yield each system's ROUGE-2 F against the best reference, and its `auto` by `lexical`."""
    references, rouge, scorer = dict[str, list[str]](), Rouge(), Scorer(judge="lexical")
    for row in corpus.query("SELECT * FROM summary_text WHERE role = 'reference'"):
        references.setdefault(row["docset"], []).append(row["text"])

    def scores(rows: list[Row]) -> list[np.ndarray]:
        texts, own = [row["text"] for row in rows], [references[row["docset"]] for row in rows]
        pairs = zip(texts, own, strict=True)
        best = [max(rouge.score(text, [r], "rouge-2").f for r in its) for text, its in pairs]
        return [np.array(best), np.array(scorer.score_batch(texts, references=own), float)]

    found, first = {}, None
    for name, labels in _LABELS.items():
        length = corpus.train(labels=labels).sentences
        # All get the length of the first, since `auto` rewards a longer summary.
        found[name] = scores(corpus.summarize(split="test", sentences=(first := first or length)))
    found["lead"] = scores(corpus.summarize(split="test", system="lead", sentences=first))
    for name, own in found.items():
        gains = (a - b for a, b in zip(own, found["the oracle's"], strict=True))
        yield [name, str(first), *map(interval, own), *map(interval, gains)]


def training_cost(corpus: Corpus) -> list[str]:
    """Return the cost of `train` beside scikit-learn's, and its memory on ten times the rows."""
    with closing(sqlite3.connect(str(corpus.file))) as plain:
        texts, labels = zip(*plain.execute(_ROWS), strict=True)
    start = time.process_time()
    Ridge().fit(
        TfidfVectorizer(ngram_range=(1, 2)).fit_transform(texts),
        np.nan_to_num(np.array(labels, float)),
    )
    theirs, ours = time.process_time() - start, cost("train", "--db", corpus.file)
    # A view repeats each sentence in ten documents, which spares labelling ten times the text.
    with closing(sqlite3.connect(str(corpus.file))) as plain:
        plain.execute(_TENFOLD)
    larger = cost("train", "--view", "tenfold", "--db", corpus.file)
    figures = ours.cpu_seconds, theirs, ours.cpu_seconds / theirs, ours.megabytes, larger.megabytes
    return [f"{len(texts):,}", *(f"{each:.1f}" for each in figures)]


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        for name in _DATA:
            corpus, head = _built(Path(folder), name), ["ROUGE-2 F", "auto"]
            gains = [f"{each} above the oracle's labels" for each in head]
            shared.table([f"{name}, labels", "sentences", *head, *gains], quality(corpus))
        head = ["rows", "CPU seconds", "scikit-learn's", "ratio", "MB", "MB at ten times the rows"]
        shared.table(head, [training_cost(corpus)])


if __name__ == "__main__":
    main()

"""Prints which kind of label trains the best sentence classifier, tested against SPARK's people."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from benchmarks import shared, spark
from corpusdb import Corpus

_FOLDS = 5
_Row = dict[str, Any]


def _read(file: Path) -> list[_Row]:
    with file.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def _features(row: _Row) -> NDArray[np.float64]:
    """Return each sentence's place in its document, its length and its centrality."""
    vectors = TfidfVectorizer().fit_transform(row["sentences"]).toarray()
    places = [n - row["documents"].index(name) for n, name in enumerate(row["documents"])]
    words = [len(sentence.split()) for sentence in row["sentences"]]
    return np.column_stack([np.log1p(places), np.log(words), 10 * vectors @ vectors.mean(0)])


def _is_linked(sentence: str, links: list[list[str]]) -> bool:
    """Return whether a sentence overlaps a link, given as its document and that up to each end."""
    return any(
        (at := document.find(sentence)) >= 0 and len(before) - len(sentence) < at < len(through)
        for document, before, through in links
    )


def _labelled(folder: Path, judge: str | None) -> Iterator[_Row]:
    """Yield the exported rows, with their features and with the sentences that people linked."""
    corpus, file = Corpus(folder / f"{judge}.db"), folder / f"{judge}.jsonl"
    corpus.build(spark.TABLE, autolabel=True, judge=judge, jobs=2)
    corpus.export("extractive", file, folds=_FOLDS)
    texts = {d["id"]: d["text"] for row in _read(spark.UNITS) for d in row["documents"]}
    links = _read(shared.ANSWERS / "open/spark-links.jsonl")
    for row in _read(file):
        own = [(texts[k["document"]], k) for k in links if k["docset"] == row["docset"]]
        places = [[*map(shared.letters, (t, t[: k["start"]], t[: k["end"]]))] for t, k in own]
        people = [_is_linked(shared.letters(each), places) for each in row["sentences"]]
        yield row | {"people": people, "x": _features(row)}


def _average_precision(rows: list[_Row], labels: str) -> str:
    scores = []
    for fold in range(_FOLDS):
        train = [row for row in rows if row["fold"] != fold]
        model = LogisticRegression()
        model.fit(*(np.concatenate([row[key] for row in train]) for key in ("x", labels)))
        for row in (row for row in rows if row["fold"] == fold):
            ratings = model.decision_function(row["x"])
            scores.append(average_precision_score(row["people"], ratings))
    return f"{np.mean(scores):.3f}"


def _rows(folder: Path) -> Iterator[list[str]]:
    rows = list(_labelled(folder, "lexical"))
    yield ["the oracle's", _average_precision(rows, "oracle")]
    yield ["`lexical`'s", _average_precision(rows, "model_label")]
    yield ["the default's", _average_precision(list(_labelled(folder, None)), "model_label")]


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        shared.table(["labels", "average precision"], _rows(Path(folder)))


if __name__ == "__main__":
    main()

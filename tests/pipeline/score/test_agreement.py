import json
from pathlib import Path

import numpy as np
import pytest

from corpusdb import Corpus
from corpusdb.metrics.alpha import alpha
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, rows
from tests.invented import pan, pyramid


def theirs(table):
    """The alpha of the package `krippendorff`, of a row for each annotator."""
    package = pytest.importorskip("krippendorff")
    return package.alpha(np.array(table, dtype=float), level_of_measurement="nominal")


@pytest.mark.slow("the package krippendorff")
@pytest.mark.parametrize("annotators", [2, 3, 7])
def test_alpha_is_that_of_the_krippendorff_package(annotators):
    random = np.random.default_rng(annotators)
    truth = random.random(300) < 0.3
    table = np.where(random.random((annotators, 300)) < 0.15, ~truth, truth).astype(float)
    table[random.random(table.shape) < 0.3] = np.nan
    found = alpha(zip((table == 1).sum(0), (table == 0).sum(0), strict=True), 1000, 0)
    assert found.alpha == pytest.approx(theirs(table), abs=1e-12)
    assert found.low < found.alpha < found.high < found.low + 0.4


def test_on_d0631_alpha_is_that_of_the_krippendorff_package(duc_file):
    corpus, where = Corpus(duc_file), "WHERE docset = 'D0631'"
    found = set(rows(corpus, f"SELECT annotator, peer, scu_uid FROM contributor_source {where}"))
    pairs = f"SELECT DISTINCT peer, scu_uid FROM peer_score JOIN scu_weight USING (docset) {where}"
    items = rows(corpus, pairs)
    table = [[(name, *item) in found for item in items] for name in ("114", "115")]
    (whole, pair) = corpus.agreement()
    assert (whole["alpha"], whole["items"]) == (pytest.approx(theirs(table)), len(items))
    assert pair == whole | {"annotators": "114, 115"}


def test_equal_counts_of_different_scus_are_no_agreement(corpus, run):
    units = pyramid(["[1:a] [2:b] [3:c] [4:d]"])
    for name, text in (("ann", "[1:a] [2:b] c d"), ("bo", "a b [3:c] [4:d]")):
        Path(f"{name}.D9901.M.100.A.1.pan").write_text(pan(units, text))
    corpus.build(".")
    assert rows(corpus, "rater_agreement")[0][:2] == ("0", 1)
    said = [
        (row["level"], row["annotators"], row["alpha"], row["items"]) for row in corpus.agreement()
    ]
    assert said == [("peer", "all", -0.75, 4), ("peer", "ann, bo", -0.75, 4)]
    disputes = [(row["scu_uid"], row["yes"], row["no"]) for row in corpus.agreement(disputed=True)]
    assert disputes == [(1, "ann", "bo"), (2, "ann", "bo"), (3, "bo", "ann"), (4, "bo", "ann")]
    assert "Disputed items: 4." in run("agreement").stdout


def test_links_count_each_persons_own_verdict_and_no_adjudication(target):
    line = {"docset": "flood", "documents": [f"{LEVEE} {MOVED} {BOATS} {BRIDGE}"], "scus": [LEVEE]}
    Path("a.jsonl").write_text(json.dumps(line))
    (corpus := Corpus(target)).build("a.jsonl")
    assert corpus.agreement() == [] and "no two people" in corpus.agreement().warnings[0]
    where = {"docset": "flood", "document": "flood-1", "scu": 1}
    for name, labels in (("ann", "1101"), ("bo", "110"), ("cy", "10")):
        for position, label in enumerate(labels):
            corpus.correct(**where, position=position, label=label, annotator=name)
    before = corpus.agreement()
    assert {row["annotators"]: (row["alpha"], row["items"]) for row in before} == {
        "all": (pytest.approx(1 - 7 / 15), 3),
        "ann, bo": (1, 3),
        "ann, cy": (0, 2),
        "bo, cy": (0, 2),
    }
    assert [(r["position"], r["yes"], r["settled_by"]) for r in before.disputes] == [
        (1, "ann, bo", "majority")
    ]
    corpus.correct(**where, position=1, label="0", annotator="dee", adjudicate=True)
    assert corpus.agreement() == before and corpus.agreement().disputes[0]["label"] == "negative"

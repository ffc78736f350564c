from pathlib import Path

import numpy as np
import pytest

from corpusdb import CorpusError
from corpusdb.metrics.correlation import MEASURES, correlations

RNG = np.random.default_rng(0)
PEOPLE = RNG.random((5, 8)).round(3)
METRIC = (PEOPLE + RNG.random((5, 8))).round(3)
FILES = {"scores": "mine.csv", "people": "people.csv", "resamples": 50}


def table(scores):
    rows = (f"d{d},s{s},{score}\n" for (s, d), score in np.ndenumerate(scores))
    return "docset,system,score\n" + "".join(rows)


@pytest.fixture(autouse=True)
def _files(_own_folder):
    Path("people.csv").write_text(table(PEOPLE))
    Path("mine.csv").write_text(table(METRIC))


def test_two_tables_need_no_corpus(corpus):
    rows = corpus.correlate(**FILES)
    assert [(r["metric"], r["level"], r["coefficient"]) for r in rows] == [
        ("mine", *measure) for measure in MEASURES
    ]
    assert [row["value"] for row in rows] == pytest.approx(correlations(METRIC, PEOPLE))
    assert all(row["low"] < row["high"] and row["p"] is None for row in rows)
    assert not corpus.file.exists()


def test_a_table_from_a_spreadsheet_gives_the_same(corpus):
    clean = corpus.correlate(**FILES)
    saved = table(METRIC).replace(",", ";").replace(".", ",").upper().replace("\n", "\r\n")
    Path("mine.csv").write_text(f"Scores of our metric\n\n{saved};;\n", "utf-8-sig")
    assert corpus.correlate(**FILES) == clean


def test_missing_cells_and_constant_docsets_are_named_and_left_out(corpus):
    ours, people = METRIC.copy(), PEOPLE.copy()
    ours[1, 2], ours[:, 0] = np.nan, 0.3
    Path("mine.csv").write_text(table(ours))
    rows, people[1, 2] = corpus.correlate(**FILES), np.nan
    assert [row["value"] for row in rows] == pytest.approx(correlations(ours, people))
    assert "no score for s1 on d2" in rows.warnings[0] and "in 1 of 8" in rows.warnings[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table(METRIC) + "d0,s0,1", "mine.csv:42: repeats the score of s0 on d0, which line 2"),
        (table(METRIC) + "d9,s0,good", "mine.csv:42: has the score 'good'"),
        (table(METRIC) + 'd9,s0,"1,250"', "comma may mark thousands"),
        (table(METRIC).replace("score", "f1"), "--column score=NAME"),
        (table(METRIC).replace("\nd", "\nx"), "mine scores no summary that people did"),
    ],
    ids=range(5),
)
def test_a_fault_in_a_table_is_named(corpus, text, message):
    Path("mine.csv").write_text(text)
    with pytest.raises(CorpusError, match=message):
        corpus.correlate(**FILES)


def test_our_metrics_are_set_against_the_annotations_and_each_other(demo, run):
    Path("mine.csv").write_text(run("score", "--metric", "rouge-2", "--format", "csv").stdout)
    rows = demo.correlate(metric=["rouge-2", "pyramid"], scores="mine.csv", resamples=100)
    rouge, people, again = rows[:9], rows[9:18], rows[18:]
    assert [row["value"] for row in people] == pytest.approx([1] * 9)
    assert [row["value"] for row in again] == [row["value"] for row in rouge]
    assert {(row["p"], row["versus"]) for row in again} == {(1, "rouge-2")}
    assert [row["p"] for row in rouge] == [row["p"] for row in people] != [1] * 9
    assert "kendall" in run("correlate", "--metric", "rouge-1", "--resamples", 9).stdout

import json
import shutil
from pathlib import Path

import pytest

from benchmarks import shared
from corpusdb import CorpusError
from corpusdb.text.words import split_words
from tests.floods import BRIDGE, LEVEE, MOVED, rows
from tests.invented import write


@pytest.mark.parametrize("metric", ["ap", "pyramid", "rouge-1", "rouge-2"])
def test_the_exact_summary_is_proven_never_below_the_ga_and_scores_as_it_says(demo, metric):
    options = {"metric": metric, "similarity": "lexical"}
    best, evolved = (demo.oracle(**options, solver=solver, words=60) for solver in ("exact", "ga"))
    assert len(best) == 3
    for row, other in zip(best, evolved, strict=True):
        assert (row["proven"], other["proven"], other["bound"]) == (True, False, None)
        assert row["bound"] == row["score"] >= other["score"] > 0
        assert row["words"] == len(split_words(row["text"])) <= 60
        Path("best.txt").write_text(row["text"])
        assert demo.score("best.txt", docset=row["docset"], **options)[0]["score"] == row["score"]


@pytest.mark.parametrize("metric", ["auto", "rouge-su4"])
def test_any_other_metric_serves_the_ga_as_its_fitness(built, metric):
    options = {"metric": metric, "similarity": "lexical"}
    (row,) = built.oracle(**options, words=25, jobs=2)
    write(Path(), {"best.txt": row["text"], "lead.txt": f"{LEVEE}\n{BRIDGE}"})
    best, lead = built.score("best.txt", "lead.txt", docset="D9901", **options)
    assert best["score"] == row["score"] >= lead["score"] > 0
    with pytest.raises(CorpusError, match="give --solver ga"):
        built.oracle(metric=metric, solver="exact")


def test_peoples_labels_within_the_docsets_limit_or_another(built, run):
    (whole,), (short,) = built.oracle(metric="pyramid"), built.oracle(metric="pyramid", words=20)
    assert (whole["text"].split("\n"), short["text"]) == (
        [LEVEE, MOVED, BRIDGE],
        f"{LEVEE}\n{MOVED}",
    )
    assert "limit:100w" in whole["signature"]
    stored = rows(built, "SELECT words, proven FROM system_summary ORDER BY words")
    assert stored == [(20, 1), (32, 1)]
    assert "20 words, proven best" in run("oracle", "--metric", "pyramid", "--words", 20).stdout
    tiny = built.oracle(metric="pyramid", words=3)
    assert (tiny[0]["text"], "no sentence" in tiny.warnings[0]) == ("", True)


def test_a_headline_is_never_taken_and_a_dash_is_no_word(corpus):
    document = {"headline": "The levee failed", "text": "The levee - a wall - failed. It rained."}
    line = {"docset": "a", "documents": [document], "references": ["The levee failed"]}
    corpus.build(write(Path(), {"a.jsonl": json.dumps(line)}) / "a.jsonl")
    (row,) = corpus.oracle(metric="rouge-2", words=5)
    assert (row["text"], row["words"]) == ("The levee - a wall - failed.", 5)
    assert "no word limit for a" in corpus.oracle(metric="rouge-2").warnings[0]
    with pytest.raises(CorpusError, match=r"a: has no SCUs; .* autopyramid"):
        corpus.oracle(docset="a")
    with pytest.raises(CorpusError, match="no chosen docset has documents and labelled"):
        corpus.oracle(metric="pyramid")
    with pytest.raises(CorpusError, match="--threshold is for --metric ap"):
        corpus.oracle(metric="rouge-2", threshold=0.5)


def test_a_stored_summary_gives_way_when_the_labels_change(built, data):
    before = built.oracle(metric="pyramid")
    pan = next(data.glob("pans/*02.pan"))
    pan.write_text(next(data.glob("pans/*.1.pan")).read_text())
    built.build(data)
    assert built.oracle(metric="pyramid")[0]["text"] == LEVEE != before[0]["text"]
    assert rows(built, "SELECT text FROM system_summary") == [(LEVEE,)]


@pytest.mark.slow("huge inputs and time-outs")
def test_a_time_out_is_reported_and_more_time_proves_the_summary(duc_file, corpus):
    shutil.copy(duc_file, corpus.file)
    options = {"metric": "rouge-2", "docset": "D0603"}
    late, (best,) = corpus.oracle(**options, time_limit=1e-6), corpus.oracle(**options)
    assert "raise --time-limit" in late.warnings[0]
    assert (late[0]["proven"], best["proven"]) == (False, True)
    assert late[0]["words"] <= 250
    assert 0.9 * best["score"] < late[0]["score"] <= best["score"] < late[0]["bound"]


def test_d0903_has_the_optimum_41_of_57_on_a_base_install(
    corpus, base_install, tmp_path, licensed_data
):
    corpus.build(copy := shutil.copytree(shared.D0903, tmp_path / "data"))
    shutil.rmtree(copy)
    (row,) = corpus.oracle()
    assert (row["score"], row["bound"], row["proven"]) == (41 / 57, 41 / 57, True)
    assert row["words"] <= 100
    assert 0.95 * row["score"] <= corpus.oracle(solver="ga")[0]["score"] <= row["score"]

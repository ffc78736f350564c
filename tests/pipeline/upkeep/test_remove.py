import json
import os
import pty
from collections import Counter

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.db.schema import metadata
from corpusdb.resources import SAMPLE
from tests.floods import BOATS, LEVEE, by_docset, change, rows
from tests.formats.readers import test_aligned
from tests.invented import document, topic, write
from tests.processes import finish, start


def counts(corpus):
    return {name: rows(corpus, f"SELECT count(*) FROM {name}")[0][0] for name in metadata.tables}


def steps(corpus):
    return Counter(row["step"] for row in corpus.query("runs"))


def test_a_dataset_goes_as_if_it_had_never_been_built(target, data, tmp_path):
    corpus, never = Corpus(target), Corpus("never.db")
    more = {f"mysumm/{name}": text for name, text in test_aligned.FILES.items()}
    write(tmp_path / "more", more | {"mysumm/notes.doc": "x", "mysumm/bad.pyr": ""})
    corpus.build(SAMPLE, dataset="copy")
    corpus.build("more")
    for each in (corpus, never):
        each.build(SAMPLE, dataset="demo")
        each.build(data)
        each.autolabel(similarity="lexical")
        each.score(metric="ap", similarity="lexical")
    gone = corpus.remove(dataset=["copy", "mysumm"])
    assert [row["name"] for row in gone if row["what"] == "dataset"] == ["copy", "mysumm"]
    assert (by_docset(corpus), counts(corpus)) == (by_docset(never), counts(never))
    assert not any(row["faults"] for row in corpus.check())

    corpus.remove(dataset=["demo", "local"])
    assert set(counts(corpus).values()) == {0}


def line(dataset):
    return json.dumps({"dataset": dataset, "docset": "a", "documents": [BOATS]}) + "\n"


def test_files_that_serve_two_datasets_give_a_removed_one_back(corpus, tmp_path):
    topics = topic("D0601A", "Floods", docs=["X1"]) + topic("D0701A", "Fires", docs=["X2"])
    files = {"topics.sgml": topics, "both.jsonl": line("duc2006") + line("duc2007")}
    files |= {"loose/1": document("X1", [BOATS]), "loose/2": document("X2", [LEVEE])}
    corpus.build(write(tmp_path / "in", files))
    before = by_docset(corpus)
    corpus.remove(dataset="duc2006")
    shown = "SELECT dataset, docset, title FROM topic_coverage ORDER BY 1, 2"
    kept = [("duc2007", "D0701", "Fires"), ("duc2007", "a", None)]
    assert rows(corpus, shown) == [*kept, ("local", "loose", None)]
    corpus.build("in")
    assert by_docset(corpus) == before

    corpus.remove(dataset=["duc2006", "local"])
    assert rows(corpus, shown) == kept
    assert rows(corpus, "SELECT text FROM document_text WHERE docset = 'D0701'") == [(LEVEE,)]


def test_without_its_latest_run_a_step_shows_the_one_before(demo):
    before = by_docset(demo)
    demo.label("copeck")
    assert by_docset(demo) != before
    assert demo.remove(run=2) == [
        {"what": "run", "name": "2", "step": "label", "docsets": 3, "whole": True}
    ]
    assert by_docset(demo) == before


LEARNED = {"train": 2, "summarize": 2, "experiment": 1}


@pytest.mark.parametrize(
    ("step", "derived"),
    [
        ("experiment", {}),
        ("autolabel", {}),
        ("rouge-2", {"experiment": 1}),
        ("oracle", {"experiment": 1}),
        ("train", {"summarize": 1, "experiment": 1}),
        ("label", {"train": 1, "summarize": 1, "experiment": 1}),
        ("features", LEARNED),
        ("generate", LEARNED),
        ("propositions", {"similarities": 1, "ap": 2, "oracle": 1, "generate": 1, **LEARNED}),
    ],
)
def test_a_run_takes_what_derives_from_it_and_no_more(worked, step, derived):
    before = steps(worked)
    number = next(row["run"] for row in worked.query("runs") if row["step"] == step)
    worked.remove(run=number)
    assert before - steps(worked) == Counter([step]) + Counter(derived)
    assert not any(row["faults"] for row in worked.check())


def test_a_run_that_the_model_never_saw_does_not_take_it(demo):
    demo.label("copeck")
    demo.generate(similarity="lexical", count=3)
    demo.train(system="pi-best")
    assert [row["step"] for row in demo.remove(run=1)] == ["label"]
    assert [row["step"] for row in demo.remove(run=2)] == ["label", "train"]


def test_a_dataset_takes_the_models_that_learned_from_it(worked, data):
    worked.build(data)
    worked.summarize(dataset="local", words=20)
    worked.summarize(dataset="local", words=20, system="tfidf")
    worked.remove(dataset="demo")
    assert rows(worked, "SELECT dataset, system FROM system_summary") == [("local", "tfidf")]
    assert counts(worked)["learned_weight"] == counts(worked)["experiment_cell"] == 0


def test_a_dry_run_lists_the_same_and_changes_nothing(demo, run):
    before, listed = demo.file.read_bytes(), run("remove", "--dataset", "demo", "--dry-run")
    assert demo.file.read_bytes() == before
    assert run("remove", "--dataset", "demo").stdout == listed.stdout
    assert demo.status().total["docsets"] == 0


@pytest.mark.parametrize(("answer", "left"), [("n", 1), ("y", 0)])
def test_a_terminal_is_asked_first(demo, answer, left):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    assert finish(start("remove", "--run", 1, stdin=terminal, stdout=terminal))[0] == 0
    for end in (keyboard, terminal):
        os.close(end)
    assert len(demo.query("runs")) == left


def test_a_mistake_removes_nothing(demo, run):
    before = demo.file.read_bytes()
    assert run("remove").exit_code == 2
    with pytest.raises(CorpusError, match="did you mean demo"):
        demo.remove(dataset="dmo", run=1)
    with pytest.raises(CorpusError, match="no run 7; see `corpusdb query runs`"):
        demo.remove(run=[1, 7])
    assert demo.file.read_bytes() == before


def test_rows_that_a_users_table_refers_to_are_kept(demo):
    change(demo.file, "CREATE TABLE mine (id REFERENCES sentence); INSERT INTO mine VALUES (1)")
    before = counts(demo)
    with pytest.raises(CorpusError, match="a table of your own refers"):
        demo.remove(dataset="demo")
    assert counts(demo) == before

"""Several programs on one corpus at once."""

import json
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.resources import SAMPLE
from tests.floods import BOATS, by_docset, rows
from tests.processes import finish, start


def test_two_builds_at_once_both_finish(target, data):
    builds = [start("build", SAMPLE, *more, "--db", target) for more in ([], [data])]
    assert [finish(build)[0] for build in builds] == [0, 0]
    alone = Corpus("alone.db")
    alone.build(SAMPLE, data)
    assert Corpus(target).status() == alone.status()
    assert not any(row["faults"] for row in Corpus(target).check())


def test_a_second_build_says_that_it_waits_and_then_has_nothing_to_do(target):
    waiting = []

    def meanwhile(stage, done, total):
        if (stage, done) == ("Storing docsets", 2):
            waiting.append(second := start("build", SAMPLE, "--db", target))
            assert "another corpusdb command is writing to it" in second.stderr.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                second.wait(0.5)

    Corpus(target, progress=meanwhile).build(SAMPLE)
    assert "Files: 0 stored" in waiting[0].communicate()[0]
    assert not list(Path().glob("*-lock"))


def test_a_query_left_open_during_a_build_keeps_its_snapshot_and_holds_nobody_up(target):
    counts, unread = [], []
    with ExitStack() as stack:

        def meanwhile(stage, done, total):
            if stage == "Storing docsets":
                counts.append(len(Corpus(target).query("coverage")))
            if (stage, done) == ("Storing docsets", 2):
                query = Corpus(target).stream("SELECT docset FROM sentence_pair")
                unread.append(stack.enter_context(query)[1])

        assert Corpus(target, progress=meanwhile).build(SAMPLE).label.labelled == 3
        assert {row["docset"] for row in unread[0]} == {"D9901"}
    assert counts == [0, 1, 2, 3]


def test_a_build_need_not_wait_for_a_model_and_neither_spoils_the_other(target):
    Corpus(target).build(SAMPLE)
    Path("new.jsonl").write_text(json.dumps({"docset": "new", "documents": [BOATS]}))

    def meanwhile(stage, done, total):
        if done == 0:
            Corpus(target).build("new.jsonl", matcher="copeck")

    assert Corpus(target, progress=meanwhile).autolabel(similarity="lexical").labelled == 3
    steps = rows(Corpus(target), "SELECT step, count(*) FROM current_run GROUP BY 1 ORDER BY 1")
    assert steps == [("autolabel", 3), ("label", 3)]


def test_at_rest_a_corpus_is_one_plain_file(corpus, tmp_path):
    corpus.build(SAMPLE)
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.db"]
    with closing(sqlite3.connect(corpus.file)) as plain:
        assert plain.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_build_does_not_read_its_own_lock_or_log(data):
    assert Corpus(data / "corpus.db").build(data).ingest.skipped == 0


def test_another_clients_lock_is_waited_for_and_then_named(demo, monkeypatch):
    monkeypatch.setattr("corpusdb.db.sqlite._LOCK_SECONDS", 0.2)
    before = by_docset(demo)
    with closing(sqlite3.connect(demo.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(CorpusError, match="locked; wait for the program that is using it"):
            demo.label("copeck")
        assert by_docset(demo) == before

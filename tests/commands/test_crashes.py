"""Real signals at seeded points: after some SQL statement, and a seeded moment more."""

import random
import signal
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from corpusdb import Corpus, CorpusError
from corpusdb.db.sqlite import SqliteFile
from corpusdb.pipeline.summarize import features, generate, oracle, systems
from corpusdb.resources import SAMPLE
from tests.floods import BOATS, FILES, by_docset, rows
from tests.formats.readers import test_own_data
from tests.invented import pyr, write
from tests.processes import finish, start
from tests.samples import ALIGNED, SAMPLES

KILLER = """
import itertools, os, threading, time
from sqlalchemy import Engine, event
counter, parent = itertools.count(1), os.getpid()

@event.listens_for(Engine, "after_cursor_execute")
def count(*_):
    if os.getpid() != parent:
        return
    if (number := next(counter)) == {statement}:
        threading.Timer({delay}, os.killpg, (0, {signal})).start()
    elif number == {last}:
        time.sleep(60)
"""
LEXICAL = {"similarity": "lexical"}
WORDS = {
    "build": ("build", SAMPLE, "--dataset", "demo"),
    "autolabel": ("autolabel", "--similarity", "lexical"),
    "experiment": ("experiment", "--similarity", "lexical"),
}
CALLS = {
    "build": lambda corpus, jobs=1: corpus.build(SAMPLE, dataset="demo", jobs=jobs),
    "autolabel": lambda corpus, jobs=1: corpus.autolabel(**LEXICAL, jobs=jobs),
    "experiment": lambda corpus, jobs=1: corpus.experiment(**LEXICAL, jobs=jobs),
}
# A docset gets its place when the build ends.
UNSETTLED = ["docset_position"]
# These have rows of several files or runs under one key, and each of those is stored whole.
ADDED_TO = {
    *("summary_metric", "summary_scu_auto", "passage_proposition", "proposition_edge"),
    *("system_summary", "ingest_report", "model_weight"),
}
COMPUTED = {
    "features": (features, "describe"),
    "generate": (generate, "training_summaries"),
    "oracle": (oracle, "_search"),
    "summarize": (systems.SystemInput, "summarize"),
}
POINTS = {"sqlite": 20, "postgres": 4}


@contextmanager
def counting():
    statements = []

    def count(*_):
        statements.append(None)

    event.listen(Engine, "after_cursor_execute", count)
    yield statements
    event.remove(Engine, "after_cursor_execute", count)


@pytest.fixture(scope="module")
def undisturbed():
    return {}


@pytest.fixture
def new(request, tmp_path, demo_file):
    """Makes the corpus that a command starts from."""

    def make(engine, command, name):
        target = request.getfixturevalue("server").new_database() if engine == "postgres" else name
        if command != "build" and engine == "postgres":
            Corpus(target).demo()
        elif command != "build":
            Path(name).write_bytes(demo_file.read_bytes())
        return target

    return make


def done(corpus):
    return Counter(row["step"] for row in corpus.query("runs") for _ in range(row["docsets"]))


def reference(new, engine, command, jobs):
    """How many statements the command takes, its result, and the states that views may show."""
    whole = Corpus(new(engine, command, "whole.db"))
    before = Corpus(new(engine, command, "before.db"), progress=stop)
    with counting() as statements:
        result = CALLS[command](whole, jobs)
    if command == "build":
        before.ingest(SAMPLE, dataset="demo")
    states = [by_docset(each, UNSETTLED) for each in (whole, before)]
    if command == "experiment":
        # Features come before the summaries that give them targets.
        with pytest.raises(KeyboardInterrupt):
            before.generate(**LEXICAL)
        states.append(by_docset(before, UNSETTLED))
    return len(statements), result, done(whole), states, by_docset(whole)


def stop(stage, *_):
    if stage == "Generating summaries":
        raise KeyboardInterrupt


@pytest.mark.slow("killed commands")
@pytest.mark.parametrize(
    ("command", "engine", "point"),
    [
        (command, engine, point)
        for command in WORDS
        for engine in POINTS
        # An experiment is slow. Every third point still has both signals and both numbers of jobs.
        for point in range(0, POINTS[engine], 3 if command == "experiment" else 1)
    ],
)
def test_a_killed_command_loses_nothing(undisturbed, new, monkeypatch, command, engine, point):
    jobs = 2 if point % 4 > 1 else 1
    # Only a build hands any SQL to its workers.
    case = engine, command, jobs if command == "build" else 1
    if case not in undisturbed:
        undisturbed[case] = reference(new, *case)
    statements, result, work, states, final = undisturbed[case]
    chance, last = random.Random(f"{command} {point}"), statements - 3
    statement = 1 + int((point + chance.random()) / POINTS[engine] * (last - 1))
    sent = signal.SIGINT if point % 2 else signal.SIGKILL
    killer = KILLER.format(
        statement=statement, delay=chance.random() / 100, signal=int(sent), last=last
    )
    target = new(engine, command, "killed.db")
    status, said = finish(start(*WORDS[command], "--db", target, "--jobs", jobs, before=killer))
    assert (status, len(said)) == ((130, 1) if sent == signal.SIGINT else (-sent, 0)), said

    corpus, files, kept = Corpus(target), 0, Counter()
    try:
        checks = corpus.check()
    except CorpusError as error:
        assert command == "build" and "no such corpus" in str(error)
    else:
        assert [row for row in checks if row["faults"]] == []
        for key, shown in by_docset(corpus, UNSETTLED).items():
            if key[0] in ADDED_TO:
                assert set(shown) <= set(states[0][key]), key
            elif key[0] != "current_run":
                assert shown in [state.get(key) for state in states], key
        assert all(row["finished"] or not row["latest"] for row in corpus.query("runs"))
        ((files,),) = rows(corpus, "SELECT count(*) FROM source_file WHERE outcome = 'stored'")
        kept = done(corpus)

    calls = Counter()
    for step, (owner, name) in COMPUTED.items():
        monkeypatch.setattr(owner, name, counted(getattr(owner, name), calls, step))
    again = CALLS[command](corpus)
    assert by_docset(corpus) == final
    assert corpus.check().warnings == []
    if command == "build":
        assert (again.ingest.unchanged, again.label.labelled) == (files, 3 - kept["label"])
    elif command == "autolabel":
        assert again.labelled == 3 - kept["autolabel"]
    else:
        assert again == result
        assert calls == Counter({step: work[step] - kept[step] for step in COMPUTED})
    assert not list(Path().glob("killed.db-[jws]*"))


def counted(function, calls, step):
    def call(*arguments):
        calls[step] += 1
        return function(*arguments)

    return call


@pytest.mark.slow("killed commands")
def test_a_build_of_many_kinds_of_input_may_stop_after_any_transaction(tmp_path):
    files = {name.replace("docs/D9901A", "loose"): text for name, text in FILES.items()}
    files |= {f"{team}/D9901.M.100.A.5": f"By {team}." for team in ("east", "west")}
    files |= {"own/p.pyr": pyr(test_own_data.FIRES), "own/a.txt": BOATS, "bad.pyr": "", **ALIGNED}
    files |= {name: SAMPLES[name] for name in ("mine.jsonl", "a.scu", "xml.pyr", "matrixSim")}
    folder, commits = write(tmp_path / "in", files), []
    commit = SqliteFile.commit

    def build(name, most):
        def until_most(*arguments):
            commits.append(commit(*arguments))
            if len(commits) == most:
                raise KeyboardInterrupt

        commits.clear()
        with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(SqliteFile, "commit", until_most)
            Corpus(name).build(folder, ottawa=True)
        return Corpus(name)

    whole = by_docset(build("whole.db", None))
    assert len(commits) > 15
    for most in range(1, len(commits)):
        corpus = build(f"{most}.db", most)
        assert not any(row["faults"] for row in corpus.check()), most
        corpus.build(folder, ottawa=True)
        assert by_docset(corpus) == whole, most


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n"


@pytest.mark.slow("killed commands")
def test_ctrl_c_ends_a_command_that_is_deep_in_a_library(demo):
    killer = "import os, threading; threading.Timer(4, os.killpg, (0, 2)).start()"
    status, (line,) = finish(start("query", ENDLESS, before=killer), 60)
    assert (status, line.startswith("error: interrupted")) == (130, True)

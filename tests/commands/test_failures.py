"""A full disk, a read-only folder, a lost connection and a wrong --db each get one line."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.server import PASSWORD, execute, free_port
from corpusdb import Corpus, CorpusError
from corpusdb.commands import all_commands
from corpusdb.db import batch
from corpusdb.resources import SAMPLE
from tests.floods import by_docset
from tests.processes import finish, limited, start

ARGUMENTS = {
    "build": [SAMPLE],
    "ingest": [SAMPLE],
    "query": ["coverage"],
    "export": ["sentences", "--to", "a.csv"],
    "fit": ["--to", "a.json"],
    "remove": ["--run", 1],
}
COMMANDS = [[name, *ARGUMENTS.get(name, [])] for name in sorted(set(all_commands()) - {"rouge"})]
END_OTHERS = """
    SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
"""


def listing(folder="."):
    return {path.name: path.is_file() and path.read_bytes() for path in Path(folder).iterdir()}


def foreign_database(file, sql="CREATE TABLE mine (x)"):
    with closing(sqlite3.connect(file)) as other:
        other.executescript(sql)


OTHER_FILES = {
    "text": lambda file: file.write_text("my thesis\n" * 100),
    "one byte": lambda file: file.write_text("x"),
    "folder": Path.mkdir,
    "pipe": os.mkfifo,
    "tables": foreign_database,
    "views": lambda file: foreign_database(file, "CREATE VIEW mine AS SELECT 1"),
    "logged": lambda file: foreign_database(file, "PRAGMA journal_mode = WAL; CREATE TABLE t (x)"),
    "alembic": lambda file: foreign_database(file, "CREATE TABLE alembic_version (version_num)"),
}


@pytest.mark.parametrize("kind", OTHER_FILES)
def test_some_other_file_is_refused_by_every_command_and_left_alone(run, kind):
    OTHER_FILES[kind](Path("other.db"))
    before = listing()
    for words in COMMANDS:
        result = run(*words, "--db", "other.db")
        (line,) = result.stderr.splitlines()
        assert (result.exit_code, listing()) == (1, before), words
        assert line.startswith("error: other.db: ") and "is not a" in line, words


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_only_ingest_makes_a_database(run, words):
    result = run(*words)
    if words[0] in ("build", "demo", "ingest"):
        assert (result.exit_code, "corpus.db" in listing()) == (0, True)
    else:
        assert (result.exit_code, listing()) == (1, {})
        assert "corpus.db: no such corpus" in result.stderr


def test_a_reading_command_makes_no_table_on_a_server(run, url):
    assert "no such corpus" in run("status", "--db", url).stderr
    assert execute(url, "SELECT * FROM pg_tables WHERE schemaname = 'public'") == []


def test_a_cut_file_is_called_damaged(run, demo):
    demo.file.write_bytes(whole := demo.file.read_bytes()[:300_000])
    for command in ("check", "status", "label"):
        (line,) = run(command).stderr.splitlines()
        assert "it is damaged, so restore a backup" in line
    assert demo.file.read_bytes() == whole


@pytest.mark.parametrize(
    "words",
    [
        ["build", SAMPLE, "--dataset", "copy"],
        ["report", "--force"],
        ["build", SAMPLE, "--db", "new.db"],
    ],
)
def test_a_full_disk_leaves_every_file_as_it_was(demo, words):
    Path("report.html").write_text("the last one")
    before = listing()
    status, (line,) = finish(start(*words, before=limited("FSIZE", 2000)))
    assert (status, listing()) == (1, before)
    assert "space" in line


def test_a_disk_that_fills_up_midway_keeps_whole_docsets(corpus, demo_file):
    size = demo_file.stat().st_size - 40_000
    status, (line,) = finish(start("demo", before=limited("FSIZE", size)))
    assert (status, "free some space" in line) == (1, True)
    assert corpus.status().total["docsets"] > 0
    assert not any(row["faults"] for row in corpus.check())
    corpus.demo()
    (whole := Corpus("whole.db")).demo()
    assert by_docset(corpus) == by_docset(whole)


def test_output_to_a_full_disk_gets_one_line(demo):
    with open("/dev/full", "w") as full:
        status, (line,) = finish(start("query", "coverage", stdout=full))
    assert (status, "free some space" in line) == (1, True)


@pytest.mark.parametrize("read_only", ["folder", "file"])
def test_a_read_only_corpus_is_read_and_not_written(demo_file, read_only):
    # Rights do not bind root, so the commands run as nobody once all that they need is loaded.
    as_user = (
        "import os, filelock, rich.cells, corpusdb.corpus\n"
        "import corpusdb.pipeline.upkeep.check, corpusdb.pipeline.export.export\n"
        "import corpusdb.pipeline.ingest.ingest, corpusdb.pipeline.label.label\n"
        "import sqlalchemy.dialects.sqlite, corpusdb.commands\n"
        "os.geteuid() or os.setuid(65534)"
    )
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "corpus.db")).write_bytes(demo_file.read_bytes())
        file.chmod(0o444 if read_only == "file" else 0o666)
        os.chmod(folder, 0o777 if read_only == "file" else 0o555)
        before, options = listing(folder), {"before": as_user, "cwd": folder}
        status, (line,) = finish(start("label", "--matcher", "copeck", **options))
        assert (status, "right" in line, listing(folder)) == (1, True, before)
        assert finish(start("query", "SELECT * FROM peer_score", **options)) == (0, [])


@pytest.mark.parametrize("where", ["between docsets", "in a COPY"])
def test_a_lost_connection_gets_one_line_and_the_next_run_finishes(
    url, corpus, monkeypatch, run, where
):
    owner, name = (batch, "copy_rows") if "COPY" in where else (batch.Batch, "__init__")
    real, calls = getattr(owner, name), []

    def cut(*arguments):
        if len(calls) == 5:
            execute(url, END_OTHERS)
        calls.append(real(*arguments))

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, cut)
        result = run("demo", "--db", url)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, "check the server and the network" in line) == (1, True)
    assert not any(row["faults"] for row in Corpus(url).check())
    Corpus(url).demo()
    corpus.demo()
    assert by_docset(Corpus(url)) == by_docset(corpus)


def test_a_connection_lost_in_a_query_is_not_blamed_on_the_query(url):
    Corpus(url).demo()
    query = Corpus(url).stream("SELECT * FROM sentence_pair")
    with pytest.raises(CorpusError, match="check the server"), query as (_, rows):
        execute(url, END_OTHERS)
        list(rows)


def test_a_password_is_shown_and_stored_nowhere(run, url, caplog):
    caplog.set_level("DEBUG", "corpusdb")
    server, closed = url.rpartition("@")[2], f"127.0.0.1:{free_port()}/x"
    mistakes = {
        f"{url}_absent": "createdb",
        url.replace(PASSWORD, f"{PASSWORD}x"): "check the user and the password",
        f"postgresql://tester:a@{PASSWORD}@{server}": "check the user and the password",
        f"postgresql://tester:a/b?{PASSWORD}@{server}": "check the user and the password",
        f"postgresql://{server}?user=tester&password=a@{PASSWORD}": "check the user",
        f"postgresql://tester:{PASSWORD}@{closed}": "check the server",
        f"postgresql://tester:{PASSWORD}": "not a valid URL",
        f"postgresql:/tester:{PASSWORD}@{server}": "not a valid URL",
        f"host=127.0.0.1 password={PASSWORD}": "not a valid URL",
        f"mysql://tester:{PASSWORD}@{server}": "not supported",
    }
    for target, remedy in mistakes.items():
        (line,) = run("demo", "--db", target).stderr.splitlines()
        assert (remedy in line, PASSWORD in line, listing()) == (True, False, {}), line

    said = [run(*words).output for words in (["status", url], ["build", url, SAMPLE], [url])]
    for target in (url, f"postgresql://tester@{server}?password={PASSWORD}"):
        for words in (["demo"], ["export", "sentences", "--to", "a.csv"], ["check"]):
            said.append((result := run(*words, "--db", target)).output)
            assert result.exit_code == 0
        said.append(repr(Corpus(target)))
    stored = [Corpus(url).query(f"SELECT * FROM {table}") for table in ("run", "source_file")]
    assert "a.csv.card.json" in listing()
    assert PASSWORD not in repr([said, stored, listing(), caplog.text])

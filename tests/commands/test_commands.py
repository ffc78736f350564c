import json
import os
import pty
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from tests.floods import DOC_2, rows
from tests.invented import document, write

ROOT = Path(__file__).parents[2]


def test_build_ends_with_a_table_and_a_command_that_works(run, data):
    result = run("build", write(data, {"README": "Notes."}), "--db", "my corpus.db")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "3 (100.0%)" in result.stdout
    assert "9 stored (0 of them repaired), 0 unchanged, 1 skipped, 0 refused" in result.stdout
    suggested = shlex.split(result.stdout.split("Next: ")[1])
    assert "D9901" in run(*suggested[1:]).stdout


def test_a_broken_file_gives_path_line_cause_and_status_1(run, data, corpus):
    write(data, {"D9902.pyr": "<pyramid>\n<text>\n</pyramid>"})
    result = run("build", "data")
    assert result.exit_code == 1
    assert result.stderr.startswith("error: data/D9902.pyr:3: is not well-formed XML (")
    assert corpus.status().total["positive"] == 4


def test_ingest_then_label_then_status_then_export(run, data, tmp_path):
    assert "run `corpusdb label`" in run("ingest", data).stderr
    assert "1 labelled" in run("label").stdout
    assert "0 labelled, 1 up to date" in run("label").stdout
    total = json.loads(run("status", "--format", "json").stdout)[-1]
    assert (total["dataset"], total["positive"], total["matcher"]) == ("total", 4, "span")
    assert run("export", "sentences", "--to", "out.csv").exit_code == 0
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 6


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("table", "n  text  none\n-  ----  ----\n1  a,b\n"),
        ("csv", 'n,text,none\n1,"a,b",\n'),
        ("tsv", "n\ttext\tnone\n1\ta,b\t\n"),
        ("json", '[\n{"n": 1, "text": "a,b", "none": null}\n]\n'),
        ("jsonl", '{"n": 1, "text": "a,b", "none": null}\n'),
    ],
)
def test_formats(run, built, style, expected):
    query = "SELECT 1 AS n, 'a,b' AS text, NULL AS none"
    assert run("query", query, "--format", style).stdout == expected


def test_a_carriage_return_stays_inside_its_cell(run, built):
    result = run("query", "SELECT 'a' || char(13) || '=b' AS x", "--format", "csv")
    assert result.stdout_bytes == b'x\n"a\r=b"\n'


def test_a_parameter_serves_as_a_number_or_as_text(run, built):
    query = (
        "SELECT count(*) AS n FROM sentence_label, peer_score AS p WHERE picks >= :n AND peer = :n"
    )
    assert run("query", query, "--param", "n=1", "--format", "csv").stdout == "n\n5\n"


def test_a_table_shows_markup_and_escape_codes_as_text(run, corpus, data):
    corpus.build(write(data, {DOC_2: document("X2", ["[red]Wet[/red] today."])}))
    shown = run("query", "SELECT text || char(27) FROM document_text WHERE document = 'X2'").stdout
    assert "[red]Wet[/red] today.\\x1b" in shown


@pytest.mark.parametrize("words", ["build", "query", "label --matcher best", "query x --param y"])
def test_bad_usage_gives_status_2(run, words):
    assert run(*words.split()).exit_code == 2


def test_debug_lets_the_traceback_through(run):
    with pytest.raises(CorpusError):
        run("status", "--debug")


def test_the_environment_names_the_default_corpus(run, data, tmp_path, monkeypatch):
    monkeypatch.setenv("CORPUSDB_URL", f"sqlite:///{tmp_path}/mine.db")
    run("build", data)
    assert Corpus("mine.db").status().total["documents"] == 2


def test_the_demo_shows_every_kind_of_edit(run, corpus):
    result = run("demo")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "model-written and model-labelled" in result.stdout
    assert (
        rows(corpus, "SELECT reference_summaries, annotations FROM topic_coverage") == [(4, 5)] * 3
    )
    methods = set(rows(corpus, "SELECT method FROM contributor_source"))
    assert methods >= {("exact",), ("excerpt",), ("compressed",), ("fused",), (None,)}


def test_the_demo_keeps_out_of_a_real_corpus(run, built):
    result = run("demo")
    assert (result.exit_code, built.status().total["docsets"]) == (1, 1)
    assert "--db demo.db" in result.stderr


def test_building_into_the_demos_corpus_warns(run, data):
    run("demo")
    assert "invented" in run("build", data).stderr


def test_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", ROOT / "cli.py", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"sqlalchemy", "alembic", "lxml", "nupunkt", "rapidfuzz", "regex", "rich"}
    assert not imported & {"numpy", "scipy", "sklearn", "spacy", "onnxruntime"}


def test_a_terminal_gets_progress_bars(data):
    reader, terminal = pty.openpty()
    command = [sys.executable, ROOT / "cli.py", "build", data]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stderr=terminal, stdout=subprocess.DEVNULL, env=environment):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(reader, 4096):
                shown += chunk
    os.close(reader)
    assert b"Labelling docsets" in shown

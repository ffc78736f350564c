"""The same SQL on a real PostgreSQL server, which these tests start on loopback."""

import json
from pathlib import Path

import pytest

from benchmarks import shared
from benchmarks.server import execute
from corpusdb import Corpus, CorpusError
from corpusdb.commands import all_commands
from corpusdb.db.queries import Untyped, named_queries
from corpusdb.db.views import view_definitions
from corpusdb.resources import SAMPLE
from tests.floods import BOATS, DOC_1, FILES, PAN_1, PEER_1, PYRAMID, by_docset, views
from tests.formats.readers import test_aligned, test_imports, test_own_data, test_peak_files
from tests.invented import document, pan, pyr, unmarked, write


def test_postgres_gives_the_same_rows_as_sqlite(url, corpus, data, tmp_path):
    server = Corpus(url)
    changes = {PAN_1: pan(PYRAMID, BOATS), DOC_1: document("X1", [BOATS]), "bad.pyr": ""}
    for files in ({"loose/a": document("X3", ["Loose."])}, changes):
        write(data, files)
        for each in (server, corpus):
            each.build(SAMPLE, dataset="demo")
            each.build(data, matcher="copeck")
            each.label()
        assert views(server) == views(corpus)
    assert server.status() == corpus.status()
    assert server.query("coverage", {"docset": "D9902"}) == corpus.query(
        "coverage", {"docset": "D9902"}
    )

    corpus.export("pairs", "labels.csv", no_text=True, dataset="demo")
    more = {f"mysumm/{name}": text for name, text in test_aligned.FILES.items()}
    more |= {"a.jsonl": json.dumps(test_own_data.LINE), "a.scu": test_imports.OTTAWA}
    more |= {"own/p.pyr": pyr(test_own_data.FIRES), "own/a.txt": BOATS, DOC_1: FILES[DOC_1]}
    more |= {PAN_1: pan(PYRAMID, PEER_1), PAN_1.replace("7.", "8."): pan(PYRAMID, unmarked(PEER_1))}
    more |= {f"docs/D9901A/{name}": text for name, text in test_peak_files.FILES.items()}
    more["b.jsonl"] = json.dumps({"docset": "bare", "documents": [BOATS], "references": [BOATS]})
    written = []
    for each in (server, corpus):
        each.build(write(tmp_path / "more", more), ottawa=True)
        each.build(SAMPLE / "docs", "labels.csv", dataset="restored")
        each.autopyramid(similarity="lexical")
        each.autolabel(similarity="lexical")
        each.score(metric=["ap", "auto", "rouge-2"], similarity="lexical")
        (folder := tmp_path / f"out{len(written)}").mkdir()
        for what in ("sentences", "pairs", "spans", "summaries", "model-labelled"):
            each.export(what, folder / f"{what}.jsonl", split="50/50", unjudged=True)
        each.export("scu", folder / "a.scu")
        each.report(folder / "a.html")
        written.append({file.name: file.read_bytes() for file in folder.iterdir()})
    assert written[0] == written[1]
    for view in ("summary_metric", "summary_scu_auto", "passage_proposition", "proposition_edge"):
        there, here = (
            sorted(map(repr, c.query(f"SELECT * FROM {view}"))) for c in (server, corpus)
        )
        assert there == here != [], view
    for name in named_queries():
        assert server.query(name) == corpus.query(name) != [], name
    assert len(server.query("label_by_position", {"last": Untyped("2")})) == 3
    for mistyped, nearest in (("w.wieght FROM scu_weight w", "weight"), ("1 FROM scus", "scu")):
        with pytest.raises(CorpusError, match=f"did you mean {nearest}"):
            server.query(f"SELECT {mistyped}")

    query = "SELECT max(weight)::text AS w FROM scu_weight WHERE weight < :w AND docset LIKE 'D%'"
    assert server.query(query, {"w": Untyped("3")}) == [{"w": "2"}]
    with pytest.raises(CorpusError, match="read-only"):
        server.query("DELETE FROM pick")


LEXICAL = ("--similarity", "lexical")
VERDICT = ("--docset", "D9901", "--document", "VWS20310312.0014", "--position", 1, "--scu", 1)
EVERY_COMMAND = [
    ("demo", "--to", "demo.html"),
    ("ingest", "mine.jsonl"),
    ("build", "mine.jsonl", "--jobs", 2),
    ("label", "--matcher", "copeck"),
    ("autopyramid", *LEXICAL),
    ("autolabel", *LEXICAL),
    ("score", "--metric", "pyramid", "--metric", "auto", *LEXICAL),
    ("evaluate", "--metric", "auto", "--missed", *LEXICAL),
    ("trace", "--docset", "D9902", *LEXICAL),
    ("correlate", "--metric", "rouge-2", "--resamples", 20),
    ("correct", *VERDICT, "--label", "negative"),
    ("correct", *VERDICT, "--label", "positive", "--annotator", "bo"),
    ("agreement",),
    ("fit", "--to", "fit.json", *LEXICAL),
    ("oracle", "--metric", "pyramid", "--seed", 2**40),
    ("generate", "--dataset", "demo", *LEXICAL),
    ("train", "--system", "pi-best"),
    ("summarize", "--dataset", "demo"),
    ("experiment", "--dataset", "demo", *LEXICAL),
    ("export", "training", "--to", "training.csv"),
    ("query", "SELECT dataset, docset, author FROM summary_text ORDER BY 1, 2, 3"),
    ("query", "coverage"),
    ("status",),
    ("report",),
    ("upgrade",),
    ("check",),
    ("remove", "--dataset", "local"),
]


def test_every_command_prints_and_stores_the_same_on_postgres(url, run, monkeypatch):
    assert {words[0] for words in EVERY_COMMAND} == set(all_commands()) - {"rouge", "review"}
    # English would sort these otherwise.
    own = {"documents": [BOATS], "references": [{"id": i, "text": BOATS} for i in ("b", "C")]}
    lines = (json.dumps({"docset": name, **own}) for name in ("a-b", "aa", "B", "_c"))
    Path("mine.jsonl").write_text("\n".join(lines))
    for words in EVERY_COMMAND:
        printed = []
        for target in (url, "corpus.db"):
            monkeypatch.setenv("CORPUSDB_URL", target)
            result = run(*words)
            assert result.exit_code == 0, result.stderr
            printed.append(result.stdout)
        assert printed[0] == printed[1], words
        if words[0] in ("check", "remove"):
            there, here = by_docset(Corpus(url)), by_docset(Corpus("corpus.db"))
            # A verdict has its time.
            assert {key[0] for key in there | here if there.get(key) != here.get(key)} == {
                "correction_history"
            }
            empty = set(view_definitions()) - {key[0] for key in there}
            assert empty == {"sentence_scu_ottawa", "study_history"}


def test_the_real_data_gives_the_same_rows_on_postgres(url, duc_file):
    server, file = Corpus(url), Corpus(duc_file)
    server.build(shared.DUC)
    for name in named_queries():
        assert server.query(name) == file.query(name), name
    assert views(server) == views(file)


def test_a_database_that_is_not_in_utf8_gets_a_warning(url, caplog):
    execute(url, "CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    Corpus(url).demo()
    assert caplog.text == ""
    assert Corpus(url.rpartition("/")[0] + "/plain").demo().label.labelled == 3
    assert "is in SQL_ASCII" in caplog.text

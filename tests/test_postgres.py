"""The same SQL on a real PostgreSQL server, which these tests start on loopback."""

import glob
import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.db.queries import Untyped, named_queries
from corpusdb.resources import SAMPLE
from tests import test_aligned, test_imports, test_own_data, test_peak_files
from tests.floods import BOATS, DOC_1, FILES, PAN_1, PEER_1, PYRAMID, views
from tests.invented import document, pan, pyr, unmarked, write


@pytest.fixture(scope="module")
def url():
    initdb = shutil.which("initdb") or max(
        glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None
    )
    if not initdb:
        pytest.skip("PostgreSQL's initdb is not installed")
    # PostgreSQL will not run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def call(program, *words):
            command = [Path(initdb).with_name(program), "-D", f"{folder}/data", *words]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        call("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -F"
        call("pg_ctl", "-w", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield f"postgresql://tester:hush@127.0.0.1:{port}/postgres"
        finally:
            call("pg_ctl", "-m", "immediate", "stop")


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


def test_postgres_gives_the_same_experiment_as_sqlite(url, demo):
    server, options = Corpus(url), {"dataset": "demo", "similarity": "lexical"}
    server.build(SAMPLE, dataset="demo")
    # The test above leaves other documents on the server, which would change the idf.
    there, here = (each.experiment(**options, background="demo") for each in (server, demo))
    assert there == [pytest.approx(row) for row in here]
    assert server.export("training", "rows.parquet", dataset="demo") == 300
    assert server.report("page.html", dataset="demo") == 3
    assert "Experiment on demo" in Path("page.html").read_text()


def test_a_password_stays_out_of_messages(url):
    with pytest.raises(CorpusError, match="absent") as caught:
        Corpus(url.removesuffix("postgres") + "absent").status()
    assert "hush" not in str(caught.value)

"""What we assume of SQLite's URIs, of libpq's URLs, and of a pooler."""

import json
import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from sqlalchemy import make_url

from benchmarks.server import execute, free_port
from corpusdb import Corpus
from corpusdb.db.database import Database
from corpusdb.db.sqlite import file_uri
from corpusdb.db.target import parse_target
from tests.floods import LEVEE, rows
from tests.invented import write
from tests.processes import start


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b.db"), "file:////server/share/a%20b.db"),
        (PureWindowsPath(r"C:\data\a.db"), "file:///C:/data/a.db"),
        (PurePosixPath("/data/a?#.db"), "file:///data/a%3F%23.db"),
    ],
)
def test_a_files_uri_names_no_host(path, uri):
    assert file_uri(path) == uri


@pytest.mark.parametrize(
    ("url", "query"),
    [
        (
            "postgresql://me@a:1,[::1]:2/x?sslmode=require",
            {"host": "a,::1", "port": "1,2", "sslmode": "require"},
        ),
        ("postgres://a,b/x", {"host": "a,b"}),
        ("postgresql://%2Frun%2Fpg/x", {"host": "/run/pg"}),
    ],
)
def test_a_url_may_have_several_hosts_or_a_socket(url, query):
    parsed = parse_target(url)
    assert (parsed.host, parsed.database, parsed.query) == (None, "x", query)


def test_the_second_host_serves_if_the_first_is_down(url):
    Corpus(url).demo()
    both = url.replace("127.0.0.1", f"127.0.0.1:{free_port()},127.0.0.1")
    assert rows(Corpus(both), "SELECT count(*) FROM topic_coverage") == [(3,)]


def test_a_long_path_that_does_not_compress_is_stored(url, tmp_path):
    steps = (
        "".join(chr(0x4E00 + (n * 7919 + k * k * 31) % 20000) for k in range(80)) for n in range(15)
    )
    write(
        tmp_path / "in",
        {str(Path(*steps, "a.jsonl")): json.dumps({"docset": "a", "documents": [LEVEE]})},
    )
    assert Corpus(url).build(tmp_path / "in").ingest.stored == 1
    assert Corpus(url).build(tmp_path / "in").ingest.unchanged == 1


def test_a_turn_rests_on_no_session(url):
    """PgBouncer's transaction mode keeps only an open transaction on one server connection."""
    Corpus(url).demo()
    holders = (
        "SELECT state FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory'"
    )
    with Database(url).turn("inputs"):
        assert execute(url, holders) == [("idle in transaction",)]
    assert execute(url, holders) == []


@pytest.fixture
def pooled(url):
    """The same database, behind PgBouncer in transaction mode."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    server, port = make_url(url), free_port()
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        settings = f"""
[databases]
* = host=127.0.0.1 port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
server_round_robin = 1
"""
        write(Path(folder), {"ini": settings, "users": f'"tester" "{server.password}"\n'})
        with subprocess.Popen(
            [program or pytest.skip("PgBouncer is not installed"), "ini"],
            cwd=folder,
            user="nobody" if os.geteuid() == 0 else None,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                assert any("process up" in line for line in process.stderr)
                threading.Thread(target=process.stderr.read, daemon=True).start()
                yield server.set(port=port).render_as_string(hide_password=False)
            finally:
                process.kill()


def test_builds_take_turns_behind_pgbouncer(pooled, demo_file):
    waiting = []

    def meanwhile(stage, done, total):
        if stage == "Storing docsets" and not waiting:
            waiting.append(second := start("demo", "--db", pooled))
            assert "another corpusdb command is writing to it" in second.stderr.readline()

    (corpus := Corpus(pooled, progress=meanwhile)).demo()
    assert "Files: 0 stored" in waiting[0].communicate()[0]
    assert corpus.query("system_ranking") == Corpus(demo_file).query("system_ranking")

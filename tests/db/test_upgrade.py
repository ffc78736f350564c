"""`schemas/` has a dump of the demo corpus in each schema that was released."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine

from benchmarks.server import execute
from corpusdb import Corpus, CorpusError, __version__
from corpusdb.db import migrate
from corpusdb.db.target import parse_target
from corpusdb.resources import SAMPLE
from tests.floods import change, dump, rows, views
from tests.processes import finish, limited, start

DUMPS = sorted((Path(__file__).parent / "schemas").glob("*.sql"))
OLDER = pytest.mark.parametrize(
    "old", [file for file in DUMPS if file.stem != migrate.HEAD], ids=lambda file: file.stem
)
MINE = """
    CREATE TABLE mine AS SELECT 7 AS x;
    CREATE VIEW my_counts AS SELECT sum(positive) + max(x) AS n FROM topic_coverage, mine;
    CREATE VIEW my_total AS SELECT n FROM my_counts;
    CREATE INDEX my_index ON scu (label);
"""
TRIGGER = "CREATE TRIGGER noted INSTEAD OF INSERT ON scu_weight BEGIN UPDATE mine SET x = 8; END;"


def load(old, more=""):
    with closing(sqlite3.connect(file := "corpus.db")) as plain:
        plain.executescript(old.read_text() + more)
    return Path(file)


def tables(file, shape=None):
    """Each table's columns and rows, or only the columns that `shape` has."""
    with closing(sqlite3.connect(file)) as plain:
        names = plain.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        found = {}
        # `peer_draft` has become entries of the log, as test_upgrade_reviews.py shows.
        for name in shape or {name for (name,) in names} - {"alembic_version", "peer_draft"}:
            cursor = plain.execute(f"SELECT {shape[name][0] if shape else '*'} FROM {name}")
            found[name] = ", ".join(column[0] for column in cursor.description), cursor.fetchall()
        return found


def test_the_newest_dump_is_upgraded_only_if_the_schema_has_changed_since(run):
    is_current = DUMPS[-1].stem == migrate.HEAD
    load(DUMPS[-1])
    assert ("up to date" in run("upgrade").stdout) == is_current
    assert (run("check").exit_code, not list(Path().glob("*.bak"))) == (0, is_current)


@OLDER
def test_an_older_corpus_is_copied_and_upgraded_with_every_row(corpus, demo_file, run, old):
    file = load(old, MINE + TRIGGER)
    before, whole = tables(file), dump(file)
    with pytest.raises(CorpusError, match="run `corpusdb upgrade`"):
        corpus.status()

    assert f"corpus.db.{old.stem}.bak" in run("upgrade").stdout
    assert dump(f"corpus.db.{old.stem}.bak") == whole
    assert tables(file, before) == before
    assert run("check").exit_code == 0
    fresh = Corpus(demo_file)
    assert rows(corpus, "SELECT n FROM my_total") == [(fresh.status().total["positive"] + 7,)]
    own = "SELECT name FROM sqlite_master WHERE name IN ('noted', 'my_index') ORDER BY 1"
    assert rows(corpus, own) == [("my_index",), ("noted",)]

    corpus.demo()
    assert rows(corpus, "table1") == rows(fresh, "table1")
    assert views(corpus)["sentence_label"] == views(fresh)["sentence_label"]


def copied(sqlite_file, url, revision):
    """Put an older corpus on a server, and return its tables."""
    source, engine = create_engine(f"sqlite:///{sqlite_file}"), create_engine(parse_target(url))
    (shape := MetaData()).reflect(source)
    ours = [table for table in shape.sorted_tables if table.name != "alembic_version"]
    with source.connect() as file, engine.begin() as server:
        command.upgrade(migrate.alembic_config(server), revision)
        for table in ours:
            if content := file.execute(table.select()).mappings().all():
                server.execute(table.insert(), content)
        made = "SELECT sql FROM sqlite_master WHERE type = 'view' ORDER BY rowid"
        for (sql,) in file.exec_driver_sql(made):
            server.exec_driver_sql(sql.replace("group_concat(", "string_agg("))
    for each in (source, engine):
        each.dispose()
    return ours


@OLDER
def test_on_a_server_rows_views_and_grants_survive(url, old):
    ours = [table for table in copied(load(old), url, old.stem) if table.name != "peer_draft"]
    execute(url, MINE + "GRANT SELECT ON topic_coverage TO PUBLIC")

    def state():
        selects = [f"SELECT {', '.join(t.c.keys())} FROM {t.name}" for t in ours]
        selects += ["SELECT n FROM my_total"]
        selects += ["SELECT relacl::text FROM pg_class WHERE relname = 'topic_coverage'"]
        return [sorted(execute(url, sql), key=repr) for sql in selects]

    before = state()
    assert Corpus(url).upgrade() == (old.stem, migrate.HEAD, None)
    assert state() == before
    assert not any(row["faults"] for row in Corpus(url).check())
    is_current = f"'{__version__}'" in old.read_text()
    assert Corpus(url).demo().label.labelled == (0 if is_current else 3)


def test_a_users_view_is_never_replaced_by_a_new_one_of_ours(corpus, demo_file):
    def names(file):
        return {name for (name,) in change(file, "SELECT tbl_name FROM sqlite_master")}

    added = sorted(names(demo_file) - names(load(DUMPS[0])))
    change("corpus.db", ";".join(f"CREATE VIEW {name} AS SELECT 1" for name in added))
    before = corpus.file.read_bytes()
    with pytest.raises(CorpusError, match=f"has its own {', '.join(added)}, .* rename yours"):
        corpus.upgrade()
    assert corpus.file.read_bytes() == before


def test_a_new_corpus_takes_no_name_from_a_user_of_the_server(url):
    execute(url, "CREATE VIEW peer_score AS SELECT 1 AS x")
    with pytest.raises(CorpusError, match="has its own peer_score"):
        Corpus(url).demo()
    assert execute(url, "SELECT x FROM peer_score") == [(1,)]


def test_with_no_room_for_the_copy_nothing_is_upgraded(tmp_path):
    before = load(DUMPS[0]).read_bytes()
    status, (line,) = finish(start("upgrade", before=limited("FSIZE", 50_000)))
    assert (status, "make room" in line) == (1, True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize("words", ["status", "upgrade", "check", "demo", "remove --run 1"])
def test_a_newer_corpus_is_refused_by_name(demo, run, words):
    change(demo.file, "UPDATE alembic_version SET version_num = '9999'")
    change(demo.file, "UPDATE run SET version = '9.1.0'")
    before, result = demo.file.read_bytes(), run(*words.split())
    assert (result.exit_code, demo.file.read_bytes()) == (1, before)
    assert "corpus.db: has schema 9999, last used by corpusdb 9.1.0" in result.stderr


@pytest.mark.parametrize("old", DUMPS, ids=lambda file: file.stem)
def test_the_same_files_add_nothing_to_a_released_corpus(corpus, old):
    file = load(old)
    corpus.upgrade()
    # The dump has another folder for the sample, so each file is read again.
    records = ("topic", "document", "sentence", "summary", "pyramid", "annotation", "link")
    records += ("run_docset",)
    before = {name: content for name, content in tables(file).items() if name in records}
    assert corpus.ingest(SAMPLE, dataset="demo").stored > 0
    assert tables(file, before) == before


@pytest.mark.parametrize(
    ("coefficients", "name"), [("duc2006-b15b9416", "embedding"), ("mine-12345678", None)]
)
def test_an_older_run_gets_its_judge_unless_that_was_the_users_own(corpus, coefficients, name):
    settings = {"similarity": "all-MiniLM", "entailment": "none", "coefficients": coefficients}
    values = f"999, 'autolabel', '{json.dumps(settings)}', '0.5.0', '2026-01-01'"
    load(DUMPS[0], f"INSERT INTO run (id, step, settings, version, started_at) VALUES ({values});")
    corpus.upgrade()
    ((stored,),) = rows(corpus, "SELECT judge FROM run WHERE id = 999")
    assert (stored and json.loads(stored)["name"]) == name


@pytest.mark.parametrize("old", DUMPS, ids=lambda file: file.stem)
def test_an_older_corpus_gets_the_order_that_a_new_one_has(corpus, demo_file, old):
    load(old)
    corpus.upgrade()
    order = "SELECT docset, document, docset_position, document_position FROM document_text"
    assert rows(corpus, order) == rows(Corpus(demo_file), order)

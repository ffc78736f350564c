import re
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine
from sqlalchemy.exc import IntegrityError

from corpusdb.db import migrate
from corpusdb.db.database import Database
from corpusdb.db.schema import metadata


def clauses(connection):
    """Each table's columns and constraints, and each index, as SQLite holds them."""
    found = connection.exec_driver_sql(
        "SELECT name, sql FROM sqlite_master"
        " WHERE type <> 'view' AND sql IS NOT NULL AND tbl_name <> 'alembic_version'"
    )
    return {
        name: set(re.split(r",? ?\n\t?|, (?=\w+ (?:TEXT|INTEGER|BOOLEAN))", sql))
        for name, sql in found
    }


def columns(connection):
    """The columns of each table and view, in order."""
    query = "SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c"
    return connection.exec_driver_sql(f"{query} ORDER BY m.name, cid").all()


def test_the_migrations_make_what_the_models_describe():
    Database("new.db").create()
    with (
        create_engine("sqlite://").connect() as migrated,
        create_engine("sqlite:///new.db").connect() as modelled,
    ):
        migrate.upgrade(migrated)
        assert MigrationContext.configure(modelled).get_current_revision() == migrate.HEAD
        assert columns(migrated) == columns(modelled)
        assert compare_metadata(MigrationContext.configure(migrated), metadata) == []
        # Alembic's comparison overlooks check constraints.
        assert clauses(migrated) == clauses(modelled)


def test_head_names_the_newest_migration():
    assert ScriptDirectory.from_config(migrate.alembic_config()).get_heads() == [migrate.HEAD]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE sentence SET document_id = 99",
        "UPDATE sentence SET char_end = char_start",
        "UPDATE scu SET uid = 1",
        "UPDATE placement SET reason = 'placed and unplaced'",
    ],
)
def test_constraints_are_enforced(built, tmp_path, statement):
    with Database(str(tmp_path / "corpus.db")).write() as connection, pytest.raises(IntegrityError):
        connection.exec_driver_sql(statement)


def test_any_sqlite_client_reads_the_views(built, tmp_path):
    with closing(sqlite3.connect(tmp_path / "corpus.db")) as plain:
        assert plain.execute("SELECT sum(positive) FROM topic_coverage").fetchall() == [(4,)]


def test_the_views_give_each_scus_contributors_and_each_topics_narrative(demo):
    parts = demo.query(
        "SELECT its.*, summary_text.text AS whole FROM scu_contributor AS its JOIN summary_text"
        " ON summary_text.docset = its.docset AND author = reference"
    )
    assert all(row["text"] in row["whole"] for row in parts)
    assert all(row["char_end"] - row["char_start"] == len(row["text"]) for row in parts)
    weights = demo.query("SELECT sum(weight) AS total FROM scu_weight")[0]["total"]
    assert len({row["contributor_id"] for row in parts}) == weights
    topics = demo.query("SELECT * FROM docset_topic ORDER BY docset")
    assert topics[0]["title"] == "Flooding in Harrowmere" and all(t["narrative"] for t in topics)

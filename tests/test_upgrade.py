import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from tests.floods import dump, rows, views


def tables(file, shape=None):
    """Each table's columns and rows, or only the columns that `shape` has."""
    with closing(sqlite3.connect(file)) as plain:
        names = plain.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        found = {}
        for name in shape or {name for (name,) in names} - {"alembic_version"}:
            cursor = plain.execute(f"SELECT {shape[name][0] if shape else '*'} FROM {name}")
            found[name] = ", ".join(column[0] for column in cursor.description), cursor.fetchall()
        return found


@pytest.mark.parametrize("old", sorted((Path(__file__).parent / "schemas").glob("*.sql")))
def test_an_older_corpus_is_copied_and_upgraded_with_every_row(corpus, data, run, tmp_path, old):
    file = tmp_path / "corpus.db"
    with closing(sqlite3.connect(file)) as plain:
        plain.executescript(old.read_text() + "CREATE TABLE mine AS SELECT 7 AS x;")
    before, whole = tables(file), dump(file)
    with pytest.raises(CorpusError, match="run `corpusdb upgrade`"):
        corpus.status()

    assert f"corpus.db.{old.stem}.bak" in run("upgrade").stdout
    assert dump(tmp_path / f"corpus.db.{old.stem}.bak") == whole
    assert tables(file, before) == before
    assert "up to date" in run("upgrade").stdout

    fresh = Corpus(tmp_path / "fresh.db")
    fresh.build(data)
    assert views(corpus) == views(fresh)
    corpus.build(data)
    assert (views(corpus), rows(corpus, "table1")) == (views(fresh), rows(fresh, "table1"))

import pytest

from corpusdb import CorpusError
from tests.floods import dump


def test_a_named_query_takes_optional_parameters(built):
    (row,) = built.query("coverage")
    assert (row["docset"], row["contributors"], row["placed"], row["negative"]) == (
        "D9901",
        3,
        3,
        1,
    )
    assert built.query("coverage", {"docset": "D9902"}) == []


def test_a_sql_file_runs(built, tmp_path):
    file = tmp_path / "mine.sql"
    file.write_text("\ufeff-- note: it's mine; really\nSELECT count(*) AS n FROM scu_weight;\n")
    assert built.query(file) == [{"n": 4}]


def test_parameters_are_bound_and_quoted_colons_are_not_parameters(built):
    value = "'; DROP TABLE scu; --"
    assert built.query("SELECT :v AS v, ' :w; 5%' AS w", {"v": value}) == [
        {"v": value, "w": " :w; 5%"}
    ]


def test_repeated_column_names_lose_no_value(built):
    assert built.query("SELECT 1 AS a, 2 AS a") == [{"a": 1, "a_2": 2}]


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM scu",
        "WITH one AS (SELECT 1) DELETE FROM pick RETURNING id",
        "DROP VIEW scu_weight",
        "PRAGMA query_only = OFF",
        "PRAGMA journal_mode = WAL",
        "ATTACH 'new.db' AS new",
        "VACUUM INTO 'new.db'",
        "SELECT 1; DELETE FROM scu",
    ],
)
def test_a_query_cannot_write(built, tmp_path, statement):
    before = dump(tmp_path / "corpus.db")
    with pytest.raises(CorpusError):
        built.query(statement)
    assert dump(tmp_path / "corpus.db") == before
    assert not (tmp_path / "new.db").exists()


@pytest.mark.parametrize(
    ("query", "params", "message"),
    [
        ("coverge", {}, "did you mean coverage"),
        ("coverage", {"topic": "x"}, "no parameter 'topic'; it takes dataset, docset"),
        ("SELECT :w", {}, "--param w=VALUE"),
        ("SELECT nope FROM scu_weight", {}, "no such column: nope"),
        ("SELECT w.wieght FROM scu_weight AS w", {}, "did you mean weight"),
        ("SELECT score FROM peer_score", {}, "did you mean modified_score or original_score"),
        ("SELECT votes FROM scu_weight", {}, "has dataset, .*votes is a column of sentence_pair"),
        ("SELECT * FROM scu_wieght", {}, "did you mean scu_weight"),
        ("peer_score", {}, r"SELECT \* FROM peer_score"),
        ("pyramid", {"docst": "x"}, "did you mean docset"),
        ("gone.sql", {}, "gone.sql: No such file"),
    ],
)
def test_mistakes_get_a_remedy(built, query, params, message):
    with pytest.raises(CorpusError, match=message):
        built.query(query, params)


def test_a_mistyped_docset_gives_no_rows_and_a_warning(built, run):
    result = run("query", "pyramid", "--param", "docset=d9901", "--format", "jsonl")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "no docset 'd9901'; did you mean D9901?" in result.stderr


def test_a_stream_that_is_left_unread_does_not_lock_writers_out(demo, monkeypatch):
    monkeypatch.setattr("corpusdb.db.sqlite._LOCK_SECONDS", 0.1)
    with demo.stream("SELECT a.text FROM sentence AS a, sentence AS b") as (_, unread):
        assert next(unread)
    assert demo.label("copeck").labelled == 3

"""Each named query, on a docset small enough to count by eye."""

import sqlite3
from contextlib import closing

import pytest

from corpusdb import __version__
from corpusdb.db.queries import named_queries
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, PEER_1, PYRAMID, rows
from tests.invented import pan, unmarked, write


@pytest.fixture
def rated(corpus, data):
    """Peer 1 has a second annotation, which finds nothing. Peer 3 repeats it, and paraphrases."""
    more = {
        "pans/8.D9901.M.100.A.1.pan": pan(PYRAMID, unmarked(PEER_1)),
        "pans/7.D9901.M.100.A.3.pan": pan(
            PYRAMID, f"[1:{LEVEE}]\n[4:Damage ran into millions].\n[0:Sad]."
        ),
    }
    corpus.build(write(data, more))
    return corpus


KEY = ("local", "D9901")
ONE, TWO = "VWS20310312.0001", "VWS20310313.0002"
EXPECTED = {
    # Peer 1 counts half a sentence with an SCU, which makes 4.5 and 3.5.
    "table1": [(*KEY, 7, 5, 4, 7, 50.0), ("local", "total", 7, 5, 4, 7, 50.0)],
    "table2": [
        ("auto", 4, 2.3, 1.3, 1.0, 55.6, 80.0, 44.4),
        ("manual", 3, 2.0, 2.0, 0.0, 100.0, 0.0, 0.0),
    ],
    "table3": [(*KEY, 4, 57.1, 5, 71.4, 7), ("local", "total", 4, 57.1, 5, 71.4, 7)],
    "figure4": [(1, 3, 3, 60.0), (2, 1, 2, 40.0)],
    "rater_agreement": [("0", 0, 0.0), ("1", 1, 100.0), ("2 or more", 0, 0.0)],
    "pyramid": [
        (*KEY, 3, 1, 1, "fact 1", 2, 1, None),
        (*KEY, 2, 1, 2, "fact 2", 1, 2, None),
        (*KEY, 1, 2, 3, "fact 3", 1, 1, None),
        (*KEY, 1, 2, 4, "fact 4", 1, 0, None),
    ],
    "system_ranking": [
        ("local", 1, "3", 1, 0.8, 0.8, 0.8, 2.0),
        ("local", 2, "2", 1, 0.6, 0.6, 0.6, 2.0),
        ("local", 3, "1", 1, 0.3, 0.3, 0.3, 0.5),
    ],
    "scu_sentences": [
        (*KEY, 1, "fact 1", 3, ONE, 1, 2, 3, LEVEE),
        (*KEY, 2, "fact 2", 2, ONE, 2, 1, 1, MOVED),
        (*KEY, 2, "fact 2", 2, TWO, 0, 1, 1, MOVED),
        (*KEY, 3, "fact 3", 1, TWO, 1, 1, 1, BRIDGE),
    ],
    "uncovered_scus": [(*KEY, 4, "fact 4", 1, 1)],
    "disagreements": [(*KEY, ONE, 1, 1, "fact 1", 2, 1, 1, LEVEE)],
    "unplaced": [("local", "not in the source", 1, 20.0)],
    "methods": [("local", "exact", 3, 3, 3), ("local", "compressed", 1, 1, 1)],
    "label_by_position": [
        (0, 1, 0, 0, 0.0, 0.0, None),
        (1, 2, 2, 0, 100.0, 100.0, 100.0),
        (2, 2, 2, 0, 100.0, 100.0, 100.0),
        (3, 2, 0, 1, 50.0, 0.0, 0.0),
    ],
    "coverage": [(*KEY, 7, 4, 5, 4, 4, 1, 2)],
    "compare_ottawa": [],
    "runs": [(1, "label", 1, 1, 1, __version__, '{"matcher": "span"}')],
}


@pytest.mark.parametrize("name", named_queries())
def test_rows_by_name_and_in_any_client(rated, tmp_path, name):
    assert rows(rated, name) == EXPECTED[name]
    query = named_queries()[name]
    with closing(sqlite3.connect(tmp_path / "corpus.db")) as plain:
        values = {**dict.fromkeys(query.parameters), "dataset": "local", "docset": "D9901"}
        assert plain.execute(query.sql, values).fetchall() == EXPECTED[name]
    assert rated.query(name, {"docset": "D9902"}) == rated.query(name, {"dataset": "x"}) == []


@pytest.mark.parametrize(
    ("name", "param", "count"),
    [
        ("scu_sentences", "scu=2", 2),
        ("uncovered_scus", "min_weight=2", 0),
        ("label_by_position", "last=2", 3),
    ],
)
def test_parameters_of_their_own(rated, run, name, param, count):
    assert (
        len(run("query", name, "--param", param, "--format", "jsonl").stdout.splitlines()) == count
    )


def test_a_negative_pair_needs_the_scu_absent_from_the_whole_peer(built):
    pairs = "SELECT DISTINCT text, scu_uid, label FROM sentence_pair WHERE label <> 'unjudged'"
    # Peer 1 has SCU 1 elsewhere, peer 2 has 2 and 3, and it shows too little of the bridge.
    assert set(rows(built, pairs)) == {
        *[(LEVEE, 1, "positive"), (MOVED, 2, "positive"), (BRIDGE, 3, "positive")],
        *[(text, uid, "negative") for text in (LEVEE, BOATS) for uid in (2, 3, 4)],
        *[(MOVED, 1, "negative"), (MOVED, 4, "negative")],
    }

"""Inferred links, and the mark of where each label came from."""

import json
from pathlib import Path

from corpusdb import Corpus
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, WEATHER, change, rows

SCUS = [
    "The river broke through the levee",
    "Thousands of residents were moved",
    "Arson is suspected",
]
PAIRS = (
    "SELECT text, scu_uid, label, label_source FROM sentence_pair WHERE label_source IS NOT NULL"
)


def build(corpus, *peers):
    line = {"docset": "a", "documents": [[LEVEE, MOVED, BOATS, BRIDGE, WEATHER]], "scus": SCUS}
    Path("a.jsonl").write_text(
        json.dumps(line | {"peers": [{"text": t, "scus": s} for t, s in peers]})
    )
    corpus.build("a.jsonl")
    return rows(corpus, "SELECT text, scu_uid, label_source FROM sentence_scu ORDER BY 2")


def test_the_sentence_that_says_an_scu_is_linked_and_one_that_does_not_is_not(corpus):
    assert build(corpus, (f"{BOATS} {LEVEE} {MOVED}", [1, 2]), (WEATHER, [3])) == [
        (LEVEE, 1, "inferred"),
        (MOVED, 2, "inferred"),
    ]
    assert corpus.status().total["by_elimination"] == 2
    assert not any(row["faults"] for row in corpus.check())


def test_an_scu_in_a_peers_own_words_gives_no_link(corpus):
    assert build(corpus, (f"Police say that arson is suspected. {BOATS}", [3])) == []


def test_peers_that_show_the_sentence_and_lack_the_scu_speak_against_it(corpus):
    against = [(f"{LEVEE} {other}", []) for other in (MOVED, BRIDGE, WEATHER, "")] * 2
    assert build(corpus, (f"{BOATS} {LEVEE}", [1]), *against) == []


def test_each_view_export_and_card_says_where_a_label_came_from(corpus):
    marked = {"uid": 1, "text": "broke through"}
    links = build(corpus, (LEVEE, [marked]), (f"{LEVEE} {MOVED}", [1, 2]), (BOATS, []))
    assert links == [(LEVEE, 1, "annotated"), (MOVED, 2, "inferred")]
    sentences = dict(rows(corpus, "SELECT text, label_source FROM sentence_label"))
    assert sentences == {
        LEVEE: "annotated",
        MOVED: "inferred",
        BOATS: "annotated",
        BRIDGE: None,
        WEATHER: None,
    }
    assert (
        rows(
            corpus,
            "SELECT * FROM sentence_pair WHERE (label = 'unjudged') <> (label_source IS NULL)",
        )
        == []
    )
    for what, to, annotated in (
        ("sentences", "a.csv", 2),
        ("scu", "a.scu", 2),
        ("listing", "a.txt", 1),
    ):
        assert corpus.export(what, to).card["counts"]["label_sources"] == {
            "annotated": annotated,
            "inferred": 1,
        }
        assert Path(to).read_text().count("inferred") == 1

    corpus.export("pairs", "pairs.csv", no_text=True)
    Path("b.jsonl").write_text(
        json.dumps({"docset": "a", "documents": [[LEVEE, MOVED, BOATS, BRIDGE, WEATHER]]})
    )
    (restored := Corpus("b.db")).build("b.jsonl", "pairs.csv")
    assert sorted(rows(restored, PAIRS)) == sorted(
        (*row[:3], "imported") for row in rows(corpus, PAIRS)
    )


def test_labels_of_an_earlier_release_are_made_again(corpus):
    build(corpus, (LEVEE, [1]))
    change(corpus.file, "UPDATE run SET version = '0.5.0'; DELETE FROM link")
    assert build(corpus, (LEVEE, [1])) == [(LEVEE, 1, "inferred")]

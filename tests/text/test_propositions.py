import pytest

from corpusdb.text.pieces import clause_spans, summary_spans
from corpusdb.text.propositions import propositions_of


@pytest.fixture
def triples(spacy_model):
    return lambda text: [tuple(each) for each in propositions_of([text], spacy_model)[0]]


@pytest.mark.parametrize(
    "expected",
    [
        ("The baby", "slept", "", "SV"),
        ("She", "lives", "in Oslo", "SVA"),
        ("The soup", "is", "cold", "SVC"),
        ("Ann", "has not written", "a letter", "SVO"),
        ("Ann", "gave", "Bob a book", "SVOO"),
        ("He", "put", "the cup on the shelf", "SVOA"),
        ("They", "elected", "him president", "SVOC"),
        ("The news", "made", "her happy", "SVOC"),
    ],
    ids=lambda own: own[3],
)
def test_each_clause_type(triples, expected):
    assert triples(" ".join(expected[:3]).strip() + ".") == [expected]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Ann opened the door and greeted Bob.", ["Ann|opened|the door", "Ann|greeted|Bob"]),
        (
            "The mayor, who lost the vote, resigned.",
            ["The mayor|lost|the vote", "The mayor|resigned|"],
        ),
        (
            "The bridge that the army built collapsed.",
            ["the army|built|The bridge", "The bridge|collapsed|"],
        ),
        ("Ann Lee, the mayor, resigned.", ["Ann Lee|is|the mayor", "Ann Lee|resigned|"]),
        ("The town's bridge collapsed.", ["The town|has|bridge", "The town's bridge|collapsed|"]),
        ("Ann sold the farm on Monday.", ["Ann|sold|the farm on Monday", "Ann|sold|the farm"]),
    ],
)
def test_a_sentence_gives_each_thing_that_it_says(triples, sentence, expected):
    assert ["|".join(each[:3]) for each in triples(sentence)] == expected


def test_a_text_with_no_clause_is_its_own_proposition(triples):
    assert triples("Heavy floods") == [("Heavy floods", "", "", "text")]
    assert triples("...") == []


def test_without_a_parser_the_pieces_stand_in():
    (found,) = propositions_of(["The old levee gave way, and the town flooded, sadly."], None)
    assert [p.text for p in found] == ["The old levee gave way", "and the town flooded, sadly."]


def test_a_hard_wrapped_sentence_is_one_and_an_endless_one_is_cut():
    text = "The levee\n  gave way.\nNo full stop\nThe end."
    assert [text[a:b] for a, b in summary_spans(text)] == [
        "The levee\n  gave way.",
        "No full stop",
        "The end.",
    ]
    assert len(summary_spans("word " * 300)) == 3
    assert clause_spans("") == summary_spans(" \n-") == []

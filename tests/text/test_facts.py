import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusdb.text.facts.cutting import facts_of
from corpusdb.text.words import letters_of

CUTS = {
    "The ferry hit a rock and sank in minutes.": [
        "The ferry hit a rock.",
        "The ferry sank in minutes.",
    ],
    "The ferry sank, but all were saved.": ["The ferry sank.", "All were saved."],
    "The ferry sank; the crew swam ashore.": ["The ferry sank.", "The crew swam ashore."],
    "A storm hit the town, killing twelve people.": [
        "A storm hit the town.",
        "A storm killed twelve people.",
    ],
    "The flood, which killed twelve, closed the port.": [
        "The flood killed twelve.",
        "The flood closed the port.",
    ],
    "Ann Berg, the mayor, resigned. She left on Monday.": [
        "Ann Berg is the mayor.",
        "Ann Berg resigned.",
        "Ann Berg left on Monday.",
    ],
    "the ferry did n't sail , but the crew 's pay was safe .": [
        "The ferry didn't sail.",
        "The crew's pay was safe.",
    ],
    "## Summary\n\n1. The **ferry** sank [2].\n- **Crew:** [All](http://a.b) were saved\n\n---": [
        "The ferry sank.",
        "All were saved.",
    ],
}
# A part of any of these, standing alone, would say what the whole does not.
WHOLE = [
    "If the levee breaks, the town will flood and the port will close.",
    "The port closes when the river rises.",
    "The mayor denied that the levee broke and the town flooded.",
    "The harbour lies between the old mill and the north bridge.",
]


@pytest.fixture(
    params=["rules", pytest.param("parse", marks=pytest.mark.slow("models or WordNet"))]
)
def cut(request):
    parser = request.getfixturevalue("spacy_model") if request.param == "parse" else None
    return lambda text: [fact.text for fact in facts_of(text, parser)]


@pytest.mark.parametrize("text", CUTS)
def test_each_fact_is_a_sentence_that_stands_alone(cut, text):
    assert sorted(cut(text)) == sorted(CUTS[text])


@pytest.mark.parametrize("text", WHOLE)
def test_what_is_not_given_as_true_is_not_cut_out(cut, text):
    assert cut(text) == [text]


def test_a_pronoun_stays_where_two_people_may_be_meant(cut):
    assert cut("Ann Berg met Eva Lind. She resigned.")[-1] == "She resigned."


def test_the_parse_gives_each_circumstance_a_fact(spacy_model):
    text = "The council closed the old stone bridge on Monday after a long debate."
    assert [fact.text for fact in facts_of(text, spacy_model)] == [
        "The council closed the old stone bridge.",
        "The council closed the old stone bridge on Monday.",
        "The council closed the old stone bridge after a long debate.",
    ]


WORDS = "Ann Berg she it the ferry sank was and but who which when killing including , ; . ( ) -"


@given(st.lists(st.sampled_from([*WORDS.split(), "\n", "**", "#"]), max_size=25).map(" ".join))
def test_any_words_give_facts_with_ordered_spans_in_the_text(text):
    for fact in facts_of(text):
        edges = [edge for span in fact.spans for edge in span]
        assert letters_of(fact.text) and edges == sorted(edges) and edges[-1] <= len(text)

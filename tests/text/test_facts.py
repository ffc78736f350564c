from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusdb import Scorer
from corpusdb.text.facts.cutting import facts_of
from corpusdb.text.words import letters_of

CUTS = {
    "The ferry hit a rock and sank in minutes.": [
        "The ferry hit a rock.",
        "The ferry sank in minutes.",
    ],
    "The ferry sank, but all were saved.": ["The ferry sank.", "All were saved."],
    "The ferry sank; the crew swam ashore.": ["The ferry sank.", "The crew swam ashore."],
    "The flood, which killed two people, closed the port.": [
        "The flood killed two people.",
        "The flood closed the port.",
    ],
    "Ann Berg, the mayor, resigned in May. She left on Monday.": [
        "Ann Berg is the mayor.",
        "Ann Berg resigned in May.",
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
    "The mill shut. The cause? Damp. The Courier takes a look. Click here for pictures.": [
        "The mill shut.",
        "Damp.",
    ],
}
# A part of any of these, standing alone, would be garbled, or say what the whole does not.
WHOLE = [
    "If the levee breaks, the town will flood and the port will close.",
    "The port closes when the river rises.",
    "The mayor denied that the levee broke and the town flooded.",
    "The harbour lies between the old mill and the north bridge.",
    "The council closed the old stone bridge on Monday after a long debate.",
    "Nobody saw the wreck and called the police.",
    "The ferry hit a buoy and dragged it for miles.",
    "The mayor resigned two days after the ferry sank.",
    "The poll found: 31% of pupils walk, twice the 15% who did so in 1990; 12% ride a bicycle.",
    '"I was scared. It was dark," the pilot says.',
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
def test_where_no_cut_is_safe_the_words_stay_together(cut, text):
    assert cut(text) == [text]


def test_a_pronoun_stays_where_two_people_may_be_meant(cut):
    assert cut("Ann Berg met Eva Lind. She resigned.")[-1] == "She resigned."


def test_a_bolder_cut_needs_the_parser_to_agree(spacy_model):
    text = "A storm hit the town, killing twelve people."
    assert [fact.text for fact in facts_of(text)] == [text]
    found = [fact.text for fact in facts_of(text, spacy_model)]
    assert found == ["A storm hit the town.", "A storm killed twelve people."]


def test_a_long_unit_is_judged_in_stages():
    phrases = [
        "The council closed the old stone bridge",
        "on Monday night",
        "after a long and bitter debate.",
    ]
    unit = " ".join(phrases)
    short = " ".join(phrases[:2])
    score = partial(Scorer(judge="lexical").score, f"{phrases[0]}.")
    by_stages = score(scus=[*phrases, short, unit]).score
    assert score(references=unit).score == pytest.approx(by_stages, abs=0.01)
    assert score(scus=[unit]).score != pytest.approx(by_stages, abs=0.01)


WORDS = "Ann Berg she it the ferry sank was and but who which when killing including , ; . ( ) -"


@given(st.lists(st.sampled_from([*WORDS.split(), "\n", "**", "#"]), max_size=25).map(" ".join))
def test_any_words_give_facts_with_ordered_spans_in_the_text(text):
    for fact in facts_of(text):
        edges = [edge for span in fact.spans for edge in span]
        assert letters_of(fact.text) and edges == sorted(edges) and edges[-1] <= len(text)

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusdb.text.conflicts import conflicts
from corpusdb.text.numerals import NUMERAL, value_of
from corpusdb.text.premises import as_premise, names_in

CONFLICTS = """
    The ferry did not sink on Monday. | The ferry sank on Monday
    None of the forty passengers were rescued. | Forty passengers were rescued
    The ferry sank on Friday. | The ferry sank on Monday
    Ninety passengers were rescued. | Forty passengers were rescued
    90 passengers were rescued. | Forty passengers were rescued
    Prices fell sharply in March. | Prices rose in March
    The senate rejected the bill. | The senate approved the bill
    The mayor, Anna Ruiz, resigned. | The mayor Anna Berg resigned
    The plant opened in 1999. | The plant opened in 2004
    the ferry did n't sink . | The ferry sank
    The ferry sank. | The ferry did not sink
    Nobody was rescued. | All were rescued
    The captain never blamed fog. | The captain blamed fog
    It is not true that the ferry sank. | The ferry sank
    The storm hit Leeds on Monday. | The storm hit Bristol on Monday
    The fire cost $3 million. | The fire cost $5 million
    The vote was on May 12. | The vote was on May 3
    The court found him innocent. | The court found him guilty
    The drug is unsafe. | The drug is safe
    Maria Lopez won the prize. | John Carter won the prize
    No passengers were rescued. | Forty passengers were rescued
    On Friday the ferry sank near the pier. | The ferry sank on Monday
    The ferry sank near the pier on Friday. | The ferry sank on Monday
    Rescuers saved ninety people. | Forty people were saved
    Only four passengers were rescued. | Forty passengers were rescued
    The team lost the final. | The team won the final
    The team did not lose the final. | The team lost the final
    The company did not ban phones. | The company banned phones
    One passenger was rescued. | Forty passengers were rescued
    The ferry did not actually sink. | The ferry sank
    The captain denied that the ferry sank. | The ferry sank
    Unemployment fell to 5 percent. | Unemployment fell to 7%
"""
AGREEMENTS = """
    All 40 passengers were rescued. | Forty passengers were rescued
    The ferry, which did not have a licence, sank on Monday. | The ferry sank on Monday
    The ferry sank on Monday and was raised on Friday. | The ferry sank on Monday
    About 40 passengers were rescued. | 42 passengers were rescued
    Not only did the ferry sink, it burned. | The ferry sank
    Nobody died. | Everyone survived
    The senate did not approve the bill. | The senate rejected the bill
    The senate failed to pass the bill. | The senate did not pass the bill
    Officers arrested the captain. | Police arrested the captain
    The fire cost $2,500,000. | The fire cost 2.5 million dollars
    Forty passengers and 3 crew were rescued. | Forty passengers were rescued
    Nobody was hurt when the ferry sank. | The ferry sank
    No one died, and all passengers were rescued. | All passengers were rescued
    City beat United, who lost the title. | City won
    Smith lost to Jones. | Jones won against Smith
    Two hundred and five people came. | 205 people came
    The 40-year-old captain saved 12 passengers. | The captain is 40
    The No. 1 seed won. | The seed won
    Ann sold the car to Bob. | Bob bought the car from Ann
    Clinton visited China. | The President visited China
    The U.S. signed the treaty. | America signed the treaty
    The drug is not safe. | The drug is unsafe
    The ferry sank on Monday, not Friday. | The ferry sank on Monday
    Prices rose 5% to $10. | Prices rose by five percent
"""


@pytest.mark.parametrize("line", CONFLICTS.strip().splitlines(), ids=str.strip)
def test_a_denial_an_opposite_or_another_value_is_a_conflict(line):
    assert conflicts(*line.strip().split(" | "))


@pytest.mark.parametrize("line", AGREEMENTS.strip().splitlines(), ids=str.strip)
def test_another_wording_or_a_denial_of_something_else_is_none(line):
    assert not conflicts(*line.strip().split(" | "))


@given(st.lists(st.sampled_from(["not", "5", "Ann", "May", "rose", "fell", "ten"]) | st.text()))
def test_no_text_conflicts_with_itself(words):
    assert not conflicts(text := " ".join(words), text)


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,200", 1200), ("Forty-two", 42), ("2.5 million", 2.5e6), ("3bn", 3e9), ("two dozen", 24)],
)
def test_a_number_has_one_value_however_it_is_written(text, value):
    assert re.fullmatch(NUMERAL, text, re.IGNORECASE) and value_of(text) == value


@pytest.mark.parametrize(
    "text",
    [
        "Ann Berg's ferry sank, in Oslo.",
        "ann berg 's ferry sank , in oslo .",
        "* **Ann Berg\u2019s ferry** sank, in Oslo [3][14]",
    ],
)
def test_each_system_s_style_gives_the_same_premise(text):
    names = names_in(["Ann Berg has a ferry.", "Ferry trips end in Oslo."])
    assert as_premise(text, names) == "Ann Berg 's ferry sank , in Oslo ."

"""A peer that fits several versions of one source sentence equally."""

import pytest

from tests.floods import BOATS, WEATHER
from tests.matching.test_span_matcher import match

OPENING = "The harbour board voted to rebuild the northern ferry pier"
CLOSE = "before the autumn storms reach the coast."


def reissued(*asides):
    """A document for each aside, whose one sentence has it in the middle."""
    return [[f"{OPENING}, {aside}, {CLOSE}"] for aside in asides]


VERSIONS = reissued("built of oak", "made of old oak")


@pytest.mark.parametrize(
    ("text", "method"),
    [
        (f"{OPENING} {CLOSE}", "compressed"),
        (OPENING, "excerpt"),
        (f"{OPENING.replace('voted', 'chose')} {CLOSE}", "edited"),
        (f"{OPENING} and volunteers in fishing boats went from street to street.", "fused"),
    ],
)
def test_a_peer_that_leaves_out_what_differs_is_traced_to_every_version(text, method):
    places, labels = match(text.replace("ferry pier", "[1:ferry pier]"), [*VERSIONS, [BOATS]])
    assert places == [(0, "ferry pier"), (1, "ferry pier")]
    assert {place.method for place in labels.placements} == {method}
    assert labels.sources[0][0].sentence_ids[:2] == [0, 100]


def test_each_version_gets_its_own_offsets():
    places, labels = match(f"{OPENING[:-4]}[1:pier before] the autumn storms.", VERSIONS)
    assert places == [(0, "pier, built of oak, before"), (1, "pier, made of old oak, before")]
    assert [(pick.sentence_id, pick.words_shown) for pick in labels.picks] == [(0, 14), (100, 14)]


def test_a_repeat_of_a_version_is_placed_whatever_its_dateline():
    documents = [*VERSIONS, [f"VALE, May 3 (VWS) -- {VERSIONS[0][0]}"]]
    places, _ = match(f"{OPENING} before the [1:autumn storms].", documents)
    assert sorted(places) == [(n, "autumn storms") for n in range(3)]


def test_a_word_of_one_version_chooses_it():
    assert match(f"[1:{OPENING}], made of oak, {CLOSE}", VERSIONS)[0] == [(1, OPENING)]


def test_half_a_word_of_one_version_chooses_it():
    assert match(f"[1:{OPENING}], ma", VERSIONS)[0] == [(1, OPENING)]


def test_the_previous_peer_sentence_chooses_one_version():
    documents = [VERSIONS[0], [WEATHER, *VERSIONS[1]]]
    assert match(f"{WEATHER}\n[1:{OPENING}] {CLOSE}", documents)[0] == [(1, OPENING)]


@pytest.mark.parametrize(
    "documents",
    [
        reissued("at a cost of 4 million", "at a cost of 9 million"),
        reissued("which is safe", "which is not safe"),
        reissued("which is safe", "which isn't safe"),
        [VERSIONS[0], [f"{OPENING} in a year when its members were still paid in herring."]],
        [*VERSIONS, [f"{OPENING} in a year when its members were still paid in herring."]],
    ],
    ids=["numeral", "not", "n't", "another sentence", "versions and another sentence"],
)
def test_a_tie_between_different_statements_stays_ambiguous(documents):
    places, labels = match(f"[1:{OPENING}]", documents)
    assert (places, labels.picks) == (["ambiguous"], [])
    assert labels.sources[0][0].sentence_ids == []


def test_a_few_words_are_not_traced_to_versions():
    assert match("[1:The harbour board voted]", VERSIONS)[0] == ["ambiguous"]


def test_versions_that_hold_different_words_of_the_peer_stay_ambiguous():
    documents = reissued("built of oak", "made of pine")
    assert match(f"[1:{OPENING}], built of pine, {CLOSE}", documents)[0] == ["ambiguous"]

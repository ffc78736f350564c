import random

from rapidfuzz.distance import Levenshtein

from corpusdb.matching.copeck import TwoWayMatcher, allowed_edits, occurs_in
from corpusdb.matching.records import Sentence
from tests.floods import BOATS, LEVEE, MOVED, PAN_2, PYRAMID, WEATHER, labels, rows
from tests.invented import pan, write


def test_substring_search_agrees_with_brute_force():
    rng = random.Random(1)
    outcomes = set()
    for _ in range(500):
        pattern, text = ("".join(rng.choices("abc", k=rng.randint(3, 14))) for _ in range(2))
        cuts = (text[i:j] for i in range(len(text)) for j in range(i, len(text) + 1))
        expected = min(Levenshtein.distance(pattern, cut) for cut in cuts) <= allowed_edits(pattern)
        assert occurs_in(pattern, text) == expected
        outcomes.add(expected)
    assert outcomes == {True, False}


def test_matching_is_case_blind_and_two_way_and_skips_headlines():
    matcher = TwoWayMatcher([Sentence(1, 1, 0, LEVEE), Sentence(2, 1, 0, MOVED, True)])
    assert [hit.id for hit, _ in matcher.find(LEVEE.upper().replace(" EARLY", ""))] == [1]
    assert matcher.find("The river broke through") == []
    assert matcher.find(MOVED) == []


def test_a_contributor_goes_to_the_sentence_of_its_first_part(corpus, data):
    write(data, {PAN_2: pan(PYRAMID, f"[2:Four] {MOVED[5:]}\n[2+:{WEATHER}]")})
    corpus.build(data, matcher="copeck")
    assert set(rows(corpus, "SELECT text, scu_uid FROM sentence_scu")) == {(LEVEE, 1), (MOVED, 2)}
    assert (labels(corpus)[BOATS], labels(corpus)[WEATHER]) == ("negative", "unjudged")

import random

import pytest

from corpusdb.matching.records import Peer, PeerPart, Sentence
from corpusdb.matching.span import match_spans
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, WEATHER
from tests.invented import contributors, unmarked

QUOTE = "``We don't know the cost (yet),'' the U.S. mayor's office said."
SOURCE = [["River Floods Town", LEVEE, MOVED, BOATS], [BRIDGE, QUOTE, WEATHER]]


def match(marked, documents=SOURCE):
    """For each part: the (document, source words) of each place, or the reason that it has none."""
    sentences = [
        Sentence(100 * d + n, d, 1000 * n, text)
        for d, texts in enumerate(documents)
        for n, text in enumerate(texts)
    ]
    spans = [part[1:] for own in contributors(marked).values() for parts in own for part in parts]
    peer = Peer(1, unmarked(marked), tuple(PeerPart(n, n, span) for n, span in enumerate(spans)))
    labels = match_spans(sentences, [peer])
    by_id = {sentence.id: sentence for sentence in sentences}
    places = []
    for place in labels.placements:
        if place.reason:
            places.append(place.reason)
        else:
            s = by_id[place.sentence_id]
            places.append(
                (s.document_id, s.text[place.source_start - s.start : place.source_end - s.start])
            )
    return places, labels


@pytest.mark.parametrize(
    ("marked", "expected", "method"),
    [
        (f"[1:{LEVEE}]", (0, LEVEE), "exact"),
        ("The river [1:broke through the east]", (0, "broke through the east"), "excerpt"),
        (
            "The river [1:broke through the eastern levee.]",
            (0, "broke through the eastern levee"),
            "excerpt",
        ),
        (
            "The old [1:bridge collapsed] after noon.",
            (1, "bridge, a landmark since 1884, collapsed"),
            "compressed",
        ),
        (
            "Four thousand [1:locals were moved] to schools on higher ground.",
            (0, "were moved"),
            "edited",
        ),
        (
            "[1:forecasters expect dry] weather through the weekend .",
            (1, "Forecasters expect dry"),
            "exact",
        ),
        ("[1:River Floods Town.]", (0, "River Floods Town"), "exact"),
        (
            "The river bro[1:ke through the eas]tern levee early on Wednesday.",
            (0, "ke through the eas"),
            "exact",
        ),
        (
            "[1:`` We do n't know the cost -LRB- yet -RRB- , ''] the US mayor 's office said .",
            (1, "``We don't know the cost (yet),''"),
            "exact",
        ),
        (
            '[1:"We don\u2019t know the cost (yet),"] the U.S. mayor\'s office said.',
            (1, "``We don't know the cost (yet),''"),
            "exact",
        ),
        (
            "Volunteers in [1:fishing\nboats] went from street to street until\ndusk.",
            (0, "fishing boats"),
            "exact",
        ),
    ],
)
def test_an_edited_sentence_is_traced_to_its_exact_span(marked, expected, method):
    places, labels = match(marked)
    assert places == [expected]
    assert labels.placements[0].method == method


def test_similarity_falls_with_what_was_left_out():
    whole, cut = match("[1:The old] [2:stone bridge collapsed] shortly after noon.")[1].placements
    assert whole.similarity == 1.0
    assert cut.similarity == round(2 * 20 / (20 + 38), 4)


def test_a_part_across_a_fusion_lies_in_both_sentences():
    places, labels = match(
        "The river broke through [1:the eastern levee and volunteers]"
        " in fishing boats went from street to street."
    )
    assert places == [(0, "the eastern levee"), (0, "Volunteers")]
    assert {place.method for place in labels.placements} == {"fused"}


def test_a_peer_sentence_that_we_split_in_two_lies_in_both():
    documents = [["The levee was inspected by Prof.", "Example in the spring of that year."]]
    places, _ = match("The levee was [1:inspected by Prof. Example] in the spring.", documents)
    assert places == [(0, "inspected by Prof."), (0, "Example")]


def test_a_drag_that_catches_the_next_lines_article_links_one_sentence():
    places, _ = match(
        f"[1:{WEATHER}\nThe] river broke through the eastern levee early on Wednesday."
    )
    assert places == [(1, WEATHER)]


def test_a_repeated_sentence_is_placed_in_each_document_whatever_its_dateline():
    documents = [[LEVEE], [f"VALE (VWS) -- {LEVEE}"], [BOATS]]
    places, labels = match(
        "VALE (VWS) -- The river [1:broke through] the eastern levee early on Wednesday.", documents
    )
    assert places == [(0, "broke through"), (1, "broke through")]
    assert [pick.words_shown for pick in labels.picks] == [10, 12]


TWINS = [
    [BOATS, "The council said the school would stay closed until March."],
    [WEATHER, "The council said the school would stay closed until June."],
]


def test_the_rest_of_the_peer_sentence_chooses_between_near_copies():
    assert match("The council said [1:the school] would stay closed until June.", TWINS)[0] == [
        (1, "the school")
    ]


def test_the_previous_peer_sentence_chooses_when_the_rest_is_cut():
    assert match(f"{WEATHER}\nThe council said [1:the school] would stay", TWINS)[0] == [
        (1, "the school")
    ]


def test_a_tie_is_left_unplaced():
    places, labels = match("The council said [1:the school] would stay closed", TWINS)
    assert (places, labels.picks) == (["ambiguous"], [])


def test_a_whole_sentence_beats_a_longer_one_that_contains_it():
    documents = [[f"{LEVEE[:-1]}, the police said."], [LEVEE]]
    assert match(f"[1:{LEVEE}]", documents)[0] == [(1, LEVEE)]


@pytest.mark.parametrize(
    "marked",
    [
        "[1:A spring deluge drowned the riverside village].",
        "Protesters marched on parliament [1:early on Wednesday] demanding new elections.",
        "Traders [1:went from street to street] selling forged tickets for the cup final.",
    ],
)
def test_a_shared_phrase_does_not_place_a_foreign_sentence(marked):
    places, labels = match(marked)
    assert (places, labels.picks) == (["not in the source"], [])


def test_punctuation_alone_has_no_place():
    assert match(f"{LEVEE[:-1]}[1:.]")[0] == ["no words"]


def test_an_empty_peer_uses_nothing():
    assert match("")[1] == ([], [], [[]])


def test_any_jumble_of_source_text_gets_valid_places():
    rng = random.Random(1)
    tokens = " ".join(text for texts in SOURCE for text in texts).split()
    noise = ["\n", ".", "-LRB-", "&AMP;", "É", "\u0130", "\U0001f30a", "_", "and"]
    placed = 0
    for _ in range(500):
        words = []
        for _ in range(rng.randint(1, 6)):
            start = rng.randrange(len(tokens))
            words += tokens[start : start + rng.randint(1, 14)] + rng.sample(
                noise, rng.randint(0, 2)
            )
        text = " ".join(words)
        low, high = sorted(rng.sample(range(len(text) + 1), 2))
        documents = [*SOURCE, [f"VALE _ {LEVEE}", "Wet."]]
        places, labels = match(f"{text[:low]}[1:{text[low:high]}]{text[high:]}", documents)
        found = [place for place in labels.placements if not place.reason]
        assert len(places) == len(found) or len(places) == 1
        assert all(cut.strip() == cut != "" for _, cut in places[: len(found)])
        assert {place.sentence_id for place in found} <= {pick.sentence_id for pick in labels.picks}
        placed += bool(found)
    assert placed > 100

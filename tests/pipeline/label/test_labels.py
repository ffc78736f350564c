import pytest

from corpusdb import CorpusError
from corpusdb.pipeline.label import tracing
from tests.floods import (
    BOATS,
    BRIDGE,
    FILES,
    LEVEE,
    MOVED,
    PAN_1,
    PEER_1,
    PYRAMID,
    REFERENCES,
    WEATHER,
    labels,
    rows,
    views,
)
from tests.invented import pan, pyramid, write


def with_peer(corpus, data, marked):
    corpus.build(write(data, {"D9901.M.100.A.3.pan": pan(PYRAMID, marked)}))
    return labels(corpus)


def test_every_sentence_is_positive_negative_or_unjudged(built):
    columns = "position, text, is_headline, label, scu_count, weight_sum, weight_per_word, picks"
    assert rows(built, f"SELECT {columns} FROM sentence_label ORDER BY document, position") == [
        (0, "River Floods Town", 1, "unjudged", 0, 0, 0.0, 0),
        (1, LEVEE, 0, "positive", 1, 3, 0.3, 1),
        (2, MOVED, 0, "positive", 1, 2, 0.2, 1),
        (3, BOATS, 0, "negative", 0, 0, 0.0, 1),
        (0, MOVED, 0, "positive", 1, 2, 0.2, 1),
        (1, BRIDGE, 0, "positive", 1, 1, 1 / 12, 1),
        # Peer 9 used it, but nobody annotated peer 9.
        (2, WEATHER, 0, "unjudged", 0, 0, 0.0, 0),
    ]


def test_offsets_count_characters_of_the_document(built):
    cut = "substr(d.text, source_start + 1, source_end - source_start)"
    joined = "contributor_source JOIN document_text AS d USING (docset, document)"
    assert rows(built, f"SELECT peer, scu_uid, {cut} FROM {joined} ORDER BY scu_uid") == [
        ("1", 1, "broke through the eastern levee"),
        ("2", 2, MOVED),
        ("2", 2, MOVED),
        ("2", 3, "The old stone bridge, a landmark since 1884, collapsed"),
    ]


def test_two_annotations_of_one_peer_are_both_kept_and_vote(corpus, data):
    second = f"[1:The river broke] [1:through] the eastern levee early on Wednesday.\n[4:{BOATS}]"
    corpus.build(write(data, {"8.D9901.M.100.A.1.pan": pan(PYRAMID, second)}))
    scores = (
        "SELECT annotator, scu_count, modified_score FROM peer_score WHERE peer = '1' ORDER BY 1"
    )
    assert rows(corpus, scores) == [("7", 1, 0.6), ("8", 2, 0.8)]
    links = rows(corpus, "SELECT text, scu_uid, scu_label, weight, votes, picks FROM sentence_scu")
    assert {(LEVEE, 1, "fact 1", 3, 2, 2), (BOATS, 4, "fact 4", 1, 1, 2)} < set(links)
    assert labels(corpus)[BOATS] == "positive"


@pytest.mark.parametrize(
    ("marked", "label"),
    [
        ("Forecasters expect dry weather through the", "negative"),
        ("Forecasters expect dry weather through", "unjudged"),
        (f"[0:{WEATHER}]", "negative"),
        (f"{WEATHER}\n[4:A spring deluge ruined many shops].", "negative"),
        (f"{WEATHER[:-1]} [4:after ruinous losses].", "unjudged"),
        (f"{WEATHER[:-1]} [0:after ruinous losses].", "negative"),
        (f"[99:{WEATHER}]", "unjudged"),
    ],
)
def test_a_negative_needs_three_quarters_of_the_words_and_no_doubt(corpus, data, marked, label):
    assert with_peer(corpus, data, marked)[WEATHER] == label


def test_a_peer_whose_scu_has_no_span_gives_no_negatives(corpus, data):
    spanless = FILES[PAN_1].replace('label="broke through the eastern levee"', 'label="elsewhere"')
    corpus.build(write(data, {PAN_1: spanless}))
    assert labels(corpus)[BOATS] == "unjudged"
    assert rows(corpus, "SELECT reason FROM contributor_source WHERE peer = '1'") == [
        ("not in the peer text",)
    ]
    assert rows(corpus, "SELECT modified_score FROM peer_score WHERE peer = '1'") == [(0.6,)]


def test_scores_use_the_embedded_pyramid_and_labels_the_pyr(corpus, data):
    heavier = pyramid([*REFERENCES[:2], "[1:Water] [1:breached it].\n[4:Losses were heavy]."])
    result = corpus.build(write(data, {PAN_1: pan(heavier, PEER_1)}))
    assert rows(corpus, "SELECT weight_sum FROM peer_score WHERE peer = '1'") == [(4,)]
    assert rows(corpus, "SELECT weight FROM sentence_scu WHERE scu_uid = 1") == [(3,)]
    assert [problem.issue.kind for problem in result.ingest.warnings] == ["pyramid-differs"]


def test_views_show_the_latest_matcher_and_both_runs_stay(built):
    span = views(built)
    built.label("copeck")
    assert rows(built, "SELECT DISTINCT method FROM contributor_source WHERE reason IS NULL") == [
        ("copeck",)
    ]
    built.label("span")
    assert views(built) == span
    assert rows(built, "SELECT count(DISTINCT run_id) FROM placement") == [(2,)]


@pytest.fixture
def two_docsets(corpus, data):
    other = {name.replace("D9901", "D9902"): FILES[name] for name in FILES if "D9901" in name}
    corpus.ingest(write(data, other))
    return corpus


def test_labelling_one_docset_leaves_the_others_as_they_were(two_docsets):
    two_docsets.label()
    two_docsets.label("copeck", docset="D9902")
    methods = "SELECT docset, method FROM contributor_source WHERE scu_uid = 1 ORDER BY 1"
    assert rows(two_docsets, methods) == [("D9901", "exact"), ("D9902", "copeck")]
    with pytest.raises(CorpusError, match="did you mean D990"):
        two_docsets.label(docset="D9903")


def test_an_interrupted_run_is_hidden_and_then_finished(two_docsets, monkeypatch):
    calls = []

    def interrupted(*task):
        calls.append(task)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return tracing.match_spans(*task)

    monkeypatch.setitem(tracing.MATCHERS, "span", interrupted)
    with pytest.raises(KeyboardInterrupt):
        two_docsets.label()
    assert rows(two_docsets, "SELECT DISTINCT reason FROM contributor_source") == [
        ("not labelled",)
    ]
    assert two_docsets.label().labelled == 1
    assert rows(two_docsets, "SELECT positive FROM topic_coverage") == [(4,), (4,)]

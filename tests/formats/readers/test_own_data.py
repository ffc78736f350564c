"""A user's own data: .txt documents beside DUCView's files, and the JSONL form."""

import json
import textwrap

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.formats.readers.plain_text import make_document
from tests.floods import (
    BOATS,
    BRIDGE,
    LEVEE,
    MOVED,
    PAN_1,
    PEER_1,
    PEER_2,
    REFERENCES,
    dump,
    labels,
    rows,
    views,
)
from tests.invented import pan, pyr, pyramid, unmarked, write

FLOODS = pyramid(REFERENCES, regex=None).replace("D9901.M.100.A.", "essay_number_")
FIRES = pyramid(["[1:A mill burned]."], regex=None).replace("D9901.M.100.A.", "essay_number_")
STORY = f"{LEVEE} {MOVED}\n\n{BOATS}\n"
DOCUMENTS = "SELECT docset, document FROM document_text ORDER BY 1, 2"
PEERS = "SELECT docset, peer FROM peer_score ORDER BY 1, 2"


@pytest.mark.parametrize(
    ("story", "own", "peer"),
    [
        ("day 1.txt", "floods.pyr", "a.pan"),
        ("news/day 1.TXT", "floods.pyr", "a.pan"),
        ("docs/day 1.txt", "pyramid/floods.pyr", "pans/a.pan"),
    ],
)
def test_text_files_beside_a_pyramid_are_its_documents(corpus, data, story, own, peer):
    files = {story: STORY, own: pyr(FLOODS), peer: pan(FLOODS, PEER_1), "README.txt": "Notes."}
    corpus.build(write(data / "mine", files).parent)
    assert rows(corpus, DOCUMENTS)[2:] == [("floods", "day 1")]
    own_labels = "SELECT text, label FROM sentence_label WHERE docset = 'floods' ORDER BY position"
    assert rows(corpus, own_labels) == [
        (LEVEE, "positive"),
        (MOVED, "unjudged"),
        (BOATS, "negative"),
    ]
    assert rows(corpus, "SELECT role FROM summary_text WHERE author = 'a'") == [("peer",)]


def test_the_summaries_that_ducview_was_fed_are_no_documents(corpus, tmp_path):
    files = {"story.txt": STORY, "floods.pyr": pyr(FLOODS), "lead.pan": pan(FLOODS, PEER_1)}
    fed = {"lead.txt": unmarked(PEER_1), "b.txt": unmarked(REFERENCES[1]), "peers/new.txt": BRIDGE}
    assert corpus.build(write(tmp_path / "in", files | fed)).ingest.skipped == 3
    assert rows(corpus, DOCUMENTS) == [("floods", "story")]


def test_notes_in_nists_folders_are_no_documents(corpus, data):
    write(data, {"notes.txt": BOATS, "docs/D9901A/list.txt": BOATS, "scores/header.txt": BOATS})
    assert corpus.build(data).ingest.skipped == 3
    assert Corpus("pans.db").build(data / "pans", data / "notes.txt").ingest.skipped == 1


def test_documents_may_follow_in_a_later_call_but_not_come_alone(corpus, tmp_path):
    write(
        tmp_path / "in",
        {"docs/a.txt": STORY, "floods.pyr": pyr(FLOODS), "x.pan": pan(FLOODS, PEER_1)},
    )
    with pytest.raises(CorpusError, match=r"a\.txt is plain text .* give a \.pyr"):
        corpus.build("in/docs")
    corpus.build("in/floods.pyr", "in/x.pan")
    corpus.build("in/docs")
    assert labels(corpus)[LEVEE] == "positive"


def test_between_two_pyramids_a_folders_name_decides(corpus, tmp_path):
    files = {"floods.pyr": pyr(FLOODS), "fires.pyr": pyr(FIRES), "loose.txt": BOATS}
    files |= {"docs/Floods/a.txt": STORY, "docs/fires/a.txt": BRIDGE}
    (warning,) = corpus.build(write(tmp_path / "in", files)).ingest.warnings
    assert "loose.txt: could be a document of several docsets (fires, floods)" in str(warning)
    assert rows(corpus, DOCUMENTS) == [("fires", "a"), ("floods", "a")]


def test_two_pyramids_of_one_stem_stay_two_docsets(corpus, tmp_path):
    files = {}
    for name, own in (("wet", FLOODS), ("hot", FIRES)):
        files |= {
            f"{name}/p.pyr": pyr(own),
            f"{name}/x.pan": pan(own, PEER_1),
            f"{name}/{name}.txt": STORY,
        }
    corpus.build(write(tmp_path / "in", files))
    assert rows(corpus, DOCUMENTS) == [("hot/p", "hot"), ("wet/p", "wet")]
    assert rows(corpus, PEERS) == [("hot/p", "x"), ("wet/p", "x")]
    assert corpus.build("in/wet").ingest.unchanged == 3


@pytest.mark.parametrize("in_one_call", [True, False])
def test_two_systems_of_one_name_stay_two_in_every_docset(corpus, tmp_path, in_one_call):
    files = {"floods.pyr": pyr(FLOODS), "fires.pyr": pyr(FIRES)}
    files |= {"east/floods/run.pan": pan(FLOODS, PEER_1), "east/fires/run.pan": pan(FIRES, PEER_1)}
    write(tmp_path / "in", files)
    if not in_one_call:
        corpus.build("in")
    assert (
        corpus.build(
            write(tmp_path / "in", {"west/floods/run.pan": pan(FLOODS, PEER_2)})
        ).ingest.warnings
        == []
    )
    assert rows(corpus, PEERS) == [
        ("fires", "east/run"),
        ("floods", "east/run"),
        ("floods", "west/run"),
    ]
    authors = "SELECT DISTINCT author FROM summary_text WHERE role = 'peer' ORDER BY 1"
    assert rows(corpus, authors) == [("east/run",), ("west/run",)]


def test_two_annotations_of_one_text_stay_one_peer(built, tmp_path):
    again = pan(pyramid(REFERENCES), unmarked(PEER_1))
    built.build(write(tmp_path / "second", {PAN_1: again}))
    assert rows(built, PEERS) == [("D9901", "1"), ("D9901", "1"), ("D9901", "2")]


def test_two_unannotated_peers_of_one_number_stay_two(built, tmp_path):
    (warning,) = built.build(
        write(tmp_path / "rerun", {"peers/D9901.M.100.A.9": BOATS})
    ).ingest.warnings
    nines = "SELECT author FROM summary_text WHERE author LIKE '%9' ORDER BY 1"
    assert (warning.issue.kind, rows(built, nines)) == ("conflict", [("data/9",), ("rerun/9",)])


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        (f"Flood\n{LEVEE}\n{MOVED}", ["Flood", LEVEE, MOVED]),
        (textwrap.fill(f"{LEVEE} Mr. Ash left. {MOVED}", 33), [f"{LEVEE} Mr. Ash left. {MOVED}"]),
        (
            f"Flood\n{textwrap.fill(BRIDGE, 40)}\n\n{textwrap.fill(BOATS, 40)}",
            ["Flood", BRIDGE, BOATS],
        ),
    ],
)
def test_wrapped_lines_are_joined_and_other_lines_are_not(text, paragraphs):
    assert make_document("x", text).text.split("\n\n") == paragraphs


LINE = {
    "docset": "floods",
    "title": "Floods",
    "word_limit": 50,
    "documents": [{"id": "day1", "headline": "River Floods", "text": STORY}, BRIDGE],
    "references": [{"id": "A", "text": "A levee failed. People left."}, "The levee gave way."],
    "scus": [
        {
            "label": "A levee failed",
            "contributors": [{"reference": "A", "text": "A levee failed"}, "gave way"],
        },
        {"uid": 7, "label": "People left"},
    ],
    "peers": [
        {"id": "A", "text": [LEVEE, BOATS], "scus": [{"uid": 1, "text": "broke through"}]},
        {"id": "marks", "text": MOVED, "scus": [7]},
        {
            "id": "offsets",
            "text": f"\U0001f30a {LEVEE}",
            "scus": [{"uid": 1, "start": 6, "end": 11}],
        },
        BRIDGE,
    ],
}


def jsonl(tmp_path, *lines):
    text = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
    return write(tmp_path / "in", {"mine.jsonl": text})


def test_a_jsonl_line_is_a_whole_docset(corpus, tmp_path):
    result = corpus.build(jsonl(tmp_path, LINE)).ingest
    assert (result.stored, result.warnings, result.refused) == (1, [], [])
    counts = "SELECT title, word_limit, reference_summaries, peer_summaries FROM topic_coverage"
    assert rows(corpus, counts) == [("Floods", 50, 2, 4)]
    assert rows(corpus, DOCUMENTS) == [("floods", "day1"), ("floods", "floods-2")]
    assert rows(corpus, "SELECT peer, role, modified_score FROM summary_score ORDER BY 1, 2") == [
        *[("4", "peer", None), ("A", "peer", 0.6667), ("A", "reference", None)],
        *[
            ("marks", "peer", 0.3333),
            ("offsets", "peer", 0.6667),
            ("reference-2", "reference", None),
        ],
    ]
    assert rows(corpus, "SELECT source_text, method FROM scu_span ORDER BY peer") == [
        ("broke through", "exact"),
        ("river", "exact"),
    ]


def test_documents_and_references_are_enough(corpus, tmp_path):
    corpus.build(
        jsonl(tmp_path, {"id": 5, "documents": [STORY], "references": ["Wet."], "scus": None})
    )
    assert rows(corpus, "SELECT dataset, docset, role, text FROM summary_text") == [
        ("local", "5", "reference", "Wet.")
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{broken", "is not JSON"),
        ("[1]", "is not an object"),
        ({"documents": []}, "names no docset"),
        (LINE, "is on line 1 too"),
        ({"docset": "x", "documents": "one"}, "documents must be a list"),
        ({"docset": "x", "documents": [{"id": "a"}]}, "documents[0].text is missing"),
        ({"docset": "x", "scus": [{"label": "a", "weight": 0}]}, "scus[0].weight is 0"),
        ({"docset": "x", "peers": [{"text": "a", "scus": []}]}, "need a pyramid"),
        (
            {"docset": "x", "scus": ["a"], "peers": [{"text": "a", "scus": [0]}]},
            "uids count from 1",
        ),
    ],
)
def test_a_bad_line_is_refused_by_number_and_the_rest_go_in(corpus, tmp_path, line, words):
    (problem,) = corpus.build(jsonl(tmp_path, LINE, "", line)).ingest.refused
    assert words in problem.issue.message
    report = "SELECT path, line FROM ingest_report"
    assert rows(corpus, report) == [(str(tmp_path / "in" / "mine.jsonl"), 3)]
    assert rows(corpus, "SELECT docset FROM topic_coverage") == [("floods",)]
    corpus.build(jsonl(tmp_path, LINE))
    assert rows(corpus, report) == []


def test_indented_json_gets_one_message(corpus, tmp_path):
    (problem,) = corpus.build(jsonl(tmp_path, json.dumps(LINE, indent=1))).ingest.refused
    assert "one object on one line" in problem.issue.message


def test_a_mistyped_field_gets_a_warning(corpus, tmp_path):
    line = {"docset": "x", "documents": [BOATS], "reference": ["Wet."], "url": "mine"}
    (warning,) = corpus.build(jsonl(tmp_path, line)).ingest.warnings
    assert "did you mean references?" in warning.issue.message


def test_only_a_changed_line_is_stored_and_labelled_again(corpus, tmp_path):
    other = {**LINE, "docset": "more"}
    corpus.build(jsonl(tmp_path, LINE, other))
    before = dump(tmp_path / "corpus.db")
    assert (corpus.build("in").ingest.unchanged, dump(tmp_path / "corpus.db")) == (1, before)
    result = corpus.build(jsonl(tmp_path, LINE, {**other, "peers": LINE["peers"][:1]}))
    assert (result.label.labelled, result.label.unchanged) == (1, 1)
    fresh = Corpus(tmp_path / "fresh.db")
    fresh.build("in", jobs=2)
    assert views(corpus) == views(fresh)

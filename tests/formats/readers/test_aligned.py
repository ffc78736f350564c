"""The line-aligned layout of REALSumm and PyrXSum, and labels that have no spans."""

import shutil

import pytest

from corpusdb import Corpus
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, WEATHER, dump, labels, rows, views
from tests.invented import write, zipped

FIRE, CREWS = "A fire burned the old mill overnight.", "Crews from three towns fought the flames."
LINES = {
    "ids.txt": ["flood7", "fire3"],
    "documents.txt": [" ".join([LEVEE, MOVED, BOATS, BRIDGE, WEATHER]), f"{FIRE} {CREWS}"],
    "references.txt": ["<t> A levee failed . </t> <t> People left . </t>", "A mill burned."],
    "SCUs.txt": ["A levee failed.\tPeople left.\tA bridge fell.", "A mill burned."],
    "summaries/lead.summary": [f"{LEVEE} {BOATS}", FIRE],
    "labels/lead.label": ["1\t0\t0", "1"],
    "summaries/idle.summary": [BOATS, CREWS],
    "labels/idle.label": ["0\t0\t0", "0"],
    # One SCU shares no word with its sentence, and one peer is partly in its own words.
    "summaries/wide.summary": [f"{MOVED} {BRIDGE}", f"{FIRE} Arson is suspected."],
    "labels/wide.label": ["0\t1\t1", "1"],
}
FILES = {name: "\n".join(lines) for name, lines in LINES.items()}
PLACES = "SELECT peer, scu_uid, method, reason FROM contributor_source ORDER BY docset, 1, 2"


def build(corpus, tmp_path, changes=(), under="in"):
    return corpus.build(write(tmp_path / under / "MySumm", FILES | dict(changes))).ingest


def test_a_score_is_the_share_of_the_scus(corpus, tmp_path):
    result = build(corpus, tmp_path, {"STUs.txt": "unused\nunused"})
    assert (result.stored, result.skipped, result.warnings) == (10, 1, [])
    scores = (
        "SELECT dataset, peer, modified_score FROM peer_score WHERE docset = 'flood7' ORDER BY 2"
    )
    assert rows(corpus, scores) == [
        ("mysumm", "idle", 0),
        ("mysumm", "lead", 0.3333),
        ("mysumm", "wide", 0.6667),
    ]
    references = "SELECT text FROM summary_text WHERE role = 'reference' ORDER BY docset"
    assert rows(corpus, references) == [("A mill burned.",), ("A levee failed .\nPeople left .",)]


def test_an_scu_goes_to_the_sentence_that_words_it_or_else_nowhere(corpus, tmp_path):
    build(corpus, tmp_path)
    assert rows(corpus, PLACES) == [
        ("lead", 1, "elimination", None),
        ("wide", 1, "elimination", None),
        ("lead", 1, "elimination", None),
        ("wide", 2, None, "no span"),
        ("wide", 3, "elimination", None),
    ]
    judged = {text: label for text, label in labels(corpus).items() if label != "unjudged"}
    assert judged == {
        **dict.fromkeys([LEVEE, BRIDGE, FIRE], "positive"),
        **dict.fromkeys([BOATS, CREWS], "negative"),
    }
    assert corpus.status().total["by_elimination"] == 3


def test_a_peer_with_scus_gives_no_negative_sentence(corpus, tmp_path):
    build(
        corpus,
        tmp_path,
        {
            "summaries/idle.summary": f"{BOATS} {WEATHER}\n{CREWS}",
            "labels/idle.label": "0\t1\t0\n0",
        },
    )
    found = labels(corpus)
    assert (found[WEATHER], found[BOATS]) == ("unjudged", "unjudged")


@pytest.mark.parametrize(
    "text",
    [
        f'{LEVEE}"We ran," she said."It was wet."{BOATS}{BRIDGE}',
        f'{LEVEE} "We ran," she said. "It was wet." {BOATS} {BRIDGE}',
    ],
)
def test_xsums_glued_sentences_are_split(corpus, tmp_path, text):
    build(corpus, tmp_path, {"documents.txt": f"{text}\n{FIRE}"})
    split = "SELECT text FROM sentence_label WHERE docset = 'flood7' ORDER BY position"
    expected = [LEVEE, '"We ran," she said.', '"It was wet."', BOATS, BRIDGE]
    assert [text for (text,) in rows(corpus, split)] == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda files: {
            n: f"\n{t}\n\n".replace("\n", "\r\n").encode("utf-16") for n, t in files.items()
        },
        lambda files: {
            n.replace("txt", "TXT").replace(".label", ".LABEL"): f"\ufeff{t}\n"
            for n, t in files.items()
        },
        lambda files: {"all.zip": zipped({"MySumm.zip": zipped(files | {"._ids.txt": "\0"})})},
    ],
)
def test_saved_another_way_it_gives_the_same_corpus(corpus, tmp_path, save):
    build(corpus, tmp_path)
    other = Corpus(tmp_path / "other.db")
    assert other.build(write(tmp_path / "my files" / "MySumm", save(FILES))).ingest.refused == []
    assert views(other) == views(corpus)


def test_only_a_line_feed_ends_a_line(corpus, tmp_path):
    result = build(corpus, tmp_path, {"documents.txt": f"{LEVEE}\u2028{MOVED}\x0c{BOATS}\n{FIRE}"})
    assert (result.refused, corpus.status().total["documents"]) == ([], 2)


@pytest.mark.parametrize(
    ("name", "annotations"),
    [("ids.txt", 0), ("documents.txt", 0), ("summaries/lead.summary", 4), ("labels/lead.label", 4)],
)
@pytest.mark.parametrize("end", ["", "\n", "\n\n"])
def test_a_short_file_is_refused_with_both_counts(corpus, tmp_path, name, annotations, end):
    (problem,) = build(corpus, tmp_path, {name: LINES[name][0] + end}).refused
    assert problem.path.endswith(name)
    assert "has 1 lines, but " in problem.issue.message
    assert ".txt has 2;" in problem.issue.message
    assert corpus.status().total["annotations"] == annotations


@pytest.mark.parametrize("text", [f"\n{CREWS}", f"{BOATS}\n\n", f"\n\n{CREWS}"])
def test_an_empty_summary_at_either_end_is_kept(corpus, tmp_path, text):
    assert build(corpus, tmp_path, {"summaries/idle.summary": text}).refused == []
    empty = "SELECT docset FROM summary_score WHERE peer = 'idle' AND text = ''"
    assert rows(corpus, empty) == [("flood7" if CREWS in text else "fire3",)]


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("labels/lead.label", "1\t0\n1", 1, "has 2 labels, but SCUs.txt has 3"),
        ("labels/lead.label", "1\t0\t0\nyes", 2, "other than 0 or 1"),
        ("labels/lost.label", "1\t0\t0\n1", None, "add summaries/lost.summary"),
        ("ids.txt", "same\nsame", 2, "repeats the id of line 1"),
        ("SCUs.txt", "One.\t\tThree.\nOne.", 1, "blank SCU"),
        ("summaries/idle.summary", f"\n{BOATS}\n\n", None, "blank ones at both ends"),
    ],
)
def test_other_faults_are_named(corpus, tmp_path, name, text, line, words):
    (problem,) = build(corpus, tmp_path, {name: text}).refused
    assert (problem.path.endswith(name), problem.issue.line) == (True, line)
    assert words in problem.issue.message


@pytest.mark.parametrize("pattern", ["{role}/{team}/lead", "{team}/{role}/lead", "{team}/lead"])
def test_systems_of_one_name_in_two_folders_stay_two(corpus, tmp_path, pattern):
    files = {
        f"{pattern.format(role=role, team=team)}.{suffix}": FILES[f"{role}/{source}.{suffix}"]
        for team, source in (("abs", "wide"), ("ext", "idle"))
        for role, suffix in (("summaries", "summary"), ("labels", "label"))
    }
    build(corpus, tmp_path, files)
    scores = dict(rows(corpus, "SELECT peer, scu_count FROM peer_score WHERE docset = 'flood7'"))
    assert scores == {"abs/lead": 2, "ext/lead": 0, "idle": 0, "lead": 1, "wide": 2}


def test_building_again_changes_nothing_and_a_broken_file_loses_nothing(corpus, tmp_path):
    build(corpus, tmp_path)
    before, shown = dump(tmp_path / "corpus.db"), views(corpus)
    assert (build(corpus, tmp_path).unchanged, dump(tmp_path / "corpus.db")) == (10, before)
    for name in ("labels/lead.label", "SCUs.txt"):
        assert len(build(corpus, tmp_path, {name: "1"}).refused) == 1
        assert views(corpus) == shown
    assert build(corpus, tmp_path).refused == rows(corpus, "SELECT * FROM ingest_report") == []


def test_a_moved_and_changed_folder_replaces_what_it_gave(corpus, tmp_path):
    build(corpus, tmp_path)
    shutil.rmtree(tmp_path / "in")
    changes = {"labels/wide.label": "0\t0\t1\n0", "SCUs.txt": FILES["SCUs.txt"] + " Sadly."}
    assert build(corpus, tmp_path, changes, under="moved").warnings == []
    fresh = Corpus(tmp_path / "fresh.db")
    fresh.build(tmp_path / "moved")
    assert views(corpus) == views(fresh)
    files = "SELECT path FROM source_file ORDER BY path"
    assert rows(corpus, files) == rows(fresh, files)

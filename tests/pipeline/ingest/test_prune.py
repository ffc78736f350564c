"""A corpus follows its files: `build --prune`, `remove --file` and `remove --docset`."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusdb import Corpus, CorpusError
from tests.floods import (
    BOATS,
    BRIDGE,
    DOC_1,
    FILES,
    LEVEE,
    MOVED,
    PAN_1,
    PEER_1,
    PEER_2,
    PYRAMID,
    REFERENCES,
    WEATHER,
    by_docset,
    change,
    rows,
)
from tests.formats.readers import test_aligned
from tests.invented import document, pan, pyr, pyramid, topic, write, zipped

SMALLER = pyramid([text.replace("[2:", "[1:") for text in REFERENCES[:2]])
FERRY = {"docset": "ferry", "documents": [LEVEE], "references": [MOVED], "scus": ["A levee broke"]}
NEW_PEER = {"id": "mine", "text": LEVEE, "scus": [{"uid": 1, "text": "eastern levee"}]}


def lines(*docsets):
    return "".join(json.dumps(each) + "\n" for each in docsets)


# For each name, the contents that a file may have.
CONTENTS = {
    "VWS20310312.0001": [FILES[DOC_1], document("VWS20310312.0001", [BRIDGE, LEVEE]), ""],
    "many.sgml": [document("X1", [BOATS]) + document("VWS20310313.0002", [MOVED])],
    "topics.sgml": [FILES["topics.sgml"], topic("D9901A", "Rain", docs=["X1"])],
    "D9901.pyr": [pyr(PYRAMID), pyr(SMALLER), "<pyramid"],
    "p.pyr": [pyr(PYRAMID), pyr(SMALLER)],
    "lead.pan": [pan(PYRAMID, PEER_1), pan(SMALLER, PEER_1)],
    "7.D9901.M.100.A.1.pan": [pan(PYRAMID, PEER_1), pan(PYRAMID, PEER_2)],
    "D9901.M.250.A.1": [WEATHER, BOATS],
    "D9901.M.100.A.A": [MOVED, ""],
    "a.txt": [LEVEE, f"{MOVED} {BOATS}"],
    "mine.jsonl": [
        lines(FERRY, FERRY | {"docset": "other", "word_limit": 30, "topic": "boats"}),
        lines(FERRY | {"docset": "other", "title": "Boats", "peer": []}),
        lines(FERRY | {"peers": [NEW_PEER | {"scus": [1]}]}) + "{\n",
        lines({"docset": "D9901", "peers": [NEW_PEER]}, {"docset": "ferry", "peers": [NEW_PEER]}),
    ],
    "some.zip": [zipped({DOC_1: FILES[DOC_1], PAN_1: FILES[PAN_1]}), zipped({PAN_1: FILES[PAN_1]})],
}
FOLDERS = st.sampled_from(["", "D9901A", "D9902A", "own", "own/docs", "loose"])
NAMES, NUMBERS = st.sampled_from(sorted(CONTENTS)), st.integers(0, 50)
WRITE = st.tuples(st.just("write"), NUMBERS, FOLDERS, NAMES)
EDIT = WRITE | st.tuples(
    st.sampled_from(["edit", "move", "rename", "delete"]), NUMBERS, FOLDERS, NAMES
)


def apply(root, action, number, folder, name):
    files = sorted(path for path in root.rglob("*") if path.is_file() and path.name != "kept.jsonl")
    if action == "write" or not files:
        write(root / folder, {name: CONTENTS[name][number % len(CONTENTS[name])]})
        return
    file = files[number % len(files)]
    if action == "edit":
        choices = CONTENTS.get(file.name, CONTENTS[name])
        write(file.parent, {file.name: choices[len(folder) % len(choices)]})
    elif action == "delete":
        file.unlink()
    else:
        os.renames(file, root / folder / file.name if action == "move" else file.with_stem("other"))


@pytest.mark.slow("long property tests")
@given(
    st.lists(WRITE, min_size=4, max_size=10),
    st.lists(
        st.tuples(st.lists(EDIT, min_size=1, max_size=4), st.booleans()), min_size=1, max_size=3
    ),
)
def test_after_any_edits_a_pruned_corpus_is_a_fresh_one(first, rounds):
    with tempfile.TemporaryDirectory() as folder:
        root = write(Path(folder, "in"), {"kept.jsonl": lines(FERRY | {"docset": "kept"})})
        corpus, fresh = Corpus(Path(folder, "old.db")), Corpus(Path(folder, "fresh.db"))
        for edits, prune in [(first, False), *rounds]:
            for edit in edits:
                apply(root, *edit)
            corpus.build(root, prune=prune)
        corpus.build(root, prune=True)
        fresh.build(root)
        assert by_docset(corpus) == by_docset(fresh)
        assert [row for row in corpus.check() if row["faults"]] == []


def as_fresh(*paths):
    Path("fresh.db").unlink(missing_ok=True)
    (fresh := Corpus("fresh.db")).build(*paths)
    return by_docset(fresh)


def test_a_plain_build_counts_what_is_gone_and_names_the_flag(built, data, run):
    (data / PAN_1).rename(data / "pans/7.D9901.M.100.A.3.pan")
    assert "1 stored input is gone" in (said := run("build", data).stderr) and "--prune" in said
    assert rows(built, "SELECT peer FROM peer_score ORDER BY 1") == [("1",), ("2",), ("3",)]
    assert built.build(data, prune=True).ingest.pruned == 1
    assert by_docset(built) == as_fresh(data)
    assert "gone" not in run("build", data).stderr


def test_a_missing_path_prunes_nothing(built, data, tmp_path):
    other = write(tmp_path / "other", {"a.jsonl": lines(FERRY)})
    shutil.rmtree(data)
    result = built.build(data, other, prune=True).ingest
    assert (result.pruned, len(result.refused)) == (0, 1)
    assert rows(built, "SELECT count(*) FROM peer_score") == [(2,)]


def test_a_line_dropped_from_an_aligned_folder_goes(corpus, tmp_path):
    files = {name: each for name, each in test_aligned.LINES.items() if name != "ids.txt"}
    for start in (0, 1):
        folder = write(tmp_path / "set", {n: "\n".join(each[start:]) for n, each in files.items()})
        corpus.build(folder, prune=True)
    assert by_docset(corpus) == as_fresh(folder)


def test_pruning_keeps_the_model_labels_of_what_is_unchanged(corpus, tmp_path):
    folder = write(tmp_path / "in", {"a.jsonl": lines(FERRY | {"docset": "other"}, FERRY)})
    corpus.build(folder)
    corpus.autolabel(similarity="lexical")
    corpus.build(write(folder, {"a.jsonl": lines(FERRY)}), prune=True)
    assert rows(corpus, "SELECT DISTINCT docset FROM sentence_pair_auto") == [("ferry",)]


def test_only_a_pruning_build_cuts_stored_documents_anew_and_it_says_so(built, data, run):
    change(
        built.file,
        "UPDATE source_file SET version = NULL;"
        " UPDATE sentence SET char_end = char_end - 1 WHERE id = 1",
    )
    assert built.build(data).ingest.resplit == 0
    assert "split 1 stored documents into sentences anew" in run("build", data, "--prune").stderr
    assert by_docset(built) == as_fresh(data)


@pytest.mark.parametrize("name", [PAN_1, DOC_1, "pans", "topics.sgml", "D9901-ABC.pyr"])
def test_a_removed_file_is_as_if_never_built(target, data, name):
    (corpus := Corpus(target)).build(data)
    before = by_docset(corpus)
    assert corpus.remove(file=data / name, dry_run=True)[0]["what"] == "file"
    assert by_docset(corpus) == before
    (shutil.rmtree if name == "pans" else os.unlink)(data / name)
    corpus.remove(file=data / name)
    assert by_docset(corpus) == as_fresh(data)


def test_a_removed_docset_goes_whole_and_a_build_brings_it_back(built, data, tmp_path, run):
    other = write(tmp_path / "other", {"a.jsonl": lines(FERRY)})
    built.build(other)
    assert run("remove", "--docset", "D9901").exit_code == 0
    assert by_docset(built) == as_fresh(other)
    built.build(data)
    assert by_docset(built) == as_fresh(data, other)


def test_what_to_remove_must_be_known_and_unambiguous(built, data):
    built.build(data, dataset="second")
    with pytest.raises(CorpusError, match="choose one with --dataset"):
        built.remove(docset="D9901")
    with pytest.raises(CorpusError, match="nothing is stored from there"):
        built.remove(file=data / "pan")
    built.remove(docset="D9901", dataset="second")
    assert rows(built, "SELECT dataset FROM topic_coverage") == [("local",)]

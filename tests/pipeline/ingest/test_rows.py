"""A row keeps its identity, its place and its split."""

import json
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from tests.floods import change, rows

BEASTS = ["fox", "owl", "hare", "deer", "swan", "mole", "wren", "toad", "crow", "vole", "newt"]
DOCSETS = "SELECT docset, split FROM docset_topic"


def story(beast, **more):
    return {"article": f"A {beast} came. Rain fell.", "summary": f"A {beast} came."} | more


def table(name, *listed):
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in listed))
    return name


def exported(corpus):
    corpus.export("extractive", "out.jsonl")
    return list(map(json.loads, Path("out.jsonl").read_text().splitlines()))


def recall(corpus, *beasts, **options):
    Path("mine.txt").write_text("".join(f"A {b} came.\n" if b else "\n" for b in beasts))
    return corpus.evaluate("mine.txt", metric="rouge-2", resamples=9, **options)[0]["score"]


@pytest.mark.parametrize("has_scus", [False, True])
def test_documents_keep_their_order_whatever_their_names(target, has_scus):
    texts = [f"The {beast} was seen near the old mill." for beast in BEASTS]
    documents = [{"id": beast, "text": text} for beast, text in zip(BEASTS, texts, strict=True)]
    line = {"docset": "a", "documents": documents, "references": ["Beasts came."]}
    (corpus := Corpus(target)).build(table("a.jsonl", line | {"scus": ["Beasts"] * has_scus}))
    assert exported(corpus)[0]["sentences"] == texts
    for view in ("document_text", "sentence_example"):
        assert [text for (text,) in rows(corpus, f"SELECT text FROM {view}")] == texts
    corpus.export("sentences", "out.jsonl", unjudged=True)
    assert [json.loads(row)["text"] for row in Path("out.jsonl").read_text().splitlines()] == texts
    assert corpus.summarize(system="lead", words=24)[0]["text"].split("\n") == texts[:3]


def test_docsets_follow_their_table_also_once_it_is_shuffled(target):
    corpus = Corpus(target)
    for beasts in (BEASTS, sorted(BEASTS, reverse=True)):
        shards = beasts[:5], beasts[5:]
        for name, shard in zip(("test-9", "test-10"), shards, strict=True):
            table(f"news/{name}.jsonl", *(story(beast, id=beast) for beast in shard))
        corpus.build("news", prune=True)
        assert [row["docset"] for row in exported(corpus)] == beasts
        assert [name for name, _ in rows(corpus, DOCSETS)] == beasts
        assert recall(corpus, *beasts) == 1


def test_outputs_may_have_a_line_for_a_row_that_gave_no_docset(corpus):
    empty, bad = story("owl", article=""), story("hare", summary=7)
    corpus.build(table("test.jsonl", story("fox"), empty, story("fox"), bad, story("deer")))
    assert recall(corpus, "fox", "owl", "fox", "hare", "deer") == recall(corpus, "fox", "deer") == 1
    assert recall(corpus, "fox", "", "", "", "deer") == 1
    assert recall(corpus, "", "owl", "fox", "hare", "deer") == 0.5
    with pytest.raises(CorpusError, match="has 3 lines for 2 docsets, from 5 rows"):
        recall(corpus, "fox", "owl", "deer")


def test_a_stray_blank_line_is_not_taken_for_a_skipped_row(corpus):
    corpus.build(table("test.jsonl", story("fox"), story("owl", article=""), story("deer")))
    with pytest.raises(CorpusError, match="or 2 summaries and stray blank lines"):
        recall(corpus, "fox", "deer", "")


def test_only_the_skipped_rows_of_the_chosen_split_have_lines(corpus):
    splits = {"fox": "test", "owl": "train", "hare": "test", "deer": "test", "swan": "train"}
    listed = [story(beast, split=split) for beast, split in splits.items()]
    listed[1]["article"] = listed[2]["article"] = ""
    corpus.build(table("all.jsonl", *listed))
    assert recall(corpus, "fox", "hare", "deer", split="test") == 1


def test_the_old_version_of_an_edited_row_has_no_line(corpus):
    corpus.build(table("test.jsonl", story("fox"), story("owl")))
    corpus.build(table("test.jsonl", story("hare"), story("owl")))
    assert recall(corpus, "hare", "owl") == 1


@pytest.mark.parametrize("is_one_call", [True, False])
def test_ids_that_restart_give_other_docsets(corpus, is_one_call):
    names = "test", "train-00000", "train-00001"
    files = [table(f"news/{n}.jsonl", story(b, id=0)) for n, b in zip(names, BEASTS, strict=False)]
    for _ in range(2):
        for paths in [files] if is_one_call else files:
            assert corpus.build(paths, prune=True).ingest.refused == []
        assert [(row["docset"], row["split"], row["summary"]) for row in exported(corpus)] == [
            ("0", "test", ["A fox came."]),
            ("0~train", "train", ["A owl came."]),
            ("0~train-00001", "train", ["A hare came."]),
        ]


def test_one_file_may_have_an_id_in_each_split_in_any_order(corpus):
    listed = [story("fox", id=0, split="train"), story("owl", id=0, split="test")]
    for order in (listed, listed[::-1]):
        assert corpus.build(table("all.jsonl", *order)).ingest.refused == []
        found = {row["docset"]: (row["split"], *row["summary"]) for row in exported(corpus)}
        assert found == {"0": ("train", "A fox came."), "0~test": ("test", "A owl came.")}


def test_outputs_name_a_row_by_its_own_id_and_never_by_another_splits(corpus):
    for name, beast in (("train", "fox"), ("test", "owl")):
        corpus.build(table(f"news/{name}.jsonl", story(beast, id=0)))
    outputs = table("mine.jsonl", {"id": 0, "summary": "A owl came."})
    assert corpus.evaluate(outputs, metric="rouge-2", split="test")[0]["score"] == 1
    with pytest.raises(CorpusError, match="each had the id 0; choose with --split"):
        corpus.evaluate(outputs, metric="rouge-2")


def test_a_row_that_is_edited_moved_or_copied_stays_one_docset(corpus):
    corpus.build(table("a/news/test.jsonl", story("fox", id=0)))
    corpus.build(table("a/news/test.jsonl", story("owl", id=0)))
    Path("a/news/test.jsonl").unlink()
    edited = story("owl", id=0, summary="It came.")
    corpus.build(table("b/news/test.jsonl", edited), table("c/news/test.jsonl", edited))
    assert [(row["docset"], row["summary"]) for row in exported(corpus)] == [("0", ["It came."])]
    corpus.build(table("c/news/test.jsonl", story("hare", id=0)))
    assert [row["summary"] for row in exported(corpus)] == [["It came."], ["A hare came."]]


def test_a_line_of_the_jsonl_form_adds_only_to_a_docset_that_shares_its_texts(corpus):
    def line(beast, **more):
        return {"docset": "0", "documents": [f"A {beast} came."], "references": [beast]} | more

    files = line("fox"), line("owl"), line("fox", peers=["Red."]), {"docset": "0", "scus": ["Fox"]}
    corpus.build([table(f"{name}.jsonl", each) for name, each in zip("abcd", files, strict=True)])
    counts = "SELECT docset, documents, peer_summaries, scus FROM topic_coverage ORDER BY 1"
    assert rows(corpus, counts) == [("0", 1, 1, 1), ("0~b", 1, 0, 0)]


def test_rows_that_an_older_release_merged_come_apart_when_they_are_built_again(corpus):
    files = [
        table(f"news/{n}.jsonl", story(b, id=0)) for n, b in (("test", "fox"), ("train", "owl"))
    ]
    corpus.build(files)
    fresh = exported(corpus)
    merge = (f"UPDATE {name} SET docset_id = 1" for name in ("source_file", "summary"))
    script = ";".join(f"{each} WHERE docset_id = 2" for each in merge)
    script += "; UPDATE source_file SET row_texts = ''; DELETE FROM docset WHERE id = 2"
    change(corpus.file, f"PRAGMA foreign_keys = ON; {script}")
    corpus.build(files)
    assert exported(corpus) == fresh

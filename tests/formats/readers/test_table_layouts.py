"""Data sets whose rows hold lists, and the forms of file that are no plain table."""

import gzip
import json
import re
import shlex
from pathlib import Path

import pandas
import pyarrow
import pytest

from corpusdb import CorpusError
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, WEATHER, rows
from tests.formats.readers.test_tables import (
    NEWS,
    REFERENCES,
    SPLITS,
    TEXTS,
    build,
    column,
    jsonl,
)
from tests.invented import write, zipped

TURNS = [{"speaker": "Ann", "content": "is it\nwet"}, {"speaker": "Bo", "content": "very"}]
TALK = "Ann: is it wet\n\nBo: very"
TOKENS = [["it", "rained", "."], ["mr.", "bo", "left", "."]]
LONG = [f"{LEVEE} {MOVED}", f"{BOATS} {BRIDGE}"]
ONE_TEXT = f"{LEVEE}\n\n{MOVED}"


def arrow(table, new=pyarrow.ipc.new_stream):
    data = pyarrow.Table.from_pylist(table)
    with new(sink := pyarrow.BufferOutputStream(), data.schema) as writer:
        writer.write_table(data, max_chunksize=1)
    return sink.getvalue().to_pybytes()


@pytest.mark.parametrize(
    ("row", "documents", "references"),
    [
        (
            {"src": TOKENS, "tgt": TOKENS},
            ["it rained .\n\nmr. bo left ."],
            ["it rained .\nmr. bo left ."],
        ),
        ({"text": TOKENS[1], "summary": TOKENS[0]}, ["mr. bo left ."], ["it rained ."]),
        (
            {"paper_id": "p", "source": [LEVEE, MOVED], "target": ["Wet.", "So wet."]},
            [ONE_TEXT],
            ["Wet.", "So wet."],
        ),
        ({"document": TURNS, "summary": "Wet."}, [TALK], ["Wet."]),
        ({"text": str(TURNS), "summary": json.dumps(TOKENS[:1])}, [TALK], ["it rained ."]),
        ({"documents": [TURNS, TURNS[1:]], "summary": "Wet."}, [TALK, "Bo: very"], ["Wet."]),
        (
            {"text": pandas.DataFrame(TURNS).to_dict("list"), "summary": "Wet."},
            [TALK],
            ["Wet."],
        ),
        ({"dialogue": TALK.split("\n\n"), "summary": "Wet."}, [TALK], ["Wet."]),
        ({"text": [LEVEE, None, MOVED], "summary": ["A b.", "C."]}, [ONE_TEXT], ["A b.\nC."]),
        (
            {"documents": [[LEVEE, MOVED], [BOATS]], "summary": "Wet."},
            [ONE_TEXT, BOATS],
            ["Wet."],
        ),
        (
            {"text": ["河水涨了。", "人走了。", "船来了。"], "summary": "涨水。"},
            ["河水涨了。\n\n人走了。\n\n船来了。"],
            ["涨水。"],
        ),
    ],
)
def test_lists_of_a_known_shape_need_no_flags(corpus, row, documents, references):
    assert build(corpus, [row]).refused == []
    assert (column(corpus, TEXTS), column(corpus, REFERENCES)) == (documents, references)


@pytest.mark.parametrize(
    ("row", "documents", "references"),
    [
        ({"body": [LEVEE, MOVED], "url": "a/" * 99, "tldr": "So wet."}, [ONE_TEXT], ["So wet."]),
        ({"body": LONG, "note": WEATHER, "target": "So wet."}, LONG, ["So wet."]),
        ({"log": TURNS, "upshot": "So wet."}, [TALK], ["So wet."]),
        ({"x": TOKENS, "y": TOKENS[:1]}, ["it rained .\n\nmr. bo left ."], ["it rained ."]),
        ({"text": LONG, "summary": "Wet."}, LONG, ["Wet."]),
        ({"document": [LEVEE] * 5, "summary": "Wet."}, ["\n\n".join([LEVEE] * 5)], ["Wet."]),
        ({"article": LEVEE, "summary": ["So wet.", "Run."]}, [LEVEE], ["So wet.\nRun."]),
    ],
)
def test_other_lists_are_asked_about_with_flags_that_read_them(corpus, row, documents, references):
    Path("a.jsonl").write_text(jsonl([row]))
    (refused,) = corpus.build("a.jsonl").ingest.refused
    flags = [shlex.split(flag)[0] for flag in re.findall(r"--column ([^\s,]+)", str(refused))]
    assert flags and corpus.build("a.jsonl", column=flags).ingest.refused == []
    assert (column(corpus, TEXTS), column(corpus, REFERENCES)) == (documents, references)


def test_paragraphs_are_one_text_that_is_still_cut_into_sentences(corpus):
    flags = ["document=body:paragraphs", "reference=gist:texts"]
    build(corpus, [{"body": LONG, "gist": ["So wet.", "Run."]}], column=flags)
    assert column(corpus, TEXTS) == ["\n\n".join(LONG)]
    assert len(rows(corpus, "SELECT 1 FROM sentence_example")) == 4
    assert column(corpus, REFERENCES) == ["So wet.", "Run."]


def test_a_list_that_first_comes_late_is_asked_about_too(corpus):
    table = [{"body": f"{n} {LEVEE}", "summary": "Wet."} for n in range(20)]
    result = build(corpus, [*table, {"body": LONG, "summary": "Wet."}], column="document=body")
    assert "news.jsonl:21: has lists in body" in str(*result.refused)


def test_no_column_is_suggested_where_two_could_be_the_reference(corpus):
    Path("a.jsonl").write_text(jsonl([{"text": LONG[0], "byline": "By Ann", "lede": "So wet."}]))
    assert str(*corpus.build("a.jsonl").ingest.refused).endswith("--column reference=NAME")


@pytest.mark.parametrize("name", ["qmsum/jsonl/val.jsonl", "qmsum/val/ES1.json"])
def test_each_query_of_a_meeting_is_a_docset(corpus, name):
    meeting = {
        "topic_list": [{"topic": "Rain", "relevant_text_span": [["0", "1"]]}],
        "general_query_list": [{"query": "Sum it up.", "answer": "Wet."}],
        "specific_query_list": [
            {"query": "Who?", "answer": ""},
            {"query": "How?", "answer": "So."},
        ],
        "meeting_transcripts": TURNS,
    }
    text = json.dumps(meeting, indent=4 if name.endswith(".json") else None)
    corpus.build(write(Path("in"), {name: text}))
    found = rows(corpus, "SELECT DISTINCT dataset, split, query FROM sentence_example ORDER BY 3")
    assert found == [("qmsum", "validation", "How?"), ("qmsum", "validation", "Sum it up.")]
    assert column(corpus, TEXTS) == [TALK] * 2
    Path("mine.txt").write_text("Wet.\nNobody.\nSo.\n")
    assert [row["score"] for row in corpus.evaluate("mine.txt", metric="rouge-1")] == [1]


@pytest.mark.parametrize(
    "cited", [{"abstract": [MOVED, ""]}, {"@cite_1": {"abstract": MOVED}, "@cite_7": None}]
)
def test_each_of_a_papers_rows_is_a_docset(corpus, cited):
    paper = {"aid": "p", "abstract": LEVEE, "ref_abstract": cited}
    result = build(corpus, [paper | {"related_work": text} for text in ("Wet.", "Dry.", "Wet.")])
    assert result.refused == [] and "repeats an earlier row" in str(*result.warnings)
    assert [docset for _, docset, _ in rows(corpus, SPLITS)] == ["p", "p~2"]
    assert column(corpus, TEXTS) == [LEVEE, MOVED] * 2


FRAME = pandas.DataFrame(NEWS)
HOLDERS = {
    "a.arrow": arrow(NEWS),
    "file.arrow": arrow(NEWS, pyarrow.ipc.new_file),
    "key.json": json.dumps({"by": [{"name": "Ann"}], "id": "v1", "data": NEWS}),
    "pretty.json": json.dumps({"version": 1, "data": NEWS}, indent=2).encode("utf-16"),
    "jq.json": "".join(json.dumps(row, indent=2) + "\n" for row in NEWS),
    "pandas.json": FRAME.to_json(),
    "pandas.jsonl": FRAME.to_json(indent=2),
    "index.json": FRAME.to_json(orient="index"),
    "by_id.json": FRAME.set_index("id").to_json(),
    "each_id.json": FRAME.set_index("id").to_json(orient="index"),
    "split.json": FRAME.to_json(orient="split"),
    "table.json": FRAME.to_json(orient="table"),
}


@pytest.mark.parametrize("name", HOLDERS)
def test_rows_are_found_in_arrow_and_within_a_json_object(corpus, name):
    result = corpus.build(write(Path("in"), {name: HOLDERS[name]})).ingest
    assert (result.refused, result.warnings) == ([], [])
    assert [docset for _, docset, _ in rows(corpus, SPLITS)] == ["7", "a"]
    assert column(corpus, REFERENCES) == ["Boats came.\nA bridge fell.", "A levee broke."]


def test_a_key_gives_its_split_and_outputs_may_be_in_pandas_json(corpus):
    Path("a.json").write_text(json.dumps({"train": NEWS[:1], "dev": NEWS[1:]}))
    corpus.build("a.json")
    assert rows(corpus, SPLITS) == [("a", "7", "validation"), ("a", "a", "train")]
    FRAME.rename(columns={"highlights": "prediction"})[::-1].to_json("mine.json")
    assert [row["score"] for row in corpus.evaluate("mine.json", metric="rouge-1")] == [1]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.json", json.dumps({"old": NEWS, "new": NEWS}), "rows under each of old, new"),
        ("a.json", json.dumps(FRAME.to_dict("list")), "a list for each column"),
        ("a.json", json.dumps({"data": [{"body": LEVEE, "gist": "So wet."}]}), "reference=gist"),
        ("train.json", json.dumps({"data": NEWS}, indent=1)[:-30], "train.json:11: is not JSON"),
        ("a.arrow", arrow(NEWS)[:-40], "is damaged Arrow"),
    ],
)
def test_a_holder_that_is_unclear_or_cut_is_refused(corpus, name, content, words):
    assert words in str(*corpus.build(write(Path("in"), {name: content}) / name).ingest.refused)


def test_an_arrow_file_that_expands_too_far_is_refused(corpus):
    table = pyarrow.table({"text": pyarrow.nulls(10**9), "summary": pyarrow.nulls(10**9)})
    with pyarrow.ipc.new_stream("a.arrow", table.schema) as writer:
        writer.write_table(table)
    assert "smaller shards" in str(*corpus.build("a.arrow").ingest.refused)


@pytest.mark.parametrize(
    ("lines", "texts"),
    [
        ('a\t"Run.\tWet.\nb\tIt fell.\tDry.\nc\tIt is 5"\tBig.', ['"Run.', "It fell.", 'It is 5"']),
        ('a\t"Run.\tIt is 5"', ['"Run.']),
        ('a\t"Run.\tNow.\n\nGo."\tWet.', ["Run.\tNow.\n\nGo."]),
    ],
)
def test_stray_quotes_join_no_rows_of_a_tsv(corpus, lines, texts):
    Path("a.tsv").write_text(f"id\ttext\tsummary\n{lines}\n")
    assert corpus.build("a.tsv").ingest.refused == []
    assert column(corpus, TEXTS) == texts


def test_a_tsv_whose_header_is_quoted_has_no_stray_quotes(corpus):
    Path("a.tsv").write_text('"text"\t"summary"\n"Run.\tNow.\nGo."\t"Wet."\n')
    corpus.build("a.tsv")
    assert column(corpus, REFERENCES) == ["Wet."]


@pytest.mark.parametrize(
    "names", [("val.source", "val.target"), ("val.src.cleaned", "val.tgt"), ("val.txt.src",) * 2]
)
def test_two_files_of_lines_are_one_table(corpus, names):
    source, target = names[0], names[1].replace("src", "tgt")
    files = {
        f"{source}.gz": gzip.compress(f"{LEVEE}\r{MOVED}\r\n\r\n{BOATS} ||||| {BRIDGE}".encode()),
        target: "Wet.\nGone.\nBoats.\n\n",
    }
    result = corpus.build(write(Path("news"), files)).ingest
    assert result.refused == [] and "skipped 1 row" in str(*result.warnings)
    assert {(d, split) for d, _, split in rows(corpus, SPLITS)} == {("news", "validation")}
    assert sorted(column(corpus, TEXTS)) == sorted([LONG[0], BOATS, BRIDGE])
    Path("mine.txt").write_text("Wet.\nGone.\nBoats.\n")
    assert [row["score"] for row in corpus.evaluate("mine.txt", metric="rouge-1")] == [1]


def test_files_of_lines_that_do_not_pair_up_give_nothing(corpus):
    files = {"test.src": "One.\nTwo.\n", "test.tgt": "Wet.\n", "val.src": "A.\n", "b.target": "A"}
    result = corpus.build(write(Path("in"), files), limit=1).ingest
    assert "has 2 lines, but test.tgt has 1" in str(*result.refused)
    assert "val.src: is read only with its .tgt" in str(*result.warnings)
    assert rows(corpus, SPLITS) == []


def test_no_export_for_training_is_taken_for_data_in_a_walk(corpus):
    corpus.build(folder := write(Path("in"), {"train.jsonl": jsonl(NEWS)}))
    before = rows(corpus, SPLITS)
    for style in (None, "memsum", "matchsum", "transformersum"):
        for to in ("/", ".jsonl", ".json") if style else ("/", ".csv", ".parquet"):
            corpus.export("extractive", f"in/{style}{to}", style=style)
    Path("in/matchsum/train.index.jsonl").unlink()
    result = corpus.build(folder).ingest
    assert (result.refused, result.warnings, result.stored) == ([], [], 0)
    for flags in (["document=sentences"], ["document=src", "reference=tgt"]):
        with pytest.raises(CorpusError, match="found no documents"):
            corpus.build(["in/None", "in/transformersum"], column=flags)

    bare = [path for path in folder.glob("*sum.*") if "card" not in path.name]
    write(folder, {"copy.zip": zipped({path.name: path.read_bytes() for path in bare})})
    warnings = corpus.build(folder).ingest.warnings
    assert ["give its own path" in str(each) for each in warnings] == [True] * 6
    assert rows(corpus, SPLITS) == before
    assert len(corpus.build("in/memsum.jsonl").ingest.docsets) == 2

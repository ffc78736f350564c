"""Summarization data sets as tables, in each format and as people save them."""

import csv
import gzip
import io
import json
from pathlib import Path

import pandas
import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.formats.parsing.shard_names import dataset_and_split
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, WEATHER, by_docset, rows
from tests.invented import write, zipped

NEWS = [
    {
        "id": "a",
        "article": f'{LEVEE}\n"Run; now," said Zoë. {MOVED}',
        "highlights": "A levee broke.",
    },
    {"id": "7", "article": f"{BOATS} {BRIDGE}", "highlights": "Boats came.\nA bridge fell."},
]
TEXTS = "SELECT text FROM document_text ORDER BY docset, document"
REFERENCES = "SELECT text FROM summary_text WHERE role = 'reference' ORDER BY docset, author"
SPLITS = "SELECT DISTINCT dataset, docset, split FROM sentence_example ORDER BY 1, 2"


def jsonl(table):
    return "".join(json.dumps(row) + "\n" for row in table)


def as_csv(table=NEWS, **dialect):
    writer = csv.writer(text := io.StringIO(), **dialect)
    writer.writerows([table[0], *(row.values() for row in table)])
    return text.getvalue()


def parquet(table=NEWS):
    return pandas.DataFrame(table).to_parquet()


def build(corpus, table, **options):
    return corpus.build(write(Path("in"), {"news.jsonl": jsonl(table)}), **options).ingest


def column(corpus, sql):
    return [text for (text,) in rows(corpus, sql)]


SAVED = {
    "array": {"news.json": json.dumps(NEWS, indent=1)},
    "array in UTF-16": {"news.json": json.dumps(NEWS).encode("utf-16")},
    "lines named .json": {"news.json": jsonl(NEWS)},
    "upper case": {"NEWS.JSONL": jsonl({k.upper(): v for k, v in r.items()} for r in NEWS)},
    "csv": {"news.csv": as_csv()},
    "excel": {
        "news.csv": "\ufeffsep=;\r\nMy summary;;\r\n;;\r\n" + as_csv(delimiter=";") + ";;\r\n"
    },
    "windows": {"news.csv": as_csv().replace("article", " Article ").encode("cp1252")},
    "unicode text": {"news.tsv": as_csv(delimiter="\t").encode("utf-16")},
    "joined shards": {"news.csv": as_csv(NEWS[:1]) + as_csv(NEWS[1:])},
    "gzip": {"news.csv.gz": gzip.compress(as_csv().encode())},
    "shards": {f"news/data/{n:04}.parquet": parquet([row]) for n, row in enumerate(NEWS)},
    "zipped": {"all.zip": zipped({"news.parquet": parquet(), "info.json": '{\n"a": 1\n}'})},
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_corpus(corpus, form):
    build(corpus, NEWS)
    assert column(corpus, REFERENCES) == ["Boats came.\nA bridge fell.", "A levee broke."]
    result = (other := Corpus("other.db")).build(write(Path("other"), SAVED[form])).ingest
    assert (result.refused, result.warnings) == ([], [])
    for query in ("SELECT * FROM sentence_example ORDER BY sentence_id", TEXTS):
        assert rows(other, query) == rows(corpus, query)


@pytest.mark.parametrize(
    ("row", "documents"),
    [
        ({"document": f"{LEVEE} ||||| {MOVED} |||||", "summary": "\u2013 Wet."}, [LEVEE, MOVED]),
        (
            {"document": f"{LEVEE} story_separator_special_tag {MOVED}", "summary": "Wet."},
            [LEVEE, MOVED],
        ),
        (
            {"document": f"{LEVEE} NEWLINE_CHAR NEWLINE_CHAR {MOVED}", "summary": "Wet."},
            [f"{LEVEE}\n\n{MOVED}"],
        ),
        ({"document": f"{LEVEE} </s> {MOVED}", "summary": "Wet."}, [LEVEE, MOVED]),
        ({"document": [LEVEE, MOVED], "summary": "Wet."}, [LEVEE, MOVED]),
        ({"document": str([LEVEE, MOVED]), "summary": "Wet."}, [LEVEE, MOVED]),
        ({"articles": [{"text": LEVEE}, {"text": MOVED}], "summary": "Wet."}, [LEVEE, MOVED]),
        (
            {"dialogue": "Ann: is it wet\r\nbo: very", "summary": "Wet."},
            ["Ann: is it wet\n\nbo: very"],
        ),
        ({"text": LEVEE, "source": "The Post", "summary": "Wet."}, [LEVEE]),
        ({"text": [LEVEE, MOVED], "summary": ["Wet."]}, [f"{LEVEE}\n\n{MOVED}"]),
        ({"report": LEVEE, "summary": "Wet."}, [LEVEE]),
        (
            {"article": "<s> it rained . </s> <s> a lot . </s>", "abstract": "<S> Wet. </S>"},
            ["it rained .\n\na lot ."],
        ),
        (
            {"abstract": LEVEE, "ref_abstract": {"abstract": [MOVED, ""]}, "related_work": "Wet."},
            [LEVEE, MOVED],
        ),
    ],
)
def test_each_data_sets_layout_is_known(corpus, row, documents):
    assert build(corpus, [row]).refused == []
    assert (column(corpus, TEXTS), column(corpus, REFERENCES)) == (documents, ["Wet."])


def test_other_columns_are_listed_with_the_flags_that_then_work(corpus, run):
    row = {
        "Key": 3,
        "story": {"body": f"{LEVEE} ## {MOVED}"},
        "The Gist": "A levee broke, so people left.",
        "ask": "Why?",
    }
    write(Path("in"), {"mine.jsonl": jsonl([row])})
    for path in ("in", "in/mine.jsonl"):
        result = run("build", path)
        assert result.exit_code == 1 and "key, story, story.body, the_gist, ask" in result.stderr
        assert "--column document=story.body --column reference=the_gist" in result.stderr
    flags = "document=story.body", "reference=The Gist", "docset=key", "query=ask"
    assert run("build", "in", *(f"--column={f}" for f in flags), "--separator", "##").exit_code == 0
    assert rows(corpus, "SELECT docset, query, text FROM sentence_example ORDER BY document") == [
        ("3", "Why?", LEVEE),
        ("3", "Why?", MOVED),
    ]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("text,article,summary\na,b,c\n", {}, "could have its document in article or text"),
        ("text,Text,summary\na,b,c\n", {}, "two columns named 'text'"),
        ("text,summary\na,b\n", {"column": {"title": "name"}}, "has no column 'name'"),
        ('text,summary\n"a,b\nc,d\n', {}, "mine.csv:2: is not a table"),
        ("text,summary\na,b\nc, and d,e\n", {}, "mine.csv:3: has 3 cells for 2 columns"),
        ("id,text,summary\n1,a,b\n1,c,d\n", {}, "mine.csv:3: has the id '1' of mine.csv:2"),
    ],
)
def test_what_is_ambiguous_is_refused_by_its_cause(corpus, text, options, words):
    Path("mine.csv").write_text(text)
    (problem,) = corpus.build("mine.csv", **options).ingest.refused
    assert words in str(problem)


def test_a_tsv_with_no_quoting_keeps_its_quotes_and_a_cell_may_be_long(corpus):
    long = " ".join([LEVEE] * 3000)
    Path("a.tsv").write_text(f'id\ttext\tsummary\n1\t"Run," he said.\t"Wet\n2\t{long}\tDry.\n')
    corpus.build("a.tsv")
    assert column(corpus, TEXTS) == ['"Run," he said.', long]
    assert column(corpus, REFERENCES) == ['"Wet', "Dry."]


def test_a_json_array_is_streamed_and_a_cut_one_is_refused(corpus):
    table = [{"text": f"{n} {LEVEE * 9}", "summary": "Wet."} for n in range(3000)]
    Path("a.json").write_text(whole := json.dumps(table))
    assert len(corpus.build("a.json").ingest.docsets) == 3000
    Path("b.json").write_text(whole[:-9])
    assert "is not JSON" in str(corpus.build("b.json").ingest.refused[0])


def test_made_ids_survive_reordering_and_empty_or_repeated_rows_are_counted(corpus):
    table = [{"document": text, "summary": "Wet."} for text in (LEVEE, " ", MOVED, None, LEVEE)]
    result = build(corpus, [*table, {"document": BOATS, "summary": ""}])
    assert [each.issue.message for each in result.warnings] == [
        "skipped 3 rows, each of which has an empty document or reference (line 2, 4, 6)",
        "skipped 1 row, which repeats an earlier row (line 5)",
    ]
    before = rows(corpus, "SELECT docset, sentence_id, text FROM sentence_example")
    assert len(before) == 2 and build(corpus, table[::-1]).gone == 0
    assert rows(corpus, "SELECT docset, sentence_id, text FROM sentence_example") == before


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("cnn_dailymail/3.0.0/validation-00000-of-00001.parquet", ("cnn_dailymail", "validation")),
        ("xsum/default/train/0000.parquet", ("xsum", "train")),
        ("a/XSum_Dev.csv", ("xsum", "validation")),
        ("news/data/test.2.jsonl", ("news", "test")),
        ("test/contest.csv", ("contest", None)),
        ("test_data/part-7.csv", ("test_data", None)),
    ],
)
def test_a_path_names_the_dataset_and_the_split(path, named):
    assert dataset_and_split(path.split("/")) == named


def test_splits_follow_their_files_and_a_limit_takes_rows_of_each(corpus):
    def table(name, count, **more):
        return jsonl(
            {"id": f"{name}{n}", "text": f"{name} {n}.", "summary": "So.", **more}
            for n in range(count)
        )

    files = {
        "train.jsonl": table("a", 5),
        "test.jsonl": table("b", 1),
        "val.jsonl": table("c", 5, split="Dev"),
    }
    corpus.build(folder := write(Path("news"), files), limit=4)
    assert [row[1:] for row in rows(corpus, SPLITS)] == [
        ("a0", "train"),
        ("a1", "train"),
        ("b0", "test"),
        ("c0", "validation"),
    ]
    assert len(corpus.build(folder).ingest.docsets) == 11
    assert corpus.build(folder, limit=1).ingest.gone == 0
    with pytest.raises(CorpusError, match="past --limit"):
        corpus.build(folder, limit=1, prune=True)
    (folder / "test.jsonl").rename(folder / "train-00001.jsonl")
    corpus.build(folder, prune=True)
    assert ("news", "b0", "train") in rows(corpus, SPLITS)


def test_one_id_for_two_texts_in_a_file_is_refused_with_a_way_out(corpus):
    files = {"train.csv": "id,text,summary\n1,One.,So.\n1,Two.,So.\n"}
    (refused,) = corpus.build(folder := write(Path("news"), files)).ingest.refused
    assert "--column docset=" in str(refused)
    assert len(corpus.build(folder, column="docset=", prune=True).ingest.docsets) == 2


def test_rose_gives_units_peers_and_peoples_labels(corpus):
    row = {
        "example_id": "x",
        "source": f"{LEVEE} {WEATHER}",
        "reference": "A levee broke.",
        "reference_acus": ["The river broke through the levee.", "It was at night."],
        "system_outputs": {"lead": LEVEE, "last": WEATHER},
        "annotations": {"lead": {"acu": 0.5, "acu_labels": [1, 0]}, "last": {"acu": 0.0}},
    }
    short = row | {"example_id": "y", "annotations": {"lead": {"acu_labels": [1]}}}
    (refused,) = build(corpus, [row, short]).refused
    assert "for each of the 2 units" in str(refused)
    scores = "SELECT peer, modified_score FROM summary_score WHERE role = 'peer' ORDER BY 1"
    assert rows(corpus, scores) == [("last", None), ("lead", 0.5)]
    assert rows(corpus, "SELECT text, scu_uid FROM sentence_scu") == [(LEVEE, 1)]


def test_exports_and_other_tables_beside_the_inputs_give_nothing(built, data):
    before = by_docset(built)
    for what, to in (("extractive", "out/"), ("extractive", "a.parquet"), ("sentences", "a.csv")):
        built.export(what, f"{data}/{to}")
    result = built.build(write(data, {"scores.csv": "peer,score\n1,0.5\n"})).ingest
    assert (result.refused, result.warnings, result.stored) == ([], [], 0)
    assert {k: v for k, v in by_docset(built).items() if k[0] != "ingest_report"} == before


@pytest.mark.parametrize(("name", "text"), [("a.csv", "article,summary\n"), ("a.json", "[]")])
def test_a_table_with_no_rows_is_named(corpus, name, text):
    with pytest.raises(CorpusError, match=f"{name}.* has no rows"):
        corpus.build(write(Path("in"), {name: text}) / name)


def test_many_rows_stored_together_equal_the_same_stored_singly(target, monkeypatch):
    table = [
        {
            "text": f"{LEVEE} It rose {n % 150} feet.",
            "summary": f"It rose {n} feet.",
            "title": n % 2 and f"Day {n}",
        }
        for n in range(200)
    ]
    build(corpus := Corpus(target), table, autolabel=True, similarity="lexical")
    monkeypatch.setattr("corpusdb.pipeline.ingest.recorder.new_and_simple", lambda *_: {})
    monkeypatch.setattr("corpusdb.pipeline.engine.pace._MOST", 1)
    build(single := Corpus("single.db"), table, autolabel=True, similarity="lexical")
    assert by_docset(corpus) == by_docset(single)
    assert not any(row["faults"] for row in corpus.check())

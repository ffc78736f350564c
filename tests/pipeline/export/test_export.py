import csv
import hashlib
import json
import shutil
import sys
from pathlib import Path

import pandas
import pytest
from lxml import etree

from corpusdb import Corpus, CorpusError, __version__
from corpusdb.formats.writers import parquet
from corpusdb.pipeline.export import writing
from tests.floods import BRIDGE, DOC_1, DOC_2, LEVEE, MOVED, rows
from tests.invented import document, write


def read_csv(file):
    with file.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def test_jsonl_holds_the_judged_rows_of_the_view_in_order(built, tmp_path):
    assert built.export("sentences", "out.jsonl") == 5
    written = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    judged = "SELECT * FROM sentence_label WHERE label <> 'unjudged' ORDER BY document, position"
    assert written == built.query(judged)


def test_unjudged_sentences_are_written_on_request_and_called_so(built, tmp_path):
    built.export("sentences", "out.CSV", unjudged=True)
    assert [(row["text"], row["label"]) for row in read_csv(tmp_path / "out.CSV")] == rows(
        built, "SELECT text, label FROM sentence_label ORDER BY document, position"
    )


@pytest.mark.parametrize(("raw", "prefix"), [(False, "'"), (True, "")])
def test_text_that_looks_like_a_formula_stays_text(corpus, data, tmp_path, raw, prefix):
    formula = '=SUM(A1,"é") is the total'
    corpus.build(write(data, {DOC_2: document("X2", [formula])}))
    corpus.export("sentences", "out.csv", unjudged=True, raw=raw)
    assert read_csv(tmp_path / "out.csv")[-1]["text"] == prefix + formula


def test_a_failed_export_leaves_the_old_file(built, tmp_path, monkeypatch):
    def full_disk(stream, *_):
        stream.write("half")
        raise OSError(28, "No space left on device")

    write(tmp_path, {"out/old.csv": "old"})
    monkeypatch.setattr(writing, "write_rows", full_disk)
    with pytest.raises(CorpusError, match="No space left"):
        built.export("sentences", "out/old.csv", force=True)
    assert {file.name: file.read_text() for file in (tmp_path / "out").iterdir()} == {
        "old.csv": "old"
    }


@pytest.mark.parametrize(
    ("to", "options", "message"),
    [
        ("out.xlsx", {}, "end the name in .jsonl"),
        ("gone/out.csv", {}, "cannot be written"),
        ("out.csv", {"dataset": "duc2006"}, "no dataset 'duc2006'"),
        ("out.csv", {"split": "80/20", "folds": 2}, "give one"),
        ("out.csv", {"params": {"a": 1}}, "--param does not apply"),
    ],
)
def test_mistakes_get_a_remedy(built, to, options, message):
    with pytest.raises(CorpusError, match=message):
        built.export("sentences", to, **options)


@pytest.mark.parametrize(
    ("what", "to", "options", "message"),
    [
        ("sentence", "out.csv", {}, "did you mean sentences"),
        ("scu", "out.csv", {}, r"end the name in \.scu"),
        ("scu", "out.scu", {"no_text": True}, "--no-text does not apply"),
        ("pyramid", "out.csv", {"no_text": True}, "--no-text does not apply to a query"),
        ("table2", "out.csv", {"split": "80/20"}, "needs a column docset"),
        ("DELETE FROM pick", "out.csv", {}, "read-only"),
    ],
)
def test_a_refused_export_writes_nothing(built, tmp_path, what, to, options, message):
    with pytest.raises(CorpusError, match=message):
        built.export(what, to, **options)
    assert list(tmp_path.glob("*out*")) == []


READERS = {
    "jsonl": lambda file: pandas.read_json(file, lines=True, dtype=False),
    "csv": pandas.read_csv,
    "tsv": lambda file: pandas.read_csv(file, sep="\t"),
    "parquet": pandas.read_parquet,
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    corpus = Corpus(tmp_path_factory.mktemp("demo") / "demo.db")
    corpus.demo()
    return corpus


@pytest.fixture(scope="module")
def datasets(tmp_path_factory):
    # First, or it would keep the settings below for the tests that need its models.
    from huggingface_hub import constants

    with pytest.MonkeyPatch.context() as patch:
        # Online, it reports each load to its makers.
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setattr(constants, "HF_HUB_OFFLINE", True)
        patch.setenv("HF_HOME", str(tmp_path_factory.mktemp("hf")))
        import datasets

        yield datasets


@pytest.mark.parametrize("style", READERS)
@pytest.mark.parametrize(
    ("what", "view"),
    [
        ("sentences", "sentence_label WHERE label <> 'unjudged'"),
        ("pairs", "sentence_pair WHERE label <> 'unjudged'"),
        ("spans", "scu_span"),
        ("summaries", "summary_score WHERE modified_score IS NOT NULL"),
    ],
)
def test_pandas_and_datasets_load_the_views_rows(demo, datasets, style, what, view):
    expected = demo.query(f"SELECT * FROM {view}")
    file = f"out.{style}"
    assert demo.export(what, file, split="80/10/10") == len(expected) > 0
    loader = {"jsonl": "json", "tsv": "csv"}.get(style, style)
    options = {"sep": "\t"} if style == "tsv" else {}
    loaded = datasets.load_dataset(loader, data_files=file, split="train", **options)
    for frame in (READERS[style](file), loaded.to_pandas()):
        assert list(frame.columns) == [*expected[0], "split"]
        assert sorted(frame["text"]) == sorted(row["text"] for row in expected)
        assert set(frame["split"]) == {"train", "validation", "test"}


def test_a_spans_offsets_cut_its_text_out_of_the_document(demo):
    demo.export("spans", "out.parquet")
    texts = dict(rows(demo, "SELECT document, text FROM document_text"))
    spans = list(pandas.read_parquet("out.parquet").itertuples())
    cut = [texts[span.document][span.source_start : span.source_end] for span in spans]
    assert cut == [span.source_text for span in spans] != []


@pytest.mark.parametrize(("what", "judged", "every"), [("pairs", 14, 28), ("summaries", 2, 6)])
def test_unjudged_rows_come_only_on_request(built, what, judged, every):
    assert built.export(what, "a.csv") == judged
    result = built.export(what, "a.csv", unjudged=True)
    assert (result, result.card["counts"].get("labels", {}).get("negative", 10)) == (every, 10)


def test_parquet_keeps_a_columns_type_when_it_is_null_or_changes(built, monkeypatch):
    built.export("summaries", "a.parquet")
    assert pandas.read_parquet("a.parquet")["original_score"].dtype == "float64"
    monkeypatch.setattr(parquet, "_GROUP_ROWS", 1)
    built.export("VALUES (NULL, 1, 1), (2, 2.5, 'x')", "b.parquet")
    assert pandas.read_parquet("b.parquet").iloc[1].tolist() == [2, 2.5, "x"]


def test_parquet_without_its_extra_names_the_remedy(built, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(CorpusError, match=r"a\.parquet: .*pip install \"\.\[parquet\]\""):
        built.export("sentences", "a.parquet")


@pytest.mark.parametrize("command", ["export", "query"])
def test_any_querys_rows_can_be_written(built, run, tmp_path, command):
    result = run(command, "scu_sentences", "--param", "scu=3", "--to", "out.csv")
    assert "wrote 1 rows to out.csv" in result.stderr
    assert [row["text"] for row in read_csv(tmp_path / "out.csv")] == [BRIDGE]


def test_scu_is_ottawas_xml(built):
    built.export("scu", "out.scu")
    root = etree.parse("out.scu").getroot()
    assert (root.tag, root.get("name"), len(root), len(root.findall("*/line"))) == (
        "collection",
        "D9901",
        2,
        7,
    )
    _, levee, _, boats = root[0]
    assert (levee.text, dict(levee[0].attrib)) == (
        LEVEE,
        {"scu-count": "1", "sum-count": "1", "sums": "1"},
    )
    assert dict(levee[0][0].attrib) == {"uid": "1", "label": "fact 1", "weight": "3"}
    assert (boats[0].get("scu-count"), len(root.findall(".//annotation"))) == ("0", 5)


def test_the_listing_is_the_papers_figure_3(built):
    built.export("listing", "out.txt")
    assert Path("out.txt").read_text().splitlines() == [
        "# D9901 (local)",
        *[f"1:1(1) {LEVEE}", f"2:1(1) {MOVED}", f"4:1(1) {MOVED}", f"5:1(1) {BRIDGE}"],
    ]


def test_the_card_has_counts_settings_version_and_checksums(built, data):
    built.export("sentences", "out.csv", split="100/0", seed=3)
    card = json.loads(Path("out.csv.card.json").read_text())
    assert card["counts"] == {
        "rows": 5,
        "docsets": 1,
        "labels": {"negative": 1, "positive": 4},
        "label_sources": {"annotated": 5},
        "splits": {"train": {"rows": 5, "docsets": 1}},
    }
    assert (card["corpusdb_version"], card["settings"]["seed"]) == (__version__, 3)
    assert card["file"]["sha256"] == hashlib.sha256(Path("out.csv").read_bytes()).hexdigest()
    files = [file for file in data.rglob("*") if file.is_file()]
    assert {each["name"]: each["sha256"] for each in card["inputs"]["by_file"]} == {
        file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files
    }


def test_a_card_of_many_files_stays_small_and_still_shows_a_change(corpus, data):
    write(data, {f"peers/D9901.M.100.A.{n}": f"Peer {n}." for n in range(10, 260)})
    corpus.build(data)
    before = corpus.export("sentences", "a.csv").card["inputs"]
    corpus.build(write(data, {DOC_1: (data / DOC_1).read_text() + "\n"}))
    after = corpus.export("sentences", "a.csv").card["inputs"]
    assert before["files"] == after["files"] == 259
    assert before["by_docset"] != after["by_docset"]
    assert Path("a.csv.card.json").stat().st_size < 2000


@pytest.mark.parametrize(
    ("what", "name"),
    [("pairs", "a.parquet"), ("spans", "a.jsonl"), ("summaries", "a.tsv"), ("scu", "a.zip")],
)
def test_the_same_files_built_elsewhere_give_the_same_bytes(built, data, tmp_path, what, name):
    other = Corpus(tmp_path / "other.db")
    other.build(shutil.copytree(data, tmp_path / "elsewhere"), jobs=2)
    written = []
    for corpus in (built, other):
        card = corpus.export(what, name).card_path
        written.append((Path(name).read_bytes(), card.read_bytes()))
    assert written[0] == written[1]

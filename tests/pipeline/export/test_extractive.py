"""`build --autolabel`, `export extractive`, folders of splits and the trainers' styles."""

import json
from collections import Counter
from pathlib import Path

import pandas
import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.judges.regression.lexical import LexicalJudge
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, WEATHER, rows
from tests.invented import write

STORY = [WEATHER, LEVEE, BOATS, BRIDGE]
OWN_STORY = ["Rain is forecast for the whole week.", *STORY[1:]]
SUMMARY = ["The river broke through the eastern levee.", "The old stone bridge collapsed."]
ROW = {"article": " ".join(STORY), "highlights": "\n".join(SUMMARY), "title": "Floods"}


def lines(*table):
    return "".join(json.dumps(row) + "\n" for row in table)


def read(file):
    return list(map(json.loads, Path(file).read_text().splitlines()))


@pytest.fixture
def news():
    names = {"train": "a", "validation": "b", "test": "c"}
    table = {k: ROW | {"id": v} for k, v in names.items()}
    table["train"]["article"] = " ".join(OWN_STORY)
    return write(Path("news"), {f"{k}.jsonl": lines(row) for k, row in table.items()})


@pytest.fixture
def labelled(corpus, news):
    corpus.build(news, autolabel=True, similarity="lexical")
    return corpus


def test_two_commands_give_a_file_for_each_split(news, run):
    assert "3 model-labelled" in run("build", news, "--autolabel", "--similarity", "lexical").stdout
    assert run("export", "extractive", "--to", "out/").exit_code == 0
    (row,) = read("out/validation.jsonl")
    scores = row.pop("model_score")
    assert min(scores[1::2]) > 0.5 > max(scores[::2]) >= 0
    assert row == {
        **{"dataset": "news", "docset": "b", "split": "validation", "title": "Floods"},
        **{"query": None, "summary": ["\n".join(SUMMARY)], "sentences": STORY},
        **{name: [None] * 4 for name in ("label", "weight_sum", "label_source")},
        **{name: [0, 1, 0, 1] for name in ("model_label", "oracle")},
        "documents": ["b-1"] * 4,
        "corrected": [0] * 4,
    }


def test_peoples_labels_the_models_and_the_oracles_stay_apart(built):
    built.export("extractive", "a.jsonl")
    (before,) = read("a.jsonl")
    people = "SELECT label FROM sentence_label ORDER BY document, position"
    assert before["label"] == [
        {"positive": 1, "negative": 0}.get(x) for (x,) in rows(built, people)
    ]
    assert {*before["model_label"], *before["model_score"]} == {None}
    assert rows(built, "SELECT DISTINCT oracle FROM sentence_example") == [(None,)]
    built.autolabel(similarity="lexical")
    for count in (3, 1, 3):
        built.oracle(solver="greedy", sentences=count)
        built.export("extractive", "a.jsonl")
        (after,) = read("a.jsonl")
        assert (after["oracle"] == before["oracle"]) == (count == 3)
    assert after["label"] == before["label"] and None not in after["model_label"]
    assert after["model_label"] != after["oracle"]


def test_autolabel_goes_on_after_a_kill_and_leaves_other_docsets_alone(built, news):
    def stop(stage, done, total):
        if (stage, done) == ("Model-labelling docsets", 2):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Corpus(progress=stop).build(news, autolabel=True, similarity="lexical")
    result = built.build(news, autolabel=True, similarity="lexical")
    assert (result.autopyramid.made, result.autolabel.labelled) == (0, 1)
    assert rows(built, "SELECT DISTINCT dataset FROM sentence_scu_auto") == [("news",)]


def test_long_work_is_announced_before_it_starts(news, monkeypatch, caplog):
    monkeypatch.setattr(LexicalJudge, "sentences_a_second", 0.001)
    said = {}
    corpus = Corpus(progress=lambda stage, *_: said.setdefault(stage, caplog.text))
    corpus.build(news, autolabel=True, similarity="lexical")
    assert (
        "12 sentences takes about 3 hours; --judge embedding takes about 2"
        in said["Making pyramids"]
    )


@pytest.fixture
def datasets(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    library = pytest.importorskip("datasets")
    return lambda folder: library.load_dataset(folder, cache_dir=str(tmp_path / "cache"))


@pytest.mark.parametrize(
    ("what", "options"),
    [
        ("extractive", {}),
        ("extractive", {"format": "parquet"}),
        ("extractive", {"style": "memsum"}),
        ("model-labelled", {}),
    ],
)
def test_datasets_loads_a_folder_with_its_splits_and_types(labelled, data, datasets, what, options):
    labelled.build(data)
    labelled.export(what, "out/", **options)
    labelled.export(what, "plain/", **options | {"format": "jsonl"})
    loaded = datasets("out")
    assert list(loaded) == ["train", "validation", "test"]
    assert loaded["train"].features == loaded["test"].features
    for split in loaded:
        assert loaded[split].to_list() == read(f"plain/{split}.jsonl")


def test_dates_that_datasets_would_misread_bring_a_warning_with_a_remedy(corpus, datasets):
    corpus.build(write(Path("days"), {"train.jsonl": lines(ROW | {"id": "2031-03-12"})}))
    (warning,) = corpus.export("extractive", "plain/").warnings
    assert "--format parquet" in warning and datasets("plain")["train"][0]["docset"] != "2031-03-12"
    assert corpus.export("extractive", "typed/", format="parquet").warnings == []
    assert datasets("typed")["train"][0]["docset"] == "2031-03-12"


def test_a_folder_keeps_other_peoples_files_and_drops_its_own_old_splits(labelled):
    labelled.export("extractive", "out/")
    write(Path("out"), {"notes.txt": "Mine."})
    labelled.export("extractive", "out/", docset="a")
    assert {file.name for file in Path("out").iterdir()} == {
        ".corpusdb-written",
        "README.md",
        "notes.txt",
        "train.jsonl",
    }
    with pytest.raises(CorpusError, match=r"README\.md: corpusdb has no record"):
        labelled.export("extractive", write(Path("mine"), {"README.md": "Mine."}))
    with pytest.raises(CorpusError, match="is an input of this corpus"):
        labelled.export("extractive", "news/")


def test_lists_are_json_in_a_csv_and_typed_in_parquet(labelled):
    for name in ("a.csv", "a.parquet"):
        labelled.export("extractive", name)
    assert json.loads(pandas.read_csv("a.csv")["sentences"][0]) == STORY
    assert pandas.read_parquet("a.parquet")["oracle"][0].tolist() == [0, 1, 0, 1]


def test_each_style_has_what_its_trainer_reads(labelled):
    for style in ("memsum", "matchsum", "transformersum"):
        assert (
            labelled.export("extractive", f"{style}/", style=style).card["settings"]["labels"]
            == "model"
        )
    (row,) = read("memsum/train.jsonl")
    assert 0.4 < row.pop("score")[0] < 1
    assert (row["indices"], len(row["text"]), len(row["summary"])) == ([[1, 3]], 4, 2)
    assert read("matchsum/train.jsonl") == [{"text": OWN_STORY, "summary": SUMMARY}]
    (file,) = Path("transformersum").glob("*val.*.json*")
    (row,) = json.loads(file.read_text())
    assert (row["labels"], row["src"][3][:5]) == (
        [0, 1, 0, 1],
        ["The", "old", "stone", "bridge", ","],
    )
    assert (
        row["tgt"]
        == "The river broke through the eastern levee .<q>The old stone bridge collapsed ."
    )


def test_memsums_text_and_summary_are_tokenised_as_glove_is(corpus):
    text = "The U.S. mayor\u2019s well-known aide didn't pay $1,000.50 (in 'cash')."
    corpus.build(write(Path("in"), {"train.jsonl": lines({"article": text, "summary": text})}))
    corpus.export("extractive", "a.jsonl", style="memsum")
    (row,) = read("a.jsonl")
    tokens = "The U.S. mayor 's well - known aide did n't pay $ 1,000.50 ( in ' cash ' ) ."
    assert row["text"] == row["summary"] == [tokens]


def test_matchsum_gets_five_sentences_and_only_for_train_do_the_labels_choose(corpus):
    def row(town, split):
        story = [f"{town} saw {n} boats go down the river." for n in range(6)]
        text = " ".join(["Photo.", *story, BRIDGE])
        return {"id": town, "article": text, "summary": BRIDGE, "split": split}

    short = {"id": "Eden", "article": f"{LEVEE} {BOATS}", "summary": "Nil.", "split": "ca_test"}
    table = map(row, ("Ash", "Birch", "Cedar", "Dale"), ("train", "validation", "test", None))
    corpus.build(write(Path("in"), {"a.jsonl": lines(*table, short)}))

    def index(**options):
        corpus.export("extractive", "a.jsonl", style="matchsum", **options)
        return [each["sent_id"] for each in read("a.index.jsonl")]

    lead = [1, 2, 3, 4, 5]
    assert index() == [[7, 1, 2, 3, 4], lead, lead, lead, [0, 1]]
    assert index(folds=2) == [lead] * 4 + [[0, 1]]


@pytest.mark.parametrize("style", ["matchsum", "memsum"])
def test_a_test_row_does_not_show_which_sentences_people_judged(built, style):
    texts = []
    for split in ("100/0", "0/100"):
        built.export("extractive", "a.jsonl", style=style, labels="people", split=split)
        texts.append(len(read("a.jsonl")[0]["text"]))
    assert texts == [5, 7]


def test_a_style_never_passes_the_unjudged_off_as_negative(built):
    with pytest.raises(CorpusError, match="run `corpusdb autolabel`"):
        built.export("extractive", "a.jsonl", style="memsum", labels="model")
    built.export("extractive", "a.jsonl", style="transformersum", labels="people")
    judged = (
        "SELECT label FROM sentence_example WHERE label IS NOT NULL ORDER BY document, position"
    )
    assert read("a.jsonl")[0]["labels"] == [label for (label,) in rows(built, judged)]


def test_a_split_holds_within_a_dataset_that_shares_its_topics_with_another(corpus):
    def docsets(dataset, count):
        return [
            {
                "dataset": dataset,
                "docset": f"{dataset}{n}",
                "topic": f"t{n}",
                "documents": [f"{dataset} {n}."],
                "references": [MOVED],
            }
            for n in range(count)
        ]

    Path("a.jsonl").write_text(lines(*docsets("main", 40), *docsets("update", 5)))
    corpus.build("a.jsonl")
    for seed in range(6):
        assert corpus.export("extractive", "b.jsonl", split="80/10/10", seed=seed).warnings == []
        counts = Counter((row["dataset"], row["split"]) for row in read("b.jsonl"))
        assert (
            len(counts) == 6
            and counts["update", "train"] == 3
            and 30 <= counts["main", "train"] <= 33
        )

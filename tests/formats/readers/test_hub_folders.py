"""Folders as Hugging Face's hub, its caches and `save_to_disk` lay them out."""

import json
from pathlib import Path

import pytest

from corpusdb import CorpusError
from corpusdb.formats.parsing.shard_names import dataset_and_split
from tests.floods import LEVEE, rows
from tests.formats.readers.test_table_layouts import arrow
from tests.formats.readers.test_tables import REFERENCES, SPLITS, column, jsonl
from tests.invented import write, zipped

HASH, SHARD = "ab12" * 10, "-00000-of-00001"
CARD = "---\nconfigs:\n- config_name: de\n  data_files: de/*\n- config_name: 'fr'\n---\n"


def table(summary="Wet.", name="a"):
    return [{"id": name, "article": f"{LEVEE} {name}", "summary": summary}]


@pytest.mark.parametrize(
    ("path", "dataset", "split"),
    [
        (f"govreport/document/test{SHARD}.parquet", "govreport", "test"),
        (f"arxiv/section/train{SHARD}.parquet", "arxiv", "train"),
        (f"billsum/data/ca_test{SHARD}.parquet", "billsum", "ca_test"),
        ("billsum/ca_test.jsonl", "billsum", "ca_test"),
        (f"gem/data/challenge{SHARD}.parquet", "gem", "challenge"),
        (f"xsum/data/xsum_test{SHARD}.parquet", "xsum", "test"),
        (f"downloads/news{SHARD}.parquet", "news", None),
        (f"datasets--Own--XSum/snapshots/{HASH}/data/test{SHARD}.parquet", "xsum", "test"),
        (f"datasets--own--mlsum/snapshots/{HASH}/de/test/0000.parquet", "mlsum-de", "test"),
        (f"own___bill-sum/default/0.0.0/{HASH}/bill-sum-ca_test.arrow", "bill-sum", "ca_test"),
        (f"papers/pubmed/1.1.1/{HASH}/papers-train{SHARD}.arrow", "papers-pubmed", "train"),
        ("me/document/xsum/train.csv", "xsum", "train"),
        ("multi_news/data/val.src.cleaned", "multi_news", "validation"),
        ("json_data/cnndm.train.12.json", "cnndm", "train"),
    ],
)
def test_a_hubs_path_names_the_dataset_and_the_split(path, dataset, split):
    assert dataset_and_split(path.split("/")) == (dataset, split)


@pytest.mark.parametrize(
    ("folders", "read"),
    [(("1.0.0", "10.0.0", "3.0.0"), "10.0.0"), (("document", "section"), "document")],
)
@pytest.mark.parametrize("given", ["whole", "each", "zipped"])
def test_one_configuration_is_read_and_named_once(corpus, folders, read, given):
    files = {
        f"news/{folder}/{split}.jsonl": jsonl(table(f"In {folder}", split))
        for folder in folders
        for split in ("train", "test")
    }
    write(Path("in"), {"all.zip": zipped(files)} if given == "zipped" else files)
    result = corpus.build([f"in/news/{f}" for f in folders] if given == "each" else "in").ingest
    assert result.refused == [] and f"only {read} is" in str(*result.warnings)
    assert rows(corpus, SPLITS) == [("news", "test", "test"), ("news", "train", "train")]
    assert column(corpus, REFERENCES) == [f"In {read}"] * 2


@pytest.mark.parametrize("prunes", [(True,), (False, True)])
def test_a_later_version_takes_over_the_docsets_of_one_that_was_stored(corpus, prunes):
    corpus.build(write(Path("news"), {"1.0.0/test.jsonl": jsonl(table("Old."))}))
    write(Path("news"), {"3.0.0/test.jsonl": jsonl(table("New."))})
    for prune in prunes:
        corpus.build("news", prune=prune)
    assert (rows(corpus, SPLITS), column(corpus, REFERENCES)) == ([("news", "a", "test")], ["New."])


def test_configurations_with_no_default_are_listed_and_may_be_given_one_by_one(corpus):
    files = {f"{name}/test.jsonl": jsonl(table()) for name in ("de", "fr")}
    write(Path("news"), files | {"README.md": CARD})
    with pytest.raises(CorpusError, match=r"news: holds several configurations .*\(de, fr\)"):
        corpus.build("news")
    corpus.build(["news/de", "news/fr"])
    assert rows(corpus, SPLITS) == [("news-de", "a", "test"), ("news-fr", "a", "test")]


def test_folders_of_years_or_of_other_data_sets_are_all_read(corpus):
    folders = ("news/2019", "news/2020", "xsum", "samsum")
    files = {f"{f}/train.jsonl": jsonl(table(name=f[-4:])) for f in folders}
    assert len(corpus.build(write(Path("in"), files)).ingest.docsets) == 4


def test_a_further_test_set_is_a_split_of_its_own_also_when_given_alone(corpus):
    names = ("test.jsonl", "test_hard.jsonl", "xsum_val.jsonl")
    write(Path("news"), {name: jsonl(table(name=name[:6])) for name in names} | {"val.py": ""})
    corpus.build("news/test_hard.jsonl")
    corpus.build("news")
    assert [(dataset, split) for dataset, _, split in rows(corpus, SPLITS)] == [
        ("news", "test"),
        ("news", "test_hard"),
        ("xsum", "validation"),
    ]


def test_a_saved_folder_gives_each_row_once_and_no_noise(corpus):
    files = {"dataset_dict.json": json.dumps({"splits": ["train", "hidden"]})}
    for split in ("train", "hidden"):
        files |= {
            f"{split}/data{SHARD}.arrow": arrow(table(name=split)),
            f"{split}/cache-0a1b2c3d.arrow": arrow(table(name="mapped")),
            f"{split}/state.json": json.dumps({"_data_files": [{"filename": LEVEE}]}, indent=2),
            f"{split}/dataset_info.json": json.dumps({"text": LEVEE, "summary": "A."}, indent=2),
        }
    result = corpus.build(write(Path("news"), files)).ingest
    assert (result.refused, result.warnings) == ([], [])
    assert rows(corpus, SPLITS) == [("news", "hidden", "hidden"), ("news", "train", "train")]

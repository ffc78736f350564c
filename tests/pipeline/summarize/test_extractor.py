import json
import random
from pathlib import Path

import pandas
import pyarrow
import pytest

from corpusdb import Corpus, CorpusError
from tests.floods import rows

TOWNS = ["Ely", "Hull", "Leeds", "Bath", "York", "Wells", "Derby", "Ripon", "Truro", "Perth"]
CHATTER = [
    "The weather in {} stayed mild for the season.",
    "Visitors to {} often walk along the river.",
    "A bakery in {} sells bread on Sundays too.",
    "Buses from {} run late into the evening.",
]


def articles(split, count, key="The {} council approved a budget of {} million pounds."):
    """The sentence that matters stands anywhere, so only its words give it away."""
    chance, made = random.Random(split), []
    for number in range(count):
        town = f"{chance.choice(TOWNS)} {split.title()} {number}"
        fact = f"The {town} council approved a budget of {number + 2} million pounds."
        sentences = [each.format(town) for each in CHATTER]
        sentences.insert(chance.randrange(1, 5), fact)
        summary = key.format(town, number + 2)
        made.append({"id": f"{split}{number}", "article": " ".join(sentences), "summary": summary})
    return made


def splits(**changes):
    return {
        name: articles(name, count)
        for name, count in (("train", 15), ("validation", 3), ("test", 4))
    } | changes


def build(corpus, tables):
    folder = Path("data")
    folder.mkdir(parents=True, exist_ok=True)
    for split, own in tables.items():
        (folder / f"{split}.jsonl").write_text("\n".join(map(json.dumps, own)))
    corpus.build(folder, autolabel=True, judge="lexical")
    return corpus


def test_four_commands_lead_from_a_table_to_test_scores(target, run):
    corpus = build(Corpus(target), splits())
    trained = run("train", "--db", target)
    assert "word: budget" in trained.stdout and "15 docsets" in trained.stderr
    assert run("summarize", "--split", "test", "--db", target).exit_code == 0
    ranking = corpus.evaluate(split="test", judge="lexical")
    scores = {row["system"]: row for row in ranking if row["metric"] == "rouge-2-f"}
    assert {name: row["low"] for name, row in scores.items() if name != "lead"} == {
        "extractor": 1,
        "oracle (bound)": 1,
    }
    assert scores["lead"]["high"] < 0.5 and scores["lead"]["docsets"] == 4
    assert rows(corpus, "SELECT DISTINCT oracle FROM sentence_example") == [(None,)]
    assert not any(row["faults"] for row in corpus.check())


@pytest.mark.parametrize("system", ["extractor", "pi-ilp", "pi-best"])
def test_the_test_split_changes_no_model(system):
    def weights(name, test):
        corpus = build(Corpus(name), splits(train=articles("train", 4), test=test))
        if system != "extractor":
            corpus.generate(metric="rouge-2", count=5, words=25, embedding=False)
        corpus.train(system=system)
        stored = "SELECT fold, choice, data, feature, weight FROM learned_model"
        return rows(corpus, f"{stored} JOIN learned_weight ON learned_model_id = id ORDER BY 1, 4")

    other = articles("test", 6, "The weather in {} stayed mild for {} days.")
    assert weights("a.db", articles("test", 4)) == weights("b.db", other) != []


def test_a_corpus_that_is_all_held_out_trains_nothing(corpus):
    with pytest.raises(CorpusError, match="held out for validation or testing"):
        build(corpus, {"test": articles("test", 3)}).train()


def test_evaluate_warns_of_docsets_that_the_extractor_learned_from(corpus):
    build(corpus, splits()).train()
    corpus.summarize()
    for split, is_warned in (None, True), ("test", False):
        warnings = corpus.evaluate(split=split, metric="rouge-2", resamples=10).warnings
        assert any("learned from the topic" in each for each in warnings) == is_warned


def test_one_rejected_link_does_not_keep_the_default_from_training(corpus):
    build(corpus, splits())
    row = {"docset": "two", "split": "train", "documents": ["The mill shut. A ferry sank."]}
    corpus.build([row | {"scus": ["The mill shut.", "A ferry sank."]}])
    corpus.correct(docset="two", document="two-1", position=0, scu=2, label="negative")
    assert corpus.train().labels == ["model", "oracle"]
    with pytest.raises(CorpusError, match="have no labelled sentences"):
        corpus.train(labels="people")


def test_labels_choose_what_is_learned_and_a_verdict_overrules(corpus):
    build(corpus, splits())
    assert corpus.train().labels == ["model", "oracle"]
    with pytest.raises(CorpusError, match="has labelled sentences"):
        corpus.train(labels="people")
    for row in corpus.query("SELECT * FROM sentence_example WHERE split = 'train' LIMIT 20"):
        place = {name: row[name] for name in ("docset", "document", "position")}
        corpus.correct(**place, scu=1, label="positive" if "bakery" in row["text"] else "negative")
    corpus.train(labels="people")
    assert all("bakery" in row["text"] for row in corpus.summarize(split="test", sentences=1))


def test_a_saved_extractor_needs_no_corpus_and_takes_a_table(corpus):
    build(corpus, splits()).train(to="mine.json")
    new, nowhere = articles("new", 2), Corpus("none.db")
    pandas.DataFrame(new).to_csv("new.csv", index=False)
    found = nowhere.summarize("new.csv", model="mine.json")
    assert [(r["docset"], r["text"]) for r in found] == [(r["id"], r["summary"]) for r in new]
    Path("twice.txt").write_text(f"{new[0]['article']} So t{new[0]['summary'][1:]}")
    (row,) = nowhere.summarize("twice.txt", model="mine.json", sentences=2)
    assert row["text"].count("budget") == 1 and len(row["text"].splitlines()) == 2
    assert not Path("none.db").exists()
    Path("mine.json").write_text(Path("mine.json").read_text().replace('"mean": [', '"mean": [1,'))
    with pytest.raises(CorpusError, match="is not a whole extractor"):
        nowhere.summarize("twice.txt", model="mine.json")


@pytest.mark.parametrize("name", ["new.csv", "new.jsonl"])
def test_a_table_to_summarize_needs_no_summaries(corpus, name):
    def leads(table, **options):
        frame = pandas.DataFrame(table)
        as_jsonl = frame.to_json(orient="records", lines=True)
        Path(name).write_text(frame.to_csv(index=False) if name.endswith("csv") else as_jsonl)
        found = corpus.summarize(name, system="lead", sentences=1, **options)
        return [row["text"] for row in found]

    first = ["The mill shut on Friday.", "A ferry sank in the bay."]
    texts = [f"{each} Nobody was hurt by it." for each in first]
    assert leads({"id": [1, 2], "article": texts}) == leads({"article": texts}) == first
    assert leads({"article": texts, "summary": ["", "It sank."]}) == first
    assert leads({"tale": texts}, column={"document": "tale"}) == first
    with pytest.raises(CorpusError, match="--column document="):
        leads({"tale": texts})
    with pytest.raises(CorpusError, match=rf"{name}.* empty document"):
        leads({"id": [1, 2], "article": ["", ""]})
    with pytest.raises(CorpusError, match="has the id '1'"):
        leads({"id": [1, 1], "article": texts})


def test_lead_is_the_first_sentences_whatever_their_length(corpus):
    text = "It shut. Workers were told of it by a letter from the owners. A sale is planned."
    corpus.build([{"article": text, "summary": "The mill shut."}])
    assert corpus.summarize(system="lead", words=8)[0]["text"] == "It shut."
    assert corpus.summarize(system="lead", sentences=2)[0]["text"].endswith("the owners.")


EXAMPLES = "SELECT docset, split, text, summary FROM sentence_example"


@pytest.mark.parametrize(
    "frame",
    [
        list,
        pandas.DataFrame,
        pyarrow.Table.from_pylist,
        lambda r: pandas.DataFrame(r).set_index("id"),
    ],
)
def test_a_table_in_memory_is_read_as_its_file_is(corpus, frame):
    tables = {split: articles(split, 2) for split in ("train", "test")}
    for _ in range(2):
        assert (
            corpus.build({split: frame(own) for split, own in tables.items()}).ingest.refused == []
        )
    assert sorted(rows(corpus, EXAMPLES)) == sorted(
        rows(build(Corpus("file.db"), tables), EXAMPLES)
    )
    outputs = frame([{"id": row["id"], "summary": row["summary"]} for row in tables["test"]])
    (row,) = (ranking := corpus.evaluate(outputs, metric="rouge-2", split="test"))
    assert row["score"] == 1 and "<td>outputs</td>" in ranking._repr_html_()
    assert len(corpus.trace(outputs, judge="lexical")) == 2


@pytest.mark.slow("the datasets library")
def test_the_datasets_library_is_read_too(corpus):
    datasets = pytest.importorskip("datasets")
    tables = {split: datasets.Dataset.from_list(articles(split, 2)) for split in ("train", "test")}
    corpus.build(datasets.DatasetDict(tables), datasets.Dataset.from_list(articles("new", 1)))
    found = rows(corpus, "SELECT split, count(*) FROM docset_topic GROUP BY 1 ORDER BY 1")
    assert found == [(None, 1), ("test", 2), ("train", 2)]


@pytest.mark.parametrize("wrong", [7, None, b"data", {"article": ["A."]}, [{"article": "A."}, 7]])
def test_a_wrong_type_is_named(corpus, wrong):
    with pytest.raises(CorpusError, match=r"cannot read this|make each row a dict"):
        corpus.build(wrong)


def test_a_notebook_shows_text_as_text(built):
    assert "&lt;b&gt;" in built.query("SELECT '<b>' AS tag")._repr_html_()

"""`generate`, `train`, `summarize` and `export training`, on the demo's sample."""

import json
import shutil
import sqlite3
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.summarize import features
from corpusdb.pipeline.summarize.features import FeatureStep
from corpusdb.pipeline.summarize.systems import SYSTEMS
from corpusdb.pipeline.summarize.workload import SearchOptions, Workload
from corpusdb.resources import SAMPLE
from corpusdb.summarize.best_features import EXTRA_FEATURES
from corpusdb.summarize.features import SENTENCE_FEATURES
from corpusdb.text.words import single_spaced, split_words
from tests import floods
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, WEATHER, rows
from tests.invented import document, topic, write

FEATURES = ", ".join((*SENTENCE_FEATURES, *EXTRA_FEATURES))
OF_SENTENCES = (
    f"SELECT docset, document, position, {FEATURES} FROM training_sentence ORDER BY 1, 2, 3"
)
NEWS = {"a.txt": f"{LEVEE} {MOVED}\n\n{BOATS}", "more/b.txt": f"{MOVED} {BRIDGE} {WEATHER}"}


@pytest.fixture(scope="module")
def generated_file(tmp_path_factory):
    """Its input files are deleted before anything is generated, so no test here can read them."""
    folder = tmp_path_factory.mktemp("generated")
    corpus = Corpus(folder / "corpus.db")
    corpus.build(shutil.copytree(SAMPLE, folder / "sample"), dataset="demo")
    shutil.rmtree(folder / "sample")
    corpus.generate(similarity="lexical", threshold=0.5)
    return corpus.file


@pytest.fixture
def generated(corpus, generated_file):
    shutil.copy(generated_file, corpus.file)
    return corpus


def execute(corpus, script):
    with closing(sqlite3.connect(corpus.file)) as plain:
        plain.executescript(script)


def weights(corpus, model, docset=None):
    sql = "SELECT feature, weight FROM model_weight WHERE model = :m AND coalesce(docset, '') = :d"
    return {r["feature"]: r["weight"] for r in corpus.query(sql, {"m": model, "d": docset or ""})}


def test_generate_stores_100_distinct_valid_summaries_scored_as_score_does(generated):
    counts = "SELECT count(DISTINCT text), max(length) <= 100 FROM training_summary GROUP BY docset"
    assert rows(generated, counts) == [(100, 1)] * 3
    own = generated.query(
        "SELECT * FROM training_summary WHERE docset = 'D9901' AND summary % 9 = 1"
    )
    write(Path(), files := {f"{row['summary']}.txt": row["text"] for row in own})
    scored = generated.score(
        files, docset="D9901", metric="ap", similarity="lexical", threshold=0.5
    )
    assert [row["score"] for row in scored] == [row["score"] for row in own]
    assert len({row["score"] for row in own}) > 4
    assert [row["length"] for row in own] == [len(split_words(row["text"])) for row in own]


def test_generate_reports_the_spread_adds_nothing_twice_and_follows_its_seed(generated, run):
    before, every = floods.dump(generated.file), "SELECT * FROM training_summary"
    first = rows(generated, every)
    result = run("generate", "--similarity", "lexical", "--threshold", 0.5, "--format", "json")
    assert floods.dump(generated.file) == before
    means = rows(generated, "SELECT avg(score) FROM training_summary GROUP BY docset")
    assert [(pytest.approx(row["mean"]),) for row in json.loads(result.stdout)] == means
    assert "300 summaries" in result.stderr
    assert "overlap 1.5%" in result.stderr

    generated.generate(similarity="lexical", threshold=0.5, seed=1)
    assert rows(generated, every) != first
    generated.generate(similarity="lexical", threshold=0.5, jobs=2)
    assert rows(generated, every) == first


def test_no_feature_reads_a_pyramid_a_reference_or_a_label(demo, pretrained, tmp_path):
    demo.generate(similarity="lexical", embedding=True)
    bare = Corpus(tmp_path / "bare.db")
    bare.build(SAMPLE / "docs", SAMPLE / "topics.sgml", dataset="demo")
    stored = "SELECT (SELECT count(*) FROM scu), (SELECT count(*) FROM summary), count(*) FROM link"
    assert rows(bare, stored) == [(0, 0, 0)]
    work = Workload(Runner(bare._database), SearchOptions(), [])
    work.runner.run(FeatureStep(features.choose_features(True, None, None, [])), work.docsets)
    assert rows(bare, OF_SENTENCES) == rows(demo, OF_SENTENCES)
    for column in zip(*rows(bare, OF_SENTENCES), strict=True):
        assert len(set(column)) > 1


def test_idf_comes_from_the_other_docsets_or_a_named_dataset(built):
    def tfidf(**options):
        built.generate(metric="rouge-2", similarity="lexical", docset="D9901", **options)
        sql = (
            "SELECT unigram_tfidf / unigram_frequency AS idf FROM training_sentence WHERE text = :t"
        )
        return built.query(sql, {"t": BOATS})[0]["idf"]

    assert tfidf() == 1
    lines = ({"docset": n, "dataset": n, "documents": [t]} for n, t in (("a", BOATS), ("b", "Hi.")))
    built.build(write(Path("more"), {"a.jsonl": "\n".join(map(json.dumps, lines))}))
    assert (tfidf(background="a"), tfidf(), tfidf(background="b")) == pytest.approx(
        (1, 1.405465, 1.693147)
    )
    with pytest.raises(CorpusError, match="no dataset 'c'"):
        tfidf(background="c")


def test_features_follow_a_changed_topic(built, data):
    sql = "SELECT text FROM training_sentence WHERE topic_similarity > 0"
    for title, text in (("Boats", BOATS), ("Forecasters", WEATHER)):
        built.build(write(data, {"topics.sgml": topic("D9901A", title)}))
        built.generate(similarity="lexical")
        assert rows(built, sql) == [(text,)]


def beside_the_parser(warnings):
    """The warnings, less the one that is right wherever the `parse` extra is not installed."""
    return [each for each in warnings if find_spec("spacy") or "parsing needs spacy" not in each]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_summarizes_with_the_same_filter_and_budget(generated, system):
    if system.startswith("pi"):
        generated.train(system=system)
    made = generated.summarize(system=system, words=70, jobs=2)
    assert beside_the_parser(made.warnings) == []
    allowed = rows(generated, "SELECT docset, text FROM training_sentence WHERE is_eligible = 1")
    for row in made:
        lines = {(row["docset"], line) for line in row["text"].split("\n")}
        assert lines <= {(docset, single_spaced(text)) for docset, text in allowed}
        assert 0 < row["words"] == len(split_words(row["text"])) <= 70
        assert (row["proven"], row["gap"] == 0) == (system in ("pi-ilp", "icsi"),) * 2
    stored = rows(generated, "SELECT text FROM system_summary ORDER BY docset")
    assert stored == [(row["text"],) for row in made]
    assert generated.summarize(system=system, words=70) == made


@pytest.mark.parametrize(
    ("system", "view"), [("pi-ilp", "training_summary"), ("pi-best", "training_sentence")]
)
def test_a_docset_is_summarized_by_a_fold_that_learned_nothing_from_it(generated, system, view):
    execute(generated, f"CREATE VIEW \"my: view\" AS SELECT * FROM {view} WHERE docset <> 'D9902'")
    whole, mine = generated.train(system=system), generated.train(view="my: view")
    assert (mine.system, mine.docsets, whole.docsets) == (system, 2, 3)
    held_out = weights(generated, whole.model, "D9902")
    assert held_out == pytest.approx(weights(generated, mine.model), rel=1e-4, abs=1e-7)
    assert held_out != pytest.approx(weights(generated, whole.model), rel=1e-2)
    one, other = (generated.summarize(model=m.model, docset="D9902")[0] for m in (whole, mine))
    assert (one["text"], one["score"]) == (other["text"], pytest.approx(other["score"], rel=1e-4))


def test_train_learns_what_a_view_says_and_shows_the_weights(generated, run):
    execute(
        generated,
        "CREATE TABLE mine AS SELECT * FROM training_summary;"
        "UPDATE mine SET score = 0.5 * centrality - 0.25 * bigram_overlap",
    )
    result = run("train", "--view", "MINE", "--format", "json", "--jobs", 2)
    shown = {row["feature"]: round(row["weight"], 4) for row in json.loads(result.stdout)}
    assert len(shown) == 13
    assert {name: w for name, w in shown.items() if w} == {
        "centrality": 0.5,
        "bigram_overlap": -0.25,
    }
    again = generated.train(view="MINE")
    assert f"pi-ilp is stored as model {again.model}" in result.stderr


def test_pi_best_learns_from_peoples_labels_as_well_as_from_ap(generated):
    execute(
        generated,
        "CREATE TABLE mine AS SELECT * FROM training_sentence; UPDATE mine SET weight_sum = NULL",
    )
    both, bare = (
        weights(generated, generated.train(system="pi-best", view=v).model) for v in (None, "mine")
    )
    assert bare["share: labels"] == 0
    for name in both:
        if name.startswith("labels: ") and "embedding" not in name:
            assert bare[name] == 0 != both[name]
        elif not name.startswith("share: "):
            assert bare[name] == both[name]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("", "no view 'mine'"),
        ("ALTER TABLE mine DROP COLUMN centrality", "mine: lacks centrality; .* training_summary"),
        ("UPDATE mine SET length = NULL WHERE summary = 3", "length is NULL in a row of D9901"),
        ("UPDATE mine SET length = 'long'", "length is 'long'"),
        ("UPDATE mine SET score = 9e999", "score is inf"),
        ("UPDATE mine SET docset = 'X'", "rows of demo/X, which the corpus lacks"),
        ("DELETE FROM mine", "no scored row"),
    ],
)
def test_a_faulty_view_is_refused_by_name(generated, script, message):
    execute(generated, script and f"CREATE TABLE mine AS SELECT * FROM training_summary; {script}")
    with pytest.raises(CorpusError, match=message):
        generated.train(view="mine")
    assert rows(generated, "SELECT * FROM model_weight") == []


def test_docsets_that_share_a_topic_or_a_document_are_left_out_together(corpus):
    def line(name, topic, text):
        own = {"documents": [f"{text} So ends the story of {text}"], "references": [text]}
        return json.dumps({"docset": name, "topic": topic, **own})

    lines = [("a", "t", LEVEE), ("b", "t", MOVED), ("c", "u", MOVED), ("d", "v", BOATS)]
    corpus.build(write(Path("in"), {"a.jsonl": "\n".join(line(*own) for own in lines)}))
    corpus.generate(metric="rouge-2", similarity="lexical")
    corpus.train()
    folds = "SELECT DISTINCT docset, fold FROM model_weight WHERE fold > 0 ORDER BY 1"
    assert rows(corpus, folds) == [("a", 1), ("b", 1), ("c", 1), ("d", 2)]
    assert not any("learned from" in each for each in corpus.summarize().warnings)
    assert "only one topic" in corpus.train(docset="a").warnings[0]
    assert any("learned from the topic of a, b, c," in each for each in corpus.summarize().warnings)


def test_each_step_names_the_one_that_is_missing(demo):
    with pytest.raises(CorpusError, match="run `corpusdb generate`"):
        demo.train(system="pi-ilp")
    with pytest.raises(CorpusError, match=r"no pi-ilp model; .* `corpusdb train --system pi-ilp`"):
        demo.summarize(system="pi-ilp")
    with pytest.raises(CorpusError, match="--model is for"):
        demo.summarize(system="icsi", model=1)
    with pytest.raises(CorpusError, match="--topic is for a PATH"):
        demo.summarize(topic="floods")


@pytest.mark.parametrize("system", ["pi-ilp", "pi-best"])
def test_a_stored_model_summarizes_a_folder_as_it_would_a_stored_docset(generated, system):
    generated.train(system=system)
    write(Path("news"), {**NEWS, "README.txt": "Notes on these files here.", "x.png": b"\x89PNG"})
    before = floods.dump(generated.file)
    loose = generated.summarize("news/", words=25, topic="The bridge")
    assert floods.dump(generated.file) == before
    assert "passed over README.txt, x.png" in loose.warnings[0]

    line = {"docset": "new", "title": "The bridge", "documents": list(NEWS.values())}
    generated.build(write(Path("in"), {"a.jsonl": json.dumps(line)}))
    (stored,) = generated.summarize(docset="new", words=25)
    assert (loose[0]["docset"], loose[0]["system"]) == ("news", system)
    assert loose[0]["text"] == stored["text"] != ""
    assert loose[0]["score"] == pytest.approx(stored["score"])


def test_a_model_outlives_the_docsets_that_it_learned_from(built, data):
    built.generate(metric="rouge-2", similarity="lexical", words=25)
    model = built.train().model
    built.build(write(data, {floods.DOC_1: document("VWS20310312.0001", [BOATS, LEVEE])}))
    assert rows(built, "SELECT * FROM training_summary") == []
    assert f"model:{model}|" in built.summarize()[0]["signature"]
    with pytest.raises(CorpusError, match=rf"there are {model} \(pi-ilp\)"):
        built.summarize(model=99)


def test_a_baseline_needs_no_corpus_and_bad_documents_are_named(run):
    write(Path("news"), {**NEWS, "c.sgml": document("X1", [LEVEE], "A Headline Of Six Words Here")})
    result = run("summarize", "news", "--system", "lexrank", "--format", "json")
    lines = json.loads(result.stdout)[0]["text"].split("\n")
    assert sorted(lines) == sorted([LEVEE, MOVED, BOATS, BRIDGE, WEATHER])
    assert "no such corpus" in run("summarize", "news", "--system", "pi-ilp").stderr
    write(Path(), {"news/d.txt": b"a\0b\0\0c d", "blank/a.txt": " \n"})
    for path, message in (
        ("news", "d.txt:1: "),
        ("blank", "holds no text"),
        ("no", "no such file"),
    ):
        result = run("summarize", path, "--system", "icsi")
        assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
    assert not Path("corpus.db").exists()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "text", ["Yes.", "It is. So it was. It is.", "\u6d2a\u6c34", "word " * 200]
)
def test_odd_documents_get_a_valid_summary(generated, system, text):
    if system.startswith("pi"):
        generated.train(system=system)
    made = generated.summarize(
        write(Path("odd"), {"a.txt": text}), system=system, words=50, language="en"
    )
    assert made[0]["words"] <= 50
    assert bool(made[0]["text"]) == (len(text) < 100) == (beside_the_parser(made.warnings) == [])


def test_export_training_is_split_by_topic_and_signed(generated):
    for what, view in (
        ("training", "training_summary"),
        ("training-sentences", "training_sentence"),
    ):
        result = generated.export(what, "rows.jsonl")
        written = list(map(json.loads, Path("rows.jsonl").read_text().splitlines()))
        sides = {(row["docset"], row.pop("split")) for row in written}
        assert sorted(side for _, side in sides) == ["test", "train", "validation"]
        assert sorted(map(repr, written)) == sorted(
            map(repr, generated.query(f"SELECT * FROM {view}"))
        )
        assert "threshold:0.5" in result.card["generated"]["generate"][0]
        generated.export(what, f"{what}.csv", no_text=True, folds=3)
        assert " " not in Path(f"{what}.csv").read_text()
        assert generated.export(what, "rows.parquet") == len(written)
        with pytest.raises(CorpusError, match="no labels to restore"):
            generated.build(f"{what}.csv")

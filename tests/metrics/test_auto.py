import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.agreement import mean_pearson
from corpusdb import CorpusError
from corpusdb.metrics.judges.model_file import SHIPPED, read_model
from corpusdb.text.models import entailment
from tests.floods import rows, views

LEXICAL = {"similarity": "lexical"}
TIERS = [LEXICAL, {"entailment": False}, {"entailment": True}]
LINKS = "SELECT docset, sentence_id, scu_uid, probability FROM sentence_scu_auto ORDER BY 1, 2, 3"


def change(corpus, script):
    with closing(sqlite3.connect(corpus.file)) as plain:
        plain.executescript(f"PRAGMA foreign_keys = ON; {script}")


def test_the_shipped_coefficients_are_from_duc_2006_alone():
    model = read_model(None)
    assert (model.datasets, list(model.tiers)) == (
        ["duc2006"],
        ["lexical", "embedding", "entailment"],
    )
    assert {name[:3] for fold in model.folds for name in fold} == {"D06"}
    assert model.to_json() == SHIPPED.read_text()


@pytest.mark.parametrize("options", TIERS, ids=str)
def test_each_tier_ranks_the_demo_s_peers_as_its_labels_do(demo, pretrained, options):
    assert mean_pearson(demo, demo.score(**options), ["demo"]) > 0.6


def test_auto_reads_no_annotation(demo):
    before = demo.score(**LEXICAL), demo.autolabel(**LEXICAL), rows(demo, LINKS)
    change(demo, "DELETE FROM annotation; DELETE FROM run;")
    assert (demo.score(**LEXICAL), demo.autolabel(**LEXICAL), rows(demo, LINKS)) == before


def test_a_refitted_model_scores_each_docset_without_its_own_annotations(demo, run, pretrained):
    def refit():
        (row,) = demo.fit("mine.json", **LEXICAL)
        found = demo.score(model="mine.json")
        assert row["pearson"] == pytest.approx(mean_pearson(demo, found, ["demo"]), abs=1e-3)
        assert all("out-of-fold:yes" in each["signature"] for each in found)
        return {(each["docset"], each["summary"]): each["score"] for each in found}

    before = refit()
    own = "SELECT annotation_id FROM peer_score WHERE docset = 'D9901' AND peer < '3'"
    change(demo, f"DELETE FROM contributor WHERE annotation_id IN ({own})")
    after = refit()
    assert {docset for docset, peer in before if before[docset, peer] != after[docset, peer]} == {
        "D9902",
        "D9903",
    }
    assert (
        "was fitted without embedding"
        in run("score", "--model", "mine.json", "--similarity", "embedding").stderr
    )


def test_fit_gives_every_tier_and_the_same_file_each_time(demo, pretrained):
    found = demo.fit("one.json")
    assert [row["tier"] for row in found] == ["lexical", "embedding", "entailment"]
    assert min(row["average_precision"] for row in found) > 0.7
    demo.fit("two.json", jobs=2)
    assert Path("one.json").read_text() == Path("two.json").read_text()


def test_fit_takes_labels_without_spans(corpus):
    def line(name, first, second):
        peers = [{"text": f"{first}. It rained.", "scus": [1]}, {"text": f"{second}.", "scus": [2]}]
        return json.dumps({"docset": name, "scus": [first, second], "peers": peers})

    lines = line("a", "Cats sleep", "Dogs bark"), line("b", "Ships sail", "Trains stop")
    Path("in.jsonl").write_text("\n".join(lines))
    corpus.build("in.jsonl")
    assert corpus.fit("mine.json", **LEXICAL)[0]["average_precision"] == 1
    with pytest.raises(CorpusError, match="two unrelated topics"):
        corpus.fit("mine.json", docset="a", **LEXICAL)


def test_auto_goes_on_without_an_entailment_model_only_if_it_was_not_asked_for(
    demo, pretrained, monkeypatch
):
    def refuse(repository, file):
        raise OSError

    real = entailment.MODEL.default
    from huggingface_hub import try_to_load_from_cache as cached

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    monkeypatch.setattr(
        "huggingface_hub.try_to_load_from_cache", lambda r, f: None if r == real else cached(r, f)
    )
    found = demo.score(docset="D9901")
    assert "entailment:none" in found[0]["signature"] and "cannot download" in found.warnings[0]
    with pytest.raises(CorpusError, match="CORPUSDB_ENTAILMENT_MODEL"):
        demo.score(entailment=True)


def test_autolabel_reaches_every_sentence_and_changes_no_label(demo):
    before = views(demo)
    demo.export("pairs", "before.csv", unjudged=True)
    result = demo.autolabel(**LEXICAL)
    demo.export("pairs", "after.csv", unjudged=True)
    after = views(demo)
    assert after.pop("topic_coverage") != before.pop("topic_coverage") and after == before
    assert Path("before.csv").read_text() == Path("after.csv").read_text()

    every = "SELECT DISTINCT docset, sentence_id FROM {} ORDER BY 1, 2"
    assert rows(demo, every.format("sentence_pair_auto")) == rows(
        demo, every.format("sentence_label")
    )
    pairs = "SELECT docset, sentence_id, scu_uid FROM {}"
    ours, theirs = (set(rows(demo, pairs.format(v))) for v in ("sentence_scu_auto", "sentence_scu"))
    assert len(ours & theirs) > 0.6 * len(theirs) and len(ours) < 3 * len(theirs)
    assert result.links == len(ours) == demo.status().total["model_links"]
    assert demo.autolabel(**LEXICAL).unchanged == 3


def test_the_views_show_the_latest_model(demo, pretrained):
    models = "SELECT DISTINCT docset, model LIKE '%lexical%' FROM sentence_scu_auto ORDER BY 1"
    demo.autolabel(**LEXICAL)
    demo.autolabel(docset="D9902", entailment=False)
    assert rows(demo, models) == [("D9901", 1), ("D9902", 0), ("D9903", 1)]


def test_an_interrupted_autolabel_shows_nothing_and_is_taken_up_again(demo, demo_file):
    def stop(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        type(demo)(demo.file, progress=stop).autolabel(**LEXICAL)
    assert rows(demo, LINKS) == []
    assert demo.autolabel(**LEXICAL).labelled == 1
    resumed = rows(demo, LINKS)
    demo.file.write_bytes(demo_file.read_bytes())
    demo.autolabel(jobs=2, **LEXICAL)
    assert rows(demo, LINKS) == resumed


def test_an_export_of_model_labels_says_so_and_never_becomes_people_s(demo, run):
    assert "autolabel" in run("export", "model-labelled", "--to", "none.csv").stderr
    result = demo.autolabel(**LEXICAL)
    written = demo.export("model-labelled", "auto.jsonl", no_text=True)
    assert written == result.links and written.card["model_labelled"] == result.signatures
    assert "model_labelled" in demo.export("SELECT * FROM sentence_scu_auto", "query.csv").card
    assert "model_labelled" not in demo.export("sentences", "people.csv").card
    with pytest.raises(CorpusError, match="no labels to restore"):
        demo.build("auto.jsonl")


def test_scus_restored_without_their_words_are_no_pyramid_to_judge_by(built, data, tmp_path):
    built.export("sentences", "labels.csv", no_text=True)
    restored = type(built)(tmp_path / "restored.db")
    restored.build(data / "docs", "labels.csv")
    with pytest.raises(CorpusError, match=r"add its \.pyr"):
        restored.autolabel(docset="D9901", **LEXICAL)

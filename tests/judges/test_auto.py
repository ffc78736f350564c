import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import shared
from benchmarks.agreement import mean_pearson
from benchmarks.people import unseen_coefficients
from corpusdb import CorpusError
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims, fingerprints
from corpusdb.judges.regression.coefficient_file import SHIPPED, read_coefficients
from corpusdb.judges.regression.finder import RegressionFinder
from corpusdb.judges.spec import JudgeSpec
from corpusdb.metrics.auto import auto_scorer
from corpusdb.records import TargetPyramid, TargetSCU
from tests import floods
from tests.floods import rows, views

LEXICAL = {"similarity": "lexical"}
TIERS = [LEXICAL, {"entailment": False}, {"entailment": True}]
PEER = "SELECT text FROM summary_text WHERE docset = 'D9901' AND author = '1'"
LINKS = "SELECT docset, sentence_id, scu_uid, probability FROM sentence_scu_auto ORDER BY 1, 2, 3"


def change(corpus, script):
    with closing(sqlite3.connect(corpus.file)) as plain:
        plain.executescript(f"PRAGMA foreign_keys = ON; {script}")


def test_the_shipped_coefficients_hold_out_each_data_set_that_is_reported(corpus, licensed_data):
    corpus.ingest(shared.SHARED / "open/pyrxsum")
    model, unseen = read_coefficients(None), read_coefficients(unseen_coefficients(corpus.file))
    assert model.datasets == ["duc2006", "pyrxsum", "realsumm"]
    assert list(map(len, model.folds)) == [2 * count for count in (4, 4, 4, 4, 4, 40, 100)]
    assert unseen.tiers["lexical"] == [model.tiers["lexical"][6]]
    assert model.to_json() == SHIPPED.read_text()


@pytest.mark.parametrize("options", TIERS, ids=str)
def test_coefficients_of_release_0_5_0_still_work(demo, pretrained, options):
    found = demo.score(model=Path(__file__).with_name("format_1.json"), **options)
    assert "|coefficients:duc2006-b15b9416|" in found[0]["signature"]
    assert mean_pearson(demo, found, ["demo"]) > 0.6
    assert any("nli-MiniLM2" in each for each in found.warnings) == (options == TIERS[2])


@pytest.mark.parametrize(
    ("words", "references", "is_short"), [(15, 1, True), (16, 1, False), (15, 2, False)]
)
def test_only_short_labels_with_one_wording_take_their_own_coefficients(
    words, references, is_short
):
    text = "The council shut the old bridge on Monday, sent its traffic north and hired two boats"
    scu = TargetSCU(1, " ".join(text.split()[:words]), 1, ("shut the old bridge",))
    pyramid = TargetPyramid((scu,), references)
    own = read_coefficients(None).tiers["lexical"][0]
    scores = {
        RegressionFinder(None, Claims(pyramid), each, "lexical")
        .in_summaries(["The council shut the bridge."])[0]
        .probabilities[0]
        for each in (own, own._replace(short_labels=None))
    }
    assert len(scores) == 1 + is_short


def judged(corpus, scu, sentences, **options):
    """The score of each sentence as a summary, and its probability as a source sentence."""
    line = {"docset": "a", "scus": [scu], "peers": sentences, "documents": sentences}
    Path("in.jsonl").write_text(json.dumps(line))
    corpus.build("in.jsonl")
    corpus.autolabel(**options)
    found = rows(corpus, "SELECT probability FROM sentence_pair_auto ORDER BY sentence_id")
    return [row["score"] for row in corpus.score(**options)], [row[0] for row in found]


@pytest.mark.parametrize("options", TIERS, ids=str)
def test_a_denial_an_opposite_or_a_wrong_value_is_no_match(corpus, pretrained, options):
    right = "On Monday the mayor Ann Berg opened 2 schools."
    changes = ("opened", "never opened"), ("opened", "closed"), ("2", "9"), ("Mon", "Fri")
    wrong = [right.replace(*each) for each in (*changes, ("Ann Berg", "Eva Lind"))]
    scu = "The mayor Ann Berg opened two schools on Monday"
    for first, *others in judged(corpus, scu, [right, *wrong], **options):
        assert first > 0.5 and len(others) == 5 and max(others) <= 0.15


def test_entailment_sees_what_words_do_not(corpus, pretrained):
    texts = [
        "Every passenger was brought to safety.",
        "The passengers rescued all of the crew, but were themselves left to drown.",
    ]
    (paraphrase, opposite), _ = judged(corpus, "All passengers were rescued", texts)
    assert paraphrase > 0.5 and opposite < 0.2


def test_an_scu_may_be_spread_over_the_sentences_of_a_long_summary(corpus, pretrained):
    filler = "Shops in the old town stayed open late for the summer fair. " * 9
    texts = [f"Ann Berg is the {job}. {filler}She resigned." for job in ("mayor", "mayor's critic")]
    (right, wrong), _ = judged(corpus, "The mayor resigned", texts)
    assert right > 0.5 > wrong


def test_with_contributors_the_sentence_that_implies_an_scu_outweighs_one_like_it(pretrained):
    scu = TargetSCU(1, "The council approved the new bridge", 2, ("the council backed the bridge",))
    alike = "The council will debate whether the new bridge is to be approved."
    implying = "The council has now voted in favour of the new bridge."
    filler = [floods.LEVEE, floods.MOVED, floods.WEATHER, floods.BOATS]
    judge = make_judge(JudgeSpec(("entailment",)), [])
    scorer = auto_scorer(judge, Claims(TargetPyramid((scu,), 2)))
    without, having = scorer([" ".join([alike, *filler, *more]) for more in ([], [implying])])
    assert 1 - having.score < (1 - without.score) / 3


def test_a_score_does_not_depend_on_the_other_summaries(demo, pretrained):
    Path("mine.txt").write_text(rows(demo, PEER)[0][0])
    alone = demo.score("mine.txt", docset="D9901")[0]["score"]
    change(demo, "DELETE FROM run")
    assert demo.score(docset="D9901")[0]["score"] == pytest.approx(alone, abs=1e-5)


@pytest.mark.parametrize("options", TIERS, ids=str)
def test_each_tier_ranks_the_demo_s_peers_as_its_labels_do(demo, pretrained, options):
    assert mean_pearson(demo, demo.score(**options), ["demo"]) > 0.6


def test_without_precedents_auto_reads_no_annotation(demo):
    def work():
        return demo.score(precedents=False, **LEXICAL), demo.autolabel(**LEXICAL), rows(demo, LINKS)

    before = work()
    change(demo, "DELETE FROM annotation; DELETE FROM run;")
    assert work() == before


def test_only_correlate_leaves_out_what_a_docset_taught_whatever_its_name(demo, run, pretrained):
    def refit():
        (row,) = demo.fit("mine.json", **LEXICAL)
        found = demo.correlate(model="mine.json", resamples=1)
        (within,) = (r for r in found if (r["level"], r["coefficient"]) == ("summary", "pearson"))
        assert row["pearson"] == pytest.approx(within["value"], abs=1e-3)
        assert "out-of-fold:no" not in within["signature"]
        change(demo, "DELETE FROM run")
        demo.correlate(model="mine.json", precedents=False, resamples=1)
        stored = rows(demo, "SELECT docset, summary, score FROM summary_metric")
        return {(docset, peer): score for docset, peer, score in stored}

    before = refit()
    usual = demo.score(model="mine.json", precedents=False)
    assert all("out-of-fold:no" in each["signature"] for each in usual)
    assert all(row["score"] != before[row["docset"], row["summary"]] for row in usual)
    change(demo, "UPDATE docset SET name = 'other' WHERE name = 'D9902'")
    assert "out-of-fold:no" not in demo.correlate(model="mine.json", resamples=1)[0]["signature"]
    change(demo, "UPDATE docset SET name = 'D9902' WHERE name = 'other'")
    own = "SELECT annotation_id FROM peer_score WHERE docset = 'D9901' AND peer < '3'"
    change(demo, f"DELETE FROM contributor WHERE annotation_id IN ({own})")
    after = refit()
    assert {key[0] for key in before if before[key] != after[key]} == {"D9902", "D9903"}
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


def test_a_dataset_that_is_held_out_is_one_fold(demo):
    lines = [
        {
            "docset": name,
            "scus": ["Cats sleep", f"Dogs bark at {name}"],
            "peers": [{"text": "Cats sleep.", "scus": [1]}],
        }
        for name in "ab"
    ]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    demo.build("in.jsonl")
    demo.fit("mine.json", hold_out="local", **LEXICAL)
    *topics, last = read_coefficients(Path("mine.json")).folds
    pyramids = (Claims.of(each["scus"]).pyramid for each in lines)
    assert len(topics) == 3 and last == sorted(fingerprints(each, ())[0] for each in pyramids)
    with pytest.raises(CorpusError, match="--hold-out other names no annotated dataset"):
        demo.fit("mine.json", hold_out="other", **LEXICAL)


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


def test_a_score_does_not_depend_on_its_docsets_name(corpus):
    # This file of an older release lists the docsets that it was fitted on by name.
    names, old = ("ferry", "D0601"), Path(__file__).with_name("format_1.json")
    line = {"scus": ["The ferry sank", "Fog fell"], "peers": ["A ferry went down and sank."]}
    Path("in.jsonl").write_text("\n".join(json.dumps(line | {"docset": n}) for n in names))
    corpus.build("in.jsonl")
    one, other = corpus.score(model=old, **LEXICAL)
    assert one["score"] == other["score"] > 0

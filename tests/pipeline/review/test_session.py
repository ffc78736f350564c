import json
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.judges.regression.coefficient_file import SHIPPED
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, rows
from tests.pipeline.review.conftest import LINKS, PEER, SCORES, SCUS, build
from tests.pipeline.review.serving import Annotator

HALVES = ["People left", "Many did"], [[0, 1], [0]]


def is_sound(corpus):
    return not any(row["faults"] for row in corpus.check())


def test_an_annotation_has_only_answers_and_outlives_a_prune(flood):
    corpus, ann, _ = flood
    ann.begin(PEER)
    ann.mark(1, "positive")
    with pytest.raises(CorpusError, match="still wait for your answer"):
        ann.finish()
    assert rows(corpus, SCORES) == []
    ann.mark(2, "negative")
    ann.mark(3, "negative")
    ann.finish()
    assert rows(corpus, LINKS) == [(1, 1, "annotated")]
    scores = rows(corpus, SCORES)
    build(corpus)
    assert (rows(corpus, SCORES), rows(corpus, LINKS)) == (scores, [(1, 1, "annotated")])
    assert is_sound(corpus) and rows(corpus, "SELECT count(*) FROM source_file") == [(2,)]
    taken = corpus.remove(docset="flood", dry_run=True)
    assert ("reviewed peers", "1") in [(row["what"], row["name"]) for row in taken]
    ann.session.discard(*ann.names, "mine")
    assert rows(corpus, SCORES) == rows(corpus, LINKS) == []
    assert ann.undo() == "discard" and rows(corpus, SCORES) == scores


def test_each_has_their_own_annotation_and_sees_the_others_only_after_it(flood):
    corpus, ann, bo = flood
    ann.annotate(PEER, {1: MOVED})
    seen = bo.sees()
    assert "ann" not in json.dumps(seen).replace("annotat", "") and seen["drafts"] == []
    assert not any({"spans", "label"} & s.keys() for s in seen["documents"][0]["sentences"])
    with pytest.raises(CorpusError, match="changed elsewhere"):
        bo.session.discard(*bo.names, "mine")
    bo.annotate(None, {3: BRIDGE})
    assert [row[:2] for row in rows(corpus, SCORES)] == [("mine", "ann"), ("mine", "bo")]
    assert {each.get("annotator") for each in bo.sees()["summaries"]} == {"ann", "bo", None}


def test_a_colleagues_verdict_is_shown_only_after_ones_own(flood):
    _, ann, bo = flood
    ann.judge(2, 1, "positive", note="secret")
    assert "secret" not in json.dumps([bo.sees(), bo.session.search("boats")])
    assert {"sentence": 2, "uid": 1}.items() <= bo.sees()["queue"][-1].items()
    verdict = bo.judge(2, 1, "negative")["verdict"]
    assert verdict["label"] is None and [a["note"] for a in verdict["answers"]] == ["secret", None]


def test_blind_hides_systems_names_proposals_and_stored_labels(corpus):
    peers = [{"id": "big-system", "text": MOVED, "scus": [{"uid": 1, "text": MOVED}]}]
    build(corpus, scus=[MOVED, LEVEE], peers=peers)
    ann = Annotator(corpus.file, "ann", is_blind=True)
    (peer,) = (each["name"] for each in ann.sees()["peers"])
    ann.begin(peer=peer)
    seen = ann.sees()
    assert seen["drafts"][0]["marks"] == [] and not any(scu["predicted"] for scu in seen["scus"])
    assert seen["queue"] and not any(item["reason"] for item in seen["queue"])
    assert not any("spans" in each for each in seen["documents"][0]["sentences"])
    ann.mark(1, "positive", "residents", peer)
    ann.finish(peer)
    shown = [
        ann.sees(),
        ann.session.overview(0),
        ann.session.search("residents"),
        ann.session.undo(),
    ]
    assert "big-system" not in json.dumps(shown)
    ann.finish(peer)
    assert ("big-system", "ann") in [row[:2] for row in rows(corpus, SCORES)]


def test_an_adjudicator_sees_the_disputes_and_settles_them(flood, target):
    corpus, ann, bo = flood
    for each, label, found in ((ann, "positive", {1: MOVED}), (bo, "negative", {})):
        each.judge(2, 1, label)
        each.judge(0, 2, "positive")
        each.annotate(PEER, found)
    cy = Annotator(target, "cy", adjudicates=True)
    assert [(i["sentence"], i["uid"], i["kind"]) for i in cy.sees()["queue"]] == [(2, 1, "tie")]
    assert cy.sees()["peerDisputes"] == [
        {"peer": "mine", "uid": 1, "answers": {"ann": True, "bo": False}}
    ]
    assert (2, 1, "corrected") not in rows(corpus, LINKS)
    cy.judge(2, 1, "positive")
    assert (2, 1, "corrected") in rows(corpus, LINKS)


def test_links_and_marks_follow_a_rewording_and_a_merge_and_undo_takes_it_back(flood):
    corpus, ann, bo = flood
    bo.annotate(PEER, {3: BRIDGE})
    bo.judge(2, 3, "positive")
    bo.judge(2, 1, "negative")
    ann.judge(0, 3, "negative")
    before = rows(corpus, LINKS), rows(corpus, SCORES), rows(corpus, SCUS)
    ann.edit("reword", 3, "A bridge fell")
    ann.edit("merge", 1, 3)
    assert rows(corpus, LINKS) == [(2, 1, "corrected"), (3, 1, "annotated")]
    assert rows(corpus, "SELECT * FROM sentence_pair WHERE verdicts_against > 0") == []
    assert rows(corpus, "SELECT * FROM sentence_scu_auto") and is_sound(corpus)
    assert [ann.undo(), ann.undo()] == ["merge", "reword"]
    assert (rows(corpus, LINKS), rows(corpus, SCORES), rows(corpus, SCUS)) == before
    assert rows(corpus, "SELECT status FROM correction_history") == [("current",)] * 3


def test_a_merge_keeps_the_majority_of_the_absorbed_scu(flood):
    corpus, ann, _ = flood
    where = {"docset": "flood", "document": "flood-1", "position": 2, "scu": 3}
    for name, label in (("ann", "positive"), ("bo", "negative"), ("cy", "negative")):
        corpus.correct(**where, label=label, annotator=name)
    ann.edit("merge", 1, 3)
    said = "SELECT scu_uid, label, verdicts_against FROM sentence_pair WHERE verdicts_for > 0"
    assert rows(corpus, said) == [(1, "negative", 2)]


def test_the_halves_of_a_split_take_no_verdict_and_are_asked_anew(flood):
    corpus, ann, bo = flood
    bo.annotate(PEER, {1: MOVED})
    bo.judge(2, 1, "positive")
    ann.edit("split", 1, [ann.labels()[1], "Many did"], HALVES[1])
    assert rows(corpus, LINKS) == rows(corpus, SCORES) == []
    bo.mark(5, "positive")
    bo.mark(6, "negative")
    assert rows(corpus, LINKS) == [(1, 5, "annotated")]
    with pytest.raises(CorpusError, match="later work of bo rests on"):
        ann.undo()


def test_undoing_everything_gives_the_model_its_pyramid_back(flood):
    corpus, ann, _ = flood
    before = rows(corpus, SCUS), rows(corpus, "SELECT count(*) FROM sentence_scu_auto")
    ann.judge(0, 1, "positive")
    ann.begin(PEER)
    ann.edit("delete", 2)
    assert [ann.undo() for _ in range(3)] == ["delete", "begin", "verdict"]
    assert (rows(corpus, SCUS), rows(corpus, "SELECT count(*) FROM sentence_scu_auto")) == before
    with pytest.raises(CorpusError, match="nothing here that could be undone"):
        ann.undo()
    assert corpus.autopyramid(judge="lexical", threshold=0.99).made == 1


@pytest.mark.parametrize("work", ["begin", "judge"])
def test_a_rebuild_replaces_no_pyramid_under_unfinished_work(corpus, work):
    build(corpus)
    corpus.autopyramid(judge="lexical", threshold=1)
    ann, before = Annotator(corpus.file, "ann"), rows(corpus, SCUS)
    ann.begin(PEER) if work == "begin" else ann.judge(0, 1, "positive")
    build(corpus)
    assert rows(corpus, SCUS) == before


@pytest.mark.parametrize("choice", ["keep", "replace"])
def test_an_outdated_pyramid_gives_no_model_label_or_score_until_the_user_chooses(flood, choice):
    corpus, ann, _ = flood
    ann.annotate(PEER, {1: MOVED, 3: BRIDGE})
    scores, auto = rows(corpus, SCORES), "SELECT * FROM sentence_scu_auto"
    assert "references have changed" in build(corpus, [f"{LEVEE} {MOVED}"]).autolabel.warnings[-1]
    assert (rows(corpus, SCORES), rows(corpus, auto)) == (scores, [])
    assert not is_sound(corpus) and "--outdated" in corpus.status().warnings[0]
    with pytest.raises(CorpusError, match="--outdated"):
        corpus.score(judge="lexical")
    assert corpus.score(metric="rouge-1") and "no proposals" in ann.begin(BOATS, "next")["note"]

    corpus.autopyramid(judge="lexical", outdated=choice)
    build(corpus, [f"{LEVEE} {MOVED}"])
    assert is_sound(corpus) and rows(corpus, auto)
    assert rows(corpus, SCORES) == (scores if choice == "keep" else [])
    marks = ann.draft()["marks"], ann.draft()["strays"]
    assert [len(each) for each in marks] == ([3, 0] if choice == "keep" else [1, 2])


@pytest.mark.parametrize("ids", [True, False])
def test_work_follows_its_texts_to_a_renamed_table(corpus, ids):
    row = {"article": f"{LEVEE} {MOVED} {BOATS}", "summary": f"{LEVEE} {MOVED}"}
    other = {"article": BRIDGE, "summary": BRIDGE}
    Path("in").mkdir()

    def build_as(name, first_id):
        table = [
            each | {"id": f"{first_id}{n}"} if ids else each for n, each in enumerate((row, other))
        ]
        for old in Path("in").iterdir():
            old.unlink()
        Path("in", f"{name}.jsonl").write_text("\n".join(map(json.dumps, table)))
        corpus.build("in", prune=True, autolabel=True, judge="lexical")
        return rows(corpus, "SELECT dataset, docset FROM docset_topic ORDER BY docset_position")[0]

    ann = Annotator(corpus.file, "ann", *(names := build_as("draft", "a")))
    ann.annotate(MOVED, {2: MOVED})
    ann.edit("reword", 1, "A levee broke")
    ann.judge(2, 1, "positive")
    before = [rows(corpus, query) for query in (LINKS, SCORES, SCUS)]
    assert build_as("final", "b") != names
    assert [sorted(rows(corpus, query)) for query in (LINKS, SCORES, SCUS)] == list(
        map(sorted, before)
    )
    assert len(corpus.status().rows) == 2 and corpus.status().warnings == []


def test_work_waits_for_texts_that_are_gone(flood):
    corpus, ann, _ = flood
    ann.annotate(PEER, {1: MOVED})
    scores = rows(corpus, SCORES)
    corpus.remove(file="a.jsonl")
    assert "are kept" in corpus.status().warnings[0]
    build(corpus)
    assert rows(corpus, SCORES) == scores and is_sound(corpus)


def test_a_study_is_published_and_built_again_whole(corpus):
    row = {
        "id": "a/1",
        "article": f"{LEVEE} {MOVED} {BOATS} {BRIDGE}",
        "summary": f"{LEVEE} {PEER}",
    }
    Path("news.jsonl").write_text(json.dumps(row))
    corpus.build("news.jsonl", autolabel=True, judge="lexical")
    ann, bo = (Annotator(corpus.file, name, "news", "a/1") for name in ("A. Berg--x", "B/ö"))
    for each, label, found in ((ann, "positive", {2: MOVED}), (bo, "negative", {3: BRIDGE})):
        each.annotate(PEER, found, "sys: 1")
        for position, uid in ((2, 3), (0, 1), (3, 2)):
            each.judge(position, uid, label)
    bo.undo()
    Annotator(corpus.file, "cy", "news", "a/1", adjudicates=True).judge(2, 3, "positive")
    ann.edit("merge", 2, 3)
    ann.edit("reword", 2, "Damage was done")
    corpus.export("pan", "out/")
    corpus.export("corrections", "out/verdicts.csv")

    history = (
        "SELECT annotator, label, status, is_adjudication FROM correction_history ORDER BY made_at"
    )
    queries = (
        LINKS,
        SCUS,
        history,
        "SELECT dataset, docset, peer, annotator, modified_score FROM peer_score ORDER BY 4",
    )
    before = [rows(corpus, query) for query in queries], corpus.agreement()
    for again in Corpus("again.db"), corpus:
        assert again.build("news.jsonl", "out").ingest.warnings == []
        assert ([rows(again, query) for query in queries], again.agreement()) == before


def test_an_edit_goes_before_the_models_file_that_it_was_made_from(flood):
    corpus, ann, _ = flood
    corpus.export("pyr", "flood.pyr")
    corpus.build("flood.pyr")
    ann.edit("reword", 1, "Residents had to move")
    corpus.build("flood.pyr", prune=True)
    assert rows(corpus, SCUS)[0][1] == "Residents had to move"


def test_a_change_to_a_pyramid_that_has_changed_is_refused(flood):
    _, ann, bo = flood
    ann.begin(BOATS)
    stale = ann.sees()["version"]
    bo.edit("split", 1, *HALVES)
    with pytest.raises(CorpusError, match="changed elsewhere"):
        ann.session.delete(*ann.names, stale, 2)
    with pytest.raises(CorpusError, match="changed elsewhere"):
        ann.session.finish(*ann.names, "mine", stale)


def test_a_repeated_word_is_linked_where_it_was_selected(flood):
    corpus, ann, _ = flood
    ann.judge(2, 1, "positive", words="street", start=BOATS.rindex("street"))
    assert rows(corpus, "SELECT span_start FROM correction_history") == [(BOATS.rindex("street"),)]


def test_peoples_pyramid_takes_any_stored_peer_but_no_edit(demo):
    ann, before = Annotator(demo.file, "ann", "demo", "D9901"), rows(demo, SCORES)
    ann.annotate(None, {1: ann.sees()["peers"][0]["text"][:20]}, "1")
    assert len(rows(demo, SCORES)) == len(before) + 1 and demo.status().warnings == []
    with pytest.raises(CorpusError, match="people made this pyramid"):
        ann.edit("delete", 1)


def test_a_peer_that_no_judge_reads_is_annotated_without_proposals(corpus):
    said = "Der Rat hat am Montag beschlossen, die alte Brücke über den Fluss abzureißen."
    Path("a.jsonl").write_text(json.dumps({"docset": "flood", "documents": [said], "scus": [said]}))
    corpus.build("a.jsonl", language="de")
    ann = Annotator(corpus.file, "ann")
    assert "German" in ann.begin(said)["note"]
    ann.mark(1, "positive", "Brücke")
    ann.finish()
    assert rows(corpus, SCORES) == [("mine", "ann", 1)]


def test_the_queue_has_each_kind_of_doubt(corpus):
    peers = [
        {"text": LEVEE, "scus": [{"uid": 1, "text": "eastern levee"}]},
        {"text": LEVEE, "scus": []},
        {"text": "Ships, fishing, were lost.", "scus": [{"uid": 2, "text": "Ships, fishing,"}]},
        {"text": BRIDGE, "scus": [3]},
    ]
    build(corpus, [], scus=[LEVEE, BOATS, BRIDGE, MOVED], peers=peers)
    items = Annotator(corpus.file, "ann").sees()["queue"]
    assert {item["kind"]: (item["sentence"], item["uid"]) for item in items} == {
        "disagreement": (0, 1),
        "unplaced": (2, 2),
        "inferred": (3, 3),
        "model": (1, 4),
    }


def test_after_an_edit_the_same_judge_labels_again_or_none_does(flood, caplog):
    corpus, ann, _ = flood
    data = json.loads(SHIPPED.read_text()) | {"datasets": ["mine"]}
    Path("mine.json").write_text(json.dumps(data))
    corpus.autolabel(judge="lexical", model="mine.json")
    signatures = "SELECT DISTINCT model FROM sentence_scu_auto"
    before = rows(corpus, signatures)
    ann.edit("reword", 1, "Residents had to move")
    assert rows(corpus, signatures) == before and "|coefficients:mine-" in before[0][0]

    Path("mine.json").unlink()
    ann.edit("reword", 1, "People had to move")
    assert rows(corpus, SCUS)[0][1] == "People had to move"
    assert rows(corpus, signatures) == [] and "mine.json: No such file" in caplog.text

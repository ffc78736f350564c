import json
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.db.database import Database
from corpusdb.judges.regression.coefficient_file import SHIPPED
from corpusdb.judges.spec import LEXICAL
from corpusdb.metrics.metric import MetricOptions
from corpusdb.pipeline.review.session import Session
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, rows
from tests.pipeline.review.serving import served

NAMES = {"dataset": "local", "docset": "flood"}
SCORES = "SELECT docset, peer, modified_score, original_score FROM peer_score ORDER BY 1, 2, 3, 4"
SCUS = "SELECT docset, scu_uid, scu_label, weight, model FROM scu_weight ORDER BY 1, 2"


def session_of(db):
    return Session(
        Database(str(db)), {"docsets": (), "datasets": ()}, "ann", MetricOptions(judge=LEXICAL)
    )


@pytest.fixture
def flood(target):
    references = [f"{LEVEE} {MOVED}", f"{MOVED} {BRIDGE}"]
    line = {"docset": "flood", "documents": [f"{LEVEE} {MOVED} {BOATS} {BRIDGE}"]}
    Path("a.jsonl").write_text(json.dumps(line | {"references": references}))
    (corpus := Corpus(target)).build("a.jsonl", autolabel=True, similarity="lexical")
    return corpus, session_of(target)


def change_draft(session, names=NAMES, **change):
    session.draft(names | session.docset(names)["drafts"][0] | change)


def annotate(session, text, names=NAMES):
    """Confirm only the first proposal."""
    session.draft(names | {"action": "begin", "peer": "mine", "text": text})
    first, _, *_ = session.docset(names)["drafts"][0]["marks"]
    mark = {"uid": first["uid"], "scu_label": first["label"], "verdict": "positive"}
    change_draft(session, names, action="mark", **mark)
    change_draft(session, names, action="finish")


def edit(session, **change):
    session.pyramid(NAMES | {"version": session.docset(NAMES)["version"]} | change)


def test_only_what_was_confirmed_is_annotated_and_it_outlives_a_prune(flood):
    corpus, session = flood
    annotate(session, f"{MOVED} {BRIDGE}")
    linked = "SELECT text, label_source FROM sentence_scu"
    assert rows(corpus, linked) == [(MOVED, "annotated")]
    scores = rows(corpus, SCORES)
    corpus.build("a.jsonl", prune=True, autolabel=True, similarity="lexical")
    assert rows(corpus, SCORES) == scores and rows(corpus, linked) == [(MOVED, "annotated")]
    assert not any(row["faults"] for row in corpus.check())
    assert ("reviewed peers", "1") in [
        (r["what"], r["name"]) for r in corpus.remove(docset="flood", dry_run=True)
    ]
    change_draft(session, action="delete")
    assert rows(corpus, SCORES) == rows(corpus, linked) == []


def test_an_edited_pyramid_keeps_its_marks_verdicts_and_links_and_reads_back(flood):
    corpus, session = flood
    annotate(session, f"{MOVED} {BRIDGE}")
    corpus.correct(docset="flood", document="flood-1", position=2, scu=1, label="positive")
    before = rows(corpus, SCORES)
    edit(session, action="reword", uid=1, label="Residents had to move")
    edit(session, action="merge", uid=1, other=2)
    assert [uid for _, uid, _, _, model in rows(corpus, SCUS) if not model] == [1]
    assert rows(corpus, "SELECT status FROM correction_history") == [("current",)]
    assert rows(corpus, SCORES) != before and rows(corpus, "SELECT * FROM sentence_scu_auto")
    scus = rows(corpus, SCUS)
    corpus.build("a.jsonl", prune=True, autolabel=True, similarity="lexical")
    assert rows(corpus, SCUS) == scus and not any(row["faults"] for row in corpus.check())
    corpus.export("pan", "out")
    again = Corpus("again.db")
    assert again.build("out").ingest.warnings == []
    assert (rows(again, SCORES), rows(again, SCUS)) == (rows(corpus, SCORES), scus)


def test_an_edit_goes_before_the_models_file_that_it_was_made_from(flood):
    corpus, session = flood
    corpus.export("pyr", "flood.pyr")
    corpus.build("flood.pyr")
    edit(session, action="reword", uid=1, label="Residents had to move")
    corpus.build("flood.pyr", prune=True)
    assert rows(corpus, SCUS)[0][2] == "Residents had to move"


def test_a_change_to_a_stale_pyramid_or_draft_is_refused(flood):
    _, session = flood
    annotate(session, f"{MOVED} {BRIDGE}")
    stale = session.docset(NAMES)
    edit(session, action="delete", uid=2)
    with pytest.raises(CorpusError, match="changed elsewhere"):
        edit(session, action="delete", uid=1, version=stale["version"])
    with pytest.raises(CorpusError, match="changed elsewhere"):
        session.draft(NAMES | stale["drafts"][0] | {"action": "delete"})


def test_peoples_pyramid_takes_a_new_peer_but_no_edit(demo):
    session, names, before = (
        session_of(demo.file),
        {"dataset": "demo", "docset": "D9901"},
        rows(demo, SCORES),
    )
    text = "The River Ansel flooded Harrowmere. About 4,000 residents were moved out."
    annotate(session, text, names)
    assert len(set(rows(demo, SCORES)) - set(before)) == 1 and demo.status().warnings == []
    with pytest.raises(CorpusError, match="people made this pyramid"):
        session.pyramid(names | {"action": "delete", "uid": 1, "version": None})


def test_the_queue_has_each_kind_of_doubt(corpus):
    found = {"uid": 1, "text": "eastern levee"}
    peers = [
        {"text": LEVEE, "scus": [found]},
        {"text": LEVEE, "scus": []},
        {"text": "Ships, fishing, were lost.", "scus": [{"uid": 2, "text": "Ships, fishing,"}]},
        {"text": BRIDGE, "scus": [3]},
    ]
    line = {"docset": "flood", "documents": [f"{LEVEE} {MOVED} {BOATS} {BRIDGE}"], "peers": peers}
    Path("a.jsonl").write_text(json.dumps(line | {"scus": [LEVEE, BOATS, BRIDGE, MOVED]}))
    corpus.build("a.jsonl", autolabel=True, similarity="lexical")
    items = session_of(corpus.file).docset(NAMES)["queue"]
    assert {item["kind"]: (item["sentence"], item["uid"]) for item in items} == {
        "disagreement": (0, 1),
        "unplaced": (2, 2),
        "inferred": (3, 3),
        "model": (1, 4),
    }


def test_the_server_refuses_a_foreign_host_or_origin(demo):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def status(path, data=None, **headers):
        try:
            return opener.open(urllib.request.Request(address + path, data, headers)).status
        except urllib.error.HTTPError as error:
            return error.status

    body, as_json = b'{"page": 0}', {"Content-Type": "application/json"}
    with served(demo.file) as (_, address):
        assert address.startswith("http://127.0.0.1:")
        assert status("") == status("api/overview", body, Origin=address[:-1], **as_json) == 200
        assert status("", Host="example.invalid") == 403
        for origin in "http://example.invalid", "null", "http://127.0.0.1:1":
            assert status("api/overview", body, Origin=origin, **as_json) == 403
        assert status("api/overview", body) == 415
        assert status("api/_docsets", body, **as_json) == 404


def test_after_an_edit_the_same_judge_labels_again_or_none_does(flood, caplog):
    corpus, session = flood
    data = json.loads(SHIPPED.read_text()) | {"datasets": ["mine"]}
    Path("mine.json").write_text(json.dumps(data))
    corpus.autolabel(judge="lexical", model="mine.json")
    signatures = "SELECT DISTINCT model FROM sentence_scu_auto"
    before = rows(corpus, signatures)
    edit(session, action="reword", uid=1, label="Residents had to move")
    assert rows(corpus, signatures) == before and "|coefficients:mine-" in before[0][0]

    Path("mine.json").unlink()
    edit(session, action="reword", uid=1, label="People had to move")
    assert rows(corpus, "SELECT scu_label FROM scu_weight WHERE scu_uid = 1") == [
        ("People had to move",)
    ]
    assert rows(corpus, signatures) == [] and "mine.json: No such file" in caplog.text

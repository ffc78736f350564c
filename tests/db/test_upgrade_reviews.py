"""What people did in release 0.8.0, when the latest verdict stood for everybody's.

On SCU 4 of `flood`, sentence 0 got yes, yes and no; 1 two yeses; 2 a yes that another withdrew;
and 3 no and yes. That SCU was then reworded. ann finished a peer, and bo began it twice.
"""

from pathlib import Path

from corpusdb import Corpus
from tests.db.test_upgrade import copied, load
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, change, rows
from tests.pipeline.review.conftest import build
from tests.pipeline.review.serving import Annotator

HERE = Path(__file__).parent
SHOWN = [
    f"SELECT {columns} FROM {view} WHERE dataset = 'local' ORDER BY 1, 2, 3"
    for columns, view in (
        ("docset, position, scu_uid, label, label_source", "sentence_pair"),
        ("docset, position, label, label_source", "sentence_label"),
        ("docset, scu_uid, scu_label, weight, model", "scu_weight"),
        ("docset, peer, annotator, modified_score", "peer_score"),
    )
]


def test_no_label_changes_and_the_work_goes_on(target):
    file = load(HERE / "schemas/0010.sql", (HERE / "reviewed_0010.sql").read_text())
    before = [change(file, query) for query in SHOWN]
    if target != file.name:
        copied(file, target, "0010")
    (corpus := Corpus(target)).upgrade()
    assert [rows(corpus, query) for query in SHOWN] == before and before[-1]
    assert not any(row["faults"] for row in corpus.check()) and corpus.status().warnings[1:] == []
    disputes = [(r["position"], r["label"], r["settled_by"]) for r in corpus.agreement().disputes]
    assert disputes == [(0, "negative", "adjudication"), (3, "positive", "adjudication")]

    corpus.autopyramid(judge="lexical", threshold=1)
    assert [rows(corpus, query) for query in SHOWN] == before
    for docset in "flood", "draft":
        marks = Annotator(target, "bo", docset=docset).draft()["marks"]
        assert [mark["verdict"] for mark in marks] == ["positive", None, None]
    ann = Annotator(target, "ann")
    ann.edit("merge", 4, 2)
    ann.undo()
    ann.judge(3, 4, "negative", note="still no")
    assert [rows(corpus, query) for query in SHOWN] == before and ann.draft()["isFinished"]


def test_its_exported_verdicts_give_the_same_labels(corpus):
    build(corpus, [], scus=[MOVED, BRIDGE, BOATS, "A levee broke"])
    assert corpus.build(HERE / "reviewed_0010.csv").ingest.refused == []
    said = rows(corpus, "SELECT text, label FROM sentence_pair WHERE label <> 'unjudged'")
    assert dict(said) == {LEVEE: "negative", MOVED: "positive", BRIDGE: "positive"}

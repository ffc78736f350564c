import json
from pathlib import Path

import pytest
from lxml import etree

from benchmarks import shared
from corpusdb import Corpus, CorpusError
from tests.floods import BRIDGE, LEVEE, MOVED, rows

SCORES = "SELECT docset, peer, modified_score, original_score FROM peer_score ORDER BY 1, 2, 3, 4"
SCUS = "SELECT docset, scu_uid, scu_label, weight FROM scu_weight ORDER BY 1, 2"


def read_back(corpus, **chosen):
    corpus.export("pan", "out", **chosen)
    again = Corpus("again.db")
    assert again.build("out").ingest.refused == []
    return again


def test_annotations_read_back_whole_and_fit_their_own_dtd(demo):
    again = read_back(demo)
    parts = "SELECT peer, annotator, scu_uid, text, peer_start FROM contributor_source"
    for query in SCORES, SCUS, parts:
        assert set(rows(again, query)) == set(rows(demo, query))
    for file in Path("out").rglob("*.p??"):
        etree.parse(file, etree.XMLParser(dtd_validation=True))


@pytest.mark.parametrize("references", [[], [LEVEE], [LEVEE, f"\U0001f30a {MOVED}"]], ids=len)
@pytest.mark.parametrize("scus", [["A", "B", "C"], [{"label": "A", "weight": 2}, "B", "C"]])
def test_scus_and_labels_with_no_spans_keep_their_scores(corpus, references, scus):
    peers = [{"id": "x.y", "text": BRIDGE, "scus": [1]}, {"id": "z", "text": "", "scus": []}]
    line = {"docset": "a b", "references": references, "scus": scus, "peers": peers}
    Path("a.jsonl").write_text(json.dumps(line))
    corpus.build("a.jsonl")
    again = read_back(corpus)
    assert (rows(again, SCORES), rows(again, SCUS)) == (rows(corpus, SCORES), rows(corpus, SCUS))


def test_one_file_takes_one_pyramid(demo):
    assert demo.export("pyr", "one.pyr", docset="D9902") == 1
    with pytest.raises(CorpusError, match=r"cannot hold 3 \.pyr files"):
        demo.export("pyr", "all.pyr")


def test_nists_annotations_and_realsumms_read_back_to_the_same_scores(licensed_data, corpus):
    corpus.ingest(shared.DUC, shared.REALSUMM)
    corpus.export("pan", "out")
    (again := Corpus("again.db")).ingest("out")
    assert rows(again, SCORES) == rows(corpus, SCORES)

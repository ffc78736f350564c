import json
from pathlib import Path

import pytest

from corpusdb import Corpus
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED
from tests.pipeline.review.serving import Annotator

REFERENCES = [f"{LEVEE} {MOVED}", f"{MOVED} {BRIDGE}"]
PEER = f"{MOVED} {BRIDGE}"
SCORES = "SELECT peer, annotator, modified_score FROM peer_score ORDER BY 1, 2"
SCUS = "SELECT scu_uid, scu_label, weight, model FROM scu_weight ORDER BY 1"
LINKS = "SELECT position, scu_uid, label_source FROM sentence_scu ORDER BY 1, 2"


def build(corpus, references=REFERENCES, **more):
    """Its sentences are LEVEE, MOVED, BOATS and BRIDGE. SCU 1 is MOVED, 2 and 3 BRIDGE, 4 LEVEE."""
    line = {"docset": "flood", "documents": [f"{LEVEE} {MOVED} {BOATS} {BRIDGE}"]}
    Path("a.jsonl").write_text(json.dumps(line | {"references": references} | more))
    return corpus.build("a.jsonl", prune=True, autolabel=True, judge="lexical")


@pytest.fixture
def flood(target):
    """A model-labelled docset, and two annotators."""
    build(corpus := Corpus(target))
    return corpus, Annotator(target, "ann"), Annotator(target, "bo")

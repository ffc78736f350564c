"""What `autolabel` does when another program writes while it computes."""

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.pipeline.label.autolabel import AutolabelStep
from tests.floods import BOATS, LEVEE, MOVED

ROW = {"docset": "flood", "documents": [f"{LEVEE} {BOATS}"], "references": [LEVEE]}


@pytest.mark.parametrize("docset", ["flood", "another"])
def test_labels_are_stored_unless_their_own_docset_has_changed(corpus, monkeypatch, docset):
    corpus.build([ROW])
    corpus.autopyramid(judge="lexical")
    compute = AutolabelStep.compute

    def meanwhile(loaded):
        Corpus(corpus.file).build(
            [{"docset": docset, "documents": [{"id": "late", "text": MOVED}]}]
        )
        return compute(loaded)

    monkeypatch.setattr(AutolabelStep, "compute", staticmethod(meanwhile))
    if docset == "flood":
        with pytest.raises(CorpusError, match="flood changed while it was being read"):
            corpus.autolabel(judge="lexical")
    else:
        corpus.autolabel(judge="lexical")
    assert bool(corpus.query("SELECT * FROM sentence_scu_auto")) == (docset == "another")

"""What must hold on the samples of TAC, PyrEval and REALSumm. These tests skip without them."""

import pytest

from benchmarks import answers, shared
from benchmarks.accuracy import total
from corpusdb import Corpus
from tests.floods import rows


@pytest.fixture(scope="module")
def others(tmp_path_factory, licensed_data):
    folders = [shared.DATA / name for name in ("tac2009-d0903", "tac2010", "pyreval", "realsumm")]
    if not all(folder.is_dir() for folder in folders):
        pytest.skip(shared.MISSING)
    corpus = Corpus(tmp_path_factory.mktemp("others") / "others.db")
    result = corpus.build(folders).ingest
    assert result.refused == result.warnings == []
    return corpus


def test_tac_and_pyreval_are_whole(others):
    counts = """SELECT docset, documents, reference_summaries, scus FROM topic_coverage
        WHERE dataset <> 'realsumm' ORDER BY 1"""
    assert rows(others, counts) == [
        *[("12_10_09_MATTER", 0, 5, 60), ("A_MATTER", 0, 5, 46), ("D0903-A", 10, 4, 36)],
        *[("D1001-A", 10, 4, 0), ("D1001-B", 0, 4, 0), ("D1013-A", 10, 4, 0), ("D1013-B", 0, 4, 0)],
        *[("pyr_111121_curated", 0, 0, 26), ("pyr_111121_curated_read", 0, 0, 26)],
    ]
    both = """SELECT count(*), sum(weight), min(scu_uid) FROM
        (SELECT DISTINCT scu_uid, scu_label, weight FROM scu_weight WHERE docset LIKE 'pyr%')"""
    assert rows(others, both) == [(26, 49, 0)]


def test_every_realsumm_score_is_exact(others):
    assert total(answers.compare_shares(others)) == {"scores": 2500, "scores_equal": 2500}


def test_most_summaries_that_hold_a_linked_sentence_have_its_scu(others):
    """Not all do, since crowd workers differ on the very same sentence."""
    peers = """SELECT link.text, peer.text, EXISTS (
            SELECT 1 FROM contributor
            WHERE annotation_id = peer.annotation_id AND scu_uid = link.scu_uid
        ) FROM sentence_scu AS link JOIN summary_score AS peer USING (dataset, docset)
        WHERE role = 'peer' AND dataset = 'realsumm'"""
    verdicts = [
        has_scu
        for sentence, summary, has_scu in rows(others, peers)
        if shared.letters(sentence) in shared.letters(summary)
    ]
    assert len(verdicts) > 1000
    assert sum(verdicts) / len(verdicts) > 0.75

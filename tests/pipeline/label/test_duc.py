"""What must hold on DUC 2006 and 2007. The data is licensed, so these tests skip without it."""

import shutil
from collections import Counter, defaultdict

import pytest

from benchmarks import accuracy, answers, shared
from benchmarks.accuracy import total
from benchmarks.edited_peers import EDITS
from benchmarks.inferred_links import count_inferred
from corpusdb import Corpus
from tests.floods import dump, rows
from tests.formats.readers.test_imports import JUDGED, LINKS


@pytest.fixture(scope="module")
def duc(duc_file):
    return Corpus(duc_file)


@pytest.fixture(scope="module")
def docsets(duc_file):
    return list(shared.annotated_docsets(duc_file))


def test_every_official_score_is_reproduced(duc):
    assert total(answers.compare_scores(duc)) == {"scores": 1044, "scores_equal": 1044}


def test_nothing_is_lost(duc):
    counts = duc.status().total
    assert [counts[n] for n in ("documents", "pyramids", "contributors")] == [1625, 47, 6269]
    assert rows(duc, "SELECT count(*) FROM contributor WHERE scu_id IS NULL") == [(419,)]
    assert rows(duc, "SELECT count(original_score) FROM peer_score") == [(113,)]
    assert rows(duc, "SELECT DISTINCT reference_count FROM pyramid") == [(4,)]


def test_contributors_are_placed(duc):
    counts = total(accuracy.count_placed(duc))
    assert counts["placed"] >= 0.97 * counts["contributors"] > 0


def test_ottawas_links_are_recovered_and_more_are_found(duc):
    counts = total(answers.compare_links(duc))
    assert counts["recovered"] >= 0.95 * counts["ottawa"] > 0
    assert counts["ours"] >= 1.08 * counts["ottawa"]


def test_spans_lie_in_their_sentences_and_sentences_in_their_documents(duc):
    outside = """SELECT count(*) FROM contributor_source JOIN sentence ON sentence.id = sentence_id
        WHERE source_start < char_start OR source_end > char_end"""
    miscut = """SELECT count(*) FROM sentence JOIN document ON document.id = document_id
        WHERE sentence.text <> substr(document.text, char_start + 1, char_end - char_start)"""
    assert rows(duc, outside) == rows(duc, miscut) == [(0,)]


@pytest.mark.parametrize("edit", EDITS)
def test_generated_peers_get_the_exact_span(docsets, edit):
    counts = total(accuracy.count_edit(docsets, edit, peers=5))
    assert counts["exact"] >= 0.97 * counts.total() > 0


@pytest.mark.parametrize("edit", EDITS)
def test_sentences_from_other_docsets_get_no_place(docsets, edit):
    counts = total(accuracy.count_edit(docsets, edit, peers=5, mixed=True))
    assert 0 < counts["stranger"] >= 100 * (counts["stranger_placed"] + counts["wrong"])


def test_copeck_finds_peer_sentences_and_few_reference_sentences(docsets):
    counts = total(accuracy.count_copeck(docsets))
    assert counts["found"] >= 0.8 * counts["bearing"] > 0
    assert 0 < counts["matched"] <= 0.1 * counts["reference"]


def test_a_second_build_changes_nothing(duc, duc_file):
    before = dump(duc_file)
    duc.build(shared.DUC)
    assert dump(duc_file) == before


def test_rater_agreement_is_that_of_the_official_counts_for_d0631(duc):
    counts = defaultdict(list)
    for line in (shared.ANSWERS / "pyramid-scores" / "duc2006.tsv").read_text().splitlines():
        docset, peer, _, scus, *_ = line.split("\t")
        counts[docset, peer].append(int(scus))
    gaps = Counter(min(abs(own[0] - own[1]), 2) for own in counts.values() if len(own) == 2)
    assert [row["pairs"] for row in duc.query("rater_agreement")] == [gaps[0], gaps[1], gaps[2]]
    assert gaps.total() == 22


def test_the_documents_and_an_export_without_text_restore_every_label(duc):
    duc.export("sentences", "labels.csv", no_text=True)
    holder = Corpus("holder.db")
    holder.build(shared.DUC[0] / "duc2006_docs", shared.DUC[1] / "duc2007_testdocs", "labels.csv")
    assert (rows(holder, JUDGED), rows(holder, LINKS)) == (rows(duc, JUDGED), rows(duc, LINKS))


def test_every_line_that_ottawa_annotated_finds_its_sentence(duc_file):
    both = Corpus(shutil.copy(duc_file, "both.db"))
    result = both.build(shared.ANSWERS / "ottawa", ottawa=True)
    assert (result.ingest.stored, result.label.warnings) == (48, [])
    compared = both.query("compare_ottawa")
    shared_links, theirs = (
        sum(r[key] for r in compared) for key in ("shared_links", "ottawa_links")
    )
    assert (len(compared), shared_links > 0.9 * theirs) == (47, True)


@pytest.mark.parametrize("labels_only", [False, True])
def test_inferred_links_are_those_that_people_marked(docsets, labels_only):
    counts = total(count_inferred(docsets, labels_only), "D07")
    assert counts["right"] >= max(0.9 * counts["inferred"], 0.45 * counts["marked"])

import json

import pytest

from benchmarks.server import execute
from corpusdb import Corpus
from tests.floods import change


def failed(corpus):
    return [row["check"] for row in corpus.check() if row["faults"]]


def test_a_sound_corpus_passes_and_is_not_changed(worked, run):
    before, result = worked.file.read_bytes(), run("check")
    assert (result.exit_code, result.stderr, worked.file.read_bytes()) == (0, "", before)
    assert result.stdout.endswith("The corpus is sound.\n")


def test_the_real_data_passes(duc_file):
    assert failed(Corpus(duc_file)) == []


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        ("DROP VIEW peer_score", "schema"),
        ("DROP TABLE absence", "schema"),
        ("DELETE FROM docset WHERE id = 1", "keys"),
        ("DELETE FROM file_record WHERE annotation_id = 1", "files"),
        ("DELETE FROM docset_document WHERE document_id = 1", "files"),
        ("UPDATE document SET text = text || '.' WHERE id = 1", "documents"),
        ("UPDATE sentence SET text = upper(text) WHERE id = 2", "sentences"),
        ("DELETE FROM sentence WHERE id = 2", "sentences"),
        ("DELETE FROM sentence WHERE id = (SELECT max(id) FROM sentence)", "sentences"),
        ("UPDATE scu SET weight = weight + 1 WHERE id = 1", "pyramids"),
        ("DELETE FROM docset_scu WHERE docset_id = 1", "pyramids"),
        ("UPDATE annotation SET text = 'short' WHERE id = 1", "pyramids"),
        ("UPDATE annotation SET modified_score = 0.123 WHERE id = 1", "scores"),
        ("DELETE FROM placement WHERE reason IS NOT NULL", "labels"),
        ("UPDATE placement SET source_end = source_end + 999 WHERE id = 1", "labels"),
        ("UPDATE link SET votes = votes + 1 WHERE scu_uid = 1", "labels"),
        ("UPDATE judgement SET label = 'positive' WHERE label = 'negative'", "labels"),
        ("DELETE FROM pick WHERE id = 1", "labels"),
        ("DELETE FROM scu_prediction WHERE sentence_id = 2", "models"),
        ("DELETE FROM sentence_feature WHERE sentence_id = 2", "models"),
        ("DELETE FROM sentence_target WHERE sentence_id = 2", "models"),
        ("DELETE FROM extracted_summary WHERE id = 1", "models"),
        ("DELETE FROM experiment_score WHERE docset_id = 1", "models"),
        ("DELETE FROM learned_model", "models"),
    ],
)
def test_each_kind_of_damage_is_found(worked, damage, check):
    change(worked.file, damage)
    assert check in failed(worked)


def test_an_index_that_disagrees_with_its_table_is_found(demo):
    data = demo.file.read_bytes()
    ((checksum,),) = change(demo.file, "SELECT checksum FROM document WHERE id = 1")
    demo.file.write_bytes(data.replace(checksum.encode(), b"0" * 64, 1))
    assert failed(demo) == ["storage"]


def test_a_fault_gives_status_1_and_a_remedy_that_works(demo, run):
    change(demo.file, "DELETE FROM pick WHERE docset_id = 2")
    result = run("check", "--format", "json")
    assert result.exit_code == 1
    assert "corpus.db: the check labels fails for D9902 in run 1; take that run" in result.stderr
    assert sum(row["faults"] for row in json.loads(result.stdout)) == 1
    assert [run(*words).exit_code for words in (["remove", "--run", 1], ["label"])] == [0, 0]
    assert failed(demo) == []


def test_an_unfinished_run_is_only_a_warning(demo, run):
    change(demo.file, "UPDATE run SET finished_at = NULL")
    result = run("check")
    assert (result.exit_code, "run 1 (label) has not finished" in result.stderr) == (0, True)


def test_damage_on_a_server_is_found(url):
    Corpus(url).demo()
    execute(url, "SET session_replication_role = replica; DELETE FROM sentence WHERE id = 2")
    assert failed(Corpus(url))[:2] == ["keys", "sentences"]

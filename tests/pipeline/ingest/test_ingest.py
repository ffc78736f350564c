import gzip
import random
import shutil

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.pipeline.ingest import recorder
from tests.floods import (
    BOATS,
    DOC_1,
    DOC_2,
    FILES,
    LEVEE,
    PAN_1,
    PAN_2,
    PEER_1,
    PYRAMID,
    WEATHER,
    dump,
    labels,
    rows,
    views,
)
from tests.invented import document, pan, pyr, tarred, topic, write, zipped


def fresh(tmp_path, *paths):
    other = Corpus(tmp_path / "fresh.db")
    other.build(*paths)
    return views(other)


def test_the_word_limit_is_the_greatest_that_a_name_states(corpus, tmp_path):
    names = ("D0601.M.100.A.1", "D0601.M.250.A.2", "D0601.M.50.A.3")
    corpus.build(write(tmp_path / "peers", dict.fromkeys(names, PEER_1)))
    assert rows(corpus, "SELECT word_limit FROM topic_coverage") == [(250,)]


def test_everything_is_stored(built):
    assert rows(built, "SELECT author, role FROM summary_text ORDER BY 1") == [
        *[("1", "peer"), ("2", "peer"), ("9", "peer")],
        *[("A", "reference"), ("B", "reference"), ("C", "reference")],
    ]
    assert rows(built, "SELECT title, word_limit, documents, scus FROM topic_coverage") == [
        ("Floods", 100, 2, 4)
    ]
    by_author = """SELECT author, count(*) FROM contributor_part
        JOIN pyramid_reference AS r ON r.id = pyramid_reference_id GROUP BY 1 ORDER BY 1"""
    assert rows(built, by_author) == [("A", 3), ("B", 2), ("C", 2)]


def test_building_twice_changes_nothing(corpus, data, tmp_path):
    write(data, {"README": "Notes.", "bad.pan": "<peerAnnotation>", "empty.pyr": ""})
    corpus.build(data)
    before = dump(tmp_path / "corpus.db")
    again = corpus.build("data")
    assert dump(tmp_path / "corpus.db") == before
    assert (again.ingest.stored, again.ingest.unchanged, len(again.ingest.refused)) == (0, 9, 2)


@pytest.mark.parametrize("seed", range(5))
def test_files_may_come_one_at_a_time_in_any_order(corpus, data, tmp_path, seed):
    for name in random.Random(seed).sample(sorted(FILES), len(FILES)):
        corpus.build(data / name)
    assert views(corpus) == fresh(tmp_path, data)


@pytest.mark.parametrize(
    "archives",
    [
        {"all.zip": zipped(FILES)},
        {"all.tar.gz": tarred(FILES)},
        {"ALL.TGZ": tarred(FILES, "w")},
        {"outer.tgz": tarred({"a/inner.zip": zipped({"deep.tar.gz": tarred(FILES)})})},
        {f"{name}.gz": gzip.compress(text.encode()) for name, text in FILES.items()},
    ],
)
def test_archives_give_the_same_corpus_and_are_not_unpacked(corpus, data, tmp_path, archives):
    folder = write(tmp_path / "packed", archives)
    before = set(tmp_path.rglob("*"))
    corpus.build(folder)
    assert set(tmp_path.rglob("*")) - before == {tmp_path / "corpus.db"}
    assert views(corpus) == fresh(tmp_path, data)


def test_a_second_copy_of_the_files_adds_no_data(built, tmp_path):
    before = views(built)
    result = built.build(write(tmp_path / "copy", {"all.zip": zipped(FILES)}))
    assert (views(built), result.label.labelled, result.ingest.warnings) == (before, 0, [])


@pytest.mark.parametrize("topics_first", [True, False])
def test_a_topic_file_shares_out_loose_documents(corpus, data, tmp_path, topics_first):
    flat = write(tmp_path / "flat", {name.split("/")[-1]: FILES[name] for name in (DOC_1, DOC_2)})
    rest = [data / name for name in FILES if name not in (DOC_1, DOC_2)]
    for paths in (rest, flat) if topics_first else (flat, rest):
        corpus.build(paths)
    assert views(corpus) == fresh(tmp_path, data)


def test_one_folder_of_documents_joins_the_only_docset(corpus, tmp_path):
    corpus.build(write(tmp_path / "in", {"news/a.txt": FILES[DOC_1], PAN_1: FILES[PAN_1]}))
    assert labels(corpus)[LEVEE] == "positive"
    assert rows(corpus, "SELECT kind FROM ingest_report") == [("docset-assumed",)]


def test_a_document_in_two_docsets_is_stored_once_and_labelled_apart(built, tmp_path):
    built.build(write(tmp_path / "more", {"D9901A/D9901A-B/one": FILES[DOC_1]}))
    assert rows(built, "SELECT count(*) FROM document") == [(2,)]
    both = f"SELECT docset, label FROM sentence_label WHERE text = '{LEVEE}' ORDER BY 1"
    assert rows(built, both) == [("D9901", "positive"), ("D9901-B", "unjudged")]


def test_a_pan_alone_gives_its_pyramid_score_and_a_warning(corpus, data):
    corpus.build(data / PAN_1)
    assert rows(corpus, "SELECT scu_uid, weight FROM scu_weight ORDER BY 1") == [
        (1, 3),
        (2, 2),
        (3, 1),
        (4, 1),
    ]
    assert rows(corpus, "SELECT modified_score FROM peer_score") == [(0.6,)]
    assert rows(corpus, "SELECT reason FROM contributor_source") == [("no documents",)]
    (warning,) = corpus.status().warnings
    assert "no documents for D9901" in warning


def test_files_without_nist_names_join_by_their_pyramid(corpus, tmp_path):
    files = {"floods.pyr": pyr(PYRAMID), "lead.xml": pan(PYRAMID, PEER_1)}
    corpus.build(write(tmp_path / "mine", files))
    assert rows(corpus, "SELECT dataset, docset, peer FROM peer_score") == [
        ("local", "floods", "lead")
    ]


@pytest.mark.parametrize(
    "change",
    [
        {PAN_1: pan(PYRAMID, f"[4:{BOATS}]")},
        {DOC_1: document("VWS20310312.0009", [BOATS, WEATHER])},
        {"D9901-ABC.pyr": pyr(PYRAMID.replace("fact 1", "a levee broke"))},
        {"topics.sgml": topic("D9901A", "Renamed")},
        {"models/D9901.M.100.A.A": "Rewritten."},
    ],
)
def test_a_changed_file_replaces_what_it_gave(built, data, tmp_path, change):
    before = views(built)
    assert built.build(write(data, change)).ingest.stored == 1
    assert before != views(built) == fresh(tmp_path, data)
    tables = ("topic", "document", "sentence", "pyramid", "contributor_part", "placement", "run")
    counts = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
    assert rows(built, counts) == rows(Corpus(tmp_path / "fresh.db"), counts)


def test_a_moved_and_changed_file_replaces_what_it_gave(built, data, tmp_path):
    moved = write(shutil.move(data, tmp_path / "moved"), {PAN_1: pan(PYRAMID, BOATS)})
    built.build(moved)
    assert views(built) == fresh(tmp_path, moved)


def test_two_different_files_of_one_name_are_both_kept_until_one_goes(built, data, tmp_path):
    other = write(
        tmp_path / "other", {PAN_1: pan(PYRAMID, BOATS), DOC_2: FILES[DOC_2].replace("dry", "wet")}
    )
    assert [problem.issue.kind for problem in built.build(other).ingest.warnings] == [
        "conflict"
    ] * 2
    assert rows(built, "SELECT documents, annotations FROM topic_coverage") == [(3, 3)]
    (data / PAN_1).unlink()
    (data / DOC_2).unlink()
    built.build(other)
    assert rows(built, "SELECT documents, annotations FROM topic_coverage") == [(2, 2)]
    assert rows(built, "SELECT kind FROM ingest_report") == []


@pytest.mark.parametrize(
    ("name", "content", "line", "kind"),
    [
        ("D9901.M.100.A.5.pan", "<peerAnnotation>\n<pyramid>\n</oops>", 3, "bad-xml"),
        ("D9901.M.100.A.5.pan", "", 1, "empty"),
        ("D9902.pyr", b"\x89PNG\r\n\x00\x00\x01", 2, "binary"),
        ("D9901.M.100.A.B", "\n", 1, "empty"),
        ("duc_topics.sgml", "", 1, "empty"),
        ("D9902.PYR", "plain words", 1, "bad-xml"),
        ("D9901A/VWS20310314.0003", FILES[DOC_1][:-30], 1, "truncated"),
        ("cut.tar.gz", tarred({"README": "x" * 9999})[:-9], None, "bad-archive"),
        ("not.zip", "plain words", None, "bad-archive"),
    ],
)
def test_a_broken_file_is_refused_and_the_rest_go_in(corpus, data, name, content, line, kind):
    (problem,) = corpus.build(write(data, {name: content})).ingest.refused
    assert problem.path == str(data / name)
    report = "SELECT path, line, kind FROM ingest_report WHERE outcome = 'refused'"
    assert rows(corpus, report) == [(str(data / name), line, kind)]
    assert rows(corpus, "SELECT docset, positive FROM topic_coverage") == [("D9901", 4)]

    (data / name).unlink()
    corpus.build(data)
    assert rows(corpus, report) == []


@pytest.mark.parametrize("name", [PAN_2, "topics.sgml", "unnamed.xml"])
def test_a_file_that_breaks_keeps_what_it_gave_until_it_is_mended(built, data, name):
    files = {**FILES, "unnamed.xml": topic("D9902A", "Another")}
    built.build(write(data, files))
    before = views(built)
    assert len(built.build(write(data, {name: "junk"})).ingest.refused) == 1
    assert views(built) == before
    assert built.build(write(data, files)).ingest.refused == []
    assert (views(built), rows(built, "SELECT * FROM ingest_report")) == (before, [])


def test_unrelated_files_are_skipped(corpus, data):
    litter = {
        "README.txt": "Each <DOC> has a <DOCNO>.",
        "scores.tsv": "D9901\t1\t0.6\n",
        "_DS_Store": b"\x00\x00\x00\x01Bud1",
        "pans/._D9901.M.100.A.1.pan": b"\x00\x05\x16\x07",
        "pans/D9901.M.100.A.1.pan~": pan(PYRAMID, BOATS),
    }
    (data / "loop").symlink_to(data)
    result = corpus.build(write(data, litter)).ingest
    assert (result.stored, result.skipped, result.refused) == (9, 6, [])
    assert rows(corpus, "SELECT outcome, count(*) FROM ingest_report GROUP BY 1") == [
        ("skipped", 6)
    ]


@pytest.mark.parametrize(
    ("path", "message"), [("notes", "found no documents"), ("typo", "no such")]
)
def test_no_usable_input_is_an_error_and_makes_no_database(corpus, tmp_path, path, message):
    write(tmp_path, {"notes/README": "Nothing here."})
    with pytest.raises(CorpusError, match=message):
        corpus.build(path)
    assert not (tmp_path / "corpus.db").exists()


def test_a_docset_goes_in_whole_or_not_at_all(corpus, data, tmp_path, monkeypatch):
    write(data, {"D9900.pyr": pyr(PYRAMID)})
    reconcile = recorder.reconcile

    def fail_on_the_second(connection, docset):
        if docset == 2:
            raise KeyboardInterrupt
        return reconcile(connection, docset)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(recorder, "reconcile", fail_on_the_second)
        corpus.build(data)
    assert rows(corpus, "SELECT name, (SELECT count(*) FROM document) FROM docset") == [
        ("D9900", 0)
    ]
    corpus.build(data)
    assert views(corpus) == fresh(tmp_path, data)


def test_two_jobs_give_the_same_rows(built, data, tmp_path):
    parallel = Corpus(tmp_path / "parallel.db")
    parallel.build(data, jobs=2)
    everything = "SELECT * FROM contributor_source ORDER BY part_id, sentence_id"
    assert (views(parallel), parallel.query(everything)) == (views(built), built.query(everything))


def test_docset_and_dataset_options(corpus, data):
    corpus.build(write(data, {"D9902.pyr": pyr(PYRAMID)}), docset="D9901", dataset="mine")
    assert rows(corpus, "SELECT dataset, docset, title FROM topic_coverage") == [
        ("mine", "D9901", "Floods")
    ]


def test_a_chosen_docset_whose_only_file_is_broken_is_reported_as_such(corpus, data):
    result = corpus.build(write(data, {"D9902.pyr": "<pyramid>"}), docset="D9902")
    assert [problem.issue.kind for problem in result.ingest.refused] == ["bad-xml"]


def test_status_names_a_listed_document_that_is_missing(corpus, data):
    (data / DOC_2).unlink()
    corpus.build(data)
    (warning,) = corpus.status().warnings
    assert "VWS20310313.0002 (D9901)" in warning


def test_files_as_windows_saves_them_give_the_same_corpus(corpus, data, tmp_path):
    saved = {
        name: text.replace("A levee", "A\xa0levee")
        .replace(".\n", ". \n")
        .replace("\n", "\r\n")
        .encode("utf-16")
        for name, text in FILES.items()
    }
    corpus.build(write(tmp_path / "my files", saved))
    assert views(corpus) == fresh(tmp_path, data)


def test_a_skipped_file_gets_a_warning_if_it_was_given_by_name(corpus, data):
    write(data, {"a.docx": "PK", "b.docx": "PK"})
    (warning,) = corpus.build(data, data / "a.docx").ingest.warnings
    assert "a.docx: is in no format that corpusdb reads" in str(warning)

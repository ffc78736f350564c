"""Labels that a file states outright: exports without text, and Ottawa's .scu files."""

import zipfile

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.resources import SAMPLE
from tests.floods import (
    BOATS,
    BRIDGE,
    DOC_1,
    DOC_2,
    FILES,
    LEVEE,
    MOVED,
    PEER_1,
    WEATHER,
    dump,
    labels,
    rows,
    views,
)
from tests.formats.readers import test_aligned, test_own_data
from tests.invented import document, pan, pyr, write

JUDGED = """SELECT docset, document, position, label, scu_count, weight_sum, picks
    FROM sentence_label WHERE label <> 'unjudged' ORDER BY 1, 2, 3"""
LINKS = """SELECT docset, document, position, scu_uid, weight, votes, picks
    FROM sentence_scu ORDER BY 1, 2, 3, 4"""
PAIRS = """SELECT docset, document, position, scu_uid, label
    FROM sentence_pair WHERE label <> 'unjudged' ORDER BY 1, 2, 3, 4"""


@pytest.fixture
def holder(tmp_path):
    return Corpus(tmp_path / "holder.db")


@pytest.mark.parametrize("style", ["jsonl", "csv", "tsv", "parquet", "json"])
@pytest.mark.parametrize(
    ("what", "restored"),
    [("sentences", [JUDGED, LINKS]), ("pairs", [JUDGED, LINKS, PAIRS]), ("spans", [LINKS])],
)
def test_documents_and_a_file_without_text_restore_the_labels(
    corpus, holder, style, what, restored
):
    corpus.demo()
    corpus.export(what, f"labels.{style}", no_text=True, split="80/10/10")
    result = holder.build(SAMPLE / "docs", f"labels.{style}")
    assert (result.ingest.refused, result.label.warnings, holder.status().warnings) == ([], [], [])
    for query in restored:
        assert rows(holder, query) == rows(corpus, query) != []


@pytest.mark.parametrize("what", ["sentences", "pairs", "spans", "summaries"])
def test_no_word_of_any_text_is_written(built, tmp_path, what):
    assert built.export(what, "out.jsonl", no_text=True, unjudged=True)
    written = (tmp_path / "out.jsonl").read_text() + (tmp_path / "out.jsonl.card.json").read_text()
    assert [w for w in ("levee", "residents", "bridge", "Floods", "fact ") if w in written] == []


@pytest.mark.parametrize("order", [("labels.csv", "flat"), ("flat", "labels.csv")])
def test_loose_documents_and_labels_may_come_in_either_order(built, holder, tmp_path, order):
    built.export("sentences", "labels.csv", no_text=True)
    write(tmp_path / "flat", {"one": FILES[DOC_1], "two": FILES[DOC_2]})
    for path in order:
        holder.build(path)
    assert rows(holder, JUDGED) == rows(built, JUDGED)
    before = dump(tmp_path / "holder.db")
    holder.build(order[0])
    assert dump(tmp_path / "holder.db") == before


def test_text_files_and_line_aligned_documents_are_restored_too(corpus, holder, tmp_path):
    own = test_own_data.FLOODS
    write(tmp_path / "mine", {"a/1.txt": test_own_data.STORY, "a/2.txt": WEATHER})
    write(tmp_path / "mine", {"=floods.pyr": pyr(own), "lead.pan": pan(own, PEER_1)})
    corpus.build("mine", write(tmp_path / "mysumm", test_aligned.FILES))
    corpus.export("sentences", "labels.csv", no_text=True)
    bare = {name: test_aligned.FILES[name] for name in ("ids.txt", "documents.txt")}
    holder.build("mine/a", write(tmp_path / "copy", bare), "labels.csv")
    assert rows(holder, JUDGED) == rows(corpus, JUDGED)
    assert holder.status().total["documents"] == 4


def test_a_changed_sentence_gets_no_label_and_a_moved_one_keeps_its_own(built, holder, data):
    built.export("sentences", "labels.jsonl", no_text=True)
    write(data, {DOC_1: document("VWS20310312.0001", [LEVEE.replace("eastern", "western"), BOATS])})
    (warning,) = holder.build(data / "docs", "labels.jsonl").label.warnings
    assert "labels.jsonl: 2 labelled sentences of local:D9901 are not in its documents" in warning
    found = labels(holder)
    assert (found[LEVEE.replace("eastern", "western")], found[BOATS]) == ("unjudged", "negative")
    assert rows(holder, "SELECT kind FROM ingest_report") == [("labels-unmatched",)]


def test_a_changed_file_of_labels_replaces_the_old_ones(built, holder, data):
    built.export("sentences", "labels.jsonl", no_text=True)
    holder.build(data / "docs", "labels.jsonl")
    built.export("spans", "labels.jsonl", no_text=True)
    holder.build("labels.jsonl")
    assert (labels(holder)[LEVEE], labels(holder)[BOATS]) == ("positive", "unjudged")


def test_exports_that_lie_among_the_inputs_change_no_label(built, data):
    before = rows(built, JUDGED), views(built)["scu_weight"]
    built.export("spans", data / "a.csv", no_text=True)
    built.export("summaries", data / "b.csv", no_text=True)
    built.export("sentences", data / "c.jsonl")
    assert built.build(data).ingest.refused == []
    assert (rows(built, JUDGED), views(built)["scu_weight"]) == before


@pytest.mark.parametrize(
    ("old", "new", "words"), [("positive", "good", "label is 'good'"), ("u1w", "1:", "scus holds")]
)
def test_a_damaged_file_of_labels_is_refused_by_line(built, holder, tmp_path, old, new, words):
    built.export("sentences", file := tmp_path / "labels.csv", no_text=True)
    file.write_text(file.read_text().replace(old, new))
    (problem,) = holder.build(file).ingest.refused
    assert (problem.issue.line, words in problem.issue.message) == (2, True)


def line(text, sums=None, *uids):
    scus = "".join(f'<scu uid="{uid}" label="fact {uid}" weight="2"/>' for uid in uids)
    note = f'<annotation scu-count="9" sum-count="1" sums="{sums}">{scus}</annotation>'
    return f"<line>{text}{note if sums else ''}</line>"


# Ottawa's own breaks and quote marks, a repeated uid and a wrong count.
OTTAWA = (
    '<?xml version="1.0"?><collection name="D9901a2"><document name="VWS20310312.0001">'
    + line(f"&quot;{LEVEE} {MOVED}&quot;", "1", 1, 1)
    + line(BOATS, "1", 4)
    + '</document><document name="VWS20310313.0002">'
    + line("The old stone bridge,", "2")
    + line(BRIDGE[21:])
    + line(WEATHER.replace("through", "thru"), "9")
    + "</document></collection>"
)
THEIRS = "SELECT text, label, scu_uid FROM sentence_scu_ottawa ORDER BY document, position"


def test_ottawas_files_are_read_only_on_request(corpus, data, tmp_path):
    with pytest.raises(CorpusError, match="only with --ottawa"):
        corpus.build(write(tmp_path / "theirs", {"D9901a2.scu": OTTAWA}))
    assert corpus.build(data, "theirs").ingest.skipped == 1
    assert rows(corpus, THEIRS) == []
    corpus.build("theirs/D9901a2.scu")
    assert len(rows(corpus, THEIRS)) == 4


def test_ottawas_run_stands_beside_ours(built, run, tmp_path):
    before = rows(built, JUDGED), rows(built, LINKS), views(built)["scu_weight"]
    assert run("build", write(tmp_path / "theirs", {"a.scu": OTTAWA}), "--ottawa").exit_code == 0
    assert rows(built, THEIRS) == [
        *[(LEVEE, "positive", 1), (MOVED, "positive", 1), (BOATS, "positive", 4)],
        (WEATHER, "negative", None),
    ]
    assert (rows(built, JUDGED), rows(built, LINKS), views(built)["scu_weight"]) == before
    assert rows(built, "compare_ottawa") == [("local", "D9901", 4, 3, 1, 1)]


@pytest.mark.parametrize("name", ["all.scu", "all.zip"])
def test_our_scu_export_reads_back_as_the_same_labels(corpus, holder, tmp_path, name):
    corpus.demo()
    corpus.export("scu", name)
    holder.build(SAMPLE / "docs", name, ottawa=True)
    assert rows(holder, JUDGED) == rows(corpus, JUDGED)
    assert holder.status().total["matcher"] == "ottawa"
    if name.endswith("zip"):
        with zipfile.ZipFile(name) as archive:
            assert archive.namelist() == [f"demo/D990{n}.scu" for n in (1, 2, 3)]


def test_a_table_of_labels_survives_a_notice_and_a_spreadsheet(built, holder, data, tmp_path):
    built.export("sentences", file := tmp_path / "labels.csv", no_text=True)
    header, _, body = file.read_text().partition("\n")
    saved = f"Labels, version 2\n\n{header.upper()}\n{body}".replace(",", ";")
    file.write_text(saved.replace("\n", "\r\n"), "utf-16")
    holder.build(data / "docs", file)
    assert rows(holder, JUDGED) == rows(built, JUDGED)


def test_a_row_that_lost_its_hash_is_refused_and_not_taken_for_the_end(built, holder, tmp_path):
    built.export("sentences", file := tmp_path / "labels.jsonl", no_text=True)
    file.write_text(
        file.read_text().replace("text_sha256", "x", 2).replace('"x"', '"text_sha256"', 1)
    )
    (problem,) = holder.build(file).ingest.refused
    assert (problem.issue.line, problem.issue.message[:18]) == (2, "has no text_sha256")

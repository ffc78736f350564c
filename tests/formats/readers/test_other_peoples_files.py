"""Faults that public files and other tools' output have."""

import json
from pathlib import Path

import pytest
from lxml import etree

from corpusdb import Corpus, CorpusError
from corpusdb.formats.parsing.names import dataset_of
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, PEER_2, PYRAMID, REFERENCES, WEATHER, rows
from tests.invented import document, pan, pyr, pyramid, topic, write

FERRY = {"docset": "ferry", "documents": [LEVEE], "scus": ["A levee broke"]}
PAGE = f'<html>\n<body bgcolor="white">\n<a name="1">[1]</a> <a href="#1" id=1>{LEVEE}</a>\n</body>'
LINKS = "SELECT text, scu_uid, scu_label FROM sentence_scu ORDER BY scu_uid"


def build(corpus, name="in.jsonl", **fields):
    Path(name).write_text(json.dumps(FERRY | fields))
    return corpus.build(name).ingest


def test_a_pan_with_other_uids_is_joined_by_its_labels(corpus, tmp_path):
    swap = str.maketrans("23", "32")
    theirs = pyramid([r.translate(swap) for r in REFERENCES], {2: "fact 3", 3: "fact 2"})
    files = {
        "D1101-A.M.100.A.7.pan": pan(theirs, PEER_2.translate(swap)),
        "D1101A-A/story": document("X1", [MOVED, BRIDGE]),
    }
    corpus.build(folder := write(tmp_path / "in", files))
    assert rows(corpus, LINKS) == [(BRIDGE, 2, "fact 3"), (MOVED, 3, "fact 2")]
    result = corpus.build(
        write(folder, {"D1101-A-ABC.pyr": pyr(PYRAMID), "D1101-AB.pyr": pyr(PYRAMID)})
    )
    assert rows(corpus, LINKS) == [(MOVED, 2, "fact 2"), (BRIDGE, 3, "fact 3")]
    assert rows(corpus, "SELECT docset FROM topic_coverage") == [("D1101-A",)]
    assert (result.ingest.skipped, result.ingest.warnings) == (1, [])


def test_an_scu_deleted_from_the_pyr_takes_its_links_along(built, data):
    smaller = pyramid([r.replace("[3:a bridge fell]", "a bridge fell") for r in REFERENCES])
    built.build(write(data, {"D9901-ABC.pyr": pyr(smaller)}))
    assert rows(built, "SELECT scu_uid FROM scu_weight ORDER BY 1") == [(1,), (2,), (4,)]
    assert rows(built, f"SELECT label FROM sentence_label WHERE text = '{BRIDGE}'") == [
        ("unjudged",)
    ]
    assert not any(row["faults"] for row in built.check())


def test_new_peers_are_annotated_against_the_stored_pyramid(built):
    before = rows(built, "SELECT * FROM scu_weight")
    peer = {"id": "mine", "text": WEATHER, "scus": [{"uid": 4, "text": "dry weather"}]}
    assert build(built, docset="D9901", documents=None, scus=None, peers=[peer]).refused == []
    assert rows(built, LINKS)[-1] == (WEATHER, 4, "fact 4")
    (refused,) = build(
        built, docset="D9901", documents=None, scus=None, peers=[peer | {"scus": [9]}]
    ).refused
    assert "uid 9, which the stored pyramid lacks" in str(refused)
    build(built, str(Path("a.jsonl")), docset="D9901", documents=None)
    assert rows(built, "SELECT * FROM scu_weight") == before


@pytest.mark.parametrize(
    ("docset", "dataset"),
    [
        ("D061", "duc2002"),
        ("D125", "duc2003"),
        ("D132", "duc2004"),
        ("D31050", "duc2004"),
        ("D311", "duc2005"),
    ],
)
def test_early_topics_have_their_year(docset, dataset):
    assert dataset_of(docset) == dataset


def test_a_summary_of_duc_2004_may_be_in_rouges_html(corpus, tmp_path):
    corpus.build(write(tmp_path / "in", {"D30001.M.100.T.A.html": PAGE}))
    assert rows(corpus, "SELECT dataset, docset, text FROM summary_text") == [
        ("duc2004", "D30001", LEVEE)
    ]


def test_of_an_archive_of_stories_only_the_listed_ones_count(corpus, tmp_path):
    stories = "".join(document(f"X{n}", [text]) for n, text in enumerate((LEVEE, BOATS, MOVED)))
    corpus.build(folder := write(tmp_path / "in", {"wire/wire_203103": stories}))
    assert rows(corpus, "SELECT count(*) FROM document_text") == [(3,)]
    corpus.build(write(folder, {"topics.sgml": topic("D9901A", "Floods", docs=["X1"])}))
    assert rows(corpus, "SELECT docset, document FROM document_text") == [("D9901", "X1")]


def test_a_pyreval_table_may_have_comments_and_quotes(corpus):
    Path("a.pyr").write_text(
        '// by one rater\n"SCU"\t"0"\t"1"\t"He said ""go""."\n//\nSCU\t1\t1\t"Go" it was.\n'
    )
    corpus.build("a.pyr")
    assert rows(corpus, "SELECT scu_label FROM scu_weight ORDER BY scu_uid") == [
        ('He said "go".',),
        ('"Go" it was.',),
    ]


@pytest.mark.parametrize(
    "before", ["Yes.\r\n\r\n", "  Cafe\u0301 \U0001f600 levee\n ", "<t> levee </t>", "levee<n>"]
)
def test_offsets_count_the_text_as_given(corpus, before):
    text = before + LEVEE
    span = {"start": text.rindex("eastern"), "end": text.rindex(" early")}
    scus = [{"label": "A levee broke", "contributors": [{"reference": "r", **span}]}]
    build(
        corpus,
        references=[MOVED, {"id": "r", "text": text}],
        scus=scus,
        peers=[{"text": text, "scus": [{"uid": 1, **span}]}],
    )
    assert rows(corpus, "SELECT label FROM contributor_part") == [("eastern levee",)] * 2
    assert rows(corpus, "SELECT source_text FROM scu_span") == [("eastern levee",)]
    assert rows(corpus, "SELECT * FROM ingest_report") == []


def test_a_list_of_sentences_is_neither_joined_nor_split(corpus):
    turns = ["ann: so it sank", "bo: Yes. Near the pier.", "ann: anyone hurt"]
    build(corpus, documents=[turns])
    assert rows(corpus, "SELECT text FROM sentence_label ORDER BY position") == [
        (t,) for t in turns
    ]
    assert not any(row["faults"] for row in corpus.check())


def test_keys_may_come_late_and_the_suffix_may_be_ndjson(corpus, tmp_path):
    notes = {"notes": "x " * 20_000}
    files = {"a.NDJSON": json.dumps(notes | FERRY), "other.jsonl": json.dumps(notes)}
    result = corpus.build(write(tmp_path / "in", files)).ingest
    assert (result.stored, result.skipped, result.refused) == (1, 1, [])


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"documents": LEVEE, "scus": None}, "documents must"),
        ({"title": ["a"]}, "title must"),
        ({"scus": [1]}, "scus[0].label must"),
    ],
)
def test_a_field_of_the_wrong_type_is_refused_by_name(corpus, fields, name):
    assert name in str(build(corpus, **fields).refused[0])


@pytest.mark.parametrize("text", ["a b .<n>c d", "a b .<q>c d", "<t> a b . </t> <t> c d </t>"])
def test_other_tools_markers_end_sentences(corpus, text):
    build(corpus, documents=[text], peers=[text, "say <q>this</q>"])
    assert rows(corpus, "SELECT text FROM sentence_label ORDER BY position") == [
        ("a b .",),
        ("c d",),
    ]
    assert rows(corpus, "SELECT text FROM summary_text ORDER BY author") == [
        ("a b .\nc d",),
        ("say <q>this</q>",),
    ]


def test_each_command_that_uses_rouge_warns_of_another_script_in_english(corpus, tmp_path):
    greek = "Πλοίο βυθίστηκε στις 5."
    build(corpus, references=[greek], peers=[LEVEE])
    corpus.build("in.jsonl", language="en")
    write(tmp_path, {"greek.txt": greek, "french.txt": "Le bac a coulé à côté du môle."})
    for result in (
        corpus.score(metric="rouge-1"),
        corpus.oracle(metric="rouge-2"),
        corpus.generate(metric="rouge-1", similarity="lexical"),
        corpus.rouge("greek.txt", ref="french.txt", language="en"),
    ):
        assert sum("script is not Latin" in each for each in result.warnings) == 1
    assert not any(
        "script" in each
        for each in corpus.rouge("french.txt", ref="french.txt", language="en").warnings
    )


@pytest.mark.parametrize("name", ["out.csv", "out.txt"])
def test_a_table_is_not_scored_as_one_summary(name):
    Path(name).write_text('{"text": "a"}\n{"text": "b"}' if "txt" in name else "docset,text\na,b")
    with pytest.raises(CorpusError, match=f"{name}: is not one summary but a table"):
        Corpus.rouge(name, ref=name)


@pytest.mark.parametrize("count", [1, 2])
def test_a_written_pyr_suits_ducview_and_sacrerouge(corpus, count):
    build(corpus, scus=None, references=[f"Smiles \U0001f600 at the café. {MOVED}", LEVEE][:count])
    corpus.autopyramid(similarity="lexical", to="ferry.pyr")
    root = etree.fromstring(Path("ferry.pyr").read_text("ascii"))
    assert len(root.findall("startDocumentRegEx")) == count - 1
    units = "\n".join(line.text or "" for line in root.iter("line")).encode("utf-16-le")
    for part in root.iter("part"):
        assert units[2 * int(part.get("start")) : 2 * int(part.get("end"))].decode(
            "utf-16-le"
        ) == part.get("label")
    assert Corpus("other.db").build("ferry.pyr").ingest.repaired == 0

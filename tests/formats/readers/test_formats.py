"""TAC, DUC 2005 and PyrEval, and pyramids with any number of references."""

import unicodedata

import pytest

from corpusdb import Corpus
from tests.floods import BOATS, BRIDGE, FILES, LEVEE, MOVED, PEER_1, REFERENCES, labels, rows, views
from tests.invented import document, pan, pyr, pyramid, topic, write

TAC_TOPICS = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE TACtaskdata [ <!ELEMENT topic (title, docsetA, docsetB) > ]>
<TACtaskdata year="2010">
<topic id = "D1099A" category = "2">
  <title> Floods &amp; Storms </title> <narrative> Say what happened. </narrative>
  <docsetA id = "D1099A-A"> <doc id = "VWS_ENG_20310312.0001" /> </docsetA>
  <docsetB id = "D1099A-B"> <doc id="VWS_ENG_20310313.0002"></doc> </docsetB>
</topic>
</TACtaskdata>
"""
AQUAINT_2 = f"""<DOC id="VWS_ENG_20310312.0001" type="story" >
<HEADLINE>\nRiver Floods Town\n</HEADLINE>\n<DATELINE>\nLOWER VALE\n</DATELINE>
<TEXT>\n<P>\n{LEVEE}\n</P>\n<P>\n{BOATS}\n</P>\n</TEXT>\n</DOC>"""
TAC_2011 = f"""<DOC>\n<DOCID> VWS_ENG_20310313.0002.LDC2099T13 </DOCID>
<DOCTYPE SOURCE="newswire"> NEWS STORY </DOCTYPE>\n<DATETIME> 2031-03-14 </DATETIME>
<BODY>\n<TEXT>\n<P>\n{BRIDGE}\n</P>\n</TEXT>\n</BODY>\n</DOC>"""
DOCUMENTS = "SELECT dataset, docset, document, published FROM document_text ORDER BY 2"


@pytest.mark.parametrize(
    "folders", [("D1099A_Floods",) * 2, ("D1099A/D1099A-A", "D1099A/D1099A-B")]
)
def test_tac_has_an_a_and_a_b_docset(corpus, tmp_path, folders):
    own = pyramid(REFERENCES, docset="D1099-A")
    files = {"t.xml": TAC_TOPICS, f"{folders[0]}/a": AQUAINT_2, f"{folders[1]}/b.xml": TAC_2011}
    corpus.build(write(tmp_path / "in", files | {"D1099-A.M.100.A.1.pan": pan(own, PEER_1)}))
    assert rows(corpus, DOCUMENTS) == [
        ("tac2010", "D1099-A", "VWS_ENG_20310312.0001", "2031-03-12"),
        ("tac2010", "D1099-B", "VWS_ENG_20310313.0002", "2031-03-14"),
    ]
    statement = "SELECT DISTINCT title, narrative, category FROM topic"
    assert rows(corpus, statement) == [("Floods & Storms", "Say what happened.", "2")]
    assert (labels(corpus)[LEVEE], corpus.status().warnings) == ("positive", [])


def test_tac_documents_without_their_topic_file_are_called_ambiguous(corpus, tmp_path):
    corpus.build(write(tmp_path / "in", {"D1099A_Floods/a": AQUAINT_2}))
    assert "D1099 could be docset A or B" in corpus.status().warnings[0]


def test_a_nameless_folder_joins_its_neighbour_among_other_data(corpus, data):
    own = {"tac/input/a": AQUAINT_2, "tac/pyramid/D0999-A-ABC.pyr": pyr(pyramid(REFERENCES))}
    corpus.build(write(data, own))
    assert rows(corpus, DOCUMENTS)[0][:2] == ("tac2009", "D0999-A")


def test_duc_2005_has_three_digits_seven_references_and_trec_documents(corpus, tmp_path):
    seven = pyramid(["[1:A levee failed]."] * 6 + ["[2:People left]."], docset="D399")
    times = f"""<DOC>\n<DOCNO> LA031289-0001 </DOCNO>\n<DOCID> 7 </DOCID>
        <DATE>\n<P>\nMarch 12, 1989\n</P>\n</DATE><HEADLINE>\n<P>\nFLOOD\n</P>\n</HEADLINE>
        <BYLINE>\n<P>\nBy a writer.\n</P>\n</BYLINE><TEXT>\n<P>\n{LEVEE}\n</P>\n</TEXT></DOC>"""
    financial = (
        f"<DOC>\n<DOCNO>FT921-1</DOCNO>\n<DATE>920313\n</DATE>\n<TEXT>\n{BOATS}\n</TEXT></DOC>"
    )
    files = {"d399i/LA031289-0001": times, "d399i/FT921-1": financial, "d399i.pyr": pyr(seven)}
    files |= {"t.sgml": topic("d399i", "Floods"), "114.D399.M.250.I.7.pan": pan(seven, PEER_1)}
    corpus.build(write(tmp_path / "in", files))
    assert sorted(rows(corpus, DOCUMENTS)) == [
        ("duc2005", "D399", "FT921-1", "1992-03-13"),
        ("duc2005", "D399", "LA031289-0001", "1989-03-12"),
    ]
    assert labels(corpus) == {"FLOOD": "unjudged", LEVEE: "positive", BOATS: "negative"}
    counts = "SELECT title, reference_summaries, modified_score FROM topic_coverage, peer_score"
    assert rows(corpus, counts) == [("Floods", 7, 1.0)]


@pytest.mark.parametrize(
    ("name", "docset"),
    [("D9901-A.pyr", "D9901"), ("D9901-B-A.pyr", "D9901-B"), ("D9901-B.pyr", "D9901-B")],
)
def test_one_reference_is_one_even_where_it_says_a_thing_twice(corpus, tmp_path, name, docset):
    one = pyramid(
        ["[1:A levee failed]. [2:People left]. [1:It broke]. [3:Rain fell]."], docset=docset
    )
    files = {name: pyr(one), f"{docset}.M.100.A.1.pan": pan(one, PEER_1)}
    assert corpus.build(write(tmp_path / "in", files)).ingest.warnings == []
    assert rows(corpus, "SELECT docset, modified_score FROM peer_score") == [(docset, 0.5)]
    assert rows(corpus, "SELECT docset, reference_summaries FROM topic_coverage") == [(docset, 1)]


PYREVAL_XML = (
    '<Pyramid><scu uid="0"><contributor label="A levee failed." /><contributor label="It broke." />'
    '</scu><scu uid="1"><contributor label="People left." /></scu></Pyramid>'
)
PYREVAL_TABLE = "SCU\t0\t2\tA levee failed.\nSCU\t0\t2\tIt broke.\nSCU\t1\t1\tPeople left.\n"


@pytest.mark.parametrize("text", [PYREVAL_XML, PYREVAL_TABLE, f"\n\n{PYREVAL_TABLE}\n"])
def test_pyrevals_forms_give_one_pyramid_whose_uid_0_is_real(corpus, tmp_path, text):
    assert corpus.build(write(tmp_path / "in", {"essay.PYR": text})).ingest.warnings == []
    assert rows(corpus, "SELECT docset, scu_uid, scu_label, weight FROM scu_weight ORDER BY 2") == [
        ("essay", 0, "A levee failed.", 2),
        ("essay", 1, "People left.", 1),
    ]


@pytest.mark.parametrize(
    ("text", "outcome", "kind", "line"),
    [
        (PYREVAL_TABLE.replace("1\t1", "1\t3"), "warning", "weight-differs", 3),
        (PYREVAL_TABLE + "stray words\n", "refused", "bad-row", 4),
        (PYREVAL_TABLE.replace("SCU\t1", "SCU\tone"), "refused", "bad-number", 3),
        (PYREVAL_XML.replace('"1"', '"0"'), "refused", "duplicate-uid", 1),
        ("<Pyramid/>", "refused", "no-scus", 1),
    ],
)
def test_pyrevals_faults_are_named(corpus, tmp_path, text, outcome, kind, line):
    corpus.build(write(tmp_path / "in", {"essay.pyr": text}))
    assert rows(corpus, "SELECT outcome, kind, line FROM ingest_report") == [(outcome, kind, line)]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_ducviews_utf16_offsets_pick_the_right_repeat(corpus, tmp_path, form):
    # Read as characters, the stated offsets cut out the second "ab", which is the wrong one.
    wave, stand_in = "\U0001f30a", "\u2591\u2591"
    peer = unicodedata.normalize(form, f"Café {stand_in * 3} [1:ab] ab")
    text = pan(pyramid(REFERENCES), peer).replace(stand_in, wave)
    corpus.build(write(tmp_path / "in", {"D9901.M.100.A.1.pan": text}))
    assert rows(corpus, "SELECT peer_start, peer_end FROM contributor_source") == [(9, 11)]
    assert rows(corpus, "SELECT * FROM ingest_report") == []


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
        lambda text: text.encode("utf-16"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: f"\n\n{text}\n\n".replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n <", "\n\t\t\t<").replace("\n  <", "\n\t\t\t\t<").encode(),
    ],
)
def test_accented_files_give_one_corpus_however_they_are_saved(corpus, tmp_path, save):
    files = {
        name: text.replace("eastern", "éastérn").replace("A levee", "À levée")
        for name, text in FILES.items()
    }
    files["docs/D9901A/x"] = document("X", [f"\u201cCafé\u201d {MOVED}"])
    clean = Corpus(tmp_path / "clean.db")
    clean.build(write(tmp_path / "clean", files))
    corpus.build(write(tmp_path / "as saved", {n.upper(): save(t) for n, t in files.items()}))
    assert views(corpus) == views(clean)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_refused_with_the_remedy(corpus, tmp_path, encoding):
    folder = write(tmp_path / "in", {name: text.encode(encoding) for name, text in FILES.items()})
    refused = corpus.build(folder).ingest.refused
    assert len(refused) == len(FILES)
    assert all("save it as UTF-8" in str(each) for each in refused)

import pytest

from corpusdb.errors import BrokenFileError
from corpusdb.formats.parsing.text_files import read_text
from corpusdb.formats.readers.newswire import read_documents
from corpusdb.formats.readers.topics import read_topics
from corpusdb.records import Topic
from corpusdb.text.datelines import dateline_length
from corpusdb.text.sentences import document_spans
from tests.invented import document, topic


def read(source):
    issues = []
    (found,) = read_documents(source, issues)
    return found, [issue.kind for issue in issues]


def test_text_is_the_headline_then_unwrapped_paragraphs():
    found, issues = read(document("X1", ["  One line\nwraps.", "Two."], "A\n Headline"))
    assert (found.name, found.headline) == ("X1", "A Headline")
    assert found.text == "A Headline\n\nOne line wraps.\n\nTwo."
    assert issues == []


def test_undefined_entities_are_repaired_and_plain_text_is_left():
    found, issues = read(
        document("X1", ["A&AMP;B&QL;c &Cx1f;&ZZ;&ur; R&D; d & e < f &lt;b&gt; &#233;"])
    )
    assert found.text == "A&B c R&D; d & e < f <b> é"
    assert issues == ["entities"]


def test_bylines_notes_and_trailers_are_left_out():
    source = document("X1", ["The story goes on at some length."], "Head", before="By Staff\n")
    source = source.replace(
        "</TEXT>", "<ANNOTATION>\n(TRIM HERE)\n</ANNOTATION>\n</TEXT>\n(PROFILE)"
    )
    source = source.replace("</DOC>", "<TRAILER>\nWIRE-01\n</TRAILER>\n</DOC>")
    assert read(source)[0].text == "Head\n\nThe story goes on at some length."


def test_a_story_before_text_is_used():
    story = " &HT; The first paragraph\nwraps.\n &HT; The second follows it.\n"
    found, issues = read(document("X1", ["(end)"], "&HT;", before=story))
    assert found.headline is None
    assert found.text == "The first paragraph wraps.\n\nThe second follows it.\n\n(end)"
    assert "loose-text" in issues


@pytest.mark.parametrize("margin", ["", "    "])
def test_indents_start_paragraphs_where_there_is_no_p(margin):
    body = "".join(f"{margin}{line}\n" for line in ["\t One", "wraps.", "\t Two."])
    assert (
        read(f"<DOC><DOCNO>X1</DOCNO><TEXT>\n{body}</TEXT></DOC>")[0].text == "One wraps.\n\nTwo."
    )


@pytest.mark.parametrize(
    "date", ["2031-03-12", "2031-03-12 08:30", "2031-03-12 08:30:27", "03/12/2031 13:29:00"]
)
def test_dates_of_every_shape(date):
    source = document("X1", ["Text."]).replace("<BODY>", f"<DATE_TIME> {date} </DATE_TIME><BODY>")
    assert read(source)[0].published == "2031-03-12"


def test_xml_dialects_and_several_documents_in_a_file():
    source = '<all><doc id="VWS_ENG_20310312.0001"><text><p>One.</p></text></doc>\n'
    first, second = read_documents(source + document("X2", ["<![CDATA[a <b>]]><!-- c -->"]), [])
    assert (first.name, first.published, first.text) == (
        "VWS_ENG_20310312.0001",
        "2031-03-12",
        "One.",
    )
    assert second.text == "a <b>"


@pytest.mark.parametrize(
    ("source", "kind", "line"),
    [
        ("\n\n<DOC>\n<DOCNO>X1</DOCNO><TEXT>cut", "truncated", 3),
        ("<DOC>\n<TEXT>x</TEXT></DOC>", "no-id", 1),
        ("just words", "no-document", 1),
    ],
)
def test_a_broken_document_is_refused_with_its_line(source, kind, line):
    with pytest.raises(BrokenFileError) as caught:
        read(source)
    assert (caught.value.kind, caught.value.line) == (kind, line)


def test_a_headline_is_one_sentence_and_a_rule_is_none():
    text = "Wet. Cold. Over.\n\n-----\n\nLt. Gen. Example spoke. It rained."
    sentences = [text[start:end] for start, end in document_spans(text, "Wet. Cold. Over.")]
    assert sentences == ["Wet. Cold. Over.", "Lt. Gen. Example spoke.", "It rained."]


@pytest.mark.parametrize(
    ("dateline", "rest"),
    [
        ("VALE _ ", "It rained."),
        ("LOWER VALE, N.Y. (VWS) - ", "``It rained."),
        ("PORT ELM, March 3 (Wire) -- ", "It rained."),
        ("", "The rain _ all of it _ fell."),
        ("", "NATO said _ twice _ that it rained."),
    ],
)
def test_datelines(dateline, rest):
    assert dateline_length(dateline + rest) == len(dateline)


def test_an_update_topic_gives_a_record_for_each_subset():
    source = topic("D9901A", "Main") + topic("D9902B", "Up", docs_A=["X1", "X2"], docs_B=["X3"])
    assert read_topics(source) == [
        Topic("D9901", "Main", "Say what happened.", ()),
        Topic("D9902-A", "Up", "Say what happened.", ("X1", "X2")),
        Topic("D9902-B", "Up", "Say what happened.", ("X3",)),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_line_ends(encoding):
    issues = []
    assert read_text("The café is \u201copen\u201d\r\nnow".encode(encoding), issues) == (
        "The café is \u201copen\u201d\nnow"
    )
    assert [issue.kind for issue in issues] == ["encoding"] * (encoding == "cp1252")

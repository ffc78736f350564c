"""Reads newswire documents: the SGML of AQUAINT and TREC, and its XML relatives."""

import datetime
import re

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import Location
from corpusdb.formats.parsing import names, sgml
from corpusdb.formats.parsing.text_files import line_at
from corpusdb.formats.readers.reader import FileStart, NamedDocset, Reader, Source
from corpusdb.records import Document, Issue
from corpusdb.text.words import LETTER

_P_TAG = re.compile(r"</?P(?:\s[^<>]*)?/?>", re.I)
_FIELD_END = re.compile(
    r"</(?:DOC(?:NO|ID|TYPE)|DATE(?:_?TIME|LINE)?|HEADER|HEADLINE|SLUG|CATEGORY|SECTION|LENGTH"
    r"|BYLINE|PROFILE)\s*>|<BODY\s*>",
    re.I,
)
_YEAR_FIRST = re.compile(r"(?P<year>(?:19|20)\d\d)-?(?P<month>\d\d)-?(?P<day>\d\d)")
_MONTH_FIRST = re.compile(r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4})")
# DUC 2005's papers, both of the 1980s and 90s: the Financial Times' <DATE>, and an LA Times id.
_FINANCIAL_TIMES = re.compile(r"\A(?P<year>[89]\d)(?P<month>\d\d)(?P<day>\d\d)\Z")
_LA_TIMES = re.compile(r"\ALA(?P<month>\d\d)(?P<day>\d\d)(?P<year>[89]\d)-")
_DOCUMENT_ID = re.compile(r"<DOCNO\s*>|<DOC\s+id\s*=[^<>]*[^/<>]>", re.I)


class NewswireReader(Reader):
    """A file of `<DOC>` elements, whose docset is named by a folder above it."""

    gives = Document

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        return start.first_tag.lower() == "doc" or bool(_DOCUMENT_ID.search(start.markup))

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        is_plain_text = start.suffix == ".txt" and bool(start.text)
        return names.is_document_name(start.name) and not is_plain_text and start.require_text()

    @staticmethod
    def named_docset(location: Location) -> NamedDocset:
        folders = list(filter(None, location.parts[:-1]))
        for folder in reversed(folders):
            if named := names.folder_docset(folder):
                return NamedDocset(named[0], is_guess=not named[1])
        return NamedDocset(folders[-1] if folders else "documents", is_guess=True)

    def read(self, source: Source) -> list[Document]:
        return read_documents(source.text(), source.issues)


def read_documents(text: str, issues: list[Issue]) -> list[Document]:
    """Return a document for each `<DOC>` of a file."""
    text = sgml.without_comments(text)
    documents = [_read_document(block, line, issues) for line, block in sgml.blocks(text, "DOC")]
    if not documents:
        raise BrokenFileError("no-document", "has no <DOC> element; replace it with a good copy")
    if entities := sgml.undefined_entities(text):
        listed = " ".join(sorted({found[0] for found in entities}))
        line = line_at(text, entities[0].start())
        issues.append(Issue("repaired", "entities", f"replaced undefined entities: {listed}", line))
    return documents


def _read_document(block: str, line: int, issues: list[Issue]) -> Document:
    limits.check_document(block, line)
    name = sgml.field(block, "DOCNO") or sgml.attribute(block, "id") or sgml.field(block, "DOCID")
    if not name:
        message = "a document has no id; add <DOCNO>its id</DOCNO> after <DOC>"
        raise BrokenFileError("no-id", message, line)

    name = names.document_id(name)
    pieces = sgml.split_at(block, "TEXT")
    paragraphs = [paragraph for inside in pieces[1::2] for paragraph in _paragraphs(inside)]
    # What stands between the last field and <TEXT> is a byline or notice, unless it is prose and
    # the longer of the two (NYT20000124.0244).
    loose = _FIELD_END.split(pieces[0])[-1]
    length = sum(map(len, paragraphs))
    if len(loose) > length:
        story = _paragraphs(loose)
        if sum(map(len, story)) > length and (not paragraphs or _is_prose(story)):
            paragraphs = story + paragraphs
            message = f"the story of {name} stands outside <TEXT>; read it from there"
            where = line + pieces[0].count("\n") - loose.count("\n")
            issues.append(Issue("repaired", "loose-text", message, where))
    if not paragraphs:
        issues.append(Issue("warning", "no-text", f"document {name} has no body text", line))

    headline = sgml.field(pieces[0], "HEADLINE")
    if headline and not LETTER.search(headline):
        headline = None
    stated = sgml.field(pieces[0], "DATE(?:_?TIME)?")
    return Document(
        name=name,
        published=_date(stated or "") or _date(name),
        headline=headline,
        text="\n\n".join([headline, *paragraphs] if headline else paragraphs),
    )


def _is_prose(paragraphs: list[str]) -> bool:
    return any(paragraph.rstrip("'\"").endswith((".", "!", "?")) for paragraph in paragraphs)


def _paragraphs(source: str) -> list[str]:
    # <ANNOTATION> holds notes from one editor to another.
    source = "\n".join(sgml.split_at(source, "ANNOTATION")[::2])
    pieces = _P_TAG.split(source)
    if len(pieces) == 1:
        pieces = _split_at_indents(source)
    return [paragraph for piece in pieces if (paragraph := sgml.plain(piece))]


def _split_at_indents(source: str) -> list[str]:
    lines = source.replace("&HT;", "\t").split("\n")
    indents = [len(line) - len(line.lstrip(" \t")) for line in lines]
    # Measured from the margin, so that a file indented as a whole reads the same.
    margin = min((n for n, line in zip(indents, lines, strict=True) if line.strip()), default=0)
    paragraphs: list[list[str]] = [[]]
    for indent, line in zip(indents, lines, strict=True):
        if indent > margin or not line.strip():
            paragraphs.append([])
        paragraphs[-1].append(line)
    return ["\n".join(paragraph) for paragraph in paragraphs]


def _date(text: str) -> str | None:
    shapes = (_YEAR_FIRST, _MONTH_FIRST, _FINANCIAL_TIMES, _LA_TIMES)
    found = next(filter(None, (shape.search(text) for shape in shapes)), None)
    if not found:
        return None
    year = int(found["year"]) + (1900 if len(found["year"]) == 2 else 0)
    try:
        return datetime.date(year, int(found["month"]), int(found["day"])).isoformat()
    except ValueError:
        return None

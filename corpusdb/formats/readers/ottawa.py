"""Reads the .scu files of the University of Ottawa's SCU-marked corpus."""

import re
from collections.abc import Iterator

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing import names
from corpusdb.formats.parsing.safe_xml import Element, parse_xml
from corpusdb.formats.parsing.values import MAX_WEIGHT, number, one_line, whole
from corpusdb.formats.readers.collection import CollectionReader, imported_labels
from corpusdb.formats.readers.reader import FileStart, Source
from corpusdb.records import ImportedLabels, Issue, MarkedSCU, MarkedSentence, Section

# D0631d2 is the second annotation of D0631.
_REPEAT = re.compile(r"(?<=\d[A-Za-z])\d\Z")


_COLLECTION = re.compile(r"<collection\s+name\s*=[^<>]*>\s*<document\s+name\s*=")


class OttawaReader(CollectionReader):
    """A .scu file. It is asked for by a flag, since its labels are not ours."""

    gives = ImportedLabels
    flag, description = "--ottawa", "an Ottawa .scu file"

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        return bool(_COLLECTION.search(start.markup))

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        return start.suffix == ".scu"

    @staticmethod
    def split(source: Source) -> list[Section]:
        return split_ottawa(source.text())

    def read_section(self, section: Section, issues: list[Issue]) -> list[ImportedLabels]:
        return [imported_labels("ottawa", section)]


def split_ottawa(text: str) -> list[Section]:
    """Return a section of annotated sentences for each <collection>."""
    root = parse_xml(text)
    sections: dict[str, list[MarkedSentence]] = {}
    for collection in root.iter("collection"):
        name = _name(collection)
        named = names.folder_docset(_REPEAT.sub("", name))
        marked = sections.setdefault(named[0] if named and named[1] else name, [])
        for document in collection.iterchildren("document"):
            marked += _annotated(document)
    if not sections:
        message = "has no <collection> element, as an Ottawa .scu file does; get a good copy"
        raise BrokenFileError("not-ottawa", message, root.sourceline)
    return [Section(None, docset, None, marked) for docset, marked in sections.items()]


def _name(element: Element) -> str:
    if not (name := one_line(element.get("name", ""))):
        message = f'<{element.tag!s}> has no name; add name="..."'
        raise BrokenFileError("no-id", message, element.sourceline)
    limits.check_name(name, element.sourceline)
    return name


def _annotated(document: Element) -> Iterator[MarkedSentence]:
    name = names.document_id(_name(document))
    for line in document.iterchildren("line"):
        if (annotation := line.find("annotation")) is None:
            continue
        # A uid may repeat, and scu-count may be wrong.
        scus = {scu.uid: scu for scu in map(_scu, annotation.iterchildren("scu"))}
        picks = max(number(annotation.get("sum-count")) or 1, 1)
        label = "positive" if scus else "negative"
        yield MarkedSentence(name, label, picks, tuple(scus.values()), one_line(line.text or ""))


def _scu(element: Element) -> MarkedSCU:
    uid = whole(element.get("uid"), "an SCU's uid", element.sourceline)
    weight = whole(element.get("weight"), "an SCU's weight", element.sourceline, most=MAX_WEIGHT)
    return MarkedSCU(uid, one_line(element.get("label", "")), weight, votes=1)

"""Reads and writes the .scu files of the University of Ottawa's SCU-marked corpus."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lxml import etree

from corpusdb.errors import BrokenFileError
from corpusdb.formats import limits, names
from corpusdb.formats.safe_xml import Element, legal, parse_xml
from corpusdb.formats.values import MAX_WEIGHT, number, one_line, whole
from corpusdb.records import MarkedSCU, MarkedSentence, Section

# D0631d2 is the second annotation of D0631.
_REPEAT = re.compile(r"(?<=\d[A-Za-z])\d\Z")


class Line(NamedTuple):
    """A sentence, with the peers that used it."""

    sentence: MarkedSentence
    peers: Sequence[str]

    @property
    def summaries(self) -> int:
        # Imported labels count the peers without naming them.
        return len(self.peers) or self.sentence.picks


def split_ottawa(text: str) -> list[Section]:
    """The annotated lines of each collection."""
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


def collection_xml(docset: str, lines: Iterable[Line]) -> bytes:
    """One docset as a <collection>. An unjudged sentence is a line with no annotation."""
    collection = etree.Element("collection", name=legal(docset))
    for name, own in groupby(lines, lambda line: line.sentence.document_name):
        document = etree.SubElement(collection, "document", name=legal(name))
        document.text = document.tail = collection.text = "\n"
        for each in own:
            sentence, peers = each
            line = etree.SubElement(document, "line")
            line.text, line.tail = legal(sentence.text or ""), "\n"
            if sentence.label == "unjudged":
                continue
            counts = {"scu-count": len(sentence.scus), "sum-count": each.summaries}
            annotation = etree.SubElement(
                line, "annotation", {k: str(n) for k, n in counts.items()}
            )
            annotation.set("sums", legal(",".join(peers)))
            for uid, label, weight, _ in sentence.scus:
                etree.SubElement(
                    annotation, "scu", uid=str(uid), label=legal(label), weight=str(weight)
                )
    return etree.tostring(collection, encoding="utf-8", xml_declaration=False) + b"\n"

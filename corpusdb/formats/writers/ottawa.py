"""Writes a labelled corpus as Copeck and Szpakowicz (2005) did: as .scu XML, or as a listing."""

import zipfile
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import BinaryIO, NamedTuple
from urllib.parse import quote

from lxml import etree

from corpusdb.formats.parsing.safe_xml import legal
from corpusdb.records import MarkedSentence

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'


class Line(NamedTuple):
    """A sentence, with the peers that used it."""

    sentence: MarkedSentence
    peers: Sequence[str]
    label_source: str | None
    """Ottawa's forms imply `annotated`, so only another source is written."""

    @property
    def summaries(self) -> int:
        # Imported labels count the peers without naming them.
        return len(self.peers) or self.sentence.picks


class MarkedDocset(NamedTuple):
    """Every sentence of a docset, in order."""

    dataset: str
    docset: str
    lines: list[Line]


def collection_xml(docset: str, lines: Iterable[Line]) -> bytes:
    """Return one docset as a <collection>. An unjudged sentence is a line with no annotation."""
    collection = etree.Element("collection", name=legal(docset))
    for name, in_document in groupby(lines, lambda line: line.sentence.document_name):
        document = etree.SubElement(collection, "document", name=legal(name))
        document.text = document.tail = collection.text = "\n"
        for each in in_document:
            sentence, peers, source = each
            line = etree.SubElement(document, "line")
            line.text, line.tail = legal(sentence.text or ""), "\n"
            if sentence.label == "unjudged":
                continue
            counts = {"scu-count": len(sentence.scus), "sum-count": each.summaries}
            annotation = etree.SubElement(
                line, "annotation", {k: str(n) for k, n in counts.items()}
            )
            annotation.set("sums", legal(",".join(peers)))
            if source not in (None, "annotated"):
                annotation.set("label-source", str(source))
            for uid, label, weight, _ in sentence.scus:
                etree.SubElement(
                    annotation, "scu", uid=str(uid), label=legal(label), weight=str(weight)
                )
    return etree.tostring(collection, encoding="utf-8", xml_declaration=False) + b"\n"


def write_scu(stream: BinaryIO, docsets: Iterable[MarkedDocset], is_one: bool) -> int:
    """Write one <collection>, or several within <collections>. Return the number of lines."""
    count = 0
    stream.write(_DECLARATION + (b"" if is_one else b"<collections>\n"))
    for _, docset, lines in docsets:
        stream.write(collection_xml(docset, lines))
        count += len(lines)
    stream.write(b"" if is_one else b"</collections>\n")
    return count


def write_scu_zip(stream: BinaryIO, docsets: Iterable[MarkedDocset]) -> int:
    """Write a .scu file for each docset, as Ottawa published them. Return the number of lines."""
    count = 0
    with zipfile.ZipFile(stream, "w") as archive:
        for dataset, docset, lines in docsets:
            folder, name = (quote(n, safe=" ").replace("..", "%2E%2E") for n in (dataset, docset))
            # A ZipInfo's date is fixed, so the bytes do not depend on the clock.
            member = zipfile.ZipInfo(f"{folder}/{name}.scu")
            member.external_attr = 0o644 << 16
            xml = _DECLARATION + collection_xml(docset, lines)
            archive.writestr(member, xml, zipfile.ZIP_DEFLATED)
            count += len(lines)
    return count


def write_listing(stream: BinaryIO, docsets: Iterable[MarkedDocset]) -> int:
    """Write the paper's Figure 3: `index:SCUs(summaries) text` for each sentence with an SCU."""
    count = 0
    for number, (dataset, docset, lines) in enumerate(docsets):
        gap = "\n" if number else ""
        stream.write(f"{gap}# {docset} ({dataset})\n".encode())
        for index, line in enumerate(lines):
            if scus := line.sentence.scus:
                text = " ".join((line.sentence.text or "").split())
                mark = "" if line.label_source in (None, "annotated") else f"[{line.label_source}]"
                stream.write(f"{index}:{len(scus)}({line.summaries}){mark} {text}\n".encode())
                count += 1
    return count

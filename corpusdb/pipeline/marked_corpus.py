"""Writes the corpus in the two forms of Copeck and Szpakowicz (2005): XML, and their listing."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO
from urllib.parse import quote

from sqlalchemy import Connection

from corpusdb.formats.ottawa import Line, collection_xml
from corpusdb.pipeline.selection import Chosen, docset_rows
from corpusdb.pipeline.training_sets import linked_scus
from corpusdb.records import MarkedSentence

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
Marked = Iterable[tuple[Chosen, list[Line]]]


def marked_docsets(
    connection: Connection, chosen: Sequence[Chosen]
) -> Iterator[tuple[Chosen, list[Line]]]:
    """Every sentence of each docset, with its SCUs and the peers that used it."""
    for docset in chosen:
        peers: defaultdict[int, set[str]] = defaultdict(set)
        for row in docset_rows(
            connection, "summary_source", docset, [], "annotation_id IS NOT NULL"
        ):
            peers[row["sentence_id"]].add(row["peer"])
        scus = linked_scus(connection, docset)
        lines = []
        for row in docset_rows(connection, "sentence_label", docset, ["document", "position"]):
            own = tuple(scus[row["sentence_id"]])
            sentence = MarkedSentence(row["document"], row["label"], row["picks"], own, row["text"])
            lines.append(Line(sentence, sorted(peers[row["sentence_id"]])))
        yield docset, lines


def write_scu(stream: BinaryIO, docsets: Marked, is_one: bool) -> int:
    """One <collection>, or several within <collections>. Returns the number of lines."""
    count = 0
    stream.write(_DECLARATION + (b"" if is_one else b"<collections>\n"))
    for docset, lines in docsets:
        stream.write(collection_xml(docset.docset, lines))
        count += len(lines)
    stream.write(b"" if is_one else b"</collections>\n")
    return count


def write_scu_zip(stream: BinaryIO, docsets: Marked) -> int:
    """A .scu file for each docset, as Ottawa published them."""
    count = 0
    with zipfile.ZipFile(stream, "w") as archive:
        for docset, lines in docsets:
            dataset, name = (quote(part, safe=" ").replace("..", "%2E%2E") for part in docset[:2])
            # A ZipInfo's date is fixed, so the bytes do not depend on the clock.
            member = zipfile.ZipInfo(f"{dataset}/{name}.scu")
            member.external_attr = 0o644 << 16
            xml = _DECLARATION + collection_xml(docset.docset, lines)
            archive.writestr(member, xml, zipfile.ZIP_DEFLATED)
            count += len(lines)
    return count


def write_listing(stream: BinaryIO, docsets: Marked) -> int:
    """The paper's Figure 3: `index:SCUs(summaries) text` for each sentence that has an SCU."""
    count = 0
    for number, (docset, lines) in enumerate(docsets):
        gap = "\n" if number else ""
        stream.write(f"{gap}# {docset.docset} ({docset.dataset})\n".encode())
        for index, line in enumerate(lines):
            if scus := line.sentence.scus:
                text = " ".join((line.sentence.text or "").split())
                stream.write(f"{index}:{len(scus)}({line.summaries}) {text}\n".encode())
                count += 1
    return count

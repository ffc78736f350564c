"""Exports the corpus in the forms of Copeck and Szpakowicz (2005)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from sqlalchemy import Connection

from corpusdb.formats.writers.ottawa import (
    Line,
    MarkedDocset,
    write_listing,
    write_scu,
    write_scu_zip,
)
from corpusdb.pipeline.docset.annotations import linked_scus
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.records import MarkedSentence


def write_marked(
    connection: Connection,
    what: str,
    chosen: Sequence[StoredDocset],
    style: str,
    stream: BinaryIO,
    sources: Counter[str],
) -> int:
    """Write `scu` or `listing` in the format `style`, count `sources`, and return the lines."""
    docsets = _marked_docsets(connection, chosen, sources, what == "listing")
    if what == "listing":
        return write_listing(stream, docsets)
    if style == "zip":
        return write_scu_zip(stream, docsets)
    return write_scu(stream, docsets, is_one=len(chosen) == 1)


def _marked_docsets(
    connection: Connection,
    chosen: Sequence[StoredDocset],
    sources: Counter[str],
    only_positive: bool,
) -> Iterator[MarkedDocset]:
    """Yield every sentence of each docset, with its SCUs and the peers that used it."""
    for docset in chosen:
        peers: defaultdict[int, set[str]] = defaultdict(set)
        for row in docset_rows(
            connection, "summary_source", docset, [], "annotation_id IS NOT NULL"
        ):
            peers[row["sentence_id"]].add(row["peer"])
        scus, lines = linked_scus(connection, docset), []
        for row in docset_rows(connection, "sentence_label", docset, ["document", "position"]):
            linked = tuple(scus[row["sentence_id"]])
            sentence = MarkedSentence(
                row["document"], row["label"], row["picks"], linked, row["text"]
            )
            source = row["label_source"]
            sources.update([source] if source and (linked or not only_positive) else [])
            lines.append(Line(sentence, sorted(peers[row["sentence_id"]]), source))
        yield MarkedDocset(docset.dataset, docset.docset, lines)

"""Reads topic files: DUC's rootless `<topic>` blocks, and TAC's XML."""

import re
from collections.abc import Iterable, Iterator

from corpusdb.errors import BrokenFileError
from corpusdb.formats import names, sgml
from corpusdb.records import Topic

_DUC_SUBSET = re.compile(r"<docs-([A-Z])\s*>", re.I)
_TAC_SUBSET = re.compile(
    r"<docset([A-Z])\b[^<>]*>((?:(?!<docset[A-Z]\b).)*?)</docset\1\s*>", re.I | re.S
)
_TAC_DOCUMENT = re.compile(r"<doc\s[^<>]*>", re.I)


def read_topics(text: str) -> list[Topic]:
    """One record for each docset: an update topic gives one for each of its subsets."""
    topics = []
    for line, block in sgml.blocks(sgml.without_comments(text), "topic"):
        number = sgml.field(block, "num") or sgml.attribute(block, "id")
        if not number:
            message = 'a topic has no number; add <num>D0601A</num> or, in XML, id="D0801A"'
            raise BrokenFileError("no-id", message, line)
        named = names.folder_docset(number)
        docset = named[0] if named else number
        title, narrative = sgml.field(block, "title"), sgml.field(block, "narr(?:ative)?")
        category = sgml.attribute(block, "category")
        lists = {f"{docset}-{subset.upper()}": ids for subset, ids in _subsets(block)}
        for name, ids in (lists or {docset: _listed(block, "docs")}).items():
            documents = tuple(dict.fromkeys(map(names.document_id, ids)))
            topics.append(Topic(name, title, narrative, documents, category))
    if not topics:
        raise BrokenFileError("no-topic", "has no <topic> element; replace it with a good copy")
    return topics


def _subsets(block: str) -> Iterator[tuple[str, Iterable[str]]]:
    for subset in _DUC_SUBSET.findall(block):
        yield subset, _listed(block, f"docs-{subset}")
    for subset, inside in _TAC_SUBSET.findall(block):
        ids = (sgml.attribute(tag, "id") for tag in _TAC_DOCUMENT.findall(inside))
        yield subset, filter(None, ids)


def _listed(block: str, tag: str) -> list[str]:
    return (sgml.field(block, tag) or "").split()

"""Reads DUC's topic files: rootless `<topic>` blocks."""

import re

from corpusdb.errors import BrokenFileError
from corpusdb.formats import names, sgml
from corpusdb.records import Topic

_SUBSET_LIST = re.compile(r"<docs-([A-Z])\s*>", re.I)


def read_topics(text: str) -> list[Topic]:
    """One record for each docset: an update topic gives one for each of its subsets."""
    topics = []
    for line, block in sgml.blocks(sgml.without_comments(text), "topic"):
        number = sgml.field(block, "num")
        if not number:
            message = "a topic has no number; add one like <num>D0601A</num>"
            raise BrokenFileError("no-id", message, line)
        named = names.folder_docset(number)
        docset = named[0] if named else number
        lists = {f"{docset}-{s.upper()}": f"docs-{s}" for s in _SUBSET_LIST.findall(block)}
        title, narrative = sgml.field(block, "title"), sgml.field(block, "narr")
        for name, tag in (lists or {docset: "docs"}).items():
            documents = dict.fromkeys((sgml.field(block, tag) or "").split())
            topics.append(Topic(name, title, narrative, tuple(documents)))
    if not topics:
        raise BrokenFileError("no-topic", "has no <topic> element; replace it with a good copy")
    return topics

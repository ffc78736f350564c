"""Reads the topic files of DUC and TAC, which give each docset's title, question and documents."""

import re
from collections.abc import Iterable, Iterator

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing import names, sgml
from corpusdb.formats.readers.reader import FileStart, Reader, Source
from corpusdb.records import Topic

_DUC_SUBSET = re.compile(r"<docs-([A-Z])\s*>", re.I)
_TAC_SUBSET = re.compile(
    r"<docset([A-Z])\b[^<>]*>((?:(?!<docset[A-Z]\b).)*?)</docset\1\s*>", re.I | re.S
)
_TAC_DOCUMENT = re.compile(r"<doc\s[^<>]*>", re.I)
_TOPIC_FIELD = re.compile(r"<num\s*>|<docset[A-Z]\b", re.I)


class TopicReader(Reader):
    """A file of topic statements, which may serve many docsets and datasets."""

    gives = Topic
    most_bytes = limits.MARKUP_BYTES

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        has_topic = start.first_tag.lower() != "doc" and "<topic" in start.markup.lower()
        return start.first_tag == "TACtaskdata" or bool(
            has_topic and _TOPIC_FIELD.search(start.markup)
        )

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        return start.name.lower().endswith(("topics.sgml", "_topics.xml")) and start.require_text()

    def read(self, source: Source) -> list[Topic]:
        return read_topics(source.text())


def read_topics(text: str) -> list[Topic]:
    """Return a topic for each docset. An update topic gives one for each of its subsets."""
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

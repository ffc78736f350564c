"""A reference's facts, by a parser or by rules."""

import re
from pathlib import Path

from corpusdb.records import Span
from corpusdb.text.facts.clause import Clause, Fact, Word, as_fact
from corpusdb.text.facts.parsed import by_parse
from corpusdb.text.facts.pronouns import with_names
from corpusdb.text.facts.rules import by_rules
from corpusdb.text.markdown import prose
from corpusdb.text.models.parser import parse
from corpusdb.text.words import letters_of

_PREFIX = re.compile(r"\b(al|anti|co|de|el|ex|mid|non|pre|pro|re|un)-(?=\w)", re.IGNORECASE)
"""spaCy cuts a word at a plain hyphen, and then takes such a piece for a verb."""


def facts_of(reference: str, parser: Path | None = None) -> list[Fact]:
    """Return each fact once, in the text's order. `parser` is the folder of a spaCy model."""
    text, sentences = prose(reference)
    parsed = _parsed(text, sentences, parser) if parser else [[] for _ in sentences]
    clauses = [own or by_rules(text, span) for own, span in zip(parsed, sentences, strict=True)]
    facts, taken = dict[str, Fact](), set[int]()
    for words in with_names(clauses):
        if fact := as_fact(words, text, taken):
            facts.setdefault(letters_of(fact.text), fact)
            taken.update(word.start for word in words)
    return list(facts.values())


def _parsed(text: str, sentences: list[Span], parser: Path) -> list[list[Clause]]:
    found, joined = [], _PREFIX.sub("\\1\u2011", text)
    docs = parse(parser, (joined[start:end] for start, end in sentences))
    for span, doc in zip(sentences, docs, strict=True):
        # The parser sees the sentence single-spaced.
        places = [letter.start() for letter in re.compile(r"\S|\s+").finditer(text, *span)]
        spans = ((places[each.idx], places[each.idx] + len(each)) for each in doc)
        words = [Word(text[start:end], start, end) for start, end in spans]
        found.append(by_parse(doc, words))
    return found

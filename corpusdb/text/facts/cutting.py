"""Cuts a reference into units: its own sentences, or clauses of them where a cut is safe.

A pronoun is replaced by its name where that is plain. Markdown's marks, headings, and sentences
such as "Click here for more" are dropped.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from corpusdb.records import Span
from corpusdb.text.facts.checking import is_approved, with_verbs
from corpusdb.text.facts.clause import Clause, Fact, as_fact, as_sentence, spelled
from corpusdb.text.facts.pronouns import needs_its_sentence, with_names
from corpusdb.text.facts.rules import Cut, Words, clauses_of, subject_of, words_of
from corpusdb.text.markdown import prose
from corpusdb.text.words import STOP_WORDS, fold, letters_of, single_spaced

_OF_WRITING = """
    account article click column details explain explains follows full here highlights interesting
    interview know link list look looks paper piece point post read report reports rest right say
    see story takes thing things think video watch way worth wrong yes
"""
_EMPTY = STOP_WORDS | frozenset(_OF_WRITING.split())
_POINTER = re.compile(
    r"\W*(?:(?:or|and|but|you can) )?(?:click|head (?:over )?to|check (?:it )?out"
    r"|(?:read|see|watch) (?:it|more|the (?:full|whole|rest|entire)))\b"
    r"|.{0,40}\b(?:takes a (?:closer )?look|has (?:more|the (?:full )?(?:story|details))"
    r"|explains)\W*\Z",
    re.IGNORECASE,
)
_STOPPED_LINE = re.compile(r"(?<=\.)[ \t]*\n\s*(?=\w)")
_SHORT_QUESTION, _LONGEST_QUOTE = 5, 60
"""In words."""


Implies = Callable[[str, str], bool]
"""A function that says whether a sentence implies a clause."""


def facts_of(
    reference: str, parser: Path | None = None, implies: Implies | None = None
) -> list[Fact]:
    """Return each fact of a reference once, in the order of the text.

    With the folder of a spaCy model the cuts are bolder, and `implies` then checks each of them.
    """
    text, sentences = prose(reference)
    sentences = list(_with_whole_quotes(text, [*_by_line(reference, sentences)]))
    sentences = [s for s in sentences if not _says_nothing(text[slice(*s)])] or sentences
    approves = partial(_is_checked, parser, implies) if parser else _is_plain
    facts, taken, last = dict[str, Fact](), set[int](), Clause(())
    for span in sentences:
        words: Words = words_of(text, span)
        words = with_verbs(parser, words) if parser else words
        named = with_names([Clause(c, subject_of(c)) for c in clauses_of(words, approves)], last)
        if any(needs_its_sentence(each, named[0]) for each in named[1:]):
            named = with_names([Clause(words, subject_of(words))], last)
        subjects = {tuple(word.text.lower() for word in each.subject) for each in named}
        said = [word for each in named for word in each.words]
        last = Clause(said, named[0].subject if len(subjects) == 1 else ())
        for own, _ in named:
            if fact := as_fact(own, text, taken):
                facts.setdefault(letters_of(fact.text), fact)
                taken.update(word.start for word in own)
    return list(facts.values())


def sentences_as_facts(reference: str, language: str) -> list[Fact]:
    """Return each sentence once, word for word. The rules for finer cuts know only English."""
    text, spans = prose(reference, language)
    found = {single_spaced(text[slice(*span)]): span for span in reversed(spans)}
    return sorted((Fact(own, (span,)) for own, span in found.items()), key=lambda f: f.spans)


def _is_checked(parser: Path, implies: Implies | None, words: Words, cut: Cut) -> bool:
    clauses = (as_sentence(spelled(each)) for each in cut.clauses)
    return is_approved(parser, words, cut) and all(
        not implies or implies(spelled(words), each) for each in clauses
    )


def _is_plain(words: Words, cut: Cut) -> bool:
    return cut.is_plain


def _by_line(reference: str, sentences: list[Span]) -> Iterator[Span]:
    """Yield the sentences.

    In a text with no capitals, also cut after a line that ends in a stop.
    """
    is_lower = reference.islower()
    for start, end in sentences:
        for gap in _STOPPED_LINE.finditer(reference, start, end) if is_lower else ():
            yield start, gap.start()
            start = gap.end()
        yield start, end


def _with_whole_quotes(text: str, sentences: list[Span]) -> Iterator[Span]:
    """Join the sentences of one short quotation, so that none of them loses its speaker."""
    at = 0
    while at < len(sentences):
        start, last = sentences[at][0], at
        for number, (_, end) in enumerate(sentences[at : at + _LONGEST_QUOTE], at):
            said = text[start:end]
            if len(said.split()) > _LONGEST_QUOTE and number > at:
                break
            if not (said.count('"') % 2 or said.count("\u201c") > said.count("\u201d")):
                last = number
                break
        yield start, sentences[last][1]
        at = last + 1


def _says_nothing(sentence: str) -> bool:
    """Return whether a sentence only points elsewhere, or leads up to the next."""
    words = fold(sentence := single_spaced(sentence)).split()
    is_lead_in = sentence.endswith("?") and len(words) <= _SHORT_QUESTION
    return is_lead_in or _EMPTY.issuperset(words) or bool(_POINTER.match(sentence))

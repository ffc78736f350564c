"""Holds a clause as words of a reference, and writes it out as a sentence."""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from corpusdb.records import Span
from corpusdb.text.stems import content_stems
from corpusdb.text.words import LETTER, LOOSE_SPACE

_TOKENISED = {"``": '"', "''": '"', "-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]"}
_TOKEN = re.compile("|".join(map(re.escape, _TOKENISED)), re.IGNORECASE)
_LOOSE_START = re.compile(r"(?:[\s,;:.\u2013\u2014-]++(?!(?<=[.-])\d)|(?:and|but|so|yet)\s)+", re.I)
_PLAIN = re.compile(r"[A-Za-z\d](?:[A-Za-z\d ]|[,'-](?<=\w.)(?=\w)|(?<=\w), (?=\w))*+\.?")
"""A text that matches this, as most do, needs only a capital and a full stop."""
_LOOSE_MARKS = re.compile(r"\(\s*\)|[,;:\u2013\u2014](?=\s*[,;:.!?)])|(?<=[?!])\s*\.$")


class Word(NamedTuple):
    """A word or a mark, with its offsets in the reference. An inserted word has -1 for both."""

    text: str
    start: int = -1
    end: int = -1
    is_verb: bool | None = None
    """Whether the parser took the word for a finite verb, or None if the parser did not say."""


class Clause(NamedTuple):
    """The words of one fact. `subject` is empty where it is not known."""

    words: Sequence[Word]
    subject: Sequence[Word] = ()


class Fact(NamedTuple):
    """A fact as a sentence, and the spans of the reference that it comes from, in order."""

    text: str
    spans: tuple[Span, ...]


def spelled(words: Sequence[Word]) -> str:
    """Return some words as text, with no space between those that had none."""
    text, end = "", 0
    for word in words:
        text += word.text if word.start == end >= 0 else f" {word.text}"
        end = word.end
    return text.strip()


def as_fact(words: Sequence[Word], source: str, taken: Set[int]) -> Fact | None:
    """Write out some words of `source` as a fact, or return None if they are only marks.

    As in people's pyramids, the fact's spans leave out the words that other facts have `taken`,
    unless that would leave too little. `taken` has the offsets at which those words start.
    """
    spans: list[Span] = []
    own = [word for word in words if word.start >= 0 and word.start not in taken]
    if len(content_stems(" ".join(word.text for word in own))) < 2:
        own = [word for word in words if word.start >= 0]
    for _, start, end, _ in sorted(own, key=lambda word: word.start):
        if LETTER.search(source, start, end):
            is_next = spans and not LETTER.search(source, spans[-1][1], start)
            spans.append((spans.pop()[0] if is_next else start, end))
    return Fact(as_sentence(spelled(words)), tuple(spans)) if spans else None


def as_sentence(text: str) -> str:
    """Return a text with a capital, a full stop, the usual spacing and no stray marks."""
    text = " ".join(_TOKEN.sub(lambda token: _TOKENISED[token[0].lower()], text).split())
    if _PLAIN.fullmatch(text) and not _LOOSE_START.match(text):
        text = LOOSE_SPACE.sub("", text).removesuffix(".")
        return f"{text if text[1:2].isupper() else text[0].upper() + text[1:]}."
    # A long quotation runs over several sentences, and each must still show that it is quoted.
    for opener, closer in ('""', "\u201c\u201d"):
        if sum(map(text.count, {opener, closer})) == 1:
            if re.search(rf"[,.!?]{closer}(?!\w)", text):
                text = opener + text
            elif re.search(rf"(?<!\S){opener}\w", text):
                text += closer
    for opener, closer in ("()", "[]", "\u201c\u201d", '""'):
        if text.count(opener) != text.count(closer) or (opener == '"' and text.count('"') % 2):
            text = " ".join(text.replace(opener, "").replace(closer, "").split())
    text = LOOSE_SPACE.sub("", re.sub(r'(?<!\S)" ([^"]*?) ?"(?!\w)', r'"\1"', text))
    if len(re.findall(r"(?<!\w)['`]|'(?!\w)", text)) == 1:
        text = re.sub(r"(?:^| )['`](?=[ .,]|$)", "", text.replace("s ' ", "s' "))
    if (loose := _LOOSE_START.match(text)) and LETTER.search(text, loose.end()):
        text = text[loose.end() :]
    text = text.rstrip(" ,;:-\u2013\u2014")
    text = _LOOSE_MARKS.sub(
        "", text if re.search(r"[.!?][\"'\u2019\u201d]?\)?$", text) else f"{text}."
    )
    # "iPhones" keeps its spelling.
    text = re.sub(r"^\W?[^\W\d_](?![A-Z])", lambda first: first[0].upper(), text)
    return LOOSE_SPACE.sub("", " ".join(text.split()))

"""Splits text into sentences."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from nupunkt import PunktSentenceTokenizer, load_default_model

from corpusdb.records import Span
from corpusdb.text.words import LETTER

_LINE = re.compile(r"\S(?:.*\S)?")
_INNER_STOP = re.compile(r"[.!?][^\w\s.!?]*+\s")
_SPACED_STOP = re.compile(r"[.!?][\"'\u201d\u2019)]*\s+\W?[A-Z]")
_GLUED_STOP = re.compile(
    r"[a-z\d)%][\"\u201d]?[.!?](?P<quotes>[\"\u201d]{0,2})(?=\u201c?[A-Z](?:[a-z ']|[A-Z]+ ))"
)


@cache
def load_splitter() -> PunktSentenceTokenizer:
    """Once for each process."""
    splitter = load_default_model()
    # The stock model learned from legal text, which has few of the ranks that news is full of.
    splitter.add_abbreviations(["adm", "brig", "capt", "cmdr", "cpl", "lt", "maj", "pvt", "sgt"])
    return splitter


def line_spans(text: str) -> list[Span]:
    """The non-blank lines of `text`, trimmed."""
    return [line.span() for line in _LINE.finditer(text)]


def split_line(text: str, start: int, end: int) -> Iterator[Span]:
    """The sentences of one trimmed line. A stretch with no letter or digit is not a sentence."""
    line = text[start:end]
    spans = _punkt_spans(line) if _INNER_STOP.search(line) else [(0, len(line))]
    for low, high in spans:
        if LETTER.search(line, low, high):
            yield start + low, start + high


# Peers copy each other's lines, and newswire repeats its paragraphs.
@lru_cache(maxsize=512)
def _punkt_spans(line: str) -> list[Span]:
    return list(load_splitter().span_tokenize(line))


def sentence_spans(text: str) -> list[Span]:
    """The sentences of `text`. None crosses a line break."""
    return [span for line in line_spans(text) for span in split_line(text, *line)]


def document_spans(text: str, headline: str | None) -> list[Span]:
    """The sentences of a document. The headline is one sentence, whatever its punctuation."""
    lines = line_spans(text)
    first = 1 if headline else 0
    body = lines[first:]
    # XSum's paragraphs are joined with nothing between them: "... on Friday.The mayor ...".
    if len(body) == 1 and len(_GLUED_STOP.findall(text)) > len(_SPACED_STOP.findall(text)):
        body = list(_unglued(text, *body[0]))
    return lines[:first] + [span for line in body for span in split_line(text, *line)]


def _unglued(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in _GLUED_STOP.finditer(text, start, end):
        cut, quotes = stop.span("quotes")[0], stop["quotes"]
        closes = len(quotes) == 2 or quotes == "\u201d" or text.count('"', start, cut) % 2
        cut += bool(quotes and closes)
        yield start, cut
        start = cut
    yield start, end

"""Splits text into sentences."""

import re
from collections.abc import Iterator
from functools import cache

from nupunkt import PunktSentenceTokenizer, load_default_model

from corpusdb.records import Span
from corpusdb.text.words import LETTER

_LINE = re.compile(r"\S(?:.*\S)?")
_INNER_STOP = re.compile(r"[.!?]\W*\s")


@cache
def _splitter() -> PunktSentenceTokenizer:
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
    spans = _splitter().span_tokenize(line) if _INNER_STOP.search(line) else [(0, len(line))]
    for low, high in spans:
        if LETTER.search(line, low, high):
            yield start + low, start + high


def sentence_spans(text: str) -> list[Span]:
    """The sentences of `text`. None crosses a line break."""
    return [span for line in line_spans(text) for span in split_line(text, *line)]


def document_spans(text: str, headline: str | None) -> list[Span]:
    """The sentences of a document. The headline is one sentence, whatever its punctuation."""
    lines = line_spans(text)
    first = 1 if headline else 0
    return lines[:first] + [span for line in lines[first:] for span in split_line(text, *line)]

"""Reads a source document that is plain text."""

from itertools import pairwise

from corpusdb.formats import limits
from corpusdb.formats.decoding import normalize
from corpusdb.formats.values import one_line, storable
from corpusdb.records import Document
from corpusdb.text.words import LETTER

_WIDEST_WRAP = 132
_CLOSERS = "\"')]\u201d\u2019"


def make_document(
    name: str, text: str, headline: str | None = None, published: str | None = None
) -> Document:
    """A document whose paragraphs are unwrapped, with a blank line between each."""
    limits.check_document(text)
    headline = one_line(headline) if headline and LETTER.search(headline) else None
    paragraphs = _paragraphs(normalize(storable(text)))
    if headline and paragraphs[:1] != [headline]:
        paragraphs.insert(0, headline)
    return Document(name, published, headline, "\n\n".join(paragraphs))


def _paragraphs(text: str) -> list[str]:
    """Tell line breaks that wrap a paragraph from those that end a title, sentence or paragraph."""
    lines = [line.strip() for line in text.split("\n")]
    width = max(map(len, lines))
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    inner = [line for line, after in breaks if _is_open(line) and _is_full(line, after, width)]
    is_wrapped = width <= _WIDEST_WRAP and 2 * len(inner) >= len(breaks)

    paragraphs: list[list[str]] = []
    for before, line in pairwise(["", *lines]):
        if not line:
            continue
        runs_on = before and _is_open(before) and line[0].islower()
        if runs_on or (is_wrapped and _is_full(before, line, width)):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]


def _is_open(line: str) -> bool:
    return not line.rstrip(_CLOSERS + " ").endswith((".", "!", "?"))


def _is_full(line: str, after: str, width: int) -> bool:
    """Whether the first word of `after` would hardly have fitted on `line`."""
    return bool(line) and len(line) + 1 + len(after.split()[0]) >= 0.85 * width

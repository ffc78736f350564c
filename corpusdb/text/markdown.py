"""Finds the prose in a text that may be written in Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise

from corpusdb.records import Span
from corpusdb.text.pieces import summary_spans

_BULLET = r"(?:[-*+\u2022\u2013\u25aa\u25cf]|\d{1,2}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?"
_BOLD = r"(?:\*\*[^*\n]{1,80}\*\*|__[^_\n]{1,80}__)"
_NO_CONTENT = re.compile(
    r"^[ \t>]*(?:#{1,6}[ \t].*|(?:```|~~~).*|[-=*_|:][-=*_|: \t]{2,}|\[[^\]\n]+\]: \S+"
    # A heading may be underlined, or bold with no full stop. A short line may lead in to a list.
    rf"|[^\s>*+-][^\n]{{0,80}}(?<![.!?])\n(?:===+|---+)|{_BOLD}(?<![.!?]..):?"
    rf"|(?:{_BULLET})?(?:\S+[ \t]+){{0,7}}\S+:(?:\*\*|__)?)[ \t]*$",
    re.MULTILINE,
)
_ITEM = re.compile(rf"^[ \t>]*(?:{_BULLET})?(?:{_BOLD}(?:(?<=:..)|:)(?=[ \t]+\S))?", re.MULTILINE)
_MARKS = re.compile(
    r"!\[[^\]\n]*\]\([^)\s]*\)|\[(?=[^\[\]\n]+\]\()|\]\([^)\s]*\)|\[\d+(?:, ?\d+)*\]"
    r"|</?(?:br|[bi])/?>"
    r"|(?<![\w*])\*{1,3}(?=[^\s*])|(?<=[^\s*])\*{1,3}(?![\w*])|(?<!\w)_{1,3}(?=[^\W_])"
    r"|(?<=[^\s_])_{1,3}(?!\w)|~~|(?<!`)`(?!`)|\|"
)


def _blank(found: re.Match[str]) -> str:
    return re.sub(r".", " ", found[0])


def prose(text: str) -> tuple[str, list[Span]]:
    """Return the text with spaces for its marks, headings and bullets, and then its sentences."""
    text = _NO_CONTENT.sub(_blank, text)
    # An item ends a sentence, even one that seems to go on in the next line.
    starts = [item.start() for item in _ITEM.finditer(text) if item[0].strip(" \t>")]
    text = _MARKS.sub(_blank, _ITEM.sub(_blank, text))
    return text, list(_sentences(text, [0, *starts, len(text)]))


def _sentences(text: str, cuts: list[int]) -> Iterator[Span]:
    for low, high in pairwise(cuts):
        yield from ((low + start, low + end) for start, end in summary_spans(text[low:high]))

"""Finds the prose in a text that may be written in Markdown."""

import re

from corpusdb.records import ENGLISH, Span
from corpusdb.text.cleaning import blanked
from corpusdb.text.layout import running_text
from corpusdb.text.pieces import summary_spans

_BULLET = r"(?:[-*+\u2022\u2013\u25aa\u25cf]|\d{1,2}[.)])[ \t]+"
_BOLD = r"(?:\*\*[^*\n]{1,80}\*\*|__[^_\n]{1,80}__)"
_NO_CONTENT = re.compile(
    r"^[ \t>]*(?:#{1,6}[ \t].*|(?:```|~~~).*|[-=*_|:][-=*_|: \t]{2,}|\[[^\]\n]+\]: \S+"
    # A heading may be underlined, or bold with no full stop. A short line may lead in to a list.
    rf"|[^\s>*+-][^\n]{{0,80}}(?<![.!?])\n(?:===+|---+)|{_BOLD}(?<![.!?]..):?"
    rf"|(?:{_BULLET})?(?:\S+[ \t]+){{0,7}}\S+:(?:\*\*|__)?"
    rf"(?=[ \t]*(?:\Z|\n[ \t>]*(?:$|{_BULLET}))))[ \t]*$",
    re.MULTILINE,
)
_ITEM = re.compile(
    rf"^([ \t>]*)({_BULLET})?((?(2)(?:\[[ xX]\][ \t]+)?)(?:{_BOLD}(?:(?<=:..)|:)(?=[ \t]+\S))?)",
    re.MULTILINE,
)
_MARKS = re.compile(
    r"!\[[^\]\n]*\]\([^)\s]*\)|\[(?=[^\[\]\n]+\]\()|\]\([^)\s]*\)|\[\d+(?:, ?\d+)*\]"
    r"|</?[bi]/?>"
    r"|(?<![\w*])\*{1,3}(?=[^\s*])|(?<=[^\s*])\*{1,3}(?![\w*])|(?<!\w)_{1,3}(?=[^\W_])"
    r"|(?<=[^\s_])_{1,3}(?!\w)|~~|(?<!`)`(?!`)|\|"
)
_SIGN = re.compile(r"[][<*_~`|]")
"""Each mark has one of these."""


def _blank(found: re.Match[str]) -> str:
    return re.sub(r".", " ", found[0])


def prose(text: str, language: str = ENGLISH) -> tuple[str, list[Span]]:
    """Return the text with spaces for its marks, headings and bullets, and then its sentences."""
    text = _ITEM.sub(_bullet_alone, _NO_CONTENT.sub(_blank, blanked(text)))
    text = running_text(_MARKS.sub(_blank, text) if _SIGN.search(text) else text)
    return text, summary_spans(text, language)


def _bullet_alone(item: re.Match[str]) -> str:
    return " " * len(item[1]) + (item[2] or "") + " " * len(item[3])

"""Turns a summary into running text, so that its bullets and line breaks do not affect a score.

A line with no full stop still ends a sentence, unless it seems wrapped: the next line starts in
lower case, or its first word would not have fitted.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from corpusdb.text.cleaning import Cut, blanked, replaced
from corpusdb.text.words import single_spaced

END = "\u2029"
"""In running text, the end of a sentence that has no stop."""
STOPS = ".!?\u2026\u3002\uff01\uff1f\u0964\u0965\u061f\u06d4\u0589\u1362\u104b\u17d4"
CLOSERS = "\"')]\u201d\u2019\u201c\u00bb\u00ab\u300d\u300f\uff09"
WIDEST_WRAP = 132

_NARROWEST_WRAP, _LONGEST_WORD = 16, 20
_LEADING = frozenset(("a", "an", "and", "at", "by", "from", "of", "or", "the", "to", "with"))
_BULLET = re.compile(r"[-*+\u2013\u2014\u2022\u00b7\u25aa\u25cf\u25e6\u2023]|(\d{1,2})[.)]")
_LINE_OR_BULLET = re.compile(rf"(?<=\n)[^\S\n]*+\S+|(?<!\S)(?:{_BULLET.pattern})(?!\S)")
_GLUED_BULLET = re.compile(r"(?<!\S)[\u2022\u25aa\u25cf\u25e6\u2023](?=\S)")
_TAIL = rf"(?:[{re.escape(CLOSERS)}*_ ]|\[\d+\])*+\Z"
_CLOSED = re.compile(rf"[{STOPS}:;\uff1a\uff1b]{_TAIL}")
# These end no sentence, or only if the splitter says so.
_GOES_ON = re.compile(r"(?:[,\uff0c\u3001]|\w-|\b(?:[A-Z][a-z]{0,3}|[a-z]\.[a-z])\.)\Z")
_SURE_STOP = re.compile(
    rf"(?:[^\W\d_]{{4}}|\d{{3}}| )[.!?][{re.escape(CLOSERS)}]?\s|[{STOPS[3:]}]"
    rf"|[.!?][{re.escape(CLOSERS)}]?\s*+\Z"
)
_HYPHENATED = re.compile(r"(?<!\S)(\S++)(?<=\w-)([ \t]*\n[ \t]*)(?!(?:and|or|to)\s)(?=\w)(\S+)")


def running_text(text: str) -> str:
    """Return a summary with white space for its marks and bullets, and offsets as they were.

    A line break becomes a space, or `END` if it alone ends a sentence.
    """
    text = blanked(text).replace("\r\n", " \n").replace("\r", "\n")
    text = _GLUED_BULLET.sub(" ", text)
    text = replaced(text, ((a, b, space.ljust(b - a)) for a, b, space in _changes(text)))
    return (_HYPHENATED.sub(_mended, text) if re.search(r"-[ \t]*\n", text) else text).replace(
        "\n", " "
    )


def _changes(text: str) -> Iterator[Cut]:
    """Yield the bullets, and the gaps that end a sentence, each with what it becomes."""
    wraps, items, item = _wraps(text), _Items(), 0
    for found in _LINE_OR_BULLET.finditer(text):
        word, end = found[0].lstrip(), found.end()
        at = start = end - len(word)
        while at > item and text[at - 1].isspace():
            at -= 1
        breaks, tail = text.count("\n", at, start), single_spaced(text[max(item, at - 40) : at])
        is_closed, goes_on = not tail or bool(_CLOSED.search(tail)), bool(_GOES_ON.search(tail))
        is_wrap = breaks == 1 and start in wraps
        is_sure = (is_closed and not goes_on) or bool(breaks and not is_wrap)
        is_dash = is_wrap and text[end + 1 : end + 2].islower()
        bullet = _BULLET.fullmatch(word) if is_closed or (breaks and not is_dash) else None
        is_item = bullet and items.takes(word, bullet[1], is_sure)
        if breaks and not (is_closed or goes_on) and (is_item or not is_wrap):
            yield at, start, END
        if is_item:
            yield start, (item := end), ""


class _Items:
    """The bullets seen so far, which tell a new bullet from a dash or number on a wrapped line."""

    def __init__(self) -> None:
        self._symbols, self._numbers, self._last = set[str](), {0}, -1

    def takes(self, word: str, number: str | None, starts_sentence: bool) -> bool:
        if not number:
            self._symbols.update([word] * starts_sentence)
            return word in self._symbols
        if int(number) == self._last + 1 or (starts_sentence and int(number) - 1 in self._numbers):
            self._last = int(number)
            self._numbers.add(self._last)
            return True
        return False


def _wraps(text: str) -> set[int]:
    """Return the offset of the first word of each line that seems to continue the line before."""
    lines, at = [], 0
    for line in text.split("\n"):
        if words := single_spaced(line):
            lines.append((at + len(line) - len(line.lstrip()), words))
        at += len(line) + 1
    pairs = [(line, start, after) for (_, line), (start, after) in pairwise(lines)]
    has_stops = bool(pairs and _SURE_STOP.search(text))
    is_cased = has_stops or not text.islower()
    found = {
        start
        for line, start, after in pairs
        if (is_cased and after[0].islower()) or line.rpartition(" ")[2] in _LEADING
    }
    # A lone word, such as a link, may be wider than the wrap.
    widths = (len(words) for _, words in lines if " " in words or not words.isascii())
    width = max(widths, default=0)
    if width >= _NARROWEST_WRAP and (found or (has_stops and width <= WIDEST_WRAP)):
        found.update(start for line, start, after in pairs if is_full(line, after, width))
    return found


def is_full(line: str, after: str, width: int) -> bool:
    """Return whether the first word of `after` would hardly have fitted on `line`."""
    first = after.split(maxsplit=1)[0]
    # A script with no spaces is wrapped after any character.
    size = 1 if len(first) > _LONGEST_WORD and not first.isascii() else len(first)
    return bool(line) and len(line) + 1 + size >= 0.85 * width


def _mended(found: re.Match[str]) -> str:
    """Join a word that was wrapped at its hyphen. A sentence's end keeps its offset."""
    first, gap, second = found.groups()
    return first + second + gap if second[-1].isalnum() else gap + first + second

"""Splits text into words and letters, ignoring case, accents, spacing and punctuation."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate

import regex

from corpusdb.records import ENGLISH

LETTER = re.compile(r"[^\W_]")
LOOSE_SPACE = re.compile(r" (?=[,.;:!?%)](?!\d)|n?['\u2019](?:[stdm]|re|ve|ll)\b)|(?<=[($£]) ")
"""A space that a tokeniser put in."""
_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Line_Break=SA}]&&[\p{L}\p{Nl}]]"
_SPACED = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_UNICODE_WORD = regex.compile(
    rf"{_UNSPACED}\p{{M}}*+|{_SPACED}(?:{_SPACED}|[\p{{M}}\u200c\u200d\xad]|(?<=\d)[.,](?=\d))*+",
    regex.V1,
)
_MARK = re.compile(r"[^\w\s]|_")
_ASCII_MARKS = bytes(code for code in range(128) if _MARK.match(chr(code)))
_SHAPES = bytes(ord(" " if chr(code).isspace() else "a") for code in range(256))
_ASCII_OTHERS = bytes(code for code in range(128) if not chr(code).isalnum())

_FUNCTION_WORDS = """
    a about after also an and are as at be been but by can could d did do does for from had has
    have he her his i if in into is it its ll m more no not of on or our re s said says she so t
    than that the their them then there these they this those to up ve was we were what when
    which while who will with would you
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
_LIGHT_WORDS = """
    above across again against all almost alone along already although always am among another
    any anyone anything around away became because become becomes becoming before behind being
    below between both cannot come doing done down during each either else enough especially even
    ever every everything few five four further get gets getting give given go got having here
    herself him himself how however itself just last least less like made make makes making many
    may me might most much must my neither never next nor nothing now off often once one only
    onto other others out over own per perhaps put rather same seem seems several shall should
    since some someone something sometimes still such take themselves therefore though three
    through thus together too toward two under until upon us use used uses using usually very via
    well where whether whom whose why within without yet your
"""
STOP_WORDS = FUNCTION_WORDS | frozenset(_LIGHT_WORDS.split())
"""A longer list than `FUNCTION_WORDS`. In ADW's graph, these words would be near to everything."""


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        base = unicodedata.normalize("NFD", char.lower())[0]
        self[code] = base if char.isalnum() else " "
        return self[code]


_FOLDING = _Folding()
_ASCII_FOLDING = "".join(_FOLDING[code] for code in range(128)).encode() + bytes(range(128, 256))
_ASCII, _FEW_CHARACTERS = bytes(range(128)), 12


def fold(text: str) -> str:
    """Return `text` in lower case, with no accents, and a space for all but letters and digits.

    Every character keeps its offset.
    """
    if text.isascii():
        return text.encode().translate(_ASCII_FOLDING).decode()
    return _folded(text, b"", " ")


def letters_of(text: str) -> str:
    """Return the letters and digits of `text`, folded."""
    if text.isascii():
        return text.encode().translate(_ASCII_FOLDING, _ASCII_OTHERS).decode()
    return _folded(text, _ASCII_OTHERS, "")


def _folded(text: str, dropped: bytes, blank: str) -> str:
    data = text.encode("utf-8", "surrogatepass").translate(_ASCII_FOLDING, dropped)
    plain, others = data.decode("utf-8", "surrogatepass"), beyond_ascii(text)
    if len(others) > _FEW_CHARACTERS:
        return plain.translate(_FOLDING).replace(" ", blank)
    # `str.translate` is slow, and most texts have only a few characters beyond ASCII.
    for char in others:
        plain = plain.replace(char, _FOLDING[ord(char)].strip() or blank)
    return plain


def beyond_ascii(text: str) -> set[str]:
    """Return the characters of `text` that are not in ASCII."""
    data = text.encode("utf-8", "surrogatepass").translate(None, _ASCII)
    return set(data.decode("utf-8", "surrogatepass"))


def squeeze(text: str) -> str:
    """Return `text` without its whitespace."""
    return "".join(text.split())


def single_spaced(text: str) -> str:
    """Return `text` on one line, with one space between its words."""
    return " ".join(text.split())


def text_sha256(text: str) -> str:
    """Return a text's SHA-256, which can be published where the text itself may not be."""
    return hashlib.sha256(text.encode()).hexdigest()


def count_letters(folded: str, start: int, end: int) -> int:
    """Return how many letters and digits `folded[start:end]` holds."""
    return end - start - folded.count(" ", start, end)


def letter_offset(folded: str, index: int) -> int:
    """Return the offset in `folded` of its `index`-th letter or digit."""
    offset = index
    while (moved := index + folded.count(" ", 0, offset + 1)) != offset:
        offset = moved
    return offset


def word_bounds(words: Iterable[str]) -> list[int]:
    """Return the index of the letter at which each word starts, and then the number of letters."""
    return list(accumulate(map(len, words), initial=0))


def split_words(text: str) -> list[str]:
    """Return the whitespace-separated tokens that have a letter or digit, without punctuation."""
    if text.isascii():
        return text.encode().translate(None, _ASCII_MARKS).decode().split()
    return _MARK.sub("", text).split()


def unicode_words(text: str) -> list[str]:
    """Return a text's runs of letters and digits.

    In a script with no spaces, each character counts as a word.
    """
    return _UNICODE_WORD.findall(text)


def unicode_terms(text: str) -> list[str]:
    """Return the `unicode_words` of a text, with case and the width of characters folded."""
    return unicode_words(unicodedata.normalize("NFKC", text).casefold())


def count_words(text: str, language: str) -> int:
    """Return how many words a text has, for a word limit."""
    if language != ENGLISH:
        return len(unicode_words(text))
    # This counts what `split_words` gives, without making a string of each word.
    for char in () if text.isascii() else beyond_ascii(text):
        text = text.replace(char, "a" if char.isalnum() else " " * char.isspace())
    return f" {text}".encode().translate(_SHAPES, _ASCII_MARKS).count(b" a")

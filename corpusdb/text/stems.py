"""Finds the content words of an English text, and their stems."""

from functools import lru_cache
from itertools import filterfalse

from corpusdb.text.porter import stem
from corpusdb.text.words import FUNCTION_WORDS, fold


# A docset's sentences are asked for by several steps in turn.
@lru_cache(maxsize=1024)
def content_words(text: str) -> tuple[str, ...]:
    """Return the words of a text, folded, without function words."""
    return tuple(filterfalse(FUNCTION_WORDS.__contains__, fold(text).split()))


@lru_cache(maxsize=1024)
def stems_in_order(text: str) -> tuple[str, ...]:
    """Return the stem of each content word."""
    return tuple(map(stem, content_words(text)))


@lru_cache(maxsize=1024)
def content_stems(text: str) -> frozenset[str]:
    """Return the set of a text's content stems."""
    return frozenset(stems_in_order(text))

"""Writes every system's sentences in one style, for an entailment model to read.

It is the style of FEVER's evidence, which the default model was trained on: with capitals, and a
space before punctuation. The model is less rash on that than on ordinary text.
"""

import re
from collections.abc import Iterable, Mapping

from corpusdb.text.words import LOOSE_SPACE, STOP_WORDS

_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_PUNCTUATION = re.compile(r"(?<=\S)(?=[,.;:!?)](?:\s|$)|'s\b)")
_MARKDOWN = re.compile(r"\*\*|__|^(?:#+|[*+-]) | ?\[\d+(?:, ?\d+)*\]")
_WORD = re.compile(r"\w+")


def names_in(texts: Iterable[str]) -> dict[str, str]:
    """Return the words that some texts always capitalize, as spelled there, by their lower case."""
    names, plain = dict[str, str](), set[str]()
    for words in map(_WORD.findall, texts):
        plain.update(words)
        # A first word has its capital anyway.
        starts_name = len(words) > 1 and words[1].istitle() and words[0].lower() not in STOP_WORDS
        names |= {word.lower(): word for word in words[0 if starts_name else 1 :]}
    return {low: word for low, word in names.items() if low not in plain}


def as_premise(sentence: str, names: Mapping[str, str]) -> str:
    """Return a sentence in the style of FEVER's evidence, with no Markdown.

    If the sentence is all in lower case, `names` restores its capitals.
    """
    if sentence.islower():
        sentence = _WORD.sub(lambda word: names.get(word[0], word[0]), sentence)
    text = _MARKDOWN.sub("", sentence).replace("``", '"').replace("''", '"').translate(_QUOTES)
    text = LOOSE_SPACE.sub("", text).strip()
    text += "" if text.endswith(tuple('.!?":')) else "."
    return _PUNCTUATION.sub(" ", text[0].upper() + text[1:])

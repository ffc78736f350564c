"""Reads a number in digits or in English words: "1,200", "forty-two", "2.5 million"."""

import re

_SMALL = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {word: value for value, word in enumerate(_SMALL.split())}
_UNITS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12, "k": 10**3, "m": 10**6, "bn": 10**9}

_DIGITS = r"\d+(?:,\d{3})*(?:\.\d+)?"
_WORD = "(?a:{})".format("|".join(word for word in (*_UNITS, *_SCALES) if len(word) > 2))
_SCALE = "(?a:{})".format("|".join(word for word in _SCALES if len(word) > 2))
NUMERAL = (
    rf"{_DIGITS}(?:(?a:k|m|bn|st|nd|rd|th)\b|[ -]{_SCALE}\b)?"
    # In "no one" and "one of them" it counts nothing.
    r"|\b(?!(?<=no[ -])one|one\b(?![ -](?!of\b)\w))"
    rf"{_WORD}\b(?:(?:[ -]|(?<=hundred) and ){_WORD}\b){{0,9}}"
)
"""A pattern for one number, to be used without regard to case."""


def value_of(numeral: str) -> float:
    """Return the value of a text that `NUMERAL` matched."""
    total = group = 0.0
    for part in re.findall(rf"{_DIGITS}|[a-z]+", numeral.lower()):
        if part not in _SCALES:
            group += _UNITS.get(part, 0) if part.isalpha() else float(part.replace(",", ""))
        elif _SCALES[part] < 1000:
            group = (group or 1) * _SCALES[part]
        else:
            total, group = total + (group or 1) * _SCALES[part], 0
    return total + group

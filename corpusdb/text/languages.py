"""Finds the language of some texts, and names it."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from corpusdb.errors import CorpusError
from corpusdb.records import ENGLISH
from corpusdb.text.words import beyond_ascii, unicode_words

SAMPLED_CHARACTERS = 1000
"""Only this many characters of each text are read."""

_MOST_TEXTS, _FEWEST_WORDS = 20, 5
# Common in English, and in no other language.
_TELLING_WORDS = """
    about after and been but could from had have his it its not of said she that the their there
    they this were what when which who with would you
"""
_TELLING, _PLAINLY = frozenset(_TELLING_WORDS.encode().split()), 0.08
# Close kin, such as Malay and Indonesian, share their probability.
_LEAST_CHANCE, _LEAST_ODDS = 0.35, 1000
# Short texts are often taken for a regional form, and slang for Nigerian Pidgin or no language.
_TAKEN_AS = {"wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar"}
_SLANG = ("pcm", "zxx")
_LATIN = re.compile(r"[A-Za-z]")
_ONLY_LETTERS = bytes(code if chr(code).isalpha() else 32 for code in range(256)).lower()
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]\w+)*")
_NAMED = """
    ar Arabic bg Bulgarian bn Bengali ca Catalan cs Czech cy Welsh da Danish de German el Greek
    en English es Spanish fa Persian fi Finnish fr French he Hebrew hi Hindi hu Hungarian
    id Indonesian it Italian ja Japanese ko Korean la Latin nl Dutch no Norwegian pl Polish
    pt Portuguese ro Romanian ru Russian sv Swedish sw Swahili ta Tamil th Thai tr Turkish
    uk Ukrainian ur Urdu vi Vietnamese zh Chinese
"""
_NAMES = dict(zip(_NAMED.split()[::2], _NAMED.split()[1::2], strict=True))


def find_language(texts: Iterable[str]) -> str:
    """Return the ISO 639 code of some texts' language, whatever their order. In doubt, English."""
    sample = sorted({text[:SAMPLED_CHARACTERS] for text in texts})[:_MOST_TEXTS]
    whole = "\n".join(sample)
    # The model takes most of a second to load.
    if _is_plainly_english(whole):
        return ENGLISH
    words = re.findall("[A-Za-z]+", whole) if whole.isascii() else unicode_words(whole)
    words = [word for word in words if not word[0].isdigit()]
    if len(set(words)) < _FEWEST_WORDS and all(map(_LATIN.search, words)):
        return ENGLISH
    chances = dict[str, float]()
    for code, chance in _identifier().rank(" ".join(words)):
        code = _TAKEN_AS.get(code, code)
        chances[code] = chances.get(code, 0) + chance
    best = max(chances, key=chances.__getitem__)
    is_latin = 2 * sum(map(bool, map(_LATIN.search, words))) >= len(words)
    is_sure = chances[best] > max(_LEAST_CHANCE, _LEAST_ODDS * chances[ENGLISH])
    return best if (is_sure or not is_latin) and best not in _SLANG else ENGLISH


def _is_plainly_english(text: str) -> bool:
    if any(map(str.isalnum, beyond_ascii(text))):
        words = [word.lower().encode() for word in unicode_words(text)]
    else:
        words = text.encode("ascii", "replace").translate(_ONLY_LETTERS).split()
    return sum(map(_TELLING.__contains__, words)) >= _PLAINLY * len(words)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def language_code(given: str) -> str:
    """Return a code that a user gave, without any region, or refuse it."""
    found = _CODE.fullmatch(given.lower())
    if not found or (len(found[1]) > 2 and found[1] not in _identifier().labels):
        raise CorpusError(f"--language is {given!r}; give an ISO 639-1 code, such as en, de or zh")
    return found[1]


def named(languages: Iterable[str]) -> str:
    """Return some languages as a message names them."""
    return " and ".join(f"{_NAMES[c]} ({c})" if c in _NAMES else c for c in sorted({*languages}))


def unread(found: Iterable[str], step: str, reads: Collection[str]) -> str:
    """Return the message that says that a step cannot read the languages that were `found`."""
    return f"the text is in {named(found)}, and {step} reads only {named(reads)}"

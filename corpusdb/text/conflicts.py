"""Finds plain conflicts between sentences: a denial, an opposite, or another number, date or name.

The rules are for English. They leave alone what they cannot be sure of, for a model to judge.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from corpusdb.text.numerals import NUMERAL, value_of
from corpusdb.text.opposites import are_opposites, root
from corpusdb.text.words import FUNCTION_WORDS, STOP_WORDS, letters_of

_TOKEN = re.compile(
    rf"(?P<number>{NUMERAL})|(?P<denial>\b(?:not(?!\s+(?:only|just|until)\b)|no(?![.-]|\s+\d)"
    r"|never|none|nobody|nothing|neither|nor|cannot|(?:fail|refus)(?:e|s|es|ed|ing)?\s+to"
    r"|unable\s+to|den(?:y|ies|ied)\s+that|[a-z]*n['\u2019]t)\b)|(?P<word>(?:non-)?[^\W\d_][^\W_]*)"
    r"|%|(?P<stop>[,;:.!?()])",
    re.IGNORECASE,
)
# A text with one of these may well be a denial in other words.
_NEGATIVE_WORDS = """
    absence avoid ban bar barely block decline deny doubt fail failure few free hardly ignore
    impossible lack little lose miss only oppose prevent prohibit rarely refuse reject stop unable
    unclear unknown unless unlikely until without yet
"""
_NEGATIVE = frozenset(map(root, _NEGATIVE_WORDS.split()))
_HEDGES = {"about", "almost", "around", "least", "nearly", "over", "some", "than", "under"}
_HEDGES |= {"approximately", "estimated", "roughly"}
_FILLERS = {"all", "any", "being", "even", "ever", "longer", "one", "single", "still", "yet"}
_FILLERS |= {"true", "dr", "mr", "mrs", "ms", "prof", "sir", *FUNCTION_WORDS}
_CLAUSE_STARTS = {"and", "but", "because", "if", "when", "which", "while", "who"}
_DATES = {
    name: (kind, names[0])
    for kind, listed in {
        "day": "monday, tuesday tues, wednesday, thursday thurs, friday, saturday, sunday",
        "month": "january jan, february feb, march, april apr, may, june, july, august aug,"
        " september sept sep, october oct, november nov, december dec",
    }.items()
    for names in map(str.split, listed.split(","))
    for name in names
}
_LEAST_SHARED = 0.6
"""A sentence is about the same thing as a claim if it has this share of the claim's other words."""
_ROUNDING = 1.25
_MOST_TOKENS = 200
_letters = lru_cache(maxsize=1 << 15)(letters_of)


class _Word(NamedTuple):
    """A content word. `kind` is `word`, `name`, `number`, `year`, `day` or `month`."""

    kind: str
    key: str
    is_denied: bool
    is_hedged: bool


_Placed = list[tuple[int, _Word]]


class _Claim(NamedTuple):
    words: tuple[_Word, ...]
    keys: frozenset[str]
    has_denial: bool
    followers: dict[str, list[str]]
    """The keys that come straight after each key."""
    by_kind: dict[str, _Placed]
    """The numbers, dates and names."""


@lru_cache(maxsize=1024)
def conflicts(sentence: str, statement: str) -> bool:
    """Return whether a sentence is about what a statement says, and plainly says otherwise."""
    said, claimed = _claim(sentence), _claim(statement)
    missing = _unshared(claimed, said)
    disputed = set(_replaced(claimed, said, missing))
    if said.has_denial == claimed.has_denial:
        disputed.update(_reversed(claimed, said, missing))
    elif denied := _denied(said, claimed) if said.has_denial else _denied(claimed, said):
        disputed |= denied | {word.key for word in claimed.words if word.kind == "number"}
    rest = claimed.keys - disputed
    return bool(disputed) and len(rest & said.keys) >= _LEAST_SHARED * len(rest)


@lru_cache(maxsize=4096)
def _claim(text: str) -> _Claim:
    words: list[_Word] = []
    denying = has_denial = False
    hedged_until, last = -1, ""
    for place, token in enumerate(islice(_TOKEN.finditer(text), _MOST_TOKENS)):
        low = "percent" if token[0] == "%" else _letters(token[0])
        if token["denial"]:
            denying = has_denial = True
        elif token["stop"] or low in _CLAUSE_STARTS:
            denying = False
        elif low in _HEDGES:
            hedged_until = place + 2
        elif low not in _FILLERS or token["number"]:
            words.append(_Word(*_classify(token, low, last), denying, place <= hedged_until))
            denying &= bool(token["number"]) or low.endswith("ly")
        last = low or last
    claim, before = _Claim(tuple(words), frozenset(w.key for w in words), has_denial, {}, {}), ""
    for place, word in enumerate(words):
        claim.followers.setdefault(before, []).append(before := word.key)
        if word.kind != "word":
            claim.by_kind.setdefault(word.kind, []).append((place, word))
    return claim


def _classify(token: re.Match[str], low: str, last: str) -> tuple[str, str]:
    if token["number"]:
        is_year = re.fullmatch(r"1[5-9]\d\d|20\d\d", token[0])
        return "year" if is_year else "number", f"{value_of(token[0]):.12g}"
    is_capital = token[0].istitle() and len(low) > 1
    if low in _DATES and (low not in ("may", "march") or (is_capital and last)):
        return _DATES[low]
    # With no article, a first word that is no plural is seldom a common noun.
    is_common = low in STOP_WORDS or low.endswith(("s", "ly", "ing", "ed"))
    is_name = is_capital and last != "the" and (last or not is_common)
    return "name" if is_name else "word", root(low)


def _denied(denier: _Claim, other: _Claim) -> set[str]:
    """Return the words that a text has only under a denial, and that the other affirms."""
    if (other.keys - denier.keys) & _NEGATIVE:
        return set()
    affirmed = {word.key for word in denier.words if not word.is_denied}
    return set(denier.keys & other.keys) - affirmed


def _reversed(claimed: _Claim, said: _Claim, missing: _Placed) -> Iterator[str]:
    """Yield each word of a claim whose opposite the sentence has, after the same word."""
    for place, word in missing:
        # "A lost to B" is no denial that B won.
        for other in said.followers.get(_key_at(claimed, place - 1), ()):
            if other not in claimed.keys and are_opposites(word.key, other):
                yield word.key


def _replaced(claimed: _Claim, said: _Claim, missing: _Placed) -> Iterator[str]:
    """Yield each number, date or name of a claim in whose place the sentence has another."""
    for place, word in missing:
        alike = said.by_kind.get(word.kind, ())
        if not (rivals := [(at, other) for at, other in alike if other.key not in claimed.keys]):
            continue
        if word.kind == "name":
            slots = (_beside(said, at, claimed.keys) for at, _ in rivals)
            is_only = all(each.kind == "name" for _, each in missing)
            is_replaced = is_only and _beside(claimed, place, said.keys) in slots
        elif word.kind == "number":
            before, after = _key_at(claimed, place - 1), _key_at(claimed, place + 1)
            slots = ((_key_at(said, at - 1), _key_at(said, at + 1)) for at, _ in rivals)
            is_replaced = any(then == after and (after or first == before) for first, then in slots)
            is_replaced &= not any(_is_rounded(word, other) for _, other in rivals)
        else:
            is_replaced = True
        if is_replaced:
            yield word.key


def _unshared(claim: _Claim, other: _Claim) -> _Placed:
    return [(at, word) for at, word in enumerate(claim.words) if word.key not in other.keys]


def _key_at(claim: _Claim, place: int) -> str:
    return claim.words[place].key if 0 <= place < len(claim.words) else ""


def _beside(claim: _Claim, place: int, shared: frozenset[str]) -> tuple[str, str]:
    """Return the words before and after a place, passing over any names that are not `shared`."""
    before, after = (
        next((w.key for w in side if w.kind != "name" or w.key in shared), "")
        for side in (claim.words[:place][::-1], claim.words[place + 1 :])
    )
    return before, after


def _is_rounded(one: _Word, other: _Word) -> bool:
    low, high = sorted((float(one.key), float(other.key)))
    return (one.is_hedged or other.is_hedged) and high <= low * _ROUNDING

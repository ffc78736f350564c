"""Implements Porter's (1980) stemmer, in the variant that ROUGE-1.5.5 uses."""

import re
import sys


def _table(rules: str) -> dict[str, str]:
    pairs = (rule.split(">") for rule in rules.split())
    return dict(sorted(((old, new) for old, new in pairs), key=lambda rule: -len(rule[0])))


_STEP_2 = _table(
    """ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e
    ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al
    iviti>ive biliti>ble logi>log"""
)
_STEP_3 = _table("icate>ic ative> alize>al iciti>ic ical>ic ful> ness>")
# Porter's step 4 strips one suffix. ROUGE's tries three lists in turn, so may strip three.
_STEP_4 = (
    _table("al> ance> ence> er> ic> able> ible> ant> ement> ou> ism> ate> iti> ous> ive> ize>"),
    _table("ment>"),
)
_MOST_KEPT = 1 << 17
_ENT_OR_ION = re.compile(r"ent\Z|(?<=[st])ion\Z")


def _shape(word: str) -> str:
    """Return `c` for each consonant and `v` for each vowel. A y is a vowel after a consonant."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape[-1:] == "c") else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    return _shape(word).endswith("cvc") and _measure(word) == 1 and word[-1] not in "wxy"


def _replace(word: str, table: dict[str, str], least_measure: int) -> str:
    for suffix, replacement in table.items() if word.endswith((*table,)) else ():
        if word.endswith(suffix):
            rest = word[: -len(suffix)]
            return rest + replacement if _measure(rest) >= least_measure else word
    return word


def _strip_inflection(word: str) -> str:
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    rest = word[:-2] if word.endswith("ed") else word[:-3] if word.endswith("ing") else ""
    if "v" not in _shape(rest):
        return word
    if rest.endswith(("at", "bl", "iz")):
        return rest + "e"
    if rest[-2:-1] == rest[-1] and rest[-1] not in "aeiouylsz":
        return rest[:-1]
    return rest + "e" if _is_short(rest) else rest


def _stem(word: str) -> str:
    if len(word) < 3:
        return word
    word = _strip_inflection(word)
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replace(_replace(word, _STEP_2, 1), _STEP_3, 1)
    for table in _STEP_4:
        word = _replace(word, table, 2)
    if (found := _ENT_OR_ION.search(word)) and _measure(word[: found.start()]) > 1:
        word = word[: found.start()]
    if word.endswith("e") and _measure(word[:-1]) and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


class _Stems(dict[str, str]):
    """A cache of stems. Looking one up here takes half as long as in an `lru_cache`."""

    def __missing__(self, word: str) -> str:
        if len(self) > _MOST_KEPT:
            self.clear()
        # With one object for each stem, sets compare them by address.
        self[word] = found = sys.intern(_stem(word))
        return found


STEMS = _Stems()
stem = STEMS.__getitem__
"""Returns the stem of a word in lower case."""

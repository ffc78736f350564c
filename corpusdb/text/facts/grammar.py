"""Holds the English word classes and verb forms that are needed to cut sentences into clauses."""

import re
from collections.abc import Sequence
from functools import lru_cache

from corpusdb.text.facts.clause import Word


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = _set("am are is was were")
MODALS = _set("can cannot could may might must shall should will would")
AUXILIARIES = BE | MODALS | _set("did do does had has have")
ARTICLES = _set("a an the")
DETERMINERS = ARTICLES | _set(
    "all another both each every her his its many more most my no other our several some their"
    " these this those your"
)
PRONOUNS = _set("he i it she there they we you")
PREPOSITIONS = _set(
    "about across after against along amid among around as at before behind between by despite"
    " during for from in including inside into like near of off on onto outside over since through"
    " to toward towards under until with within without"
)
RELATIVES = _set("that what where whether which who whom whose how why")
ASSERTING = _set("after although as because though when whereas while")
"""The conjunctions whose clause is given as true."""
CONDITIONAL = _set("if unless whether provided")
NEGATIVE = _set("denied denies deny few hardly neither never no nobody none nor not nothing only")
REPORTING = _set(
    "alleged alleges argue argued argues believe believed believes claim claimed claims denied"
    " denies fear feared fears hope hoped hopes reported reports said say says suggest suggested"
    " suggests tell tells think thinks thought told warn warned warns"
)
_ADVERBS = _set("also already always even later never not now often once since soon still then")
_IRREGULAR = dict(
    each.split(":")
    for each in _set(
        "becom:became beginn:began break:broke bring:brought build:built buy:bought catch:caught"
        " choos:chose com:came cost:cost cutt:cut draw:drew driv:drove eat:ate fall:fell feed:fed"
        " feel:felt fight:fought find:found flee:fled fly:flew gett:got giv:gave go:went grow:grew"
        " hear:heard hid:hid hitt:hit hold:held hurt:hurt keep:kept know:knew lead:led leav:left"
        " los:lost mak:made mean:meant meet:met pay:paid putt:put rid:rode ris:rose runn:ran"
        " say:said see:saw seek:sought sell:sold send:sent sett:set shak:shook shoot:shot"
        " shutt:shut sing:sang sink:sank sitt:sat speak:spoke spend:spent spread:spread"
        " stand:stood steal:stole strik:struck sweep:swept swimm:swam tak:took teach:taught"
        " tell:told think:thought throw:threw wear:wore winn:won withdraw:withdrew writ:wrote"
    )
)
"""The past tense of each irregular verb, by its participle without -ing."""
_PAST = frozenset(_IRREGULAR.values())
_PRESENT = _set(
    "admits allows becomes believes claims comes contains follows gets gives goes include includes"
    " keeps makes means provides remain remains requires says seems takes tells wants"
)
_NO_PARTICIPLES = _set(
    "according being bring concerning considering depending during evening excluding following"
    " having including morning nothing regarding something spring"
    # These mostly speak of the whole clause, or of its last noun, and not of its subject.
    " allowing comprising consisting containing enabling featuring involving leading making"
    " meaning ranging resulting totaling totalling using yielding"
)
_BEFORE_NO_VERB, _BEFORE_NOUN = ARTICLES | {"to", "-"}, DETERMINERS | PREPOSITIONS
_PEOPLE = PRONOUNS - {"it"}
_AFTER_VERB = DETERMINERS | PREPOSITIONS | PRONOUNS | _set("him them that up out down away back")
_AFTER_VERB |= _set("two three four five six seven eight nine ten eleven twelve dozens hundreds")


@lru_cache(maxsize=1 << 14)
def is_adverb(low: str) -> bool:
    return low in _ADVERBS or (low.endswith("ly") and low not in ("family", "july", "italy"))


def is_linking(low: str) -> bool:
    """Return whether a word only ties its sentence to the last one."""
    return low in ("however", "meanwhile", "now", "still", "then", "thus")


@lru_cache(maxsize=1 << 14)
def is_past(low: str) -> bool:
    """Return whether a word in lower case has the form of a verb's past."""
    return low in _PAST or (low.isalpha() and low.endswith("ed") and not low.endswith("eed"))


@lru_cache(maxsize=1 << 14)
def _may_be_verb(word: str) -> bool:
    is_listed = word in AUXILIARIES or word in _PRESENT or is_past(word)
    return is_listed or word.endswith(("s", "n't", "n\u2019t"))


def is_finite(words: Sequence[Word], at: int) -> bool:
    """Guess whether a word is a finite verb, from the word and its two neighbours."""
    if (is_verb := words[at].is_verb) is not None:
        return is_verb
    word, before = words[at].text, words[at - 1].text if at else ""
    if not (_may_be_verb(word) or before.lower() in _PEOPLE):
        return False
    after = words[at + 1].text if at + 1 < len(words) else ""
    if not word.islower() or before.lower() in _BEFORE_NO_VERB or after == "-":
        return False
    if word in AUXILIARIES or word.endswith(("n't", "n\u2019t")):
        return word not in ("may", "will") or before.lower() not in _BEFORE_NOUN
    if before.lower() in _BEFORE_NOUN or before.endswith("'s"):
        return False
    if word in _PRESENT or (before.lower() in _PEOPLE and not is_adverb(word)):
        return word.isalpha() and word not in _AFTER_VERB and word not in ("and", "or")
    # Before a plain word, "armed" and "reports" may be no verbs.
    if is_past(word) and not (word in _PAST and is_past(after)):
        is_plain = after.isalpha() and after.islower() and not is_adverb(after)
        is_plain &= before not in ("who", "which")
        return not is_plain or after in _AFTER_VERB or word in _PAST or before.istitle()
    return word.endswith("s") and before.istitle() and after in ARTICLES and word not in _AFTER_VERB


def verbs_of(words: Sequence[Word]) -> list[int]:
    """Return where each group of verbs, such as "has not been found", starts."""
    found, is_open = [], False
    for at, word in enumerate(words):
        if not is_open and is_finite(words, at):
            found.append(at)
        low = word.text.lower()
        goes_on = is_open and (low in ("be", "been", "being") or is_adverb(low))
        is_open = (low in AUXILIARIES and bool(found)) or goes_on
    return found


def past_of(participle: str) -> str | None:
    """Return the past tense for an -ing form, such as "left" for "leaving", or else None."""
    if not re.fullmatch(r"[a-z]{2,}ing", participle) or participle in _NO_PARTICIPLES:
        return None
    stem = participle[:-3]
    if not re.search("[aeiouy]", stem) or stem.endswith("th"):
        return None
    regular = re.sub(r"(?<=^.)y$|(?<=[^aeiou])y$|e$", lambda end: "i" * (end[0] == "y"), stem)
    return _IRREGULAR.get(stem) or regular + ("eed" if stem.endswith("e") else "ed")

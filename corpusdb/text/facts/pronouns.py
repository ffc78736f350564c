"""Puts a name in the place of a pronoun, where it is plain which one is meant."""

import re
from collections.abc import Sequence

from corpusdb.text.facts import grammar
from corpusdb.text.facts.clause import Clause, Word
from corpusdb.text.facts.grammar import AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS

_KINDS = {"he": "person", "she": "person", "it": "thing", "they": "many"}
_POSSESSIVES = {"his": "he", "her": "she", "its": "it", "their": "they"}
_PERSON = re.compile(
    r"\w*(?:man|boy|girl|son|daughter|wife|husband|father|mother|brother|sister|child|captain"
    r"|mayor|president|minister|judge|officer|doctor|teacher|driver|manager|player|singer|actor"
    r"|actress|leader|owner|suspect|victim|student|teenager|coach|striker|friend|lawyer|ist|old)"
)
_BODY = re.compile(
    r"united|city|town|county|state|inc|corp|ltd|group|bank|university|college|court|police|club"
    r"|council|party|house|department|ministry|office|agency|company|hospital|school|street|fc"
)
_PLURAL = re.compile(r".*[^sui]s|people|police|\w*men|children")
_POINTING = {*_KINDS, "him", "them", "this", "these", "those", "both", "another", "others", "such"}
_PLACING = {"at", "in", "near", "on", "from", "last", "this", "since"}


def with_names(clauses: Sequence[Clause], last: Clause) -> list[Clause]:
    """Return a sentence's clauses with their subjects resolved, given the sentence before."""
    # The other clauses are about the first, and that is about the last sentence's subject.
    first = _named(clauses[0], last)
    return [
        first,
        *(
            _named(each, last if each.subject == clauses[0].subject else first)
            for each in clauses[1:]
        ),
    ]


def needs_its_sentence(clause: Clause, first: Clause) -> bool:
    """Return whether a clause has a pronoun that only its sentence's first clause explains."""
    lows = {re.split("['\u2019]", w.text.lower())[0] for w in clause.words if w not in first.words}
    has_own_subject = _text(clause.subject) != _text(first.subject)
    return bool(lows & _POINTING or (has_own_subject and lows & _POSSESSIVES.keys()))


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text.lower() for word in words)


def _named(clause: Clause, before: Clause) -> Clause:
    words, subject = clause
    if not subject or subject[0] not in words:
        return clause
    pronoun, at = subject[0].text.lower(), words.index(subject[0])
    kind = _KINDS.get(_POSSESSIVES.get(pronoun, pronoun))
    if not kind or (pronoun in _KINDS and len(subject) > 1) or not _is_meant(kind, before):
        return clause
    rest = [word.text.lower() for word in words[at + 1 :]]
    # "It is clear that", "it rained" and "he's" would read wrongly with a name.
    if pronoun == "it" and ({"that", "to", "whether", "if", "how"} & {*rest[:6]} or len(rest) < 3):
        return clause
    name = list(before.subject)
    if at and name[0].text.lower() in DETERMINERS:
        name[0] = name[0]._replace(text=name[0].text.lower())
    if name[0].text.lower() in ("a", "an"):
        name[0] = name[0]._replace(text="the")
    if pronoun in _POSSESSIVES:
        name[-1] = name[-1]._replace(text=re.sub(r"(?<=s')s$", "", f"{name[-1].text}'s"))
    return Clause([*words[:at], *name, *words[at + 1 :]], [*name, *subject[1:]])


def _is_meant(kind: str, clause: Clause) -> bool:
    """Return whether a pronoun of some `kind` can refer only to the subject of a clause."""
    words, subject = clause
    lows = [word.text.lower() for word in subject]
    if not 0 < len(lows) <= 5 or lows[0] in {*PRONOUNS, *_POSSESSIVES, *grammar.NEGATIVE, "this"}:
        return False
    if not (PREPOSITIONS | {","}).isdisjoint(lows):
        return False
    others = [word for word in words if word not in subject]
    is_name = lows[0] not in DETERMINERS and not any(map(_BODY.fullmatch, lows))
    is_name &= len(lows) > 1 and (subject[-1].text[0].isupper() or _text(words) == _spelled(words))
    # "Ann Jones" is no plural.
    is_plural = bool(_PLURAL.fullmatch(lows[-1])) and not (is_name and subject[-1].text.istitle())
    is_many = is_plural or "and" in lows
    is_person = not is_many and (is_name or _PERSON.fullmatch(lows[-1]))
    if kind == "person":
        return bool(is_person) and not _has_person(others)
    return not is_person and is_many == (kind == "many") and not _has_object(others)


def _spelled(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _has_person(words: Sequence[Word]) -> bool:
    """Return whether the words of a clause, without its subject, may name a person."""
    is_role = is_placed = False
    for before, word in zip([Word(""), *words], words, strict=False):
        # In "Ann is the mayor", the mayor is Ann.
        is_role = before.text in grammar.BE or (is_role and before.text not in PREPOSITIONS)
        is_placed = before.text.lower() in _PLACING | {"the"} or (
            is_placed and before.text.istitle()
        )
        is_name = word.text.istitle() and before.text and not is_placed
        if not is_role and (is_name or _PERSON.fullmatch(word.text)):
            return True
    return False


def _has_object(words: Sequence[Word]) -> bool:
    """Return whether a clause without its subject has more than verbs before a preposition."""
    has_verb = False
    for low in (word.text.lower() for word in words):
        if low in PREPOSITIONS or low == ".":
            return False
        if low in AUXILIARIES or low in ("be", "been") or grammar.is_adverb(low):
            continue
        if has_verb or low in DETERMINERS:
            return True
        has_verb = True
    return False

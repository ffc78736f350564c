"""Cuts a sentence into clauses with no parser. Where a cut is not sure, the words stay together."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from corpusdb.records import Span
from corpusdb.text.facts import grammar
from corpusdb.text.facts.clause import Clause, Word
from corpusdb.text.facts.grammar import (
    ASSERTING,
    AUXILIARIES,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    RELATIVES,
    is_adverb,
    is_past,
    verbs_of,
)

_WORD = re.compile(r"-[lr][rs]b-|\w+(?:(?:[-'\u2019.&/]|[,:](?=\d))\w+)*(?:\.(?=.*\w))?|--+|\S")
_LINKS = {"and", "but", "yet"}
_NO_SUBJECT = RELATIVES | ASSERTING | grammar.CONDITIONAL | {",", ";", ":", "to"}
_LIST_STARTS = PREPOSITIONS - {"among", "between"} | {"include", "included", "includes"}
_CIRCUMSTANCES = {"across", "after", "amid", "because", "before", "despite", "during"}
_CIRCUMSTANCES |= {"following", "including", "near", "since", "throughout", "while"}
_QUALIFIERS = grammar.NEGATIVE | grammar.CONDITIONAL | {"?", '"', "or", "between"}
_NAMED = re.compile(r"[A-Z]|\w+day$|[12]\d{3}$")
_SHORT = 12
_PERIOD = re.compile(r"(?:minute|hour|day|week|month|year)s?")
_LONGEST_PHRASE = 8
_Words = Sequence[Word]


def by_rules(text: str, sentence: Span) -> list[Clause]:
    """Return the clauses of a sentence of `text`."""
    words = [Word(found[0], *found.span()) for found in _WORD.finditer(text, *sentence)]
    return [Clause(each, _subject(each)) for each in _cut(words)]


def _cut(words: _Words) -> Iterator[_Words]:
    lows = [word.text.lower() for word in words]
    # Either half of "if A, B and C" may be false.
    if grammar.CONDITIONAL.isdisjoint(lows) and "?" not in lows and (verbs := verbs_of(words)):
        for rule in (_spliced, _inserted, _joined, _trailing, _listed):
            if parts := rule(words, lows, verbs):
                for part in parts:
                    yield from _cut(part)
                return
    yield from _with_core(words)


def _subject(words: _Words) -> _Words:
    """Return the words before the first verb, after any opening phrase, if they look like one."""
    own = words[: next(iter(verbs_of(words)), 0)]
    commas = [n for n, word in enumerate(own) if word.text == ","]
    if commas and (own[0].text.lower() in PREPOSITIONS or is_adverb(own[0].text.lower())):
        own = own[commas[-1] + 1 :]
    while own and is_adverb(own[-1].text):
        own = own[:-1]
    lows = [word.text.lower() for word in own]
    is_phrase = 0 < len(own) <= _LONGEST_PHRASE and _NO_SUBJECT.isdisjoint(lows)
    is_odd = is_phrase and (
        lows[0] in PREPOSITIONS or lows[-1] in _LINKS or not lows[-1].strip("(-")
    )
    return own if is_phrase and not is_odd and not grammar.past_of(own[0].text) else ()


def _spliced(words: _Words, lows: list[str], verbs: list[int]) -> list[_Words]:
    """The ferry sank; all were saved."""
    cuts = [-1, *(n for n, low in enumerate(lows) if low == ";"), len(words)]
    parts = [words[low + 1 : high] for low, high in pairwise(cuts)]
    is_whole = (verbs_of(each)[:1] > [0] and each[0].text not in _NO_SUBJECT for each in parts)
    return parts if len(parts) > 1 and all(is_whole) else []


def _inserted(words: _Words, lows: list[str], verbs: list[int]) -> list[_Words]:
    """Ann Berg, who is 50, resigned. Ann Berg, the mayor, resigned. After she lost, she left."""
    commas = [n for n, low in enumerate(lows) if low == ","]
    if commas and lows[0] in ASSERTING:
        halves = [words[1 : commas[0]], words[commas[0] + 1 :]]
        return halves if all(map(_subject, halves)) else []
    if len(commas) < 2 or verbs[0] < commas[0]:
        return []
    noun, inner, rest = words[: commas[0]], words[commas[0] + 1 : commas[1]], words[commas[1] + 1 :]
    if not (inner and _starts_with_verb(rest) and list(_subject([*noun, *rest])) == list(noun)):
        return []
    if inner[0].text in ("who", "which") and _starts_with_verb(inner, 1):
        return [[*noun, *inner[1:]], [*noun, *rest]]
    is_age = len(inner) == 1 and re.fullmatch(r"\d\d?", inner[0].text)
    if (is_age or inner[0].text in grammar.ARTICLES) and not verbs_of(inner):
        is_plural = "and" in lows[: commas[0]] or re.search("[^sui]s$", lows[commas[0] - 1])
        return [] if is_plural else [[*noun, Word("is"), *inner], [*noun, *rest]]
    return []


def _joined(words: _Words, lows: list[str], verbs: list[int]) -> list[_Words]:
    """The ferry sank, but all were saved. The ferry hit a rock and sank in minutes."""
    for at in range(verbs[0] + 1, len(words) - 1):
        left, right, link = words[:at], words[at + 1 :], lows[at]
        if link not in _LINKS and link not in ASSERTING:
            continue
        # What follows may be part of what was said or denied.
        is_plain = (grammar.REPORTING | RELATIVES).isdisjoint(lows[:at])
        is_plain &= link == "but" or grammar.NEGATIVE.isdisjoint(lows[:at])
        if link in _LINKS and _starts_with_verb(right):
            if is_plain and (opening := _shared_opening(left, right)):
                return [left, [*opening, *right]]
        elif (subject := _subject(right)) and is_plain:
            is_marked = lows[at + 1] in PRONOUNS or (
                lows[at - 1] == "," and "," not in lows[: at - 1]
            )
            is_marked |= link == "and" and lows[at + 1] in DETERMINERS and "between" not in lows
            is_whole = at > verbs[0] + 1 and subject[0] == right[0]
            # "When it rains" is a condition, and "the day after she left" says which day.
            if link in ("when", "after"):
                verb = right[verbs_of(right)[0]].text
                is_whole &= is_past(verb) or verb in ("was", "were", "had", "did")
                is_whole &= not _PERIOD.fullmatch(lows[at - 1])
            if is_whole and (is_marked or link not in ("and", "as")):
                return [left, right]
    return []


def _shared_opening(left: _Words, right: _Words) -> _Words:
    """Return the subject, and any "has", that a second verb shares with the first."""
    verbs, subject = verbs_of(left), _subject(left)
    if len(verbs) != 1 or not subject or is_past(left[-1].text) or verbs[0] == len(left) - 1:
        return ()
    first, second = left[verbs[0]], right[verbs_of(right)[0]]
    if first.text not in AUXILIARIES or second.text in AUXILIARIES:
        return subject
    # "Was held and charged" is passive twice, and "was held and confessed" is not.
    is_perfect = first.text in ("has", "have", "had") and "been" not in (w.text for w in left)
    return [*subject, first] if is_perfect and second.text.endswith("ed") else ()


def _trailing(words: _Words, lows: list[str], verbs: list[int]) -> list[_Words]:
    """A flood hit Ely, killing two. They met Ann Berg, who is the mayor."""
    for at in (n for n in range(verbs[0] + 1, len(words) - 2) if lows[n] == ","):
        left, right = words[:at], words[at + 1 :]
        if lows[at + 1] in ("who", "which") and _starts_with_verb(right, 1):
            if "," not in lows[at + 1 :] and (noun := _last_noun(left)):
                return [left, [*noun, *right[1:]]]
        elif (past := grammar.past_of(right[0].text)) and len(verbs) == 1:
            is_plain = is_past(lows[verbs[0]]) and grammar.NEGATIVE.isdisjoint(lows[:at])
            is_only = not any(map(grammar.past_of, (w.text for w in (*left, *right[1:]))))
            if is_plain and is_only and (subject := _subject(left)):
                return [left, [*subject, right[0]._replace(text=past), *right[1:]]]
    return []


def _listed(words: _Words, lows: list[str], verbs: list[int]) -> list[_Words]:
    """The causes include fog, ice and haste."""
    ties = [n for n in range(verbs[-1], len(words)) if lows[n] in (",", "and")]
    if len(ties) < 2 or lows[ties[-1]] != "and" or not grammar.NEGATIVE.isdisjoint(lows):
        return []
    ties = ties[1:] if lows[ties[0] + 1] in ("including", "such") else ties
    starts = [n for n in range(verbs[-1], ties[0]) if lows[n] in _LIST_STARTS]
    at = starts[-1] if starts else verbs[-1]
    items = [words[a + 1 : b] for a, b in pairwise([at, *ties, len(words)]) if b > a + 1]
    is_list = bool(starts) and len(items) > 2 and lows[at:].count("and") == 1
    is_list &= all(len(item) <= _LONGEST_PHRASE and _is_thing(item) for item in items)
    return [[*words[: at + 1], *item] for item in items] if is_list else []


def _is_thing(words: _Words) -> bool:
    first = words[0].text
    return not (first in PREPOSITIONS | RELATIVES or is_past(first) or is_adverb(first))


def _with_core(words: _Words) -> list[_Words]:
    """Return a long clause, after the same without its last circumstance, if that is plain."""
    lows, verbs = [word.text.lower() for word in words], verbs_of(words)
    if len(words) > _SHORT and verbs and _QUALIFIERS.isdisjoint(lows):
        for at in reversed(range(verbs[-1] + 3, len(words) - 2)):
            is_dated = lows[at] in ("at", "in", "on") and _NAMED.match(words[at + 1].text)
            is_open = lows[at - 1] in PREPOSITIONS | DETERMINERS | _LINKS or is_adverb(lows[at - 1])
            is_open |= lows[at - 1].endswith(("ed", "ing")) or bool(_PERIOD.fullmatch(lows[at - 1]))
            if (is_dated or lows[at] in _CIRCUMSTANCES) and not is_open:
                return [words[:at], words]
    return [words]


def _starts_with_verb(words: _Words, at: int = 0) -> bool:
    return verbs_of(words)[:1] == [at + (at < len(words) and is_adverb(words[at].text))]


def _last_noun(words: _Words) -> _Words:
    """Return the name, or the few words from a determiner on, that some words end with."""
    for at in reversed(range(max(len(words) - 5, 1), len(words))):
        low, is_name = words[at].text.lower(), all(w.text[0].isupper() for w in words[at:])
        if low in DETERMINERS or (is_name and not words[at - 1].text[0].isupper()):
            before = words[at - 1].text.lower()
            if before in DETERMINERS and is_name:
                continue
            # In "the mayor of Ely, who", the last noun is not the one that is meant.
            is_inner = before in ("of", "in", "on", "at", "from", ",")
            return () if is_inner or (at == len(words) - 1 and not is_name) else words[at:]
        if low in PREPOSITIONS or not low[0].isalnum():
            break
    return ()

"""Proposes where a sentence may be cut, by its words and their order.

A cut deals the sentence's words out, in their order, so that each goes to one clause. Only a short
subject is repeated. No word is dropped but the one that tied the clauses together.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from corpusdb.records import Span
from corpusdb.text.facts import grammar
from corpusdb.text.facts.clause import Word
from corpusdb.text.facts.grammar import (
    ASSERTING,
    AUXILIARIES,
    DETERMINERS,
    NEGATIVE,
    PREPOSITIONS,
    PRONOUNS,
    RELATIVES,
    REPORTING,
    is_adverb,
    is_past,
    verbs_of,
)

_WORD = re.compile(
    r"-[lr][rs]b-|\w+(?:(?:[-'\u2019.&/]|[,:](?=\d))\w+)*(?:\.(?=.*\w))?|--+|``|''|\S"
)
_SINGLE_QUOTE = re.compile(r"(?<!\S)['`\u2018\u2019](?!\S| (?:s|ll|re|ve)\b)")
_LINKS = {"and", "but", "yet"}
_TIES = _LINKS | ASSERTING | {",", ";", "despite"}
_EMBEDDING = RELATIVES | ASSERTING | REPORTING | {"before", "until", "since", "once", "so", ":"}
"""After one of these, a later clause may be part of what is said, described or supposed."""
_NO_SUBJECT = RELATIVES | ASSERTING | {",", ";", ":", "to", "(", ")", "-", "--", "\u2014", '"'}
_PERIOD = re.compile(r"(?:second|moment|minute|hour|day|night|week|month|year|decade)s?|long")
_LONGEST_SUBJECT = 8
_LONGEST_SENTENCE = 80
Words = Sequence[Word]


class Cut(NamedTuple):
    """A sentence as two clauses."""

    clauses: tuple[Words, Words]
    is_plain: bool
    """Whether the cut is so safe that no parser has to approve it."""


def words_of(text: str, sentence: Span) -> list[Word]:
    """Return the words and marks of a sentence of `text`."""
    return [Word(found[0], *found.span()) for found in _WORD.finditer(text, *sentence)]


def clauses_of(words: Words, approves: Callable[[Words, Cut], bool]) -> list[Words]:
    """Return a sentence's clauses, by the cuts that are approved. With none it stays whole."""
    lows = [word.text.lower() for word in words]
    # Either half of "if A, B and C" may be false.
    is_open = "?" in lows or not grammar.CONDITIONAL.isdisjoint(lows)
    if (
        not is_open
        and not _TIES.isdisjoint(lows)
        and len(words) <= _LONGEST_SENTENCE
        and (verbs := verbs_of(words))
    ):
        for rule in (_inserted, _joined, _participle):
            for cut in rule(words, lows, verbs):
                if all(map(_is_closed, cut.clauses)) and approves(words, cut):
                    return [part for each in cut.clauses for part in clauses_of(each, approves)]
    return [words]


def subject_of(words: Words) -> Words:
    """Return the words before the first verb, after any opening phrase, if they look like one."""
    own = words[: next((at for at in range(len(words)) if grammar.is_finite(words, at)), 0)]
    commas = [n for n, word in enumerate(own) if word.text == ","]
    if commas and (own[0].text.lower() in PREPOSITIONS or is_adverb(own[0].text.lower())):
        own = own[commas[-1] + 1 :]
    while own and is_adverb(own[-1].text):
        own = own[:-1]
    while own and (own[0].text.lower() in _LINKS or grammar.is_linking(own[0].text.lower())):
        own = own[1:]
    lows = [word.text.lower() for word in own]
    if not 0 < len(own) <= _LONGEST_SUBJECT or not (_NO_SUBJECT | REPORTING).isdisjoint(lows):
        return ()
    is_odd = lows[0] in PREPOSITIONS or lows[-1] in _LINKS | PREPOSITIONS | {"there"}
    is_odd |= not PRONOUNS.isdisjoint(lows[1:]) or bool(grammar.past_of(lows[0]))
    return () if is_odd or not _is_closed(own) else own


def _is_closed(words: Words) -> bool:
    """Return whether some words close each quotation and bracket that they open."""
    texts = [word.text.lower() for word in words]
    pairs = ("(", ")"), ("[", "]"), ("\u201c", "\u201d"), ("``", "''"), ("-lrb-", "-rrb-")
    is_paired = all(texts.count(opener) == texts.count(closer) for opener, closer in pairs)
    singles = len(_SINGLE_QUOTE.findall(" ".join(texts)))
    return is_paired and all(n % 2 == 0 for n in (texts.count('"'), texts.count("\u2014"), singles))


def _inserted(words: Words, lows: list[str], verbs: list[int]) -> Iterator[Cut]:
    """Yield the cuts at an inserted or opening clause, as in these examples.

    "Ann Berg, who is 50, resigned." "Ann Berg, the mayor, resigned." "After she lost, she left."
    """
    commas = [n for n, low in enumerate(lows) if low == ","]
    if len(commas) == 1 and lows[0] in ASSERTING:
        halves = words[1 : commas[0]], words[commas[0] + 1 :]
        if all(map(_is_clause, halves)) and _is_asserted(lows[0], halves[1], halves[0]):
            yield Cut(halves, True)
    if len(commas) < 2 or verbs[0] < commas[0]:
        return
    noun, inner, rest = words[: commas[0]], words[commas[0] + 1 : commas[1]], words[commas[1] + 1 :]
    if not (inner and _starts_with_verb(rest) and list(subject_of([*noun, *rest])) == list(noun)):
        return
    # In "the mayor of Ely, which", or "A and B, who", the whole subject may not be meant.
    if not (PREPOSITIONS | NEGATIVE | {"and"}).isdisjoint(lows[: commas[0]]):
        return
    if inner[0].text in ("who", "which") and verbs_of(inner)[:1] == [1]:
        yield Cut(([*noun, *inner[1:]], [*noun, *rest]), True)
    is_age = len(inner) == 1 and re.fullmatch(r"\d\d?", inner[0].text)
    is_role = inner[0].text in grammar.ARTICLES and not verbs_of(inner)
    # In "Smith, the mayor, said" there is a name, and in "Today, the mayor, ..." there is none.
    is_one = not re.search("[^sui]s$", noun[-1].text) or noun[-1].text.istitle()
    if (is_age or is_role) and is_one and (len(noun) > 1 or is_age):
        is_plain = noun[-1].text.istitle() or lows[0] == "the"
        yield Cut(([*noun, Word("is"), *inner], [*noun, *rest]), is_plain)


def _joined(words: Words, lows: list[str], verbs: list[int]) -> Iterator[Cut]:
    """Yield the cuts at a conjunction, as in these examples.

    "The ferry sank, but all were saved." "The ferry hit a rock and sank in minutes."
    """
    for at in range(verbs[0] + 1, len(words) - 2):
        left, right, link = words[:at], words[at + 1 :], lows[at]
        is_free = _EMBEDDING.isdisjoint(lows[:at])
        # After a mark a new clause may start, even if the last one had a clause within it.
        is_apart = link == ";" or (lows[at - 1] == "," and link in _LINKS)
        is_apart &= (REPORTING | {":"}).isdisjoint(lows[:at])
        if link not in _LINKS | ASSERTING | {";"} or not (is_free or is_apart):
            continue
        is_denied = not NEGATIVE.isdisjoint(lows[:at]) or any("n't" in w for w in lows[:at])
        if (is_denied and link not in ("but", ";")) or not _is_clause(left) or _is_dangling(left):
            continue
        if link in _LINKS and _starts_with_verb(right):
            yield from _second_verb(left, right) if is_free else ()
        elif _is_clause(right) and subject_of(right)[:1] == right[:1]:
            # With no mark, "and" may as well tie two nouns, and "as" or "after" lead a phrase.
            is_marked = lows[at + 1] in PRONOUNS or link in (";", "but", "because", "although")
            is_marked |= lows[at - 1] == "," and "," not in lows[: at - 1] and link != "as"
            if link not in ASSERTING or _is_asserted(link, left, right):
                yield Cut((left, right), is_free and is_marked and "," not in lows[at + 1 :])


def _second_verb(left: Words, right: Words) -> Iterator[Cut]:
    """Give a second verb the subject, and any "has" or "was", that it shares with the first."""
    verbs, subject = verbs_of(left), subject_of(left)
    if (
        len(verbs) != 1
        or not subject
        or verbs[0] == len(left) - 1
        or left[0].text in ("According", "Per")
    ):
        return
    first, second = left[verbs[0]], right[at := verbs_of(right)[0]]
    lows, after = [word.text.lower() for word in left], right[at + 1].text.lower()
    if not NEGATIVE.isdisjoint(lows[: verbs[0]]):
        return
    if second.text in AUXILIARIES:
        yield Cut((left, [*subject, *right]), left[0] == subject[0])
    elif first.text not in AUXILIARIES and is_past(first.text) == is_past(second.text):
        # In "found him bound and gagged", the last word is no verb of the subject's.
        is_only = not any(map(is_past, lows[verbs[0] + 1 :]))
        yield Cut((left, [*subject, *right]), is_only and after != "by" and left[0] == subject[0])
    elif first.text in grammar.BE and is_past(second.text) and after in DETERMINERS:
        yield Cut((left, [*subject, *right]), False)


def _participle(words: Words, lows: list[str], verbs: list[int]) -> Iterator[Cut]:
    """Yield the cuts at a participle, as in these examples.

    "A flood hit Ely, killing two." "Berg resigned after losing the vote."
    """
    for at in range(verbs[0] + 2, len(words) - 3):
        left, past = words[:at], grammar.past_of(words[at + 1].text)
        if not (past and lows[at] in (",", "after", "despite") and (subject := subject_of(left))):
            continue
        is_done = is_past(lows[verbs[0]]) or lows[verbs[0]] in ("was", "were", "has", "have")
        is_free = (_EMBEDDING | NEGATIVE).isdisjoint(lows[:at]) and len(verbs_of(left)) == 1
        is_only = not any(grammar.past_of(w.text) for w in (*left, *words[at + 2 :]))
        if is_done and is_free and is_only and not _is_dangling(left):
            verb = words[at + 1]._replace(text=past, is_verb=True)
            yield Cut((left, [*subject, verb, *words[at + 2 :]]), False)


def _is_asserted(link: str, main: Words, other: Words) -> bool:
    """Return whether both clauses are stated as true.

    "When it rained" is, "when it rains" is not.
    """
    verb, lows = other[verbs_of(other)[0]].text, [word.text.lower() for word in main]
    is_done = is_past(verb) or verb in ("was", "were", "had", "did")
    is_real = (grammar.MODALS | NEGATIVE).isdisjoint(lows)
    return is_real and (is_done or link not in ("when", "after", "as"))


def _is_dangling(words: Words) -> bool:
    """Return whether a clause needs what follows, as "left two days" and "came" need "after"."""
    lows = [word.text.lower() for word in words if word.text != ","]
    needs_more = lows[-1] in DETERMINERS | PREPOSITIONS | AUXILIARIES | {"came", "comes", "such"}
    return (
        needs_more or is_adverb(lows[-1]) or bool(_PERIOD.fullmatch(lows[-1])) or "between" in lows
    )


def _is_clause(words: Words) -> bool:
    return verbs_of(words)[:1] > [0] and words[0].text.lower() not in _NO_SUBJECT


def _starts_with_verb(words: Words) -> bool:
    return len(words) > 2 and verbs_of(words)[:1] == [int(is_adverb(words[0].text))]

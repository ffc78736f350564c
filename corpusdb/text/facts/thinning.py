"""Says a long parsed clause once for each item of a list in it, or for each circumstance."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from corpusdb.text.facts import grammar
from corpusdb.text.facts.tree import (
    AUXILIARIES,
    children,
    is_finite,
    is_limited,
    is_singled_out,
    subject_of,
)

if TYPE_CHECKING:
    from spacy.tokens import Token

_SHORT = 8
"""A clause of so many words is taken for one fact."""
_OBJECTS = ("agent", "attr", "dobj", "oprd", "ccomp", "xcomp")
_LISTED = ("acomp", "advcl", "attr", "ccomp", "dobj", "pcomp", "pobj", "prep", "relcl", "xcomp")
_TIES = ("cc", "preconj", "punct")
_KINDS = {"PROPN": "NOUN", "AUX": "VERB"}
_INNER = (*_OBJECTS, "acl", "advcl", "pcomp", "pobj", "prep", "relcl")
_BOUND = ("as", "at", "from", "in", "into", "of", "on", "to", "with")
_BINDING = ("accuse", "compare", "describe", "keep", "prevent", "put", "regard", "see", "turn")
"""These verbs need such a phrase beside their object, as in "put it on hold"."""


def thinned(head: "Token", own: list["Token"], more: int) -> Iterator[list["Token"]]:
    """Yield the tokens of each fact. The clause has `more` words that are none of its `own`."""
    if sum(not each.is_punct for each in own) + more <= _SHORT or is_limited(head):
        yield own
    elif items := max(_lists(head, own), key=lambda its: len(its), default=[]):
        first, phrases = items[0], [set(each.subtree).intersection(own) for each in items]
        rest = set(own).difference(*phrases)
        # In "to raise wages and boost pensions", the first verb has the "to" of both.
        shared = {*children(first, *AUXILIARIES), *children(first, "mark", "nsubj")[:1]}
        for number, (item, phrase) in enumerate(zip(items, phrases, strict=True)):
            phrase = phrase.difference(children(item, *_TIES), *phrases[number + 1 :])
            is_bare = not (subject_of(item) or children(item, *AUXILIARIES))
            said = sorted(rest | phrase | (shared.intersection(own) if is_bare else set()))
            # The circumstances are those of each item, so once is enough.
            yield from _by_circumstance(head, said) if item == items[-1] else [said]
    else:
        yield from _by_circumstance(head, own)


def _lists(head: "Token", own: list["Token"]) -> Iterator[list["Token"]]:
    """Yield the heads of each list whose items hold one by one."""
    for token in () if any(each.is_quote or each.text == ";" for each in own) else own:
        items = sorted([token, *(each for each in token.conjuncts if each in own)])
        links = {tie.lower_ for each in items for tie in children(each, "cc")}
        is_placed = token.i > head.i or token.head.lower_ in ("as", "including")
        is_placed &= token.dep_ in _LISTED and token.head.lower_ not in ("between", "among")
        # After a comma, the parser may have missed the list's first item.
        is_placed &= items[0].left_edge.i > 0 and items[0].left_edge.nbor(-1).text != ","
        # "Research and development" is one thing.
        is_list = len(items) > 2 or items[-1].n_lefts or items[-1].n_rights
        if is_placed and is_list and links == {"and"} and _are_alike(items):
            yield items


def _are_alike(items: list["Token"]) -> bool:
    kinds = {_KINDS.get(each.pos_, each.pos_) for each in items}
    if kinds != {"VERB"}:
        return len(items) > 1 == len(kinds)
    # A verb with nothing after it shares the words of the next.
    is_whole = all(any(t.dep_ not in ("conj", *_TIES) for t in each.rights) for each in items)
    return all(map(subject_of, items)) or (is_whole and len({each.tag_ for each in items}) == 1)


def _by_circumstance(head: "Token", own: list["Token"]) -> Iterator[list["Token"]]:
    """Yield a clause with no circumstance, and then with each, and with those that hold it."""
    # The parser may have put the end of "A or B" in a circumstance.
    after = [each.i for each in own if each.lower_ == "or"]
    tops = (t for t in _circumstances(head) if not any(t.i < n <= t.right_edge.i for n in after))
    extras = {each: set(each.subtree) for each in sorted(tops) if each in own}
    yield sorted(set(own).difference(*extras.values()))
    for top in extras:
        yield sorted(set(own).difference(*(each for each in extras.values() if top not in each)))


def _circumstances(head: "Token") -> Iterator["Token"]:
    """Yield the phrases, at any depth, that a clause is true and whole without."""
    for each in head.children:
        is_apart = each.left_edge.i == 0 or each.left_edge.nbor(-1).whitespace_
        if is_apart and (each.dep_ == "npadvmod" or each.n_rights) and _is_optional(each):
            yield each
        if each.dep_ in _INNER and not (is_finite(each) and is_limited(each)):
            yield from _circumstances(each)


def _is_optional(phrase: "Token") -> bool:
    head, relation, first = phrase.head, phrase.dep_, phrase.left_edge.lower_
    if head.pos_ in ("NOUN", "PROPN"):
        is_placing = relation == "prep" and phrase.lower_ not in ("between", "of", "to", "without")
        is_clause = relation in ("acl", "relcl") and first != "to" and head.head.lemma_ != "be"
        return (is_placing or is_clause) and not is_singled_out(head)
    following = [t for t in head.rights if t.dep_ not in ("punct", "prt", "advmod", "acomp")]
    # A verb with no object may need the first, as in "lives in Ely".
    is_needed = phrase in following[:1] and not children(head, *_OBJECTS)
    if head.pos_ not in ("VERB", "AUX"):
        return False
    if is_finite(phrase):
        return relation == "advcl" and first in grammar.ASSERTING - {"when"}
    if is_needed and phrase.lower_ not in ("according", "after", "before", "despite", "during"):
        return False
    if relation == "npadvmod":
        return not children(head, "xcomp")
    is_bound = phrase.lower_ in _BOUND and phrase in following[:2] and head.lemma_ in _BINDING
    return relation in ("advcl", "agent", "prep") and not is_bound and phrase.lower_ != "without"

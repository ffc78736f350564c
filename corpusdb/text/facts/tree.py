"""Questions about a token's place in its dependency tree."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from corpusdb.text.facts import grammar

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
FINITE = ("VBD", "VBP", "VBZ", "MD")
_SINGLING = ("all", "any", "each", "every", "first", "last", "most", "same", "second", "third")


def children(token: "Token", *relations: str) -> list["Token"]:
    return [child for child in token.children if child.dep_ in relations]


def subject_of(verb: "Token") -> "Token | None":
    return next(iter(children(verb, *SUBJECTS)), None)


def is_finite(token: "Token") -> bool:
    return any(each.tag_ in FINITE for each in (token, *children(token, *AUXILIARIES)))


def is_limited(verb: "Token") -> bool:
    """Return whether a clause is denied or narrowed, so that a part of it may not hold."""
    own = (t for c in verb.children if c.dep_ not in ("conj", "advcl") for t in c.subtree)
    return any(t.lower_ in grammar.NEGATIVE or t.dep_ == "neg" for t in (verb, *own))


def is_plural(noun: "Token") -> bool:
    return noun.tag_ in ("NNS", "NNPS") or noun.lower_ in ("they", "we", "you")


def is_singled_out(noun: "Token") -> bool:
    """Return whether a noun needs all that describes it, as in "the first win in Spain"."""
    return any(each.tag_ == "JJS" or each.lower_ in _SINGLING for each in noun.lefts)


def titles(doc: "Doc") -> Iterator[tuple["Span", "Span"]]:
    """Yield each role that stands before a name, as in "club captain Ann Berg", and that name."""
    for role in (each for each in doc[:-2] if each.tag_ == "NN" and each.is_lower):
        end = role.i + 1
        while end < len(doc) and doc[end].pos_ == "PROPN" and doc[end].is_title:
            end += 1
        name, last = doc[role.i + 1 : end], doc[end - 1]
        is_title = role.head in name and role.dep_ in ("compound", "nmod")
        if len(name) > 1 and (is_title or (last.dep_ == "appos" and last.head == role)):
            yield doc[(last if is_title else role).left_edge.i : role.i + 1], name

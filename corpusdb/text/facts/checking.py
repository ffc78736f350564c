"""Has spaCy find a sentence's verbs, and check the cuts that the rules then propose."""

from pathlib import Path
from typing import TYPE_CHECKING

from corpusdb.text.facts.clause import Word, as_sentence, spelled
from corpusdb.text.facts.grammar import verbs_of
from corpusdb.text.facts.rules import Cut, Words
from corpusdb.text.models.parser import parse

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_FINITE = ("VBD", "VBP", "VBZ", "MD")


def with_verbs(parser: Path, words: Words) -> Words:
    """Return some words, with the verbs marked, and the participles that only look like verbs."""
    (doc,), marked, at = parse(parser, [text := spelled(words)]), [], 0
    verbs = {t.idx: t.tag_ != "VBN" for t in doc if t.tag_ in (*_FINITE, "VBN")}
    for word in words:
        at = text.index(word.text, at)
        marked.append(word._replace(is_verb=verbs.get(at)))
        at += len(word.text)
    return marked


def is_approved(parser: Path, words: Words, cut: Cut) -> bool:
    """Return whether a cut's clauses parse as sentences, and stand side by side in the whole."""
    texts = [spelled(words), *(as_sentence(spelled(each)) for each in cut.clauses)]
    whole, *clauses = parse(parser, texts)
    if not all(map(_is_sentence, clauses)):
        return False
    if cut.is_plain:
        return True
    verbs = [each[verbs_of(each)[0]] for each in cut.clauses if verbs_of(each)]
    if any(verb.start < 0 for verb in verbs):
        return any(token.dep_ == "appos" and token.head.dep_ == "nsubj" for token in whole)
    tops = [_top(whole, words, verb) for verb in verbs]
    if len(tops) < 2 or tops[0].dep_ != "ROOT":
        return False
    above = tops[1].head.head if tops[1].dep_ == "pcomp" else tops[1].head
    return above == tops[0] != tops[1] and tops[1].dep_ in ("conj", "advcl", "pcomp")


def _is_sentence(doc: "Doc") -> bool:
    root = doc[:].root
    group = [root, *(each for each in root.children if each.dep_.startswith("aux"))]
    has_subject = any(each.dep_.startswith(("nsubj", "expl")) for each in root.children)
    return has_subject and any(each.tag_ in _FINITE for each in group)


def _top(doc: "Doc", words: Words, verb: Word) -> "Token":
    """Return the main verb of the verb group that starts with a word."""
    last = len(spelled(words[: [word.start for word in words].index(verb.start) + 1])) - 1
    token = [each for each in doc if each.idx <= last][-1]
    return token.head if token.dep_.startswith("aux") else token

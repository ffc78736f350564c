"""Extracts propositions from a parse, by the clause types of Del Corro and Gemulla (2013).

The types are SV, SVA, SVC, SVO, SVOO, SVOA and SVOC. A clause gives one proposition, and one more
for each optional adverbial. Conjoined verbs, relative clauses, participles, appositions ("is") and
possessives ("has") give their own. Conjoined nouns stay together, as in the data of Peyrard and
Eckle-Kohler (2017).
"""

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from corpusdb.records import Proposition

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass"}
_VERB_GROUP = {"aux", "auxpass", "neg", "prt"}
_ADVERBIALS = {"prep", "agent", "advmod", "npadvmod", "advcl"}
# These are clauses of their own, and are left out of the phrase that they hang from.
_DETACHED = {"relcl", "appos", "parataxis"}
_RELATIVES = {"who", "whom", "which", "that"}
_COPULAS = {"be", "become", "seem", "remain", "appear", "stay", "feel", "look", "sound", "prove"}
# Verbs whose object needs an adverbial: "he put it on the shelf".
_NEED_ADVERBIAL = {"put", "place", "bring", "take", "send", "keep", "lay", "set", "get", "lead"}
_EMPTY_ADVERBS = {"so", "then", "thus", "however", "also", "even", "where", "when", "why", "how"}
_KEPT_MARKS = {"%", "-", "&", "/", "$"}


class _Frame(NamedTuple):
    """The words that must follow a verb, and the adverbials that may."""

    clause_type: str
    required: list["Token"]
    optional: list[list["Token"]]


def extract(doc: "Doc") -> list[Proposition]:
    """Return a sentence's propositions, each once."""
    found: dict[tuple[str, ...], Proposition] = {}
    for token in doc:
        for proposition in (*_of_verb(token), *_of_modifier(token)):
            if proposition.subject and proposition.predicate:
                found.setdefault(proposition[:3], proposition)
    return list(found.values())


def _of_verb(verb: "Token") -> Iterator[Proposition]:
    if verb.pos_ not in ("VERB", "AUX") or verb.dep_ in _VERB_GROUP:
        return
    subject = _subject(verb)
    if subject is None:
        return
    frame, predicate = _frame(verb), _predicate(verb)
    named = _show(_phrase(subject, without=[verb]))
    for adverbial in [*frame.optional, []]:
        yield Proposition(named, predicate, _show(frame.required + adverbial), frame.clause_type)


def _of_modifier(token: "Token") -> Iterator[Proposition]:
    if token.dep_ == "appos":
        yield Proposition(_show(_phrase(token.head)), "is", _show(_phrase(token)), "SVC")
    elif token.dep_ == "poss" and token.tag_ != "WP$":
        owner = _phrase(token, without=_children(token, {"case"}))
        owned = _phrase(token.head, without=[token])
        yield Proposition(_show(owner), "has", _show(owned), "SVO")


def _children(token: "Token", relations: Collection[str]) -> list["Token"]:
    return [child for child in token.children if child.dep_ in relations]


def _subject(verb: "Token") -> "Token | None":
    """Return a verb's own subject, or one that it shares, or the noun that it modifies."""
    while not (subjects := _children(verb, _SUBJECTS | {"expl"})) and verb.dep_ == "conj":
        verb = verb.head
    if subjects:
        return _antecedent(subjects[0])
    is_participle = verb.tag_ in ("VBG", "VBN") and not _children(verb, {"aux"})
    if verb.dep_ == "relcl" or (is_participle and verb.dep_ == "acl"):
        return verb.head if verb.tag_ != "VB" else None
    if is_participle and verb.dep_ == "advcl":
        return next(map(_antecedent, _children(verb.head, _SUBJECTS)), None)
    return None


def _antecedent(token: "Token") -> "Token":
    if token.lower_ in _RELATIVES and token.pos_ == "PRON":
        verb = token.head.head if token.dep_ == "pobj" else token.head
        if verb.dep_ == "relcl":
            return verb.head
    return token


def _predicate(verb: "Token") -> str:
    group = [verb, *_children(verb, _VERB_GROUP)]
    if not _children(verb, {"aux", "auxpass"} | _SUBJECTS):
        if verb.dep_ == "conj" and verb.tag_ == verb.head.tag_:
            group += _children(verb.head, _VERB_GROUP - {"prt"})
        elif verb.dep_ in ("acl", "advcl"):
            return f"be {_show(sorted(group))}"
    return _show(sorted(group))


def _frame(verb: "Token") -> _Frame:
    objects = _children(verb, {"dobj", "dative", "ccomp"})
    complements = _children(verb, {"attr", "acomp", "oprd", "xcomp"})
    if complements:
        # A clause before "X is Y" only stands beside it.
        objects = [each for each in objects if each.dep_ != "ccomp" or each.i > verb.i]
    adverbials = [a for a in _children(verb, _ADVERBIALS) if a.lower_ not in _EMPTY_ADVERBS]
    required = [word for each in objects for word in _argument(each, verb)]
    optional = [_argument(each, verb) for each in adverbials]
    if verb.dep_ == "relcl" and verb.tag_ != "VB" and _has_gap(verb, objects + complements):
        required, objects = _phrase(verb.head), [verb.head]
    for each in complements:
        if each.dep_ == "xcomp" and each.pos_ in ("VERB", "AUX"):
            # "plans to build it in May" also says "plans to build it".
            inner = _frame(each)
            required += sorted([each, *_children(each, _VERB_GROUP)]) + inner.required
            optional = inner.optional + optional
        else:
            required += _argument(each, verb)

    lemma = verb.lemma_.lower()
    is_linking = lemma in _COPULAS or any(each.dep_ != "xcomp" for each in complements)
    # In "made her happy" the parser may hang the object from its complement.
    is_small = any(
        c.pos_ in ("ADJ", "NOUN") and _children(c, _SUBJECTS) for c in objects + complements
    )
    if is_small or (objects and complements):
        clause_type = "SVOC"
    elif complements:
        clause_type = "SVC" if is_linking else "SVO"
    else:
        clause_type = ("SV", "SVO", "SVOO")[min(len(objects), 2)]
    after = next((i for i, each in enumerate(adverbials) if each.i > verb.i), None)
    # ClausIE's conservative choice: a verb with no object is taken to need the next adverbial.
    needs = clause_type == "SV" or (clause_type == "SVO" and lemma in _NEED_ADVERBIAL)
    if needs and after is not None and not complements:
        return _Frame(f"{clause_type}A", required + optional.pop(after), optional)
    return _Frame(clause_type, required, optional)


def _has_gap(verb: "Token", arguments: list["Token"]) -> bool:
    """Return whether a relative clause's object is the noun before it: "the panels Sharp makes"."""
    subjects = _children(verb, {"nsubj"})
    has_pronoun = any(word.tag_.startswith("W") or word.lower_ == "that" for word in verb.subtree)
    return bool(subjects) and not arguments and not has_pronoun


def _argument(head: "Token", verb: "Token") -> list["Token"]:
    words = _phrase(head, without=_children(head, {"mark"}) if head.dep_ == "ccomp" else ())
    if verb.dep_ != "relcl":
        return words
    meant = ((word, _antecedent(word)) for word in words)
    return [each for word, noun in meant for each in ([word] if noun == word else _phrase(noun))]


def _phrase(head: "Token", without: Collection["Token"] = ()) -> list["Token"]:
    words, waiting = [], [head]
    while waiting:
        words.append(word := waiting.pop())
        waiting += [c for c in word.children if c.dep_ not in _DETACHED and c not in without]
    return sorted(words)


def _show(words: Iterable["Token"]) -> str:
    text, last = "", None
    for word in words:
        if word.text in _KEPT_MARKS or any(map(str.isalnum, word.text)):
            is_glued = last is not None and last.i + 1 == word.i and not last.whitespace_
            text += word.text if is_glued else f" {word.text}"
            last = word
    return text.strip(" -")

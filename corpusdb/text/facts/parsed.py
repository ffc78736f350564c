"""Cuts a sentence into clauses by its dependency tree."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from corpusdb.text.facts import grammar
from corpusdb.text.facts.clause import Clause, Word
from corpusdb.text.facts.thinning import thinned
from corpusdb.text.facts.tree import (
    AUXILIARIES,
    FINITE,
    children,
    is_finite,
    is_limited,
    is_plural,
    is_singled_out,
    subject_of,
    titles,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_CONTENT = ("ADJ", "NOUN", "NUM", "PROPN", "VERB")
_WISHING = ("hope", "look", "need", "plan", "seek", "try", "want")
_BREAKS = (",", "-", "--", ";")


class _Part(NamedTuple):
    """A clause: the token at its top, what comes before that, and its subject among those."""

    head: "Token"
    opening: Sequence["Token | Word"] = ()
    subject: "Token | None" = None
    dropped: Sequence["Token"] = ()
    """Its words that tied it to the rest, and that the opening stands in for."""


def by_parse(doc: "Doc", words: Sequence[Word]) -> list[Clause]:
    """Return the clauses of a sentence, or none if its tree is no sentence's or loses words.

    `words` are its tokens, with their places in the reference.
    """
    root = next(token for token in doc if token.head == token)
    subject, words = subject_of(root), list(words)
    # A headline leaves out its "is".
    if subject is not None and root.tag_ == "VBG" and not children(root, *AUXILIARIES):
        verb = "are" if is_plural(subject) or subject.conjuncts else "is"
        words[root.i] = words[root.i]._replace(text=f"{verb} {root.text}")
    elif not (is_finite(root) and (subject or root.left_edge == root or doc[0].pos_ == "AUX")):
        return []
    clauses = _Tree(doc, words, _reported(root) or root).clauses()
    kept = {word.start for clause in clauses for word in clause.words}
    is_whole = all(words[t.i].start in kept for t in doc if t.pos_ in _CONTENT and not t.is_stop)
    return clauses if is_whole else []


def _reported(root: "Token") -> "Token | None":
    """Return the top of what was said, if the speaker comes last, as in "It sank, police say"."""
    said = [each for each in children(root, "ccomp") if each.i < root.i and subject_of(each)]
    is_plain = root.lemma_ in ("say", "tell", "report", "announce", "confirm", "reveal", "show")
    return said[0] if is_plain and len(said) == 1 and root.right_edge.i - root.i < 6 else None


def _is_past(verb: "Token") -> bool:
    return any(each.tag_ == "VBD" for each in (verb, *children(verb, *AUXILIARIES)))


def _follows_comma(token: "Token") -> bool:
    return token.left_edge.i > 0 and token.left_edge.nbor(-1).text in (",", "(", "-", "--")


def _is_unreal(verb: "Token") -> bool:
    """Return whether a token is a verb under which a noun may name nothing that exists."""
    is_modal = any(each.tag_ == "MD" for each in verb.children) or verb.lemma_ in _WISHING
    return verb.pos_ in ("VERB", "AUX") and (is_modal or is_limited(verb))


def _is_one_thing(noun: "Token") -> bool:
    """Return whether a noun stays the same thing without the clause that describes it."""
    is_marked = children(noun, "nummod", "poss") or (noun.tag_ == "NN" and children(noun, "det"))
    is_plain = noun.head.lemma_ != "be" and not is_singled_out(noun)
    return noun.pos_ == "PROPN" or bool(is_marked and is_plain)


class _Tree:
    """A sentence, with the clauses that can stand alone taken out of those that they hang from."""

    def __init__(self, doc: "Doc", words: Sequence[Word], root: "Token") -> None:
        self._words, self._parts = list(words), {root.i: _Part(root, subject=subject_of(root))}
        self._is_open = "?" in doc.text or any(t.lower_ in grammar.CONDITIONAL for t in doc)
        self._ties: set[Token] = set()
        # From the top down, since a clause is given as true only if the one above it is.
        for token in () if self._is_open else sorted(doc, key=lambda t: len([*t.ancestors])):
            ways = (way(token) for way in (self._of_verb, self._of_gerund, self._of_noun))
            if root.is_ancestor(token) and (part := next(filter(None, ways), None)):
                self._parts[token.i] = part
        self._titles = [] if self._is_open else list(titles(doc))
        self._source = [words[t.i] for t in doc if t != root and not root.is_ancestor(t)]

    def clauses(self) -> list[Clause]:
        found = []
        for _, part in sorted(self._parts.items()):
            own = [t for t in self._phrase(part.head) if t not in part.dropped]
            subject = self._spelled([part.subject]) if part.subject is not None else []
            opening = self._spelled(part.opening)
            for tokens in [own] if self._is_open else thinned(part.head, own, len(opening)):
                words = _tidied([*opening, *(self._words[t.i] for t in tokens)])
                found.append(Clause(words, subject))
        if source := [word for word in self._source if word.start > found[0].words[-1].start]:
            found.insert(1, found[0]._replace(words=[*found[0].words, *source]))
        for title, name in self._titles:
            role, person = ([self._words[each.i] for each in own] for own in (title, name))
            found.append(Clause([*person, Word("is"), *_as_role(role, title[0])], person))
        return found

    def _of_verb(self, verb: "Token") -> _Part | None:
        """Return a clause that hangs from another clause's verb."""
        # "Had to leave after it broke" gives the break as true, as "left after it broke" does.
        is_inner = verb.dep_ == "advcl" and verb.head.dep_ == "xcomp" and subject_of(verb)
        above = self._parts.get((verb.head.head if is_inner else verb.head).i)
        if not above or verb.pos_ not in ("VERB", "AUX") or verb.head.pos_ not in ("VERB", "AUX"):
            return None
        marks = [t for t in children(verb, "mark", "advmod") if t.lower_ in grammar.ASSERTING]
        if (subject := subject_of(verb)) and is_finite(verb):
            is_spliced = verb.dep_ == "ccomp" and any(t.text == ";" for t in verb.head.children)
            is_asserted = verb.dep_ == "advcl" and marks and not is_limited(verb.head)
            # "When it rains" is a condition, and "when it rained" a fact.
            if any(each.lower_ in ("when", "after") for each in marks):
                is_asserted = is_asserted and _is_past(verb)
            if verb.dep_ == "conj" or is_spliced or is_asserted:
                return _Part(verb, (), subject, marks)
        elif subject or above.subject is None or above.subject.dep_ == "expl":
            return None
        elif verb.dep_ == "conj":
            return self._second_verb(verb, above)
        elif verb.dep_ == "advcl" and verb.i > verb.head.i and _follows_comma(verb):
            is_plain = _is_past(verb.head) and verb.head.lemma_ != "be"
            if is_plain and verb.left_edge == verb and not is_limited(verb.head):
                return self._in_the_past(verb, above.subject)
        return None

    def _of_gerund(self, verb: "Token") -> _Part | None:
        """Return "Ann lost the vote", given "Ann left after losing the vote"."""
        link = verb.head
        above = self._parts.get(link.head.i)
        if verb.dep_ != "pcomp" or link.lower_ not in ("after", "despite") or subject_of(verb):
            return None
        if not above or above.subject is None or above.subject.dep_ == "expl":
            return None
        if part := None if is_limited(link.head) else self._in_the_past(verb, above.subject):
            self._ties.add(link)
        return part

    def _in_the_past(self, verb: "Token", subject: "Token") -> _Part | None:
        """Return a participle's clause, with its first verb made finite."""
        first = next(iter(children(verb, *AUXILIARIES)), verb)
        forms = {"being": "were" if is_plural(subject) else "was", "having": "had"}
        if verb.conjuncts or not (past := forms.get(first.text) or grammar.past_of(first.text)):
            return None
        self._words[first.i] = self._words[first.i]._replace(text=past)
        return _Part(verb, [subject], subject)

    def _second_verb(self, verb: "Token", above: _Part) -> _Part | None:
        first, subject = verb.head, above.subject
        links = {each.lower_ for each in children(first, "cc")}
        is_shared = first.i < verb.i and first.nbor().dep_ == "cc" and children(verb, "dobj")
        if subject is None or links & {"or", "nor"} or is_shared:
            return None
        if (verb.tag_ in FINITE[:3] and verb.tag_ == first.tag_) or children(verb, *AUXILIARIES):
            return _Part(verb, [subject], subject) if is_finite(verb) else None
        if verb.tag_ != first.tag_:
            return _Part(verb, [subject], subject) if verb.tag_ == "VBD" else None
        shared = children(first, *AUXILIARIES) or above.opening[1:]
        if (children(verb, "dobj") and children(first, "auxpass")) or is_limited(first):
            return None
        return _Part(verb, [subject, *shared], subject) if shared else None

    def _of_noun(self, token: "Token") -> _Part | None:
        """Return a clause or phrase that describes a noun."""
        noun, is_apart = token.head, _follows_comma(token)
        if token.dep_ not in ("relcl", "acl", "appos") or noun.pos_ not in ("NOUN", "PROPN"):
            return None
        is_fact = _is_one_thing(noun) and not any(map(_is_unreal, token.ancestors))
        subject = subject_of(token)
        is_quoted = (
            any(each.is_quote for each in token.subtree) and sum(t.is_quote for t in token.doc) % 2
        )
        if is_quoted or noun.dep_ == "conj" or children(noun, "conj") or not (is_apart or is_fact):
            return None
        if token.dep_ == "relcl":
            is_relative = subject is not None and subject.lower_ in ("who", "which", "that")
            if subject is not None and is_relative and subject == token.left_edge:
                return _Part(token, [noun], noun, [subject]) if is_finite(token) else None
        elif token.dep_ == "acl":
            if token.tag_ == "VBN" and token.n_rights and not token.n_lefts:
                return _Part(token, [noun, Word("were" if is_plural(noun) else "was")], noun)
        elif is_apart and not is_plural(noun) and not children(token, "conj"):
            is_age = token.text.isdigit() and len(token.text) < 3 and not token.n_rights
            is_role = token.tag_ == "NN" and children(token, "det", "poss")
            if (is_age or is_role) and noun.pos_ == "PROPN":
                return _Part(token, [noun, Word("is")], noun)
        return None

    def _phrase(self, head: "Token") -> list["Token"]:
        """Return a token with all below it, but for the clauses that were taken out."""
        tokens, waiting = [], [head]
        while waiting:
            tokens.append(token := waiting.pop())
            is_cut = any(each.i in self._parts for each in children(token, "conj"))
            waiting += (
                each
                for each in token.children
                if not (each.i in self._parts or each in self._ties)
                and not (is_cut and each.dep_ in ("cc", "preconj"))
            )
        return sorted(tokens)

    def _spelled(self, heads: Sequence["Token | Word"]) -> list[Word]:
        words: list[Word] = []
        for head in heads:
            if isinstance(head, Word):
                words.append(head)
            else:
                words += (self._words[token.i] for token in self._phrase(head))
                while len(words) > 1 and words[-1].text in (",", "-", "--", "(", ")"):
                    words.pop()
        return words


def _as_role(title: list[Word], first: "Token") -> list[Word]:
    """Return a title as it stands after "is"."""
    if first.i == 0 and (first.is_stop or first.pos_ == "NOUN") and first.is_title:
        title = [title[0]._replace(text=title[0].text.lower()), *title[1:]]
    if first.pos_ in ("DET", "PRON") or any(word.text in ("'s", "\u2019s", "'") for word in title):
        return title
    return [Word("an" if first.lower_[0] in "aeio" else "a"), *title]


def _tidied(words: list[Word]) -> list[Word]:
    """Drop the commas that stood around a clause that was taken out."""
    is_gap = [a.end + 2 < b.start for a, b in pairwise(words)]
    beside = zip(words, [False, *is_gap], [*is_gap, False], strict=True)
    return [w for w, before, after in beside if w.text not in _BREAKS or not (before or after)]

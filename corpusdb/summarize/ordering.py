"""Puts the sentences of an extract in an order that reads well."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from corpusdb.summarize.features import SourceSentence, tfidf_vectors
from corpusdb.summarize.problem import Extract
from corpusdb.summarize.terms import Background
from corpusdb.text.words import fold

_DEPENDENT = """
    also and another but he her his however instead it its meanwhile nor or she so still such that
    their then these they this those we yet
"""
_DEPENDENT_WORDS = frozenset(_DEPENDENT.split())


def is_half_quoted(sentence: str) -> bool:
    """Return whether a sentence opens or closes a quotation, and not both."""
    return len(re.findall("[\"\u201c\u201d]|``|''", sentence)) % 2 == 1


def reading_order(sentences: Sequence[SourceSentence], extract: Extract) -> Extract:
    """Order an extract so that what the documents say first comes first (Barzilay et al. 2002).

    Each document's sentences keep their order. A sentence stays with the previous one from its
    document if the two were adjacent, or if it opens with a word such as "He" or "But".
    """
    vectors = tfidf_vectors([each.text for each in sentences], Background(0, {}))
    votes = (vectors[list(extract)] @ vectors.T).toarray() ** 4
    places = np.log1p([each.position for each in sentences])
    means = votes @ places / np.maximum(votes.sum(axis=1), 1e-9)
    # Rounded, so that among sentences with similar positions the earlier document goes first.
    usual = dict(zip(extract, means.round(), strict=True))

    def is_dependent(number: int) -> bool:
        text = sentences[number].text
        return text[:1] in "\"'\u201c\u2018`" or not _DEPENDENT_WORDS.isdisjoint(
            fold(text).split()[:1]
        )

    queues = [list(own) for _, own in groupby(sorted(extract), lambda n: sentences[n].document)]
    order: list[int] = []
    while queues := [queue for queue in queues if queue]:
        queue = min(queues, key=lambda own: (not order and is_dependent(own[0]), usual[own[0]]))
        order.append(queue.pop(0))
        while queue and (queue[0] == order[-1] + 1 or is_dependent(queue[0])):
            order.append(queue.pop(0))
    return tuple(order)

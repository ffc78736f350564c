"""Tells whether the source sentences that fit a peer equally are versions of one sentence.

News agencies reissue a story with small changes. A peer that cuts the changed words out fits
every version, and what it shows is as much in one as in another.
"""

from collections.abc import Sequence
from itertools import combinations

from rapidfuzz.distance import Indel

from corpusdb.matching.alignment import Stretch
from corpusdb.matching.index import Wording
from corpusdb.text.words import FUNCTION_WORDS

# The peer must show this many content words. Fewer may be a name and a title, or a stock phrase.
_LEAST_CONTENT = 6
# Versions share this much: twice the words that they have in the same order, over all their words.
_LEAST_SIMILARITY = 0.8
# "t" is what is left of "n't" once punctuation is set aside.
_NEGATIONS = frozenset({"cannot", "neither", "never", "no", "none", "nor", "not", "t", "without"})


def are_versions(tied: Sequence[Stretch], words: Sequence[str]) -> bool:
    """Return whether tied sentences are near copies that match the same words of a peer.

    `words` are the peer's. Sentences that differ in a numeral or a negation are not versions,
    since they may report different facts, such as two days' death tolls.
    """
    shown, *others = map(_peer_positions, tied)
    return (
        all(other == shown for other in others)
        and sum(words[at] not in FUNCTION_WORDS for at in shown) >= _LEAST_CONTENT
        and all(_say_the_same(a.wording, b.wording) for a, b in combinations(tied, 2))
    )


def _peer_positions(stretch: Stretch) -> list[int]:
    return [at for peer, _, length in stretch.word_blocks for at in range(peer, peer + length)]


def _say_the_same(first: Wording, second: Wording) -> bool:
    ours, theirs = first.words[first.body :], second.words[second.body :]
    return (
        _numerals_and_negations(ours) == _numerals_and_negations(theirs)
        and Indel.normalized_similarity(ours, theirs) >= _LEAST_SIMILARITY
    )


def _numerals_and_negations(words: Sequence[str]) -> list[str]:
    return [word for word in words if word in _NEGATIONS or not word.isalpha()]

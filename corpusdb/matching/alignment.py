"""Aligns a peer's words with source words, by the best path through a few candidate sentences.

A path earns a point for each word that it matches and pays to skip, insert or reorder words and
to move to another sentence. Moving costs most in the middle of a peer sentence, so that a fusion
has to be earned by several words and a common phrase cannot draw the path away.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from corpusdb.matching.blocks import WordBlock
from corpusdb.matching.index import Wording
from corpusdb.matching.peer_text import PeerSentence
from corpusdb.text.words import FUNCTION_WORDS

_FUNCTION_WORD = 0.6
_SKIP, _SKIP_WORD = 0.7, 0.002
_INSERT, _INSERT_WORD = 0.7, 0.1
_REORDER = 2.0
_ENTER, _ENTER_MIDWAY = 1.5, 2.6
_CROSS_LINE = 1.0
_SOURCE_EDGE = 0.6
_PEER_EDGE = 0.4
_LONGEST_INSERT = 12


class Stretch(NamedTuple):
    """The part of an alignment that stays in one source wording."""

    wording: Wording
    word_blocks: list[WordBlock]


# The path's score, peer word, wording, source word, and the step before.
_Step = tuple[float, int, Wording, int, "_Step | None"]


def align(
    words: Sequence[str],
    sentences: Sequence[PeerSentence],
    candidates: Sequence[Iterable[Wording]],
    follows: Callable[[Wording, Wording], bool],
    within: range | None = None,
) -> tuple[float, list[Stretch]]:
    """Return the score and stretches of the best path over some consecutive peer sentences.

    With `within`, the path covers those words alone and stays in the wording that it enters.
    """
    best_score, best = 0.0, None
    visited: dict[Wording, list[_Step]] = {}
    last: dict[tuple[Wording, int], _Step] = {}
    ended: list[_Step] = []
    floor = 0
    for sentence, wordings in zip(sentences, candidates, strict=True):
        low, high = sentence.low, sentence.high
        span = range(max(low, within.start), min(high, within.stop)) if within else range(low, high)
        places = _places(set(words[span.start : span.stop]), wordings)
        for at in span:
            if words[at] not in places:
                last, ended = {}, []
                continue
            gain = _FUNCTION_WORD if words[at] in FUNCTION_WORDS else 1.0
            if at == low or at == high - 1:
                gain += _PEER_EDGE
            entry = 0.0 if within else best_score
            # The first move within a peer sentence is as cheap as one at its start.
            is_midway = not within and best is not None and best[1] >= low
            entry -= _ENTER_MIDWAY if is_midway else _ENTER
            steps: dict[tuple[Wording, int], _Step] = {}
            for wording, position in places[words[at]]:
                score, back = entry, None if within else best
                if position == 0 or position == wording.body:
                    # Or the "but" that joins two clauses would be taken for a sentence's "But".
                    if not (is_midway and words[at] in FUNCTION_WORDS):
                        score += _SOURCE_EDGE
                    for step in ended:
                        if step[0] > score and follows(step[2], wording):
                            score, back = step[0], step
                straight = last.get((wording, position - 1))
                if straight and straight[0] > score:
                    score, back = straight[0], straight
                # Inside a block, no detour can beat going straight on.
                if not (straight and straight[4] and straight[4][3] == position - 2):
                    for step in reversed(visited.get(wording, ())):
                        inserted = at - step[1] - 1
                        if inserted > _LONGEST_INSERT or step[1] < floor:
                            break
                        if step[0] > score:
                            detour = step[0] - _detour(inserted, position - step[3] - 1)
                            if step[1] < low:
                                detour -= _CROSS_LINE
                            if detour > score:
                                score, back = detour, step
                steps[wording, position] = (score + gain, at, wording, position, back)

            last, ended = steps, []
            for step in steps.values():
                score, _, wording, position, _ = step
                visited.setdefault(wording, []).append(step)
                if position == len(wording.words) - 1:
                    score += _SOURCE_EDGE
                    ended.append(step)
                if score > best_score:
                    best_score, best = score, step
        if sentence.is_finished:
            floor = high
    return best_score, _stretches(best, sentences)


def gains(
    words: Sequence[str], sentences: Sequence[PeerSentence], within: range
) -> dict[str, float]:
    """Return the most that each distinct peer word in a range can add to a path's score."""
    earned = dict.fromkeys(words[within.start : within.stop], 0.0)
    edges = {at for sentence in sentences for at in (sentence.low, sentence.high - 1)}
    for at in within:
        gain = _FUNCTION_WORD if words[at] in FUNCTION_WORDS else 1.0
        earned[words[at]] += gain + _PEER_EDGE * (at in edges)
    return earned


def best_possible(earned: Mapping[str, float], wording: Wording) -> float:
    """Return a bound on the score of `align` within one wording, with room for rounding."""
    words = wording.words
    starts = words[0], *words[wording.body : wording.body + 1]
    edges = _SOURCE_EDGE * (bool(earned.keys() & starts) + (words[-1] in earned))
    return sum(map(earned.__getitem__, earned.keys() & words)) + edges - _ENTER + 1e-6


def _places(wanted: set[str], wordings: Iterable[Wording]) -> dict[str, list[tuple[Wording, int]]]:
    places: dict[str, list[tuple[Wording, int]]] = {}
    for wording in wordings:
        words = wording.words
        for position in compress(range(len(words)), map(wanted.__contains__, words)):
            places.setdefault(words[position], []).append((wording, position))
    return places


@lru_cache(maxsize=4096)
def _detour(inserted: int, skipped: int) -> float:
    cost = _INSERT + _INSERT_WORD * inserted if inserted else 0.0
    if skipped < 0:
        return cost + _REORDER
    # Word for word replaced is one edit, not two.
    return cost if skipped in (0, inserted) else cost + _SKIP + _SKIP_WORD * skipped


def _stretches(step: _Step | None, sentences: Sequence[PeerSentence]) -> list[Stretch]:
    path = []
    while step:
        path.append(step)
        step = step[4]
    breaks = [sentence.high for sentence in reversed(sentences) if sentence.is_finished]
    stretches: list[Stretch] = []
    peer = source = length = 0
    for _, at, wording, position, _ in reversed(path):
        crossed = False
        while breaks and breaks[-1] <= at:
            crossed = bool(breaks.pop())
        same = bool(stretches) and stretches[-1].wording is wording
        if same and at == peer + length and position == source + length:
            length += 1
            continue
        if stretches:
            stretches[-1].word_blocks.append(WordBlock(peer, source, length))
        if crossed or not same:
            stretches.append(Stretch(wording, []))
        peer, source, length = at, position, 1
    if stretches:
        stretches[-1].word_blocks.append(WordBlock(peer, source, length))
    return stretches

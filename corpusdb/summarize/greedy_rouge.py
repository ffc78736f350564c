"""Selects sentences greedily by ROUGE-1 plus ROUGE-2 F, as BertSum (Liu 2019) does for labels."""

from collections.abc import Sequence
from itertools import pairwise

from corpusdb.records import ENGLISH
from corpusdb.summarize.problem import Budget
from corpusdb.text.words import single_spaced, unicode_terms

USUAL_SENTENCES = 3
_MARKS = bytes(code for code in range(128) if not (chr(code).isalnum() or chr(code).isspace()))
_SPACES = bytes(32 if chr(code).isspace() else code for code in range(256))


def greedy_rouge(
    sentences: Sequence[str], references: Sequence[str], budget: Budget, language: str = ENGLISH
) -> list[int]:
    """Return sentence numbers in the order chosen. Each raises ROUGE-1 plus ROUGE-2 F the most.

    As in BertSum, n-grams are sets, nothing is stemmed, and the references are one text.
    """
    wanted = _grams(" ".join(references), language)
    # For each sentence and order: its n-grams that the summary lacks, and those of them that hit.
    left = {
        number: (ones, hits, twos, twos & wanted[1])
        for number, (ones, twos) in enumerate(_grams(each, language) for each in sentences)
        if (hits := ones & wanted[0])
    }
    chosen, best, room = list[int](), 0.0, budget.limit
    held, totals = [0, 0, 0, 0], [len(each) for each in wanted]
    while True:
        top = None
        for number, (ones, hits, twos, pairs) in left.items():
            value = _f(held[0] + len(ones), held[1] + len(hits), totals[0])
            value += _f(held[2] + len(twos), held[3] + len(pairs), totals[1])
            if value > best and budget.lengths[number] <= room:
                top, best = number, value
        if top is None:
            return chosen
        chosen.append(top)
        if not (room := room - budget.lengths[top]):
            return chosen
        added = left.pop(top)
        held = [count + len(grams) for count, grams in zip(held, added, strict=True)]
        for ones, hits, twos, pairs in left.values():
            ones -= added[0]
            hits -= added[1]
            twos -= added[2]
            pairs -= added[3]
        # What brings no hit can only lower the value.
        left = {number: own for number, own in left.items() if own[1] or own[3]}


def _grams(text: str, language: str) -> tuple[set[object], set[object]]:
    if language != ENGLISH:
        return set(terms := unicode_terms(text)), set(pairwise(terms))
    spaced = text if text.isascii() else single_spaced(text)
    words = spaced.lower().encode("ascii", "ignore").translate(_SPACES, _MARKS).split()
    return set(words), set(pairwise(words))


def _f(found: int, hits: int, wanted: int) -> float:
    if not hits:
        return 0.0
    precision, recall = hits / found, hits / wanted
    # BertSum's small term decides some ties.
    return 2.0 * (precision * recall / (precision + recall + 1e-8))

"""The greedy selection by ROUGE-1 and ROUGE-2 F that BertSum (Liu 2019) made the usual labels."""

from collections.abc import Sequence
from itertools import pairwise

from corpusdb.records import ENGLISH
from corpusdb.summarize.problem import Budget
from corpusdb.text.words import single_spaced, unicode_terms

USUAL_SENTENCES = 3
_MARKS = bytes(code for code in range(128) if not (chr(code).isalnum() or code == 32))


def greedy_rouge(
    sentences: Sequence[str], references: Sequence[str], budget: Budget, language: str = ENGLISH
) -> list[int]:
    """Return the sentences in the order of their choice, each the one that raises the sum most.

    As there, n-grams are sets, nothing is stemmed, and the references are one text.
    """
    wanted = _grams(" ".join(references), language)
    # For each sentence and order: its n-grams, and those of them that hit.
    left = {
        number: (ones, hits, twos, twos & wanted[1])
        for number, (ones, twos) in enumerate(_grams(each, language) for each in sentences)
        if (hits := ones & wanted[0])
    }
    chosen, best, room = list[int](), 0.0, budget.limit
    held, (words, pairs) = [set[object]() for _ in range(4)], map(len, wanted)
    while True:
        top, (a, b, c, d) = None, held
        for number, (ones, hits, twos, double) in left.items():
            found = len(b) + len(hits - b), len(d) + len(double - d)
            # F is at most this, were none of its other n-grams new.
            if (
                2
                * (
                    found[0] / (max(len(a), len(ones)) + words)
                    + found[1] / (max(len(c), len(twos)) + pairs or 1)
                )
                <= best
            ):
                continue
            value = _f(len(a) + len(ones - a), found[0], words)
            value += _f(len(c) + len(twos - c), found[1], pairs)
            if value > best and budget.lengths[number] <= room:
                top, best = number, value
        if top is None:
            return chosen
        chosen.append(top)
        if not (room := room - budget.lengths[top]):
            return chosen
        held = [own | grams for own, grams in zip(held, left.pop(top), strict=True)]


def _grams(text: str, language: str) -> tuple[set[object], set[object]]:
    if language != ENGLISH:
        return set(terms := unicode_terms(text)), set(pairwise(terms))
    spaced = text if text.isprintable() else single_spaced(text)
    words = spaced.lower().encode("ascii", "ignore").translate(None, _MARKS).split()
    return set(words), set(pairwise(words))


def _f(found: int, hits: int, wanted: int) -> float:
    if not hits:
        return 0.0
    precision, recall = hits / found, hits / wanted
    # BertSum's small term decides some ties.
    return 2.0 * (precision * recall / (precision + recall + 1e-8))

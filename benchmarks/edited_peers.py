"""Makes peers from known sentences by the edits that summarizers make, and checks their places."""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from benchmarks.shared import body_letters, letters
from corpusdb.matching.records import Peer, PeerPart, Placement, Sentence
from corpusdb.matching.span import match_spans

LINES = 8


class Word(NamedTuple):
    """A word as the peer has it, and where it stood. A word that the peer added has no sentence."""

    text: str
    sentence: Sentence | None = None
    start: int = 0
    end: int = 0


Pool = Sequence[Sentence]
Edit = Callable[[Pool, random.Random], list[Word]]


def _words(sentence: Sentence) -> list[Word]:
    found = re.finditer(r"\S+", sentence.text)
    return [
        Word(m[0], sentence, sentence.start + m.start(), sentence.start + m.end()) for m in found
    ]


def _is_prose(sentence: Sentence) -> bool:
    return not sentence.is_headline and sentence.text.count(" ") >= 11


def copied(pool: Pool, rng: random.Random) -> list[Word]:
    while not _is_prose(sentence := rng.choice(pool)):
        pass
    return _words(sentence)


def cut_short(pool: Pool, rng: random.Random) -> list[Word]:
    words = copied(pool, rng)
    return words[: rng.randint(len(words) // 2, len(words) - 2)]


def compressed(pool: Pool, rng: random.Random) -> list[Word]:
    words = copied(pool, rng)
    for _ in range(rng.randint(1, 3)):
        length = rng.randint(1, len(words) // 5)
        start = rng.randrange(len(words) - length)
        del words[start : start + length]
    return words


def fused(pool: Pool, rng: random.Random) -> list[Word]:
    first, second = copied(pool, rng), copied(pool, rng)
    glue = [Word(text) for text in rng.choice(["", "and", "while", "but"]).split()]
    return first[: len(first) // 2] + glue + second[len(second) // 2 :]


def lower_cased(pool: Pool, rng: random.Random) -> list[Word]:
    return [word._replace(text=word.text.lower()) for word in copied(pool, rng)]


def tokenised(pool: Pool, rng: random.Random) -> list[Word]:
    def split(text: str) -> str:
        text = re.sub(r"(n't\b|'s\b|``|''|[,;:?!$%()\"]|\.(?=\W*$))", r" \1 ", text)
        return " ".join(text.replace("(", "-LRB-").replace(")", "-RRB-").split())

    return [word._replace(text=split(word.text)) for word in copied(pool, rng)]


def headlines(pool: Pool) -> list[Sentence]:
    return [sentence for sentence in pool if sentence.is_headline and sentence.text.count(" ") >= 2]


def headline(pool: Pool, rng: random.Random) -> list[Word]:
    return _words(rng.choice(headlines(pool))) + [Word(".")] * rng.randint(0, 1)


def rebroken(pool: Pool, rng: random.Random) -> list[Word]:
    """Two neighbouring sentences, with line breaks anywhere but between them."""
    while True:
        at = rng.randrange(len(pool) - 1)
        first, second = pool[at], pool[at + 1]
        if _is_prose(first) and first.document_id == second.document_id:
            break
    words = _words(first) + _words(second)
    for _ in range(2):
        words.insert(rng.randrange(1, len(words)), Word("\n"))
    return words


EDITS: dict[str, Edit] = {
    edit.__name__.replace("_", " "): edit
    for edit in (copied, cut_short, compressed, fused, lower_cased, tokenised, headline, rebroken)
}

Expected = dict[Sentence, tuple[int, int]]


def _mark(words: list[Word], offset: int, rng: random.Random) -> tuple[tuple[int, int], Expected]:
    """A part of 3 to 12 words, as an annotator might drag it, and its true spans."""
    real = [i for i, word in enumerate(words) if word.sentence and letters(word.text)]
    length = min(len(real), rng.randint(3, 12))
    first = rng.randrange(len(real) - length + 1)
    chosen = real[first : first + length]
    expected: Expected = {}
    for word in (words[i] for i in chosen):
        if word.sentence:
            expected[word.sentence] = expected.get(word.sentence, (word.start,))[0], word.end
    starts = [
        offset + sum(len(word.text) + 1 for word in words[:i]) for i in (chosen[0], chosen[-1])
    ]
    return (starts[0], starts[1] + len(words[chosen[-1]].text)), expected


def check_edit(
    pool: Pool, edit: Edit, peers: int, rng: random.Random, strangers: Sequence[Pool] = ()
) -> Counter[str]:
    """Count the parts that are `exact`, `inexact` within the right sentence, `unplaced` or `wrong`.

    With `strangers`, every other line comes from one of those docsets. Such a part is counted as
    `stranger`, and any place that it gets is also `stranger_placed`.
    """
    made: list[Peer] = []
    truth: list[Expected | None] = []
    all_letters = " ".join(letters(sentence.text) for sentence in pool)
    for number in range(peers):
        text, parts = "", []
        for line in range(LINES):
            is_stranger = bool(strangers) and line % 2 == 1
            words = edit(rng.choice(strangers) if is_stranger else pool, rng)
            span, expected = _mark(words, len(text), rng)
            # Related topics share some stories, and a shared sentence is no stranger.
            if is_stranger and any(
                body_letters(w.sentence.text) in all_letters for w in words if w.sentence
            ):
                continue
            parts.append(PeerPart(len(truth), len(truth), span))
            truth.append(None if is_stranger else expected)
            text += " ".join(word.text for word in words) + "\n"
        made.append(Peer(number, text, tuple(parts)))

    places: list[list[Placement]] = [[] for _ in truth]
    for placement in match_spans(pool, made).placements:
        if placement.reason is None:
            places[placement.contributor_part_id].append(placement)
    by_id = {sentence.id: sentence for sentence in pool}
    counts: Counter[str] = Counter()
    for known, found in zip(truth, places, strict=True):
        if known is None:
            counts.update(stranger=1, stranger_placed=int(bool(found)))
        else:
            counts[_verdict(known, found, by_id)] += 1
    return counts


def _verdict(expected: Expected, found: list[Placement], by_id: dict[int, Sentence]) -> str:
    if not found:
        return "unplaced"
    bodies = {body_letters(sentence.text) for sentence in expected}
    if any(body_letters(by_id[place.sentence_id or 0].text) not in bodies for place in found):
        return "wrong"
    spans = {(place.sentence_id, place.source_start, place.source_end) for place in found}
    return "exact" if all((s.id, *span) in spans for s, span in expected.items()) else "inexact"

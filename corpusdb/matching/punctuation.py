"""Turns matched letters into character offsets, taking in the punctuation at a part's edges."""

import re
from collections.abc import Sequence

from corpusdb.matching.blocks import LetterBlock
from corpusdb.matching.index import Copy
from corpusdb.matching.peer_text import PeerText
from corpusdb.records import Span
from corpusdb.text.words import letter_offset

_PLAIN_MARKS = str.maketrans(
    {"`": "'", "\u2018": "'", "\u2019": "'", '"': "''", "\u201c": "''", "\u201d": "''", " ": None}
)


def source_span(
    blocks: Sequence[LetterBlock], copy: Copy, peer: PeerText, part: Span, letters: range
) -> Span:
    """Return the character span of `blocks` in a source sentence, with any shared punctuation.

    `part` and `letters` give the part's extent in the peer, in characters and in letters.
    """
    first = last = blocks[0]
    if len(blocks) > 1:
        first = min(blocks, key=lambda block: block.source)
        last = max(blocks, key=lambda block: block.source_end)
    text, folded = copy.sentence.text, copy.folded
    start = letter_offset(folded, first.source)
    end = letter_offset(folded, last.source_end - 1) + 1
    # Most parts begin and end on a matched letter, and so have no punctuation to look for.
    if first.peer > letters.start or peer.folded[part[0]] == " ":
        marks = text[len(folded[:start].rstrip()) : start][::-1]
        start -= _shared_marks(_marks_before(peer, part[0], first.peer), marks)
    if last.peer_end < letters.stop or peer.folded[part[1] - 1] == " ":
        marks = text[end : len(text) - len(folded[end:].lstrip())]
        end += _shared_marks(_marks_after(peer, part[1], last.peer_end - 1), marks)
    return start, end


def _marks_before(peer: PeerText, start: int, letter: int) -> str:
    """Return the punctuation from `start` up to a letter, except any that ends an earlier word."""
    at = letter_offset(peer.folded, letter)
    earlier = len(peer.folded[start:at].rstrip())
    marks = peer.text[start + earlier : at]
    return re.sub(r"^\S+", "", marks) if earlier else marks


def _marks_after(peer: PeerText, end: int, letter: int) -> str:
    """Return the punctuation after a letter up to `end`, except any that starts a later word."""
    at = letter_offset(peer.folded, letter) + 1
    later = len(peer.folded[at:end].lstrip())
    marks = peer.text[at : end - later]
    return re.sub(r"\S+\Z", "", marks) if later and marks.split() != [marks] else marks


def _shared_marks(peer_marks: str, source_marks: str) -> int:
    """Count the characters of `source_marks` that the peer also has, in any order or style."""
    left = peer_marks.translate(_PLAIN_MARKS)
    taken = 0
    for count, char in enumerate(source_marks, 1):
        if not left:
            break
        if mark := char.translate(_PLAIN_MARKS):
            if mark[0] not in left:
                break
            left, taken = left.replace(mark[0], "", len(mark)), count
    return taken

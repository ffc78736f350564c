"""Cuts a summary into sentences, and a sentence into clause-sized pieces, with no parser."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Set
from itertools import pairwise

from corpusdb.records import ENGLISH, Span
from corpusdb.text.abbreviations import is_abbreviation
from corpusdb.text.layout import END, running_text
from corpusdb.text.sentences import split_line
from corpusdb.text.stems import stems_in_order
from corpusdb.text.words import LETTER, single_spaced

# It starts with one class of characters, which a search finds far more quickly.
_CUT = re.compile(
    r"[,;:()\s](?:(?<=[,;:])\s+|(?<=[()])\s*|(?<=\s)(?:(?:--?|_|\u2014)\s+"
    r"|(?=(?:and|but|which|who|because|while|after|that|when|although|including)\s)))"
)
_WORD = re.compile(r"\S+")
_PLAIN_END = re.compile(r"(?<= )([a-z]{3,30}+)\. (?=[A-Z])")
_WIDE_GAP = re.compile(rf"(?:\A|(?<={END}))\s+|\s{{2,}}")
_STRETCH = re.compile(f"[^{END}]+")
_LONGEST_SENTENCE = 120
_SHORTEST_PIECE = 3


def summary_sentences(text: str, language: str = ENGLISH) -> list[str]:
    """Return a summary's sentences, each on one line. Its layout makes no difference."""
    text = running_text(text)
    return [single_spaced(text[start:end]) for start, end in _sentences(text, language)]


def _sentences(running: str, language: str = ENGLISH) -> Iterator[Span]:
    for stretch in _STRETCH.finditer(running):
        # The splitter sees it single-spaced, since it would heed the spacing.
        line, starts, shifts = single_spaced(stretch[0]), [0], [stretch.start()]
        for gap in _WIDE_GAP.finditer(running, *stretch.span()):
            kept = gap.start() > stretch.start()
            shifts.append(shifts[-1] + len(gap[0]) - kept)
            starts.append(gap.end() - shifts[-1])
        # Summaries share sentences, which the splitter remembers if it is given them one by one.
        stops = _PLAIN_END.finditer(line) if language == ENGLISH else ()
        cuts = [0, *(stop.end() for stop in stops if not is_abbreviation(stop[1])), len(line) + 1]
        for low, high in (
            s for a, b in pairwise(cuts) for s in split_line(line, a, b - 1, language)
        ):
            first, last = bisect_right(starts, low) - 1, bisect_right(starts, high - 1) - 1
            yield low + shifts[first], high + shifts[last]


def summary_spans(text: str, language: str = ENGLISH) -> list[Span]:
    """Return the span of each sentence of a summary. A very long sentence is cut up.

    The spans hold both for the summary and for its running text.
    """
    text, spans = running_text(text), []
    for start, end in _sentences(text, language):
        if len(text[start:end].split()) <= _LONGEST_SENTENCE:
            spans.append((start, end))
            continue
        words = [word.span() for word in _WORD.finditer(text, start, end)]
        for low in range(0, len(words), _LONGEST_SENTENCE):
            chunk = words[low : low + _LONGEST_SENTENCE]
            spans.append((chunk[0][0], chunk[-1][1]))
    return spans


def clause_spans(sentence: str) -> list[Span]:
    """Return the spans of a sentence's pieces, which end at punctuation or before a conjunction.

    A very short piece is joined to its neighbour.
    """
    cuts = [(0, 0), *(cut.span() for cut in _CUT.finditer(sentence)), (len(sentence),) * 2]
    spans: list[Span] = []
    for (_, start), (end, _) in pairwise(cuts):
        piece = sentence[start:end].rstrip()
        if not LETTER.search(piece):
            continue
        last = sentence[slice(*spans[-1])] if spans else ""
        if last and (len(piece.split()) < _SHORTEST_PIECE or len(last.split()) <= _SHORTEST_PIECE):
            spans[-1] = spans[-1][0], start + len(piece)
        else:
            spans.append((start, start + len(piece)))
    return spans


def windows(sentence: str) -> list[str]:
    """Return a sentence, each of its clause-sized pieces, and each two adjacent pieces."""
    spans = clause_spans(sentence)
    doubles = [(first[0], second[1]) for first, second in pairwise(spans)]
    parts = [] if len(spans) < 2 else spans if len(spans) == 2 else spans + doubles
    return [sentence, *(sentence[start:end] for start, end in parts)]


def expressing(sentence: str, stems: Set[str]) -> Span:
    """Return the span from the first to the last piece of a sentence that has any of `stems`.

    If no piece has any, return the whole sentence's span.
    """

    def has_any(span: Span) -> bool:
        return not stems.isdisjoint(stems_in_order(sentence[slice(*span)]))

    first = next(filter(has_any, spans := clause_spans(sentence)), None)
    return (first[0], next(filter(has_any, reversed(spans)))[1]) if first else (0, len(sentence))

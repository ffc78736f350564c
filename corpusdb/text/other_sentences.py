"""Splits text that is not English into sentences, with sentencex."""

import re
from collections.abc import Iterator

from sentencex import get_sentence_boundaries

from corpusdb.records import Span

# sentencex takes quadratic time on some runs of quotation marks.
_WINDOW = 8000
# It cuts after an initial, and after titles that it does not list for the language.
_NO_END = re.compile(r"(?<![^\s(\u00ab])(?:[A-Z]|MM|Mmes?|Mlles?|Mgr|[DP]r|Prof|Sra?)\.\Z")
# It runs on from a tokeniser's full stop. Thai and Lao have none, but a space after a long run.
_SURE_END = re.compile(r"(?<= \.) (?=\w)|(?<=[\u0e01-\u0eff]{20}) (?=[\u0e01-\u0eff]{12})")


def other_spans(line: str, language: str) -> Iterator[Span]:
    """Yield the sentences of one line, trimmed."""
    start, ends = 0, {*_ends(line, language), *(end.start() for end in _SURE_END.finditer(line))}
    for end in sorted(ends):
        sentence = line[start:end].rstrip()
        if end == len(line) or not _NO_END.search(sentence, max(len(sentence) - 6, 0)):
            yield start + len(sentence) - len(sentence.lstrip()), start + len(sentence)
            start = end


def _ends(line: str, language: str) -> Iterator[int]:
    at = 0
    while at < len(line):
        found = get_sentence_boundaries(language, line[at : at + _WINDOW])
        # The window's last sentence may go on past it.
        ends = [at + each["end_index"] for each in found[:-1]]
        yield from ends
        is_last = at + _WINDOW >= len(line)
        at = max(ends[-1], at + _WINDOW // 2) if ends and not is_last else at + _WINDOW
    yield len(line)

"""Splits text into sentences."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import filterfalse

from nupunkt import PunktSentenceTokenizer, load_default_model

from corpusdb.records import ENGLISH, Document, Span
from corpusdb.text.abbreviations import LISTED, PLAIN_TOO, is_abbreviation
from corpusdb.text.other_sentences import other_spans
from corpusdb.text.words import LETTER, STOP_WORDS

_LINE = re.compile(r"\S(?:.*\S)?")
_INNER_STOP = re.compile(r"[.!?](?:[^\w\s.!?]*+\s|[A-Z\[\u00b9\u00b2\u00b3\u2070-\u2079])")
_CAPITAL = r"\s+\W{0,2}[A-Z\u00c0-\u00de]"
_RAISED = r"[\u00b9\u00b2\u00b3\u2070-\u2079]"
_FOOTNOTE = rf"\[(?:[\d,\u2013 -]{{1,12}}|[a-z]|note \d+|citation needed)\]|{_RAISED}"
_GUILLEMET = r"[\u00ab\u00bb\u2039\u203a]|\s\u00bb"
_CLOSER = re.compile(rf"([.!?])({_GUILLEMET}|[\"\u201d)]?(?:{_FOOTNOTE}){{1,9}})(?!\S)")
_ODD_STOP = re.compile(rf"[.!?](?=(?P<glued>[A-Z][a-z]*),? [a-zA-Z\d]|{_CAPITAL})")
_LAST_WORD = re.compile(r"(?<![^\s(\"\u201c])[^\s(\"\u201c]+\Z")
_DATE_RANGE = re.compile(r"[-\u2013/](?<=\d.)(?=[A-Z][a-z]{2,3}\. ?\d)")
# It starts with the stop, which a search finds far more quickly.
_TITLE = re.compile(
    r"\.(?= ([A-Z][a-z]+))(?:(?<=\b(?:St|Mt|Ft|Mr|Ms|Dr).)|(?<=\b(?:Mrs|Gov|Sen|Rep|Gen|Rev).)"
    r"|(?<=\bProf.))"
)
_NO_END = re.compile(r"\.(?:(?=[,;:])|(?<=[A-Z]\.[A-Z]\.)(?= [a-z]))")
_PLAIN_STOP = re.compile(r"\.(?:(?<=[a-z]{3}.)|(?<=[a-z] .))(?= [A-Za-z]++[ ,'])")
_PLAIN_TOO = tuple(PLAIN_TOO)
_ANY_STOP = re.compile(r"[.!?\u2026]")
_SPACED_STOP = re.compile(r"[.!?][\"'\u201d\u2019)]*\s+\W?[A-Z]")
_GLUED_STOP = re.compile(
    r"[.!?](?:(?<=[a-z\d)%].)|(?<=[a-z\d)%][\"\u201d].))(?P<quotes>[\"\u201d]{0,2})"
    r"(?=\u201c?[A-Z](?:[a-z ']|[A-Z]+ ))"
)


@cache
def load_splitter() -> PunktSentenceTokenizer:
    """Return the sentence splitter, which each process loads once."""
    splitter = load_default_model()
    # The stock list was learned from scanned legal text, and holds "bank", "tax" and "story".
    for token in list(filterfalse(is_abbreviation, splitter.abbreviations)):
        splitter.remove_abbreviation(token)
    splitter.add_abbreviations(sorted(LISTED))
    return splitter


def line_spans(text: str) -> list[Span]:
    """Return the non-blank lines of `text`, trimmed."""
    return [line.span() for line in _LINE.finditer(text)]


def split_line(text: str, start: int, end: int, language: str = ENGLISH) -> Iterator[Span]:
    """Yield the spans of the sentences of one trimmed line. Each has a letter or a digit."""
    line = text[start:end]
    if language == ENGLISH:
        spans = _spans(line) if _INNER_STOP.search(line) else [(0, len(line))]
    else:
        spans = list(other_spans(line, language))
    for low, high in spans:
        if LETTER.search(line, low, high):
            yield start + low, start + high


# Peers copy each other's lines, and newswire repeats its paragraphs.
@lru_cache(maxsize=512)
def _spans(line: str) -> list[Span]:
    # The splitter is shown a bracket, which it knows to close a sentence, and a space in a range.
    if "[" in line or not line.isascii():
        line = _CLOSER.sub(lambda found: found[1] + ")" * len(found[2]), line)
    line = _DATE_RANGE.sub(" ", line)
    # It would cut "St. John", since "John" starts many sentences.
    line = _TITLE.sub(lambda t: t[0] if t[1].lower() in STOP_WORDS else "_", line)
    line = _NO_END.sub("_", line)
    spans, start = list[Span](), 0
    for end in [*_sure_ends(line), len(line)]:
        start = end - len(line[start:end].lstrip())
        spans += _cut(line, start, end)
        start = end
    return spans


def _cut(line: str, start: int, end: int) -> Iterator[Span]:
    """Yield the sentences of a stretch. The plainest ends are cut without the slow splitter."""
    stops = (s for s in _PLAIN_STOP.finditer(line, start, end) if _is_plain(line, s.start()))
    for stop in [*(each.start() + 1 for each in stops), end]:
        if _ANY_STOP.search(line, start, stop - 1):
            found = load_splitter().span_tokenize(line[start:stop])
            yield from ((start + low, start + high) for low, high in found)
        else:
            yield start, stop
        start = stop + 1


def _is_plain(line: str, stop: int) -> bool:
    word = line[line.rfind(" ", 0, stop) + 1 : stop]
    return not word or (word.isalpha() and not is_abbreviation(word.lower()))


def _sure_ends(line: str) -> Iterator[int]:
    """Yield the ends of sentences that the splitter would miss."""
    for stop in _ODD_STOP.finditer(line):
        if not (stop["glued"] or line.endswith(_PLAIN_TOO, 0, stop.start())):
            continue
        word = _LAST_WORD.search(line, max(stop.start() - 40, 0), stop.start())
        before = word[0] if word else ""
        if following := stop["glued"]:
            is_starter = following.lower() in STOP_WORDS
            is_word = before.isalpha() and not is_abbreviation(before.lower())
            is_end = (
                is_word
                and len(before) > 1
                and (is_starter or (before.islower() and len(before) > 3))
            )
        else:
            is_end = before in PLAIN_TOO
        if is_end:
            yield stop.end()


def sentence_spans(text: str) -> list[Span]:
    """Return the spans of the sentences of `text`. No sentence crosses a line break."""
    return [span for line in line_spans(text) for span in split_line(text, *line)]


def document_spans(text: str, headline: str | None, language: str = ENGLISH) -> list[Span]:
    """Return the spans of a document's sentences. The headline is always one sentence."""
    lines = line_spans(text)
    first = 1 if headline else 0
    body = lines[first:]
    # XSum's paragraphs are joined with nothing between them: "... on Friday.The mayor ...".
    glued = len(body) == 1 and len(_GLUED_STOP.findall(text))
    if glued and glued > len(_SPACED_STOP.findall(text)):
        body = list(_unglued(text, *body[0]))
    return lines[:first] + [span for line in body for span in split_line(text, *line, language)]


def _unglued(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in _GLUED_STOP.finditer(text, start, end):
        cut, quotes = stop.span("quotes")[0], stop["quotes"]
        closes = len(quotes) == 2 or quotes == "\u201d" or text.count('"', start, cut) % 2
        cut += bool(quotes and closes)
        yield start, cut
        start = cut
    yield start, end


def stored_spans(document: Document, language: str) -> list[Span]:
    """Return a document's sentences: its lines if it came split, or else those that are found."""
    if document.is_split:
        return [span for span in line_spans(document.text) if LETTER.search(document.text, *span)]
    return document_spans(document.text, document.headline, language)

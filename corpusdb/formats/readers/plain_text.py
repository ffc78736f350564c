"""Reads a source document that is plain text."""

import re
from itertools import pairwise
from pathlib import PurePath

from corpusdb.errors import SkippedFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import Location
from corpusdb.formats.parsing.values import normalize, one_line, storable
from corpusdb.formats.readers.reader import FileStart, Reader, Source
from corpusdb.records import Document
from corpusdb.text.cleaning import clean
from corpusdb.text.layout import CLOSERS, STOPS, WIDEST_WRAP, is_full
from corpusdb.text.words import LETTER

_TURN = re.compile(
    r"(?:[\[(]?\d{1,2}:\d\d[\d: apmAPM]{0,7}[\])]? )?"
    r"(?:([^\s:]{1,30}+(?: [^\s:]{1,30}+){0,3}+) ?(?::(?![/\d])|\uff1a)|<([^\s<>]{1,30})> )"
)
_NOTES = re.compile(r".*read.?me.*|(?:licen[cs]e|copying|changelog|requirements)\.txt", re.I)


class PlainTextReader(Reader):
    """A .txt file, which is a source document only if a docset's files lie near it."""

    gives = Document

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        # A huge text file is more likely word vectors than a document.
        if start.suffix == ".txt" and start.size > limits.FILE_BYTES:
            raise SkippedFileError(str(limits.too_large(limits.FILE_BYTES)), "too-large")
        return start.suffix == ".txt"

    @staticmethod
    def named_docset(location: Location) -> None:
        if not (name := location.parts[-1]).lower().endswith(".txt") or is_notes(name):
            raise SkippedFileError("is no source document, going by its name")

    def read(self, source: Source) -> list[Document]:
        return [make_document(PurePath(source.name).stem, source.text())]


def is_notes(name: str) -> bool:
    """Return whether a file is a README, a licence or the like."""
    return bool(_NOTES.fullmatch(name))


def make_document(
    name: str, text: str | list[str], headline: str | None = None, published: str | None = None
) -> Document:
    """Return a document whose paragraphs are unwrapped, with a blank line between each.

    A list is of sentences, which are kept as they are.
    """
    limits.check_document(whole := text if isinstance(text, str) else "\n".join(text))
    headline = one_line(clean(headline or ""))
    headline = headline if LETTER.search(headline) else None
    if is_split := isinstance(text, list):
        paragraphs = list(filter(None, (one_line(clean(sentence)) for sentence in text)))
    else:
        paragraphs = _paragraphs(normalize(clean(storable(whole), sentence_end="\n\n")))
    if headline and paragraphs[:1] != [headline]:
        paragraphs.insert(0, headline)
    return Document(name, published, headline, "\n\n".join(paragraphs), is_split)


def _paragraphs(text: str) -> list[str]:
    """Return a text's paragraphs, joining the lines that were broken only to wrap them.

    In a dialogue, each line that starts with a speaker starts a paragraph.
    """
    lines = [line.strip() for line in text.split("\n")]
    width = max(map(len, lines))
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    inner = [line for line, after in breaks if _is_open(line) and is_full(line, after, width)]
    is_wrapped = width <= WIDEST_WRAP and 2 * len(inner) >= len(breaks)

    paragraphs, turns = list[list[str]](), _turns(lines)
    for before, line in pairwise(["", *lines]):
        if not line:
            continue
        runs_on = before and _is_open(before) and line[0].islower()
        if line not in turns and (runs_on or (is_wrapped and is_full(before, line, width))):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]


def _is_open(line: str) -> bool:
    return not line.rstrip(CLOSERS + " ").endswith(tuple(STOPS))


def _turns(lines: list[str]) -> set[str]:
    """Return the lines that start a turn, if the text is a dialogue."""
    turns = [turn for line in lines if (turn := _TURN.match(line))]
    speakers = {turn[1] or turn[2] for turn in turns}
    is_dialogue = len(speakers) < len(turns) or 2 * len(turns) > sum(map(bool, lines))
    return {turn.string for turn in turns} if is_dialogue else set()

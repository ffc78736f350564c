"""Sets the size limits on input, each far above any real data. docs/inputs.md lists them."""

import re
from collections.abc import Iterable

from corpusdb.errors import BrokenFileError
from corpusdb.records import Pyramid, Span
from corpusdb.text.layout import STOPS

MB = 1 << 20

FILE_BYTES = 256 * MB
SUMMARY_BYTES = 1 * MB
MARKUP_BYTES = 16 * MB
"""The largest pyramid, annotation or topic file."""
STREAMED_BYTES = 65_536 * MB
"""The largest file that is read a line at a time."""
LINE_BYTES = 32 * MB
BAD_LINES = 1_000

EXPANSION, EXPANSION_BYTES = 200, 16 * MB
"""An archive may expand to `EXPANSION` times its size, plus `EXPANSION_BYTES`."""
PASSED_OVER_BYTES = 2_048 * MB
"""A tar may also hold this much in members that are skipped, but have to be decompressed."""
ARCHIVE_DEPTH = 5
FOLDER_DEPTH = 100

DOCUMENT_CHARACTERS = 4_000_000
PYRAMID_CHARACTERS = 1_000_000
SUMMARY_CHARACTERS = 100_000
SENTENCE_CHARACTERS = 20_000
PATH_CHARACTERS = 1_000
NAME_CHARACTERS = 300
REFERENCES = 1_000
SCUS = 2_000
PARTS = 20_000

_UNBROKEN = re.compile(rf"[^{STOPS}\n]+")


def too_large(most: int, remedy: str = "split it") -> BrokenFileError:
    """Return the error for a file that has more than `most` bytes."""
    return BrokenFileError("too-large", f"is over {most // MB:,} MB; {remedy}", None)


def at_most(count: int, most: int, what: str, remedy: str, line: int | None = None) -> None:
    """Refuse a count above `most`. `what` words it, as in "a summary has {} characters"."""
    if count > most:
        message = f"{what.format(f'{count:,}')}, and the limit is {most:,}; {remedy}"
        raise BrokenFileError("too-large", message, line)


def check_name(name: str | None, line: int | None = None) -> None:
    """Refuse a name that is too long for PostgreSQL to index."""
    at_most(len(name or ""), NAME_CHARACTERS, "a name has {} characters", "shorten it", line)


def check_summary(text: str, line: int | None = None) -> None:
    """Refuse a text that is too long to be a summary."""
    remedy = "check that it is a summary, and only one"
    at_most(len(text), SUMMARY_CHARACTERS, "a summary has {} characters", remedy, line)


def check_document(text: str, line: int | None = None) -> None:
    """Refuse a text that is too long to be one document."""
    remedy = "split it into several documents"
    at_most(len(text), DOCUMENT_CHARACTERS, "a document has {} characters", remedy, line)


def check_pyramid(text: str, scus: int, line: int | None = None) -> None:
    """Refuse a pyramid with too many SCUs, or too much text in its references."""
    remedy = "check that it is the pyramid of one docset"
    at_most(len(text), PYRAMID_CHARACTERS, "its references have {} characters", remedy, line)
    at_most(scus, SCUS, "a pyramid has {} SCUs", remedy, line)


def check_made_pyramid(pyramid: Pyramid) -> Pyramid:
    """Return a pyramid that a model made, or refuse it as `build` would refuse its file."""
    parts = sum(len(each.parts) for scu in pyramid.scus for each in scu.contributors)
    for count, most, what in (
        (len(pyramid.references), REFERENCES, "references"),
        (len(pyramid.text), PYRAMID_CHARACTERS, "characters"),
        (len(pyramid.scus), SCUS, "SCUs"),
        (parts, PARTS, "parts"),
    ):
        remedy = "give fewer or shorter references"
        at_most(count, most, f"the pyramid would have {{}} {what}", remedy)
    return pyramid


def check_sentences(spans: Iterable[Span]) -> None:
    """Refuse a document with a sentence that is too long."""
    longest = max((end - start for start, end in spans), default=0)
    remedy = "break it up with full stops or blank lines"
    at_most(longest, SENTENCE_CHARACTERS, "a sentence has {} characters", remedy)


def check_unsplit(text: str) -> None:
    """Refuse a text with too long a stretch between full stops, before it is split."""
    if len(text) > SENTENCE_CHARACTERS:
        check_sentences(found.span() for found in _UNBROKEN.finditer(text))

"""Reads a reference or peer summary, which is plain text."""

from collections.abc import Iterator
from typing import cast

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import Location
from corpusdb.formats.parsing import names
from corpusdb.formats.parsing.rouge_html import without_rouge_html
from corpusdb.formats.parsing.values import normalize, storable
from corpusdb.formats.readers.reader import FileStart, NamedDocset, Reader, Source
from corpusdb.records import DocsetSettings, PeerSummary, Record, ReferenceSummary, Summary
from corpusdb.text.cleaning import clean


class SummaryReader(Reader):
    """A summary in a file that is named as NIST's are, such as `D0601.M.250.A.1`."""

    gives = Summary
    most_bytes = limits.SUMMARY_BYTES

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        named = names.summary_name(start.name)
        return bool(named and not named.annotator)

    @staticmethod
    def named_docset(location: Location) -> NamedDocset | None:
        named = names.summary_name(location.parts[-1])
        return NamedDocset(named.docset) if named else None

    def read(self, source: Source) -> Iterator[Record]:
        named = cast(names.SummaryName, names.summary_name(source.name))
        summary = read_summary(named.author, source.text())
        is_reference = names.role_of(named.author) == "reference"
        yield DocsetSettings(word_limit=named.word_limit)
        yield ReferenceSummary(summary) if is_reference else PeerSummary(summary, None, None)


def make_summary(author: str, text: str) -> Summary:
    """Return a clean summary. Its lines are trimmed, so that a file equals its copy in a .pan."""
    limits.check_summary(text := clean(storable(text)))
    return Summary(author, "\n".join(line.strip() for line in normalize(text).strip().split("\n")))


def read_summary(author: str, text: str) -> Summary:
    """Return the summary in a file. A peer may be empty, but an empty reference is refused."""
    summary = make_summary(author, without_rouge_html(text))
    if not summary.text and names.role_of(author) == "reference":
        raise BrokenFileError("empty", "is an empty reference; replace it with a good copy")
    return summary

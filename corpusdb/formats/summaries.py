"""Reads a reference or peer summary, which is plain text."""

from corpusdb.errors import BrokenFileError
from corpusdb.formats import limits, names
from corpusdb.formats.decoding import normalize
from corpusdb.records import Summary


def make_summary(author: str, text: str) -> Summary:
    """The same record for a summary's own file as for its copy in a .pan or .pyr."""
    limits.check_summary(text)
    return Summary(author, "\n".join(line.strip() for line in normalize(text).strip().split("\n")))


def read_summary(author: str, text: str) -> Summary:
    """A system may have submitted nothing, but an empty reference is a damaged file."""
    if not text.strip() and names.role_of(author) == "reference":
        raise BrokenFileError("empty", "is an empty reference; replace it with a good copy")
    return make_summary(author, text)

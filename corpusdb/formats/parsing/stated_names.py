"""Reads and writes the comment that ends an exported .pyr or .pan file.

The comment states the dataset, docset, peer and annotator, which a file's name cannot always carry.
DUCView drops it on saving, so a file that somebody else has worked on loses the annotator's name.
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from corpusdb.formats.parsing.values import one_line

_COMMENT = re.compile(r"<!-- corpusdb: (\S+) -->\s*\Z")
_LONGEST = 1 << 14


class StatedNames(NamedTuple):
    """The names in a file's last comment. Each is empty if the comment does not state it."""

    dataset: str = ""
    docset: str = ""
    peer: str = ""
    annotator: str = ""

    def comment(self) -> bytes:
        """Return the line to end a file with."""
        fields = urlencode({key: name for key, name in self._asdict().items() if name})
        # An XML comment may not hold two hyphens in a row.
        return f"<!-- corpusdb: {fields.replace('-', '%2D')} -->\n".encode()


def stated_names(text: str) -> StatedNames:
    """Return the names that a file's last line states."""
    found = _COMMENT.search(text[-_LONGEST:])
    fields = dict(parse_qsl(found[1] if found else ""))
    return StatedNames(*(one_line(fields.get(key, "")) for key in StatedNames._fields))

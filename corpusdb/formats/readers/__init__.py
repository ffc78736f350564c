"""Lists the readers, one for each input format, and chooses the reader for a file."""

from itertools import chain

from corpusdb.errors import SkippedFileError
from corpusdb.formats.readers.aligned import AlignedReader
from corpusdb.formats.readers.clausie import ClausieReader
from corpusdb.formats.readers.docset_table import TableReader
from corpusdb.formats.readers.ducview import AnnotationReader, PyramidReader
from corpusdb.formats.readers.line_pairs import LinePairReader
from corpusdb.formats.readers.newswire import NewswireReader
from corpusdb.formats.readers.ottawa import OttawaReader
from corpusdb.formats.readers.plain_text import PlainTextReader
from corpusdb.formats.readers.pyreval import PyrEvalReader
from corpusdb.formats.readers.reader import FileStart, Reader
from corpusdb.formats.readers.summaries import SummaryReader
from corpusdb.formats.readers.textless import TextlessReader
from corpusdb.formats.readers.topics import TopicReader

READERS: list[type[Reader]] = [
    PyrEvalReader,
    PyramidReader,
    AnnotationReader,
    TopicReader,
    NewswireReader,
    SummaryReader,
    OttawaReader,
    LinePairReader,
    TableReader,
    TextlessReader,
    ClausieReader,
    AlignedReader,
    PlainTextReader,
]
"""A file goes to the first reader that claims its content, or else the first to claim its name."""


def identify(name: str, head: bytes, size: int = 0) -> type[Reader]:
    """Return the reader of a file that starts with `head`, or raise `SkippedFileError`."""
    start = FileStart(name, head, size)
    by_content = (reader for reader in READERS if reader.claims_content(start))
    for reader in chain(by_content, (reader for reader in READERS if reader.claims_name(start))):
        return reader
    raise SkippedFileError("is in no format that corpusdb reads; see docs/inputs.md")

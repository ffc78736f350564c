"""Reads the summaries that `rouge` and `score` are given as files."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from corpusdb.errors import BrokenFileError, CorpusError, SkippedFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import (
    ARCHIVE_SUFFIX,
    READ_FAULTS,
    Location,
    Problem,
    issue_for,
)
from corpusdb.formats.files.walking import HEAD_BYTES, is_litter
from corpusdb.formats.parsing import names
from corpusdb.formats.parsing.rouge_html import without_rouge_html
from corpusdb.formats.parsing.text_files import read_text
from corpusdb.formats.readers import identify
from corpusdb.formats.readers.ducview import DucViewReader
from corpusdb.formats.readers.summaries import make_summary
from corpusdb.formats.readers.tables import SUFFIXES
from corpusdb.records import Annotation, Docset, Pyramid

_TABLES = (*SUFFIXES, ".xlsx")
_IS_TABLE = (
    "is not one summary but a table; give each summary a plain-text file, or store them with"
    " `corpusdb build`, as the peers of docsets in JSONL"
)
_is_json_rows = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:').match


class SummaryFile(NamedTuple):
    """A file's path as given and its text. A .pan has its annotation too."""

    path: str
    text: str
    docset: str | None = None
    annotation: Annotation | None = None


def read_summary_files(paths: Iterable[str]) -> list[SummaryFile]:
    """Return the summaries in the order given. A folder stands for the files in it."""
    return [_read(file) for path in paths for file in _files(path)]


def is_one_summary(path: str) -> bool:
    """Return whether a path is a plain file, and no folder, table or archive."""
    is_table = Path(path).suffix.lower() in _TABLES
    return os.path.isfile(path) and not is_table and not ARCHIVE_SUFFIX.search(path)


def _files(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        return
    try:
        listed = sorted(name for name in os.listdir(path) if not name.startswith("."))
    except OSError as error:
        raise CorpusError(f"{path}: {issue_for(error).message}") from error
    paths = (os.path.join(path, name) for name in listed if not is_litter((name,)))
    if not (files := list(filter(os.path.isfile, paths))):
        raise CorpusError(f"{path}: is a folder with no files in it; name the summaries' own")
    yield from files


def _read(path: str) -> SummaryFile:
    shown, name = Location.of(path).shown, Path(path).name
    try:
        with open(path, "rb") as stream:
            data = stream.read(limits.MARKUP_BYTES + 1)
        if len(data) > limits.MARKUP_BYTES:
            raise limits.too_large(limits.MARKUP_BYTES, "give each summary its own file")
        if Path(name).suffix.lower() in _TABLES:
            raise BrokenFileError("not-summary", _IS_TABLE, None)
        text, annotation, gives = read_text(data, []), None, None
        with suppress(SkippedFileError):
            gives = identify(name, data[:HEAD_BYTES]).gives
        if gives in (Annotation, Pyramid, Docset):
            record = DucViewReader().read(text, []) if gives is Annotation else None
            if not isinstance(record, Annotation):
                message = "is not one summary; store it with `corpusdb build`, or give plain text"
                raise BrokenFileError("not-summary", message, None)
            text, annotation = record.text, record
        elif _is_json_rows(text):
            raise BrokenFileError("not-summary", _IS_TABLE, None)
        text = make_summary(name, without_rouge_html(text)).text
    except READ_FAULTS as error:
        raise CorpusError(str(Problem(shown, issue_for(error)))) from error
    named = names.summary_name(name)
    return SummaryFile(shown, text, named.docset if named else None, annotation)

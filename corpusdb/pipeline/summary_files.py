"""Reads the summaries that `rouge` and `score` are given as files."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats import limits, names
from corpusdb.formats.decoding import decode
from corpusdb.formats.ducview import DucViewReader
from corpusdb.formats.kinds import HEAD_BYTES, detect, is_litter
from corpusdb.formats.locations import Location, unreadable
from corpusdb.formats.summaries import make_summary
from corpusdb.records import Annotation

_LARGEST = limits.BYTES_OF_KIND["annotation"]


class SummaryFile(NamedTuple):
    """A file's path as given and its text. A .pan has its annotation too."""

    path: str
    text: str
    docset: str | None
    annotation: Annotation | None


def read_summary_files(paths: Iterable[str]) -> list[SummaryFile]:
    """In the order given. A folder stands for the files in it."""
    return [_read(file) for path in paths for file in _files(path)]


def _files(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        return
    try:
        listed = sorted(name for name in os.listdir(path) if not name.startswith("."))
    except OSError as error:
        raise CorpusError(f"{path}: {unreadable(error).message}") from error
    own = (os.path.join(path, name) for name in listed if not is_litter((name,)))
    if not (files := list(filter(os.path.isfile, own))):
        raise CorpusError(f"{path}: is a folder with no files in it; name the summaries' own")
    yield from files


def _read(path: str) -> SummaryFile:
    shown, name = Location.of(path).shown, Path(path).name
    try:
        with open(path, "rb") as stream:
            data = stream.read(_LARGEST + 1)
        if len(data) > _LARGEST:
            raise limits.too_large(_LARGEST, "give each summary its own file")
        text, annotation = decode(data, []), None
        if (kind := detect(name, data[:HEAD_BYTES])) in ("annotation", "pyramid", "docsets"):
            record = None if kind == "docsets" else DucViewReader().read(text, [])
            if not isinstance(record, Annotation):
                message = "is not one summary; store it with `corpusdb build`, or give plain text"
                raise BrokenFileError("not-summary", message, None)
            text, annotation = record.text, record
        text = make_summary(name, text).text
    except OSError as error:
        raise CorpusError(f"{shown}: {unreadable(error).message}") from error
    except BrokenFileError as error:
        raise CorpusError(f"{shown}{f':{error.line}' if error.line else ''}: {error}") from error
    named = names.summary_name(name)
    return SummaryFile(shown, text, named.docset if named else None, annotation)

"""Reads a pair of files like test.source and test.target, which have one example on each line."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import (
    LEFT_OUT,
    READ_FAULTS,
    Folder,
    Rejected,
    issue_for,
    skipped,
)
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.parsing.columns import TableOptions
from corpusdb.formats.parsing.shard_names import PAIRED, dataset_and_split
from corpusdb.formats.parsing.text_files import read_lines
from corpusdb.formats.readers.collection import with_sections
from corpusdb.formats.readers.docset_table import TableReader
from corpusdb.formats.readers.reader import FileStart, InputFile, Reader, Source

_PARTNERS = {"source": "target", "src": "tgt", "target": "source", "tgt": "src"}
_Entry = InputFile | Rejected


class LinePairReader(Reader):
    """A file like `test.source` or `test.tgt`. A pair goes on to `TableReader` as one table."""

    is_read_at_once = True
    most_bytes = limits.STREAMED_BYTES

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        # fairseq's train.bpe.source holds the numbers of the tokens of train.source.
        return bool(PAIRED.search(start.name)) and ".bpe." not in start.name.lower()

    @classmethod
    def regroup(
        cls, files: list[InputFile], spool: Spool, options: TableOptions
    ) -> Iterator[_Entry]:
        sides = defaultdict[tuple[Folder, str, str], list[InputFile]](list)
        for file in files:
            if file.reader is cls and (found := PAIRED.search(file.name)):
                sides[file.folder, file.name[: found.start()], found[1].lower()].append(file)
            else:
                yield file
        # In order of path, a cleaned file comes after the one that it was made from.
        for (folder, stem, side), (*others, file) in sides.items():
            for other in others:
                yield skipped(other.location, f"is not read, since {file.name} is", LEFT_OUT)
            if not (partners := sides.get((folder, stem, _PARTNERS[side]))):
                message = f"is read only with its .{_PARTNERS[side]} file; give their folder"
                is_meant = dataset_and_split([file.name])[1]
                yield skipped(file.location, message, LEFT_OUT if is_meant else "no-partner")
            elif side in ("source", "src"):
                yield from _as_table(Source(file), Source(partners[-1]), spool)


def _as_table(documents: Source, references: Source, spool: Spool) -> list[_Entry]:
    try:
        content = spool.add(_json_lines(documents, references))
    except READ_FAULTS as error:
        return [Rejected(documents.file.location, issue_for(error))]
    issues = tuple(documents.issues)
    table = replace(documents.file, reader=TableReader, content=content, issues=issues)
    return [table, *with_sections(references, [], TableReader, spool)]


def _json_lines(documents: Source, references: Source) -> Iterator[bytes]:
    """Yield a row for each pair of lines. Blank lines at the files' ends make none."""
    counts, blank, is_uneven = [0, 0], 0, False
    for pair in zip_longest(_lines(documents), _lines(references)):
        counts = [count + (line is not None) for count, line in zip(counts, pair, strict=True)]
        if not any(pair):
            blank += 1
            continue
        is_uneven |= None in pair
        row = json.dumps({"document": pair[0], "reference": pair[1]}, ensure_ascii=False)
        yield b'{"document": "", "reference": ""}\n' * blank + f"{row}\n".encode()
        blank = 0
    if is_uneven:
        message = (
            f"has {counts[0]:,} lines, but {references.name} has {counts[1]:,}; give each document"
            " and its reference the same line"
        )
        raise BrokenFileError("line-count", message, None)


def _lines(source: Source) -> Iterator[str]:
    with source.open() as stream:
        for line in read_lines(stream, source.issues, is_aligned=True):
            if isinstance(line, BrokenFileError):
                raise BrokenFileError(line.kind, f"{source.name} {line}", line.line)
            yield line.strip()

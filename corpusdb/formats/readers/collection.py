"""Defines the base classes for readers of files that hold many docsets.

Such a file is cut into sections, one for each docset. Each section is then checksummed, stored and
refused like a file of its own, so one bad or changed row does not affect the others.
"""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, cast

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files.locations import READ_FAULTS, Rejected, issue_for
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.parsing.columns import TableOptions
from corpusdb.formats.readers.reader import InputFile, Reader, Source
from corpusdb.records import Gap, ImportedLabels, Issue, MarkedSCU, MarkedSentence, Record, Section


class SectionReader(Reader, ABC):
    """The base class for a format that is read one docset's section at a time.

    A subclass implements `read_section`. The sections come from some reader's `regroup`, which
    makes them with `with_sections`. If each file can be cut up on its own, subclass
    `CollectionReader`, which does that for you.
    """

    @abstractmethod
    def read_section(self, section: Section, issues: list[Issue]) -> Iterable[Record]:
        """Return the records in one section, and add any repairs and warnings to `issues`.

        `section.content` has been saved as JSON and loaded again, so its tuples are now lists.
        Raise `BrokenFileError` to refuse this section alone.
        """

    def read(self, source: Source) -> Iterable[Record]:
        section = cast(Section, source.file.section)._replace(content=json.loads(source.data()))
        return self.read_section(section, source.issues)


class CollectionReader(SectionReader):
    """The base class for a format in which one file holds many docsets, and needs no other file.

    A subclass claims its files and sets `gives`, as any `Reader` does. It implements `split` to cut
    a file into sections, and `read_section` to read one of them.
    """

    is_read_at_once = True

    @staticmethod
    @abstractmethod
    def split(source: Source) -> Iterable[Section | BrokenFileError]:
        """Return a `Section` for each docset in a file, with content that can be saved as JSON.

        To refuse one docset, give a `BrokenFileError` in its place. To refuse the whole file, raise
        the error.
        """

    @classmethod
    def regroup(
        cls, files: list[InputFile], spool: Spool, options: TableOptions
    ) -> Iterator[InputFile | Rejected]:
        for file in files:
            if file.reader is not cls or file.section:
                yield file
                continue
            try:
                source = Source(file)
                yield from whole_or_refused(with_sections(source, cls.split(source), cls, spool))
            except READ_FAULTS as error:
                yield Rejected(file.location, issue_for(error))


def whole_or_refused(entries: list[InputFile | Rejected]) -> list[InputFile | Rejected]:
    """Return a file's entries, or one refusal of the whole file if every section was refused."""
    refused = [entry for entry in entries[1:] if isinstance(entry, Rejected)]
    if refused and len(refused) == len(entries) - 1:
        return [Rejected(entries[0].location, refused[0].issue)]
    return entries


def with_sections(
    source: Source,
    sections: Iterable[Section | Gap | BrokenFileError],
    reader: type[SectionReader],
    spool: Spool,
    dataset: str | None = None,
) -> list[InputFile | Rejected]:
    """Return an entry for the whole file, which gives no records, and one for each section."""
    entries: list[InputFile | Rejected] = []
    whole, refused = source.file.location, set[int | None]()
    names, gaps = set[str](), list[tuple[int, str | None]]()
    for each in sections:
        if not isinstance(each, Section):
            gaps.append((len(names), each.split if isinstance(each, Gap) else None))
        if isinstance(each, Gap):
            continue
        if isinstance(each, BrokenFileError):
            # All the rows of a JSON array may be on one line.
            name = f"line {each.line}" + f" ({len(entries)})" * (each.line in refused)
            entries.append(Rejected(replace(whole, section=name), issue_for(each)))
            refused.add(each.line)
            continue
        name = f"{each.dataset}:{each.docset}" if each.dataset and not dataset else each.docset
        # An id may stand in several splits of one file.
        name += f"~{each.identity.split}" if name in names and each.identity else ""
        names.add(name)
        data = json.dumps(each.content, default=str).encode()
        sha256, place = hashlib.sha256(data).hexdigest(), each._replace(content=None)
        entries.append(
            InputFile(replace(whole, section=name), reader, sha256, spool.add([data]), place)
        )
    place = Section(dataset, "", None, None)
    return [
        InputFile(whole, Reader, source.sha256, b"", place, tuple(source.issues), tuple(gaps)),
        *entries,
    ]


def imported_labels(origin: str, section: Section) -> ImportedLabels:
    """Return the labels of a section whose content was a list of `MarkedSentence`."""
    rows = map(MarkedSentence._make, cast(list[Any], section.content))
    marked = [row._replace(scus=tuple(map(MarkedSCU._make, row.scus))) for row in rows]
    return ImportedLabels(origin, marked)

"""Decides which .txt files are source documents, and whose. Most in NIST's folders are not."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import PurePath

from sqlalchemy import Connection, exists, func, select

from corpusdb.db import schema as db
from corpusdb.formats import names
from corpusdb.formats.locations import Rejected, path_parts, skipped
from corpusdb.pipeline.home import Folder, Home, Neighbours
from corpusdb.pipeline.ledger import Ledger
from corpusdb.pipeline.read import ScoredAnnotation, SplitDocument, read_marked, read_one
from corpusdb.pipeline.scan import InputFile
from corpusdb.records import MarkedSentence, Pyramid
from corpusdb.text.words import letters_of, text_sha256

AMBIGUOUS = "ambiguous-docset"

_NOTES = re.compile(r".*read.?me.*|(?:licen[cs]e|copying|changelog|requirements)\.txt", re.I)
_DOCUMENT_FOLDER = re.compile(r"(?:.*[\W_])?(?:doc(?:ument)?|source|input|article|text)s?", re.I)
_SUMMARY_FOLDER = re.compile(
    r"(?:.*[\W_])?(?:(?:ref(?:erence)?|model|peer|system)s?|summar(?:y|ies))", re.I
)
# A stored pyramid claims text files only this many folders up from them.
_REACH = 2
_IF_SOURCE = "if it is a source document, put it in a folder named docs"


def homeless(file: InputFile) -> Rejected:
    """The skip of a text file that no docset claims."""
    if not _could_be_document(file):
        return skipped(file.location, "is no source document, going by its name")
    message = "is plain text with no pyramid of its own beside it; give a .pyr in the same call"
    return skipped(file.location, message, "no-pyramid")


def _could_be_document(file: InputFile) -> bool:
    return file.name.lower().endswith(".txt") and not is_notes(file.name)


def is_notes(name: str) -> bool:
    """Whether a file is a README, a licence or the like."""
    return bool(_NOTES.fullmatch(name))


def find_text_homes(
    connection: Connection, ledger: Ledger, files: Sequence[InputFile], homes: Mapping[str, Home]
) -> tuple[dict[str, Home], list[Rejected]]:
    """The home, by path, of each text file that is a document, and the skips of the others."""
    placer = _Placer(connection, ledger, files, homes)
    found = {f.location.path: placer.place(f) for f in files if f.kind == "text"}
    return (
        {path: home.borrowed() for path, home in found.items() if isinstance(home, Home)},
        [entry for entry in found.values() if isinstance(entry, Rejected)],
    )


class _Placer:
    def __init__(
        self,
        connection: Connection,
        ledger: Ledger,
        files: Sequence[InputFile],
        homes: Mapping[str, Home],
    ) -> None:
        self._connection, self._ledger = connection, ledger
        self._texts = [file for file in files if file.kind == "text" and _could_be_document(file)]
        self._files: defaultdict[Home, list[InputFile]] = defaultdict(list)
        for file in files:
            if home := homes.get(file.location.path):
                self._files[Home(*home[:2])].append(file)
        self._summaries: dict[Home, set[str]] = {}

    def place(self, file: InputFile) -> Home | Rejected:
        if not _could_be_document(file):
            return homeless(file)
        common, near = self._candidates(file)
        if not near or near & self._have_other_documents:
            return homeless(file)
        if len(near) > 1:
            listed = ", ".join(sorted(home.docset for home in near)[:4])
            message = (
                f"could be a document of several docsets ({listed}), so it is left out;"
                " put it in a folder named after its pyramid"
            )
            return skipped(file.location, message, AMBIGUOUS)
        (home,) = near
        text, between = _text_of(file), file.folder[len(common) :]
        reason = "is empty" if text == "" else None
        if not any(map(_DOCUMENT_FOLDER.fullmatch, between)):
            # DUCView is fed summaries as .txt files, and a peer would be traced to itself.
            if any(map(_SUMMARY_FOLDER.fullmatch, between)):
                reason = f"lies in a folder of summaries; {_IF_SOURCE}"
            elif letters_of(text or "") in self._summaries_of(home):
                reason = f"repeats a summary of {home.docset}; {_IF_SOURCE}"
        return skipped(file.location, reason) if reason else home

    def _candidates(self, file: InputFile) -> tuple[Folder, set[Home]]:
        """The docsets that claim a file most strongly, and the folder from which they do."""
        if labelled := self._labelled.get(file.location.path):
            return file.folder, labelled
        common, near = self._given.nearest(file.folder)
        around, stored = self._stored_nearby.nearest(file.folder)
        if len(around) > len(common) and len(file.folder) - len(around) <= _REACH:
            common, near = around, stored
        for depth in range(len(file.folder), 0, -1):
            step = file.folder[depth - 1]
            if (named := names.folder_docset(step)) and named[1]:
                return file.folder[:depth], {Home.of(named[0])}
            own = {home for home in near if home.docset.lower() == step.lower()}
            # A folder that holds other pyramids too says nothing, whatever its name.
            if own and len(self._given.below(file.folder[:depth])) < 2:
                return file.folder[:depth], own
        if known := self._stored_homes.get(file.location.path):
            return common, {known}
        if siblings := self._labelled_folders.get(file.folder):
            return file.folder, siblings
        # NIST's packages are full of notes and tables in .txt files.
        is_nist = any(names.is_nist_docset(home.docset) for home in near)
        is_meant = len(near) == 1 and _DOCUMENT_FOLDER.fullmatch(file.folder[-1])
        return common, set() if is_nist and not is_meant else near

    @cached_property
    def _given(self) -> Neighbours:
        return Neighbours((f.folder, home) for home, own in self._files.items() for f in own)

    @cached_property
    def _stored_nearby(self) -> Neighbours:
        stored = self._stored(db.file_record.c.pyramid_id, db.file_record.c.annotation_id)
        return Neighbours((path_parts(path)[:-1], home) for path, home in stored.items())

    @cached_property
    def _stored_homes(self) -> dict[str, Home]:
        return self._stored(db.file_record.c.document_id)

    def _stored(self, *records: object) -> dict[str, Home]:
        """The home of each stored file that gave one of these kinds of record."""
        gave = exists().where(db.file_record.c.source_file_id == db.source_file.c.id)
        condition = gave.where(func.coalesce(*records, None).is_not(None))
        return self._ledger.homes(self._connection, condition)

    @cached_property
    def _have_other_documents(self) -> set[Home]:
        """Beside documents in another format, a .txt file is somebody's notes."""
        stored = self._stored_homes.items()
        return {home for path, home in stored if not path.lower().endswith(".txt")} | {
            home
            for home, own in self._files.items()
            if any(file.kind in ("document", "docsets") for file in own)
        }

    @cached_property
    def _labelled(self) -> dict[str, set[Home]]:
        """The docsets whose imported labels have the name of a file, and a hash from its text."""
        marks: defaultdict[str, dict[Home, MarkedSentence]] = defaultdict(dict)
        for home, own in self._files.items():
            for file in own:
                for mark in read_marked(file) if file.kind == "restored" else ():
                    marks[mark.document_name].setdefault(home, mark)
        found: defaultdict[str, set[Home]] = defaultdict(set)
        for file in self._texts:
            if named := marks.get(PurePath(file.name).stem):
                text = _text_of(file) or ""
                for home, mark in named.items():
                    if text_sha256(text[mark.char_start : mark.char_end]) == mark.text_sha256:
                        found[file.location.path].add(home)
        return found

    @cached_property
    def _labelled_folders(self) -> dict[Folder, set[Home]]:
        found: defaultdict[Folder, set[Home]] = defaultdict(set)
        for file in self._texts:
            found[file.folder] |= self._labelled.get(file.location.path, set())
        return found

    def _summaries_of(self, home: Home) -> set[str]:
        if home not in self._summaries:
            texts = [text for file in self._files.get(home, ()) for text in _summary_texts(file)]
            for table in (db.summary, db.pyramid):
                stored = select(table.c.text).join(db.docset).where(db.docset.c.name == home.docset)
                texts += self._connection.scalars(stored)
            self._summaries[home] = set(map(letters_of, texts)) - {""}
        return self._summaries[home]


def _text_of(file: InputFile) -> str | None:
    """The text as a document, unless the file is broken."""
    return next((r.document.text for r in read_one(file) if isinstance(r, SplitDocument)), None)


def _summary_texts(file: InputFile) -> Iterator[str]:
    for record in read_one(file) if file.kind in ("pyramid", "annotation") else ():
        if isinstance(record, ScoredAnnotation):
            yield record.annotation.text
        pyramid = record.annotation.pyramid if isinstance(record, ScoredAnnotation) else record
        if isinstance(pyramid, Pyramid):
            yield pyramid.text
            yield from (pyramid.text[each.start : each.end] for each in pyramid.references)

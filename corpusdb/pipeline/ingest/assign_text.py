"""Decides which .txt files are source documents, and which docset each belongs to.

A file goes to the docset that a folder above it is named after, or else to the one docset whose
files are nearest. It is skipped if several are as near, or if that docset has documents in another
format. Unless it is in a folder with a name like `docs`, it is also skipped if it lies in a folder
of summaries, or repeats a summary. Beside NIST's files, most .txt files are notes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import cast

from sqlalchemy import Connection, exists, select

from corpusdb.db import schema as db
from corpusdb.formats.files.locations import Folder, path_parts
from corpusdb.formats.parsing import names
from corpusdb.formats.readers.reader import InputFile
from corpusdb.pipeline.ingest.assignment import Assignment, Neighbours
from corpusdb.pipeline.ingest.pending_files import AMBIGUOUS, PendingFiles
from corpusdb.pipeline.ingest.stored_files import StoredFiles
from corpusdb.records import (
    Annotation,
    Docset,
    Document,
    ImportedLabels,
    MarkedSentence,
    PeerSummary,
    Pyramid,
)
from corpusdb.text.words import letters_of, text_sha256

_DOCUMENT_FOLDER = re.compile(r"(?:.*[\W_])?(?:doc(?:ument)?|source|input|article|text)s?", re.I)
_SUMMARY_FOLDER = re.compile(
    r"(?:.*[\W_])?(?:(?:ref(?:erence)?|model|peer|system)s?|summar(?:y|ies))", re.I
)
# A stored pyramid claims text files only this many folders up from them.
_REACH = 2
_IF_SOURCE = "if it is a source document, put it in a folder named docs"
UNCLAIMED = "is plain text with no pyramid of its own beside it; give a .pyr in the same call"


def assign_texts(connection: Connection, stored_files: StoredFiles, pending: PendingFiles) -> None:
    """Assign or skip each document whose path names no docset."""
    if texts := pending.waiting(Document):
        assigner = _TextAssigner(connection, stored_files, pending, texts)
        for file in texts:
            assigner.assign(file)


class _TextAssigner:
    """Assigns .txt files to docsets, going by the other files: those just assigned or stored."""

    def __init__(
        self,
        connection: Connection,
        stored_files: StoredFiles,
        pending: PendingFiles,
        texts: Sequence[InputFile],
    ) -> None:
        self._connection, self._pending = connection, pending
        self._guides = stored_files.guided_by(db.docset.c.id)
        self._files: defaultdict[Assignment, list[InputFile]] = defaultdict(list)
        for file, docset in pending.assigned():
            self._files[docset.plain()].append(file)
        self._given = Neighbours((file.folder, docset) for file, docset in pending.assigned())

        record = db.file_record.c
        gave = exists().where(record.source_file_id == db.source_file.c.id)
        marked = record.pyramid_id.is_not(None) | record.annotation_id.is_not(None)
        pyramids = stored_files.assignments(connection, gave.where(marked))
        self._stored_nearby = Neighbours((path_parts(p)[:-1], d) for p, d in pyramids.items())
        self._stored = stored_files.assignments(
            connection, gave.where(record.document_id.is_not(None))
        )

        # Beside documents in another format, a .txt file is somebody's notes.
        self._have_documents = {
            d for p, d in self._stored.items() if not p.lower().endswith(".txt")
        }
        self._have_documents |= {docset.plain() for _, docset in pending.assigned(Document, Docset)}

        self._labelled = self._labelled_texts(texts)
        self._labelled_folders: defaultdict[Folder, set[Assignment]] = defaultdict(set)
        for file in texts:
            self._labelled_folders[file.folder] |= self._labelled.get(file.location.path, set())
        self._summaries: dict[Assignment, set[str]] = {}

    def assign(self, file: InputFile) -> None:
        common, near = self._candidates(file)
        if not near or near & self._have_documents:
            self._pending.skip(file, UNCLAIMED, "no-pyramid")
        elif len(near) > 1:
            listed = ", ".join(sorted(each.docset for each in near)[:4])
            message = (
                f"could be a document of several docsets ({listed}), so it is left out;"
                " put it in a folder named after its pyramid"
            )
            self._pending.skip(file, message, AMBIGUOUS)
        elif reason := self._objection(file, min(near), file.folder[len(common) :]):
            self._pending.skip(file, reason)
        else:
            self._pending.assign(file, min(near).borrowed())

    def _objection(self, file: InputFile, docset: Assignment, between: Folder) -> str | None:
        """Return why a file is no source document of a docset, or None if it may be one.

        `between` has the folders that lead from the docset's files down to this one.
        """
        text = self._text_of(file)
        if not any(map(_DOCUMENT_FOLDER.fullmatch, between)):
            # DUCView is fed summaries as .txt files, and a peer would be traced to itself.
            if any(map(_SUMMARY_FOLDER.fullmatch, between)):
                return f"lies in a folder of summaries; {_IF_SOURCE}"
            if letters_of(text or "") in self._summaries_of(docset):
                return f"repeats a summary of {docset.docset}; {_IF_SOURCE}"
        return "is empty" if text == "" else None

    def _candidates(self, file: InputFile) -> tuple[Folder, set[Assignment]]:
        """Return the folder from which docsets claim a file most strongly, and those docsets."""
        if labelled := self._labelled.get(file.location.path):
            return file.folder, labelled
        common, near = self._given.nearest(file.folder)
        around, stored = self._stored_nearby.nearest(file.folder)
        if len(around) > len(common) and len(file.folder) - len(around) <= _REACH:
            common, near = around, stored
        for depth in range(len(file.folder), 0, -1):
            step = file.folder[depth - 1]
            if (named := names.folder_docset(step)) and named[1]:
                return file.folder[:depth], {Assignment.of(named[0])}
            named_so = {each for each in near if each.docset.lower() == step.lower()}
            # A folder that holds other pyramids too says nothing, whatever its name.
            if named_so and len(self._given.below(file.folder[:depth])) < 2:
                return file.folder[:depth], named_so
        if known := self._stored.get(file.location.path):
            return common, {known}
        if siblings := self._labelled_folders.get(file.folder):
            return file.folder, siblings
        # NIST's packages are full of notes and tables in .txt files.
        is_nist = any(names.is_nist_docset(each.docset) for each in near)
        is_meant = len(near) == 1 and _DOCUMENT_FOLDER.fullmatch(file.folder[-1])
        return common, set() if is_nist and not is_meant else near

    def _labelled_texts(self, texts: Sequence[InputFile]) -> dict[str, set[Assignment]]:
        """Return, by path, the docsets whose labels have a file's name and a hash from its text."""
        marks: defaultdict[str, dict[Assignment, MarkedSentence]] = defaultdict(dict)
        for file, docset in self._pending.assigned(ImportedLabels):
            for labels in self._pending.records(file):
                for mark in cast(ImportedLabels, labels).sentences:
                    if mark.text_sha256:
                        marks[mark.document_name].setdefault(docset.plain(), mark)
        found: defaultdict[str, set[Assignment]] = defaultdict(set)
        for file in texts:
            named = marks.get(PurePath(file.name).stem, {})
            text = (named and self._text_of(file)) or ""
            for docset, mark in named.items():
                if text_sha256(text[mark.char_start : mark.char_end]) == mark.text_sha256:
                    found[file.location.path].add(docset)
        return found

    def _summaries_of(self, docset: Assignment) -> set[str]:
        """Return the letters of each summary of a docset, given in this call or stored."""
        if docset not in self._summaries:
            texts = [text for file in self._files[docset] for text in self._summaries_in(file)]
            for table in (db.summary, db.pyramid):
                stored = select(table.c.text).join(db.docset).where(self._guides)
                texts += self._connection.scalars(stored.where(db.docset.c.name == docset.docset))
            self._summaries[docset] = set(map(letters_of, texts)) - {""}
        return self._summaries[docset]

    def _summaries_in(self, file: InputFile) -> Iterator[str]:
        for record in (
            self._pending.records(file) if file.reader.gives in (Pyramid, Annotation) else ()
        ):
            if isinstance(record, PeerSummary) and record.annotation:
                yield record.annotation.text
                record = record.annotation.pyramid
            if isinstance(record, Pyramid):
                yield record.text
                yield from (record.text[each.start : each.end] for each in record.references)

    def _text_of(self, file: InputFile) -> str | None:
        """Return a file's text as a document, unless it is broken."""
        return next((r.text for r in self._pending.records(file) if isinstance(r, Document)), None)

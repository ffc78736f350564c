"""Reads a folder laid out like REALSumm and PyrXSum, with one example on each line of its files.

The dataset is named after the folder.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files.locations import READ_FAULTS, Folder, Rejected, issue_for
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.parsing.aligned_lines import IDS, MAIN_FILES, SCUS, AlignedError, Layout
from corpusdb.formats.parsing.columns import TableOptions
from corpusdb.formats.readers.collection import with_sections
from corpusdb.formats.readers.jsonl import JsonlReader
from corpusdb.formats.readers.plain_text import PlainTextReader
from corpusdb.formats.readers.reader import FileStart, InputFile, Source
from corpusdb.records import Issue, Section

_ROLES = {".summary": "summaries", ".label": "labels"}

_Entry = InputFile | Rejected


class AlignedReader(PlainTextReader):
    """A file of a line-aligned folder. One that lies in no such folder is plain text."""

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        return start.name.lower() in MAIN_FILES or start.suffix in _ROLES

    @classmethod
    def regroup(
        cls, files: list[InputFile], spool: Spool, options: TableOptions
    ) -> Iterator[_Entry]:
        layouts = _find_layouts(
            [file for file in files if issubclass(file.reader, PlainTextReader)]
        )
        taken = {file.location for layout in layouts.values() for file in layout.values()}
        yield from (file for file in files if file.location not in taken)
        for folder, layout in layouts.items():
            yield from _Folder(folder[-1].lower() or "aligned", layout, spool).cut()


def _find_layouts(texts: Sequence[InputFile]) -> dict[Folder, dict[str, InputFile]]:
    """Return the line-aligned folders, each with its files by their paths within it."""
    main: defaultdict[Folder, dict[str, InputFile]] = defaultdict(dict)
    for file in texts:
        if file.name.lower() in MAIN_FILES:
            main[file.folder][file.name.lower()] = file
    # Those in summaries/ and labels/ go first, and so keep their names from any stray copy.
    for file in sorted(texts, key=lambda file: file.folder in main):
        above = (file.folder[:depth] for depth in range(len(file.folder), 0, -1))
        folder = next((each for each in above if each in main), None)
        if folder and (key := _system_key(file.location.parts[len(folder) :])):
            main[folder][f"{key}~2" if key in main[folder] else key] = file
    return {folder: files for folder, files in main.items() if _is_layout(files)}


def _system_key(steps: Sequence[str]) -> str | None:
    """Return `summaries/NAME` or `labels/NAME`. Any other folders are part of the system's name."""
    file = PurePath(steps[-1])
    roles = [step.lower() for step in steps[:-1] if step.lower() in _ROLES.values()]
    role = _ROLES.get(file.suffix.lower()) or next(iter(roles), None)
    folders = (step for step in steps[:-1] if step.lower() not in roles)
    return "/".join((role, *folders, file.stem)) if role else None


def _is_layout(files: dict[str, InputFile]) -> bool:
    # documents.txt and references.txt alone are names that anyone might choose.
    has_systems = any(file.name.lower().endswith(".summary") for file in files.values())
    return len(files) > 1 and (has_systems or IDS in files or SCUS in files)


class _Folder:
    """The files of one line-aligned folder, by their keys."""

    def __init__(self, dataset: str, files: dict[str, InputFile], spool: Spool) -> None:
        self._dataset, self._spool = dataset, spool
        self._sources = {key: Source(file) for key, file in files.items()}

    def cut(self) -> Iterator[_Entry]:
        """Yield each file with its sections, or else its refusal."""
        shown = {key: self._sources[key].name for key in MAIN_FILES if key in self._sources}
        try:
            layout = Layout(self._dataset, {key: self._text(key) for key in shown}, shown)
        except AlignedError as fault:
            yield self._refusal(fault, "the rest of its folder is not read")
            return
        for key in shown:
            yield from self._with_sections(key, layout.sections(key))
        for peer in dict.fromkeys(key.partition("/")[2] for key in self._sources if "/" in key):
            try:
                yield from self._system(layout, peer)
            except AlignedError as fault:
                yield self._refusal(fault, f"system {peer} is not read")

    def _system(self, layout: Layout, peer: str) -> Iterator[_Entry]:
        summaries, labels = f"summaries/{peer}", f"labels/{peer}"
        if summaries not in self._sources:
            message = f"has no summaries; add {summaries}.summary"
            raise AlignedError(labels, BrokenFileError("no-summaries", message, None))
        marks = (labels, self._text(labels)) if labels in self._sources else None
        if not marks and any(key.startswith("labels/") for key in self._sources):
            message = f"has no labels, so it is stored unscored; add {labels}.label"
            self._sources[summaries].issues.append(Issue("warning", "no-labels", message))
        sections = layout.system(peer, (summaries, self._text(summaries)), marks)
        yield from self._with_sections(summaries, sections)
        if marks:
            yield from self._with_sections(labels, [])

    def _text(self, key: str) -> str:
        try:
            return self._sources[key].text()
        except READ_FAULTS as error:
            issue = issue_for(error)
            raise AlignedError(
                key, BrokenFileError(issue.kind, issue.message, issue.line)
            ) from error

    def _with_sections(self, key: str, sections: list[Section]) -> list[_Entry]:
        return with_sections(self._sources[key], sections, JsonlReader, self._spool, self._dataset)

    def _refusal(self, fault: AlignedError, effect: str) -> Rejected:
        issue = replace(issue_for(fault.error), message=f"{fault.error} (until then, {effect})")
        return Rejected(self._sources[fault.name].file.location, issue)

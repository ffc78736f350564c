"""Cuts each file that holds many docsets into sections, so that a docset stays one transaction."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from corpusdb.errors import BrokenFileError
from corpusdb.formats import aligned, limits
from corpusdb.formats.decoding import decode, decoded_lines
from corpusdb.formats.docsets import split_docsets
from corpusdb.formats.kinds import Kind
from corpusdb.formats.locations import Location, Rejected, refusal, skipped, unreadable
from corpusdb.formats.ottawa import split_ottawa
from corpusdb.formats.parquet import read_parquet
from corpusdb.formats.rows import read_rows
from corpusdb.formats.spool import Spool
from corpusdb.formats.textless import HASH, split_textless
from corpusdb.pipeline.home import Folder
from corpusdb.pipeline.scan import InputFile
from corpusdb.records import Issue, Section

_Entry = InputFile | Rejected
_ROLES = {".summary": "summaries", ".label": "labels"}


def cut_into_sections(
    files: Sequence[InputFile], paths: Sequence[str], ottawa: bool, spool: Spool
) -> tuple[list[InputFile], list[Rejected]]:
    """`files`, with each collection followed by its sections, and what could not be cut."""
    named = {Location.of(path).path for path in paths}
    layouts = _find_layouts([file for file in files if file.kind == "text"])
    taken = {file.location for own in layouts.values() for file in own.values()}
    entries: list[_Entry] = []
    for file in files:
        if file.kind == "ottawa" and not (ottawa or file.location.path in named):
            message = "is an Ottawa .scu file, which is read only with --ottawa"
            entries.append(skipped(file.location, message, "not-requested"))
        elif file.kind in ("docsets", "restored", "ottawa"):
            entries += _cut(file, spool)
        elif file.location not in taken:
            entries.append(file)
    for folder, own in layouts.items():
        entries += _Aligned(folder, own, spool).cut()
    return (
        [entry for entry in entries if isinstance(entry, InputFile)],
        [entry for entry in entries if isinstance(entry, Rejected)],
    )


def _cut(file: InputFile, spool: Spool) -> Iterable[_Entry]:
    issues: list[Issue] = []
    try:
        entries = list(_entries(file, file.kind, _sections(file, issues), issues, spool))
    except BrokenFileError as error:
        # Without pyarrow there is no telling whether the file is one of ours.
        if error.kind == "no-pyarrow":
            return [skipped(file.location, f"is not read: {error}", error.kind)]
        return [Rejected(file.location, refusal(error))]
    except MemoryError:
        return [Rejected(file.location, refusal(limits.no_memory()))]
    except OSError as error:
        return [Rejected(file.location, unreadable(error))]
    if len(entries) == 1 and file.kind == "restored":
        message = "has no labels to restore, as `export sentences --no-text` would write"
        return [skipped(file.location, message, "no-labels")]
    refused = [entry for entry in entries if isinstance(entry, Rejected)]
    # With no good line, as in indented JSON, one message says it all.
    if refused and len(refused) == len(entries) - 1:
        return [Rejected(file.location, refused[0].issue)]
    return entries


def _sections(file: InputFile, issues: list[Issue]) -> Iterator[Section | BrokenFileError]:
    style = PurePath(file.name).suffix.lower()[1:]
    if file.kind == "docsets":
        with file.open() as stream:
            yield from split_docsets(decoded_lines(stream, issues))
    elif file.kind == "ottawa":
        yield from split_ottawa(decode(file.load(), issues))
    elif style == "parquet":
        yield from split_textless(read_parquet(file.load()))
    else:
        yield from split_textless(read_rows(decode(file.load(), issues), style, HASH))


def _entries(
    file: InputFile,
    kind: Kind,
    found: Iterable[Section | BrokenFileError],
    issues: Sequence[Issue],
    spool: Spool,
    dataset: str | None = None,
) -> Iterator[_Entry]:
    """`issues` may grow while `found` is read."""
    own: list[_Entry] = []
    for each in found:
        if isinstance(each, BrokenFileError):
            own.append(Rejected(replace(file.location, section=f"line {each.line}"), refusal(each)))
            continue
        name = f"{each.dataset}:{each.docset}" if each.dataset and not dataset else each.docset
        data = json.dumps(each.content).encode()
        location, sha256 = replace(file.location, section=name), hashlib.sha256(data).hexdigest()
        own.append(
            InputFile(location, kind, sha256, spool.add([data]), each._replace(content=None))
        )
    whole = Section(dataset, "", None, None)
    yield replace(file, kind="collection", content=None, section=whole, issues=tuple(issues))
    yield from own


def _find_layouts(texts: Sequence[InputFile]) -> dict[Folder, dict[str, InputFile]]:
    """The line-aligned folders, each with its files by their paths within it."""
    main: defaultdict[Folder, dict[str, InputFile]] = defaultdict(dict)
    for file in texts:
        if file.name.lower() in aligned.MAIN_FILES:
            main[file.folder][file.name.lower()] = file
    # Those in summaries/ and labels/ go first, and so keep their names from any stray copy.
    for file in sorted(texts, key=lambda file: file.folder in main):
        above = (file.folder[:depth] for depth in range(len(file.folder), 0, -1))
        folder = next((each for each in above if each in main), None)
        if folder and (key := _system_key(file.location.parts[len(folder) :])):
            main[folder][f"{key}~2" if key in main[folder] else key] = file
    return {folder: own for folder, own in main.items() if _is_layout(own)}


def _system_key(steps: Sequence[str]) -> str | None:
    """`summaries/NAME` or `labels/NAME`. Any other folders are part of the system's name."""
    file = PurePath(steps[-1])
    roles = [step.lower() for step in steps[:-1] if step.lower() in _ROLES.values()]
    role = _ROLES.get(file.suffix.lower()) or next(iter(roles), None)
    folders = (step for step in steps[:-1] if step.lower() not in roles)
    return "/".join((role, *folders, file.stem)) if role else None


def _is_layout(files: dict[str, InputFile]) -> bool:
    # documents.txt and references.txt alone are names that anyone might choose.
    has_systems = any(file.name.lower().endswith(".summary") for file in files.values())
    return len(files) > 1 and (has_systems or aligned.IDS in files or aligned.SCUS in files)


class _Aligned:
    """One line-aligned folder. Its name is the dataset's."""

    def __init__(self, folder: Folder, files: dict[str, InputFile], spool: Spool) -> None:
        self._spool = spool
        self._dataset = folder[-1].lower() or "aligned"
        self._files = files
        self._issues: defaultdict[str, list[Issue]] = defaultdict(list)

    def cut(self) -> Iterator[_Entry]:
        files = self._files
        main = [name for name in aligned.MAIN_FILES if name in files]
        try:
            texts = {name: self._text(name) for name in main}
            layout = aligned.Layout(self._dataset, texts, {name: files[name].name for name in main})
        except aligned.AlignedError as fault:
            yield self._refused(fault, "the rest of its folder is not read")
            return
        for name in main:
            yield from self._stored(name, layout.sections(name))
        peers = (name.partition("/")[2] for name in files if "/" in name)
        for peer in dict.fromkeys(peers):
            try:
                yield from self._system(layout, peer)
            except aligned.AlignedError as fault:
                yield self._refused(fault, f"system {peer} is not read")

    def _system(self, layout: aligned.Layout, peer: str) -> Iterator[_Entry]:
        summaries, labels = f"summaries/{peer}", f"labels/{peer}"
        if summaries not in self._files:
            message = f"has no summaries; add {summaries}.summary"
            raise aligned.AlignedError(labels, BrokenFileError("no-summaries", message, None))
        marks = (labels, self._text(labels)) if labels in self._files else None
        if not marks and any(name.startswith("labels/") for name in self._files):
            message = f"has no labels, so it is stored unscored; add {labels}.label"
            self._issues[summaries].append(Issue("warning", "no-labels", message))
        yield from self._stored(
            summaries, layout.system(peer, (summaries, self._text(summaries)), marks)
        )
        if marks:
            yield from self._stored(labels, [])

    def _text(self, name: str) -> str:
        try:
            return decode(self._files[name].load(), self._issues[name])
        except BrokenFileError as error:
            raise aligned.AlignedError(name, error) from error
        except OSError as error:
            issue = unreadable(error)
            raise aligned.AlignedError(
                name, BrokenFileError(issue.kind, issue.message, None)
            ) from error

    def _stored(self, name: str, sections: list[Section]) -> Iterator[_Entry]:
        file, issues = self._files[name], self._issues[name]
        return _entries(file, "docsets", sections, issues, self._spool, self._dataset)

    def _refused(self, fault: aligned.AlignedError, effect: str) -> Rejected:
        issue = refusal(fault.error)
        issue = replace(issue, message=f"{issue.message} (until then, {effect})")
        return Rejected(self._files[fault.name].location, issue)

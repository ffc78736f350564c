"""Parses a folder laid out like REALSumm, in which line i of every file is example i."""

from collections.abc import Mapping
from typing import Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.values import number, one_line
from corpusdb.records import Section
from corpusdb.text.cleaning import clean

IDS, DOCUMENTS, REFERENCES, SCUS = "ids.txt", "documents.txt", "references.txt", "scus.txt"
MAIN_FILES = (IDS, SCUS, DOCUMENTS, REFERENCES)
LAST_LINE = ". An empty last summary needs a line end of its own"

_Lines = list[tuple[int, str]]


class AlignedError(Exception):
    """A file in a line-aligned folder is broken. `name` is that file's key."""

    def __init__(self, name: str, error: BrokenFileError) -> None:
        self.name, self.error = name, error


class Layout:
    """The ids, documents, references and SCUs of a folder, which its systems' files must match."""

    def __init__(self, dataset: str, texts: Mapping[str, str], shown: Mapping[str, str]) -> None:
        """`texts` has the main files by lower-case name. `shown` names any file in a message."""
        self._dataset, self._shown = dataset, shown
        self._lines = {name: _trimmed(texts[name]) for name in MAIN_FILES if name in texts}
        # The odd one out is the one at fault.
        counts = [len(lines) for lines in self._lines.values()]
        self._count = max(counts, key=counts.count)
        self._standard = list(self._lines)[counts.index(self._count)]
        for name, lines in self._lines.items():
            self._check_length(name, lines)
        self._ids = self._read_ids()
        self._examples = [self._example(index) for index in range(self._count)]

    def sections(self, name: str) -> list[Section]:
        """Return the sections that one of the main files gives, as lines of the JSONL form."""
        lines = self._lines[name]
        if name == DOCUMENTS:
            documents = zip(self._ids, lines, strict=True)
            contents = [{"documents": [{"id": i, "text": _untag(t)}]} for i, (_, t) in documents]
        elif name == SCUS or (name == REFERENCES and SCUS not in self._lines):
            contents = self._examples
        else:
            return []
        return self._sections(lines, contents)

    def system(
        self, peer: str, summaries: tuple[str, str], labels: tuple[str, str] | None
    ) -> list[Section]:
        """Return the sections that a system gives. Each of its files comes as a key and a text."""
        lines = self._summary_lines(*summaries)
        peers: list[dict[str, Any]] = [{"id": peer, "text": _untag(text)} for _, text in lines]
        if not labels:
            return self._sections(lines, [{"peers": [each]} for each in peers])
        name, marks = labels[0], _trimmed(labels[1])
        self._check_length(name, marks)
        for each, example, (line, text) in zip(peers, self._examples, marks, strict=True):
            each["scus"] = self._present(name, line, text, len(example.get("scus", ())))
        if any(each["scus"] and not each["text"] for each in (peers[0], peers[-1])):
            # That blank line was no empty summary.
            self._check_length(summaries[0], _trimmed(summaries[1]))
        pairs = zip(self._examples, peers, strict=True)
        return self._sections(lines, [{**example, "peers": [each]} for example, each in pairs])

    def _sections(self, lines: _Lines, contents: list[Any]) -> list[Section]:
        rows = zip(self._ids, lines, contents, strict=True)
        return [Section(self._dataset, name, line, content) for name, (line, _), content in rows]

    def _check_length(self, name: str, lines: _Lines, hint: str = "") -> None:
        if len(lines) != self._count or not lines:
            message = (
                f"has {len(lines)} lines, but {self._shown[self._standard]} has {self._count};"
                f" give every file one line for each example{hint}"
            )
            raise AlignedError(name, BrokenFileError("line-count", message, None))

    def _read_ids(self) -> list[str]:
        if IDS not in self._lines:
            return [f"{self._dataset}-{n}" for n in range(1, self._count + 1)]
        first: dict[str, int] = {}
        for line, text in self._lines[IDS]:
            name = one_line(text)
            try:
                limits.check_name(name, line)
            except BrokenFileError as error:
                raise AlignedError(IDS, error) from error
            if not name or first.setdefault(name, line) != line:
                fault = f"repeats the id of line {first[name]}" if name else "is blank"
                message = f"{fault}; give each example an id of its own"
                raise AlignedError(IDS, BrokenFileError("duplicate-id", message, line))
        return list(first)

    def _example(self, index: int) -> dict[str, Any]:
        example: dict[str, Any] = {}
        if REFERENCES in self._lines and (text := _untag(self._lines[REFERENCES][index][1])):
            example["references"] = [{"id": "reference", "text": text}]
        if SCUS in self._lines:
            line, text = self._lines[SCUS][index]
            example["scus"] = [one_line(label) for label in text.strip().split("\t")]
            if not all(example["scus"]):
                message = "has a blank SCU; remove the extra tab, or fill the line in"
                raise AlignedError(SCUS, BrokenFileError("empty-scu", message, line))
        return example

    def _summary_lines(self, name: str, text: str) -> _Lines:
        try:
            lines = summary_lines(text, self._count)
        except BrokenFileError as error:
            raise AlignedError(name, error) from error
        self._check_length(name, lines, LAST_LINE * (len(lines) == self._count - 1))
        return lines

    def _present(self, name: str, line: int, text: str, scus: int) -> list[int]:
        marks = list(map(number, text.split()))
        if not set(marks) <= {0, 1}:
            message = "has a label other than 0 or 1; correct it"
        elif len(marks) != scus:
            listed = self._shown.get(SCUS, "the folder, with no SCUs.txt,")
            message = f"has {len(marks)} labels, but {listed} has {scus} SCUs for that example"
            message += "; give each SCU one label"
        else:
            return [uid for uid, mark in enumerate(marks, 1) if mark]
        raise AlignedError(name, BrokenFileError("bad-labels", message, line))


def summary_lines(text: str, count: int) -> _Lines:
    """Return the numbered lines of a system's file, which should have `count` summaries.

    Blank lines at either end are dropped, unless they are needed as empty summaries.
    """
    every = list(enumerate(text.removesuffix("\n").split("\n"), 1))
    lines = _trimmed(text)
    before = lines[0][0] - 1 if lines else 0
    after, lacking = len(every) - before - len(lines), count - len(lines)
    if not 0 < lacking <= before + after:
        return lines
    if before and after and lacking < before + after:
        message = (
            f"has {len(every)} lines for {count} examples, with blank ones at both ends; remove"
            " those that are not empty summaries"
        )
        raise BrokenFileError("line-count", message, None)
    start = before - min(before, lacking)
    return every[start : start + count]


def _trimmed(text: str) -> _Lines:
    """Return the numbered lines, without the blank ones at either end."""
    lines = list(enumerate(text.split("\n"), 1))
    filled = [line for line, content in lines if content.strip()]
    return lines[filled[0] - 1 : filled[-1]] if filled else []


def _untag(text: str) -> str:
    return clean(text).strip()

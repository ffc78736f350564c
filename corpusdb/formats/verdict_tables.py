"""Reads the verdicts that `correct` is given: a table of them, or an export that was edited."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from corpusdb.errors import BrokenFileError
from corpusdb.formats.given_tables import KEYS, Table, given_files, named_columns, naming
from corpusdb.formats.parsing.columns import Roles
from corpusdb.formats.parsing.table_docsets import Cells
from corpusdb.formats.parsing.values import number, whole
from corpusdb.formats.readers.corrections import MARKS, as_exported
from corpusdb.formats.readers.reader import InputFile
from corpusdb.records import Correction

LABELS = {
    **dict.fromkeys(("positive", "1", "true", "yes", "accept"), "positive"),
    **dict.fromkeys(("negative", "0", "false", "no", "reject"), "negative"),
    **dict.fromkeys(("withdrawn", "withdraw"), "withdrawn"),
}
_KNOWN: Roles = {
    "dataset": KEYS["dataset"],
    "docset": ("docset",),
    "document": ("document", "document_id"),
    "position": ("position",),
    "scu": ("scu_uid", "scu", "uid"),
    "label": ("label", "verdict"),
    "annotator": ("annotator", "who", "by"),
    "note": ("note", "notes", "comment"),
    "words": ("words",),
}
_OF_PAIRS = {"votes", "picks", "sentence_label", "label_source", "verdicts_for", "verdicts_against"}


class Written(NamedTuple):
    """The label that a row of `export pairs` was exported with, going by its other columns."""

    label: str | None
    """The label, or None if the columns that are left do not tell."""
    state: dict[str, object]
    """The values of `label_source`, `verdicts_for` and `verdicts_against`, if the row has them."""

    @property
    def origin(self) -> str:
        return json.dumps(self.state)

    @property
    def has_verdicts(self) -> bool:
        return self.state.get("label_source") == "corrected" or any(
            self.state.get(name) for name in ("verdicts_for", "verdicts_against")
        )


class Verdict(NamedTuple):
    """What a person says of a sentence and an SCU. `place` is for messages."""

    place: str
    dataset: str | None
    docset: str
    document: str
    position: int
    scu_uid: int
    label: str
    annotator: str | None = None
    note: str | None = None
    words: str | None = None
    """The words that express the SCU."""
    text: str | None = None
    scu_label: str | None = None
    """This and `text` are what the person saw, if that is known."""
    exported: Correction | None = None
    """What the row of `export corrections` said, if only its label was changed."""
    written: Written | None = None
    is_adjudication: bool = False
    start: int = 0
    """Where the words start, if they were selected."""


def read_verdicts(
    paths: Sequence[str], columns: Sequence[str], warnings: list[str]
) -> list[Verdict | Correction]:
    """Return the verdicts in some tables. A row that is as it was exported keeps its time."""
    found: list[Verdict | Correction] = []
    with given_files(paths, warnings) as files:
        for file in (each for each in files if not each.name.endswith(".card.json")):
            with naming(file):
                found += _read(file, named_columns(columns, _KNOWN))
    return found


def _read(file: InputFile, named: Roles) -> Iterator[Verdict | Correction]:
    table = Table(file, _KNOWN, named)
    if not table.roles["scu"] and "label_source" in table.columns:
        message = "labels whole sentences, and a verdict is on an SCU; edit `export pairs` instead"
        raise BrokenFileError("unknown-columns", message, None)
    table.require("docset", "document", "position", "scu", "label")
    for role, names in table.roles.items():
        if len(names) > 1:
            raise table.error(f"could have its {role} in {' or '.join(names)}", role)
    for line, content in table:
        cells = Cells(content, line)
        said = {role: cells.name(names) for role, names in table.roles.items()}
        if exported := as_exported(content, line):
            yield exported
            continue
        # A column of one's own, which --column names, has only one's own answers.
        is_pairs = table.roles["label"] == ("label",) and len(_OF_PAIRS & content.keys()) > 1
        if not (given := (said["label"] or "").lower()) or (given == "unjudged" and not is_pairs):
            continue
        if not (label := (LABELS | {"unjudged": "withdrawn"}).get(given)):
            message = f"has the label {given!r:.40}; make it positive, negative or withdrawn"
            raise BrokenFileError("bad-row", message, line)
        if not (said["docset"] and said["document"]):
            raise BrokenFileError("bad-row", "has no docset or no document; fill it in", line)
        before = (as_exported(content | {"label": each}, line) for each in set(LABELS.values()))
        yield Verdict(
            f"{file.location.shown}:{line}",
            *(said["dataset"], said["docset"], said["document"]),
            whole(said["position"], "position", line),
            whole(said["scu"], "the SCU's uid", line, least=-(10**9)),
            *(label, None if content.keys() >= MARKS else said["annotator"]),
            *(said["note"], said["words"], cells.name(("text",)), cells.name(("scu_label",))),
            next(filter(None, before), None),
            _written(content, cells) if is_pairs else None,
        )


def _written(content: Mapping[str, Any], cells: Cells) -> Written:
    counts = (name for name in ("verdicts_for", "verdicts_against") if name in content)
    state: dict[str, object] = {name: number(content[name]) or 0 for name in counts}
    label = "positive" if number(content.get("votes")) else None
    if "label_source" in content:
        state["label_source"] = source = cells.name(("label_source",))
        label = "unjudged" if not source else label or ("negative" if "votes" in content else None)
    return Written(label, state)

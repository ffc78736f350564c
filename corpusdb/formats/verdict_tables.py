"""Reads the verdicts that `correct` is given: a table of them, or an export that was edited."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
        if (written := (said["label"] or "").lower()) in ("", "unjudged"):
            # A row of `export pairs` that had a label, and lost it.
            if not (written and cells.name(("label_source",))):
                continue
            written = "withdrawn"
        if not (label := LABELS.get(written)):
            message = f"has the label {written!r:.40}; make it positive, negative or withdrawn"
            raise BrokenFileError("bad-row", message, line)
        # In `export pairs`, the other columns tell which label a row was written with.
        if "votes" in content and cells.name(("label_source",)):
            was = "positive" if number(content["votes"]) else "negative"
            if label == was:
                continue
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
        )

"""Turns a row of a dataset's table into a docset, in corpusdb's own JSONL form."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from corpusdb.errors import BrokenFileError, SkippedFileError
from corpusdb.formats.parsing import cell_lists
from corpusdb.formats.parsing.cell_lists import SENTENCES, Text, as_list, joined
from corpusdb.formats.parsing.columns import TableOptions, cell
from corpusdb.formats.parsing.shard_names import split_name
from corpusdb.formats.parsing.table_plan import Plan, which_form
from corpusdb.formats.parsing.values import normalize, one_line, storable
from corpusdb.text.cleaning import clean
from corpusdb.text.words import LETTER, squeeze

_SEPARATOR = re.compile(r"\|{5,}|story_separator_special_tag")
_SEPARATOR_OR_END = re.compile(f"{_SEPARATOR.pattern}|</s>")
_SIGNS = ("|||||", "story_separator", "</s>")
"""Looking for these first is many times as quick as the patterns."""
_DASH = re.compile(r"\A\s*[-\u2013\u2014]\s+(?!.*\n\s*[-\u2013\u2014]\s)", re.S)
_NO_VALUE = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "NaN", "nan", "NULL", "null", "None"}


def as_docset(
    cells: Mapping[str, Any], plan: Plan, options: TableOptions, line: int | None
) -> dict[str, Any]:
    """Return a row's docset. Skip the row if it lacks a document or a needed reference.

    A row with no id is named by a hash of its texts.
    """
    row, documents, references = Cells(cells, line), list[Text](), list[Text]()
    roles = plan.roles
    for column in roles["document"]:
        for text in row.texts(column, plan.forms[column], "document"):
            documents += _documents(text, options.separator) if isinstance(text, str) else [text]
    for column in roles["reference"]:
        given = row.texts(column, plan.forms[column], "reference")
        references += (_DASH.sub("", joined(text)) for text in given)
    found = {
        role: [{"text": each} for each in texts if LETTER.search(clean(joined(each)))]
        for role, texts in (("documents", documents), ("references", references))
    }
    if not all(found[f"{role}s"] for role in options.needed):
        raise SkippedFileError("has an empty document or reference", "empty-row")
    name, title, query, split = (row.name(roles[r]) for r in ("docset", "title", "query", "split"))
    if not name:
        texts = (joined(each["text"]) for listed in found.values() for each in listed)
        letters = "\n".join(squeeze(normalize(storable(text))) for text in (*texts, query or ""))
        # The names of stored rows were made without this mark.
        name = hashlib.sha256(letters.replace("NEWLINE_CHAR", "").encode()).hexdigest()[:16]
    named = {"title": title, "narrative": query, "split": split and split_name(split)}
    return {
        "docset": name,
        **found,
        **{k: v for k, v in named.items() if v},
        **row.units_and_peers(),
    }


class Cells:
    """The cells of one row, read as names and texts."""

    def __init__(self, cells: Mapping[str, Any], line: int | None) -> None:
        self._cells, self._line = cells, line

    def name(self, columns: tuple[str, ...]) -> str | None:
        """Return the first of `columns` as a one-line name, or None. The number 3.0 becomes "3"."""
        if not columns:
            return None
        value = cell(self._cells, columns[0])
        if isinstance(value, list | dict):
            raise self._error(f"{columns[0]} must be one text; choose another with --column")
        text = "" if value is None or value != value else one_line(str(value))
        return None if text in _NO_VALUE else re.sub(r"\A(\d+)\.0\Z", r"\1", text) or None

    def texts(self, column: str, form: str | None = SENTENCES, role: str = "") -> Iterator[Text]:
        """Yield the texts of a cell. `form` is what a list in it holds, or None if unknown."""
        items, is_list = cell_lists.cell_items(cell(self._cells, column))
        if not all(map(cell_lists.is_text, items)):
            raise self._error(f"{column} must be a text or a list of texts; check --column")
        if not form and len(items) > 1:
            raise self._error(which_form(role, column, [items]))
        for each in cell_lists.in_form(items, form) if form and is_list else items:
            if isinstance(each, str):
                yield "" if each.strip() in _NO_VALUE else each
            else:
                yield each

    def units_and_peers(self) -> dict[str, Any]:
        """Return RoSE's units, its systems' summaries, and any labels that people gave them."""
        listed = as_list(given := self._cells.get("reference_acus"))
        if not (units := given if listed is None else listed):
            return {}
        outputs, marks = (self._cells.get(key) or {} for key in ("system_outputs", "annotations"))
        if not (isinstance(units, list) and isinstance(outputs, dict) and isinstance(marks, dict)):
            raise self._error("has RoSE's fields in another form; give its JSONL or Parquet")
        peers = []
        for system, text in outputs.items():
            mark, peer = marks.get(system), {"id": system, "text": text}
            if (labels := mark.get("acu_labels") if isinstance(mark, dict) else None) is not None:
                if not isinstance(labels, list) or [n in (0, 1) for n in labels] != [1] * len(
                    units
                ):
                    place = f"annotations.{system}.acu_labels"
                    raise self._error(
                        f"{place} must be a 0 or 1 for each of the {len(units)} units"
                    )
                peer["scus"] = [uid for uid, label in enumerate(labels, 1) if label]
            peers += [peer] if text is not None else []
        return {"scus": units, "peers": peers}

    def _error(self, message: str) -> BrokenFileError:
        return BrokenFileError("bad-field", message, self._line)


def _documents(text: str, separator: str | None) -> list[str]:
    if separator:
        return text.split(separator)
    if not any(sign in text for sign in _SIGNS):
        return [text]
    # With its start tag, </s> ends a sentence and not a document.
    return (_SEPARATOR if "<s>" in text else _SEPARATOR_OR_END).split(text)

"""Decides from a table's first rows how to read it, or says which options the user must add."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from corpusdb.errors import BrokenFileError
from corpusdb.formats.parsing.cell_lists import (
    PARAGRAPHS,
    SENTENCES,
    TEXTS,
    Text,
    cell_items,
    is_text,
    joined,
)
from corpusdb.formats.parsing.columns import (
    NEEDED,
    UNKNOWN_COLUMNS,
    TableOptions,
    candidates,
    cell,
    column_lengths,
)
from corpusdb.formats.parsing.layouts import Layout, Roles, layout_of

_NAMED_FORMS = {
    **dict.fromkeys(("text", "article", "report", "highlights", "abstract"), SENTENCES),
    **dict.fromkeys(("sentences", "sentences.text", "sents"), SENTENCES),
    **dict.fromkeys(("dialogue", "dialog", "turns", "utterances", "paragraphs"), PARAGRAPHS),
    **dict.fromkeys(("document", "documents", "docs", "articles", "articles.text"), TEXTS),
    **dict.fromkeys(("summary", "summaries", "reference", "references"), TEXTS),
}
"""What a list is taken to hold, by the name of its column."""
_DOUBTFUL = {"document": 5, "summary": 2}
"""A list of this many single sentences, in a column of this name, may well be just one text."""
_INNER_END = re.compile(
    r"""[^\W\dA-Z]{3}[.!?]["'\u201d)]*\s+\w| [.!?] +\w|[\u3002\uff01\uff1f]\w|\S\n+\S"""
)
_PROSE = re.compile(r"\S\s+\S|[^\0-\u0dff]{4}")
_SUMMARY_NAME = re.compile(r"summ|abstract|highlight|tl.?dr|target|tgt|gist|answer|output|gold")
_Rows = Sequence[Mapping[str, Any]]


class Plan(NamedTuple):
    """A table's columns for each role, and what their lists hold, where that is known."""

    roles: Roles
    forms: Mapping[str, str | None]
    layout: Layout


def plan_of(rows: _Rows, options: TableOptions) -> Plan:
    """Return how to read a table that starts with `rows`, or refuse it with the flags to add."""
    sample = _Sample(rows, options)
    roles, forms = sample.roles(), dict[str, str | None]()
    for role, column in ((each, name) for each in NEEDED for name in roles[each]):
        forms[column] = sample.form(column, roles["document"] if role == "reference" else ())
        if not forms[column] and sample.is_open(column):
            message = which_form(role, column, sample.lists(column))
            raise BrokenFileError("ambiguous-list", message, None)
    return Plan(roles, forms, sample.layout)


def which_form(role: str, column: str, lists: Sequence[Sequence[Text]]) -> str:
    """Return the message that asks what a column's lists hold."""
    flag = _flag(role, f"{column}:{_likeliest(lists)}")
    return f"has lists in {column} that could be read in several ways; add {flag}{_FORMS}"


_FORMS = (
    f", where :{SENTENCES} and :{PARAGRAPHS} say that a list is one text's, and :{TEXTS} that it"
    " holds several"
)


def _flag(role: str, column: str) -> str:
    return f"--column {shlex.quote(f'{role}={column}')}"


def _likeliest(lists: Sequence[Sequence[Text]]) -> str:
    """Return `TEXTS` if most items of some lists hold several sentences, or else `SENTENCES`."""
    items = [joined(item) for each in lists for item in each]
    return TEXTS if 2 * sum(bool(_INNER_END.search(i)) for i in items) > len(items) else SENTENCES


class _Sample:
    """The first rows of a table."""

    def __init__(self, rows: _Rows, options: TableOptions) -> None:
        self._rows, self._options = rows, options
        self._columns = dict.fromkeys(filter(None, column_lengths(rows)))
        self.layout = layout_of(self._columns)

    def roles(self) -> Roles:
        given = self._options.roles
        roles = candidates(self._columns, given)
        for role, names in roles.items():
            for name in names:
                if name not in self._columns:
                    raise self._unknown(f"has no column {name!r} for --column {role}", roles, role)
                if f"{name}~" in self._columns:
                    message = f"has two columns named {name!r}; rename one"
                    raise BrokenFileError("bad-row", message, None)
            if len(names) > 1 and role not in given and names != self.layout.roles.get(role):
                raise self._unknown(f"could have its {role} in {' or '.join(names)}", roles, role)
        if missing := [role for role in self._options.needed if not roles[role]]:
            cause = f"has no known column for the {' or '.join(missing)}"
            raise self._unknown(cause, roles, *missing)
        return roles

    def form(self, column: str, documents: Sequence[str] = ()) -> str | None:
        """Return what a column's lists hold, or None if that is ambiguous.

        --column or a known layout decides, or else the column's name does. The name is not trusted
        if it implies sentences and most items hold several, or if it implies whole texts and the
        items are as many single sentences as `_DOUBTFUL` says.
        """
        if form := self._options.forms.get(column) or self.layout.forms.get(column):
            return form
        form, lists = _NAMED_FORMS.get(column), self.lists(column)
        if column == "summary" and any(map(self._is_split, documents)):
            form = SENTENCES
        if _likeliest(lists) == TEXTS:
            return None if form == SENTENCES else form
        is_long = any(len(each) >= _DOUBTFUL[column] for each in lists if column in _DOUBTFUL)
        return None if form == TEXTS and is_long else form

    def lists(self, column: str) -> list[list[Text]]:
        return [items for items, is_list in self._cells(column) if is_list]

    def is_open(self, column: str) -> bool:
        """Return whether any list in a column has several items, so that its form matters."""
        return any(len(each) > 1 for each in self.lists(column))

    def _cells(self, column: str) -> list[tuple[list[Text], bool]]:
        found = (cell_items(cell(row, column)) for row in self._rows)
        return [each for each in found if all(map(is_text, each[0]))]

    def _is_split(self, column: str) -> bool:
        if self.lists(column) and self.form(column) == SENTENCES:
            return True
        return any(isinstance(item, list) for items, _ in self._cells(column) for item in items)

    def _unknown(self, cause: str, roles: Roles, *wanted: str) -> BrokenFileError:
        """Return an error that lists the columns, and suggests one for each `wanted` role."""
        listed, flags, has_form = list(self._columns)[:30], [], False
        for role in wanted:
            column = self._likeliest_column(role, roles, listed)
            roles = roles | {role: (column,)}
            documents = roles["document"] if role == "reference" else ()
            if self.is_open(column) and not self.form(column, documents):
                column, has_form = f"{column}:{_likeliest(self.lists(column))}", True
            flags.append(_flag(role, column))
        message = (
            f"{cause}. Its columns are {', '.join(name[:60] for name in listed)}; name the right"
            f" ones, as in {' '.join(flags)}{_FORMS * has_form}"
        )
        return BrokenFileError(UNKNOWN_COLUMNS, message, None)

    def _likeliest_column(self, role: str, roles: Roles, columns: Sequence[str]) -> str:
        taken = {name for other, names in roles.items() if other != role for name in names}
        own = [name for name in roles[role] if name in self._columns]
        sizes: dict[str, int] = {}
        for name in own or columns if role in NEEDED else ():
            texts = [joined(item) for items, _ in self._cells(name) for item in items]
            # A list of turns stands for the fields within it.
            is_inner = any(name.startswith(f"{outer}.") for outer in (*sizes, *taken))
            if name not in taken and not is_inner and any(map(_PROSE.search, texts)):
                sizes[name] = sum(map(len, texts))
        summaries = [name for name in sizes if _SUMMARY_NAME.search(name)]
        if role == "document":
            return max(sizes, key=lambda n: (n not in summaries, sizes[n]), default="NAME")
        return found[0] if len(found := summaries or list(sizes)) == 1 else "NAME"

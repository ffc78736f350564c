"""Finds the columns of a table that could hold its documents, references, ids and so on."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from corpusdb.errors import CorpusError
from corpusdb.formats.parsing.cell_lists import FORMS
from corpusdb.formats.parsing.csv_rows import column_key, column_keys
from corpusdb.formats.parsing.layouts import Roles as Roles
from corpusdb.formats.parsing.layouts import layout_of

KNOWN: Roles = {
    "docset": ("docset", "id", "example_id", "article_id", "aid"),
    "document": ("article", "document", "documents", "dialogue", "report", "text", "articles.text"),
    "reference": ("highlights", "summary", "abstract", "reference", "references"),
    "title": ("title",),
    "query": ("query",),
    "split": ("split",),
}
NEEDED = ("document", "reference")
UNKNOWN_COLUMNS = "unknown-columns"


@dataclass(frozen=True, slots=True)
class TableOptions:
    """The options that say how tables are read: --column, --separator and --limit."""

    roles: Roles = field(default_factory=dict)
    separator: str | None = None
    limit: int | None = None
    forms: Mapping[str, str] = field(default_factory=dict)
    """For some columns, whether a list in them holds sentences, paragraphs or whole texts."""
    needed: tuple[str, ...] = NEEDED
    """The roles that a table must have a column for. A row with no text there is skipped."""

    @classmethod
    def of(cls, pairs: Iterable[str], separator: str | None, limit: int | None) -> "TableOptions":
        """Return checked options. Each pair is `ROLE=NAME[:FORM]`, or `ROLE=` for no column."""
        roles: Roles = {}
        forms = {}
        for pair in pairs:
            given, equals, name = pair.partition("=")
            if not equals:
                raise CorpusError(f"--column {pair!r} has no name; write it as ROLE=NAME")
            if (role := given.strip().lower()) not in KNOWN:
                raise CorpusError(f"--column has no role {given!r}; choose {', '.join(KNOWN)}")
            column, colon, form = name.rpartition(":")
            if colon and form in FORMS:
                name, forms[column_key(column)] = column, form
            roles[role] = roles.get(role, ()) + ((column_key(name),) if name.strip() else ())
            if not roles[role] if role in NEEDED else len(roles[role]) > 1:
                raise CorpusError(f"--column {role} needs one column; write it as {role}=NAME")
        if limit is not None and limit < 1:
            raise CorpusError(f"--limit is {limit}; make it 1 or more")
        if separator == "":
            raise CorpusError("--separator is empty; give the text that stands between documents")
        separator = separator and separator.replace(r"\n", "\n").replace(r"\t", "\t")
        return cls(roles, separator, limit, forms)


def keyed(cells: Mapping[str, Any]) -> dict[str, Any]:
    """Return a row with its column names normalized by `column_keys`."""
    return dict(zip(column_keys(cells), cells.values(), strict=True))


def cell(cells: Any, column: str) -> Any:
    """Return the value in a column of a row from `keyed`, or None.

    A dot in `column` leads into a nested object, or into each object of a list.
    """
    if isinstance(cells, list):
        return [cell(keyed(each) if isinstance(each, dict) else None, column) for each in cells]
    if not isinstance(cells, dict) or column in cells:
        return cells and cells[column]
    outer, _, inner = column.partition(".")
    value = cells.get(outer)
    return (
        cell(keyed(value) if isinstance(value, dict) else value or None, inner) if inner else None
    )


def column_lengths(rows: Iterable[Any]) -> dict[str, int]:
    """Return the columns of some rows, nested ones too, each with its longest text's length."""
    found: dict[str, int] = {}
    for row in rows:
        for column, length in _lengths(row, ""):
            found[column] = max(found.get(column, 0), length)
    return found


def _lengths(value: Any, column: str, depth: int = 0) -> Iterator[tuple[str, int]]:
    yield from [(column, len(value) if isinstance(value, str) else 0)] if column else ()
    if depth < 6 and isinstance(value, dict):
        for key, each in keyed(value).items():
            yield from _lengths(each, f"{column}.{key}" if column else key, depth + 1)
    elif depth < 6 and isinstance(value, list):
        for each in value:
            yield from _lengths(each, column, depth + 1)


def candidates(columns: Collection[str], given: Roles) -> Roles:
    """Return the columns that the user named for each role, or else those that could play it."""
    taken = {name for names in given.values() for name in names}
    roles = {r: tuple(n for n in KNOWN[r] if n in columns and n not in taken) for r in KNOWN}
    if "related_work" in columns:
        # Where a CSV has not kept the cited abstracts as a column, the paper's own is no document.
        roles["reference"] = ()
    if not roles["document"]:
        roles |= layout_of(columns).roles
    return roles | {"docset": roles["docset"][:1]} | given


def names_texts(columns: Collection[str], options: TableOptions) -> bool:
    """Return whether some columns include a document and, if one is needed, a reference."""
    roles = candidates(columns, options.roles)
    outer = {column.partition(".")[0] for column in columns}
    return all(roles[r] and roles[r][0].partition(".")[0] in outer for r in options.needed)

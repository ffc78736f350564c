"""Decides which columns of a table hold its documents, references, ids and so on."""

import shlex
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats.parsing.csv_rows import column_key, column_keys

Roles = dict[str, tuple[str, ...]]
"""The columns that play each role."""

KNOWN: Roles = {
    "docset": ("docset", "id", "example_id", "article_id", "aid"),
    "document": ("article", "document", "documents", "dialogue", "report", "text", "articles.text"),
    "reference": ("highlights", "summary", "abstract", "reference", "references"),
    "title": ("title",),
    "query": ("query",),
    "split": ("split",),
}
_NEEDED = ("document", "reference")
# These names would mean something else in another table: Multi-XScience's, and RoSE's.
_LAYOUTS: tuple[Roles, ...] = (
    {"document": ("abstract", "ref_abstract.abstract"), "reference": ("related_work",)},
    {"document": ("source",), "reference": ("reference",)},
)
UNKNOWN_COLUMNS = "unknown-columns"


@dataclass(frozen=True, slots=True)
class TableOptions:
    """What the user says of a call's tables: --column, --separator and --limit."""

    roles: Roles = field(default_factory=dict)
    separator: str | None = None
    limit: int | None = None

    @classmethod
    def of(cls, pairs: Iterable[str], separator: str | None, limit: int | None) -> "TableOptions":
        """Return checked options. Each pair is `ROLE=NAME`, or `ROLE=` for no column."""
        roles: Roles = {}
        for pair in pairs:
            given, equals, name = pair.partition("=")
            if not equals:
                raise CorpusError(f"--column {pair!r} has no name; write it as ROLE=NAME")
            if (role := given.strip().lower()) not in KNOWN:
                raise CorpusError(f"--column has no role {given!r}; choose {', '.join(KNOWN)}")
            roles[role] = roles.get(role, ()) + ((column_key(name),) if name.strip() else ())
            if not roles[role] if role in _NEEDED else len(roles[role]) > 1:
                raise CorpusError(f"--column {role} needs one column; write it as {role}=NAME")
        if limit is not None and limit < 1:
            raise CorpusError(f"--limit is {limit}; make it 1 or more")
        if separator == "":
            raise CorpusError("--separator is empty; give the text that stands between documents")
        return cls(roles, separator and separator.replace(r"\n", "\n").replace(r"\t", "\t"), limit)


def keyed(cells: Mapping[str, Any]) -> dict[str, Any]:
    """Return an object's values by `column_keys`."""
    return dict(zip(column_keys(cells), cells.values(), strict=True))


def cell(cells: Any, column: str) -> Any:
    """Return a `keyed` row's value, or None. A dot leads into an object, or into each of a list."""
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
    for layout in _LAYOUTS:
        if not roles["document"] and all(n in columns for names in layout.values() for n in names):
            roles |= layout
    return roles | {"docset": roles["docset"][:1]} | given


def names_texts(columns: Collection[str], given: Roles) -> bool:
    """Return whether some columns include a document and a reference."""
    roles = candidates(columns, given)
    outer = {column.partition(".")[0] for column in columns}
    return all(roles[r] and roles[r][0].partition(".")[0] in outer for r in _NEEDED)


def choose_roles(lengths: Mapping[str, int], given: Roles) -> Roles:
    """Return the columns for each role, or refuse the table with the flags that it needs."""
    roles = candidates(lengths, given)
    for role, names in roles.items():
        for name in names:
            if name not in lengths:
                raise _unknown(f"has no column {name!r} for --column {role}", lengths, [role], {})
            if f"{name}~" in lengths:
                message = f"has two columns named {name!r}; rename one"
                raise BrokenFileError("bad-row", message, None)
        if len(names) > 1 and role not in given and names != _LAYOUTS[0].get(role):
            cause = f"could have its {role} in {' or '.join(names)}"
            raise _unknown(cause, {name: lengths[name] for name in names}, [role], {})
    if missing := [role for role in _NEEDED if not roles[role]]:
        raise _unknown(
            f"has no known column for the {' or '.join(missing)}", lengths, missing, roles
        )
    return roles


def _unknown(
    cause: str, lengths: Mapping[str, int], wanted: Sequence[str], found: Roles
) -> BrokenFileError:
    taken = {name for names in found.values() for name in names}
    longest = (n for n in sorted(lengths, key=lambda n: -lengths[n]) if n and n not in taken)
    pairs = (f"{role}={next(longest, 'NAME')}" for role in wanted)
    flags = " ".join(f"--column {shlex.quote(pair)}" for pair in pairs)
    listed = ", ".join(name[:60] for name in list(filter(None, lengths))[:30])
    message = f"{cause}. Its columns are {listed}; name the right ones, as in {flags}"
    return BrokenFileError(UNKNOWN_COLUMNS, message, None)

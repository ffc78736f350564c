"""Opens the tables given to `evaluate`, `correlate` and `correct`, and finds their columns."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import Any

from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats.files.locations import READ_FAULTS, Problem, Rejected, issue_for
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.files.walking import is_litter, walk
from corpusdb.formats.parsing.columns import KNOWN, Roles, column_lengths, keyed
from corpusdb.formats.parsing.csv_rows import column_key
from corpusdb.formats.readers.reader import InputFile, Reader, Source
from corpusdb.formats.readers.tables import SUFFIXES, table_rows

KEYS: Roles = {
    "dataset": ("dataset",),
    "docset": (*KNOWN["docset"], "docset_id", "doc_id", "instance_id", "topic", "paper_id"),
    "system": ("system", "system_id", "system_name", "model", "peer", "summarizer_id"),
}
"""The usual names of the columns for a row's dataset, docset and system, the preferred first."""
_FIRST_ROWS = 20


@contextmanager
def given_files(paths: Iterable[str], warnings: list[str]) -> Iterator[list[InputFile]]:
    """Open every file in or under some paths, archives too, but for hidden ones and backups."""
    with closing(Spool()) as spool:
        files: dict[str, InputFile] = {}
        for path in paths:
            before = len(files)
            for entry in walk(path, spool, lambda _: False, lambda *_: Reader):
                place = entry.location
                is_named = place.path == place.root
                if not is_named and (place.parts[-1][0] == "." or is_litter(place.parts)):
                    continue
                if not isinstance(entry, Rejected):
                    files[place.path] = InputFile(place, Reader, entry.sha256, entry.spooled)
                elif is_named or entry.issue.outcome == "refused":
                    raise CorpusError(str(Problem(place.shown, entry.issue)))
                else:
                    warnings.append(str(Problem(place.shown, entry.issue)))
            if len(files) == before:
                raise CorpusError(f"{path}: has no file in it, or is given twice; check the path")
        yield list(files.values())


@contextmanager
def naming(file: InputFile) -> Iterator[None]:
    """Turn any error in reading a file into a `CorpusError` that names the file."""
    try:
        yield
    except READ_FAULTS as error:
        raise CorpusError(str(Problem(file.location.shown, issue_for(error)))) from error


def is_table(file: InputFile) -> bool:
    return PurePath(file.name).suffix.lower() in SUFFIXES


def named_columns(pairs: Iterable[str], roles: Collection[str]) -> Roles:
    """Return the columns that `--column ROLE=NAME` names."""
    named: Roles = {}
    for pair in pairs:
        role, equals, name = pair.partition("=")
        if not equals or (role := role.strip().lower()) not in roles:
            raise CorpusError(f"--column {pair!r}: write ROLE=NAME, with {', '.join(roles)}")
        named[role] = named.get(role, ()) + ((column_key(name),) if name.strip() else ())
    return named


class Table:
    """A table's rows, and the columns that play each role."""

    def __init__(self, file: InputFile, known: Roles, named: Roles) -> None:
        """Find the columns for each role: those that the user `named`, or else the `known` ones.

        A role in `KEYS` gets only the first of its known columns that the table has.
        """
        if not is_table(file):
            raise BrokenFileError("bad-row", f"is no table; save it as {', '.join(SUFFIXES)}", None)
        wanted = {name for names in (*known.values(), *named.values()) for name in names}
        # A title above the header may be one such word, so one alone is the last resort.
        rows = partial(table_rows, Source(file))
        first = next(rows(lambda keys: len(wanted.intersection(keys)) > 1), None)
        least = 2 if isinstance(first, tuple) and wanted.intersection(_checked(first)[1]) else 1
        self._rows = map(_checked, rows(lambda keys: len(wanted.intersection(keys)) >= least))
        self._head = list(islice(self._rows, _FIRST_ROWS))
        self.columns = list(column_lengths(cells for _, cells in self._head))
        if not self.columns:
            raise BrokenFileError("empty", "has no rows below a header; fill it in", None)
        taken = {name for names in named.values() for name in names}
        found = {
            role: tuple(name for name in names if name in self.columns and name not in taken)
            for role, names in known.items()
        }
        self.roles = found | {role: found[role][:1] for role in found if role in KEYS} | named
        for role, names in self.roles.items():
            for name in names:
                if name not in self.columns:
                    raise self.error(f"has no column {name!r}", role)
                if f"{name}~" in self.columns:
                    raise BrokenFileError("bad-row", f"has two columns {name!r}; rename one", None)

    def __iter__(self) -> Iterator[tuple[int | None, dict[str, Any]]]:
        return chain(self._head, self._rows)

    def require(self, *roles: str) -> None:
        """Refuse a table that has no column for one of some roles."""
        for role in roles:
            if not self.roles[role]:
                raise self.error(f"has no known column for the {role}", role)

    def error(self, cause: str, role: str) -> BrokenFileError:
        """Return an error that lists the columns, and says how to name one."""
        listed = ", ".join(name[:60] for name in self.columns[:30])
        message = f"{cause}. Its columns are {listed}; name it with --column {role}=NAME"
        return BrokenFileError("unknown-columns", message, None)


def _checked(row: tuple[int | None, Any] | BrokenFileError) -> tuple[int | None, dict[str, Any]]:
    if isinstance(row, BrokenFileError):
        raise row
    if not isinstance(row[1], Mapping):
        raise BrokenFileError("bad-json", "has a row that is no object; mend it", row[0])
    return row[0], keyed(row[1])

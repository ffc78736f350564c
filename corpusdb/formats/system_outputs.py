"""Reads systems' summaries from tables, from files with one on each line, or from folders."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from corpusdb.errors import BrokenFileError, did_you_mean
from corpusdb.formats.files.limits import NAME_CHARACTERS
from corpusdb.formats.given_tables import KEYS, Table, given_files, is_table, named_columns, naming
from corpusdb.formats.parsing import names
from corpusdb.formats.parsing.aligned_lines import LAST_LINE, summary_lines
from corpusdb.formats.parsing.columns import Roles
from corpusdb.formats.parsing.rouge_html import without_rouge_html
from corpusdb.formats.parsing.table_docsets import Cells
from corpusdb.formats.parsing.values import one_line
from corpusdb.formats.readers.plain_text import is_notes
from corpusdb.formats.readers.reader import InputFile, Source
from corpusdb.formats.readers.summaries import make_summary

_SUMMARY = (
    *("summary", "prediction", "predictions", "output", "hypothesis", "candidate", "text"),
    *("generated_summary", "summary_text", "generated_text", "decoded"),
)
_KNOWN = KEYS | {"summary": _SUMMARY}
Key = tuple[str | None, str]
"""A dataset, if one is given, and a docset."""


class LineOrder(NamedTuple):
    """The order of the docsets, for a file that has a summary on each line and no ids."""

    docsets: Sequence[Key]
    rows: Sequence[Key | None]
    """The rows of the tables that were built, with None for one that gave no docset."""

    def keys(self, count: int, what: str, hint: str = "") -> Sequence[Key | None]:
        """Return the docset for each of `count` lines, or refuse a count that fits no order."""
        for keys in (self.rows, [key for key in self.rows if key], self.docsets):
            if len(keys) == count:
                return keys
        rows = f", from {len(self.rows):,} rows" * (len(self.rows) != len(self.docsets))
        message = (
            f"has {count:,} {what} for {len(self.docsets):,} docsets{rows}; give it one for each,"
            f" choose the docsets with --split, --dataset or --ids, or give a table that names"
            f" them{hint}"
        )
        raise BrokenFileError("line-count", message, None)


class Output(NamedTuple):
    """A system's summary of a docset, with the file and line that it came from."""

    system: str
    key: Key
    text: str
    path: str
    line: int | None = None
    is_by_order: bool = False
    """Whether only its place in the file says which docset it is of."""

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


def read_outputs(
    paths: Sequence[str],
    columns: Sequence[str],
    docsets: Collection[str],
    in_order: Callable[[], LineOrder],
    warnings: list[str],
) -> list[Output]:
    """Return the summaries under some paths. `in_order` gives the docset of each line of a file."""
    named, outputs = named_columns(columns, _KNOWN), list[Output]()
    spelled = {name.lower(): name for name in docsets} | {name: name for name in docsets}
    with given_files(paths, warnings) as found:
        files = [f for f in found if _is_named(f) or not is_notes(f.name) or _docset(f, spelled)]
        folders = {f.folder for f in files if _docset(f, spelled)}
        authors = defaultdict(set)
        for file in files:
            if nist := names.summary_name(file.name):
                authors[file.folder].add(nist.author)
        is_single = {
            id(f): f.folder in folders and not is_table(f) and not _is_named(f) for f in files
        }
        systems = _system_names(
            {id(f): f.folder if is_single[id(f)] else f.location.parts for f in files}, is_single
        )
        for file in files:
            system, nist = systems[id(file)], names.summary_name(file.name)
            with naming(file):
                if is_table(file):
                    outputs += _of_table(file, system, named, in_order, spelled, warnings)
                elif is_single[id(file)] or nist:
                    is_shared = _is_named(file) or len(authors[file.folder]) > 1
                    outputs.append(
                        _of_file(file, nist.author if nist and is_shared else system, spelled)
                    )
                else:
                    outputs += _of_lines(file, system, in_order())
    return outputs


def _is_named(file: InputFile) -> bool:
    return file.location.path == file.location.root


def _docset(file: InputFile, spelled: dict[str, str]) -> str | None:
    nist, name = names.summary_name(file.name), one_line(file.name)
    tried = (name, PurePath(name).stem, name.partition(".")[0], nist.docset if nist else "")
    return next((spelled[n] for each in tried for n in (each, each.lower()) if n in spelled), None)


def _system_names(paths: dict[int, tuple[str, ...]], is_folder: dict[int, bool]) -> dict[int, str]:
    """Name each path by its last step, without a suffix, or by more where that is not enough."""
    short = {p: p[-1] if is_folder[key] else PurePath(p[-1]).stem for key, p in paths.items()}
    for name, count in Counter(short.values()).items():
        if count > 1:
            short |= names.tell_apart([path for path in short if short[path] == name])
    return {key: one_line(short[path]) for key, path in paths.items()}


def _tidy(text: str, line: int | None) -> str:
    try:
        return make_summary("", text).text
    except BrokenFileError as error:
        raise BrokenFileError(error.kind, str(error), line) from error


def _of_file(file: InputFile, system: str, spelled: dict[str, str]) -> Output:
    if not (docset := _docset(file, spelled)):
        hint = did_you_mean(PurePath(file.name).stem, spelled.values()) or "rename or move it"
        raise BrokenFileError("unknown-docset", f"is named for no docset; {hint}", None)
    text = _tidy(without_rouge_html(Source(file).text()), None)
    return Output(system, (None, docset), text, file.location.shown)


def _of_lines(file: InputFile, system: str, order: LineOrder) -> Iterator[Output]:
    text, stored = Source(file).text(), sum(map(bool, order.rows))
    lines = summary_lines(text, len(order.rows))
    filled = [each for each in lines if each[1].strip()]
    if len(lines) != len(order.rows):
        lines = filled if len(filled) == stored else summary_lines(text, stored)
    elif len(filled) == stored and any(
        bool(key) != bool(line.strip()) for key, (_, line) in zip(order.rows, lines, strict=True)
    ):
        message = (
            f"may have a line for each of the table's {len(lines):,} rows, or {stored:,} summaries"
            " and stray blank lines; remove those, or give a table with a row for each summary"
        )
        raise BrokenFileError("line-count", message, None)
    keys = order.keys(
        len(lines), "lines", LAST_LINE * (len(lines) + 1 in (stored, len(order.rows)))
    )
    for key, (line, summary) in zip(keys, lines, strict=True):
        if key:
            yield Output(system, key, _tidy(summary, line), file.location.shown, line, True)


def _of_table(
    file: InputFile,
    default: str,
    named: Roles,
    in_order: Callable[[], LineOrder],
    docsets: Collection[str],
    warnings: list[str],
) -> Iterator[Output]:
    table = Table(file, _KNOWN, named)
    table.require("summary")
    roles, rows = table.roles, defaultdict[str, list[Output]](list)
    if len(roles["summary"]) > 1 and ("summary" not in named or roles["system"]):
        raise table.error(f"could have its summary in {' or '.join(roles['summary'])}", "summary")
    # One of these may name the docsets under a name that we do not know.
    unused = [] if roles["docset"] or "docset" in named else table.columns
    others = {c: dict[int | None, str]() for c in unused if c not in chain(*roles.values())}
    for line, content in table:
        cells = Cells(content, line)
        for column, values in others.items():
            values[line] = str(content.get(column))[:NAME_CHARACTERS].strip().lower()
        key = cells.name(roles["dataset"]), cells.name(roles["docset"]) or ""
        for column in roles["summary"]:
            system = cells.name(roles["system"]) if roles["system"] else default
            system = column if len(roles["summary"]) > 1 else system
            if not system or (roles["docset"] and not key[1]):
                message = f"has no {'docset' if system else 'system'}; fill it in"
                raise BrokenFileError("bad-row", message, line)
            parts = cells.texts(column)
            text = "\n".join(each if isinstance(each, str) else "\n".join(each) for each in parts)
            rows[system].append(Output(system, key, _tidy(text, line), file.location.shown, line))
    for own in rows.values():
        if not roles["docset"]:
            keys = in_order().keys(len(own), f"rows of {own[0].system}")
            own = [r._replace(key=k, is_by_order=True) for r, k in zip(own, keys, strict=True) if k]
            _require_order(table, own, others, docsets)
        yield from own
    if others:
        warnings.append(
            f"{file.location.shown}: has no known column for the docset, so its rows are taken in"
            " order; if a column names the docsets, give --column docset=NAME"
        )


def _require_order(
    table: Table,
    outputs: Sequence[Output],
    columns: Mapping[str, Mapping[int | None, str]],
    docsets: Collection[str],
) -> None:
    """Refuse rows that were matched by their order if a column names other docsets for them."""
    for column, values in columns.items():
        said = [values[each.line] for each in outputs]
        is_ids = len(set(said)) == len(said) and all(each in docsets for each in said)
        if is_ids and said != [each.key[1].lower() for each in outputs]:
            raise table.error(f"seems to name its docsets in {column}, in another order", "docset")


def read_ids(path: str, warnings: list[str]) -> list[Key]:
    """Return the docsets that a file names, one to a line."""
    with given_files([path], warnings) as (file, *_), naming(file):
        return [(None, n) for n in map(one_line, Source(file).text().split("\n")) if n]

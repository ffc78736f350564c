"""Prints rows to standard output, and progress and messages to standard error."""

import io
import logging
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from numbers import Number
from typing import TYPE_CHECKING, Any

import click

from corpusdb.errors import hidden

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

# Text from a user's file must not move the cursor or retitle the window.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_COLOURS = {"error": "red", "warning": "yellow"}
_NARROWEST = 20


class Figure(str):
    """A number that is already formatted, and is still aligned as a number."""


class _Bars:
    """A progress bar for each stage, on a terminal only. They vanish when anything is printed."""

    def __init__(self) -> None:
        self._display: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def update(self, stage: str, done: int, total: int | None) -> None:
        if self._display is None:
            if not sys.stderr.isatty():
                return
            from rich.console import Console
            from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

            columns = (
                "{task.description}",
                BarColumn(),
                MofNCompleteColumn(),
                TimeRemainingColumn(),
            )
            self._display = Progress(
                *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._display.start()
        if stage not in self._tasks:
            self._tasks[stage] = self._display.add_task(stage, total=total)
        self._display.update(self._tasks[stage], completed=done, total=total)

    def stop(self) -> None:
        if self._display:
            self._display.stop()
        self._display, self._tasks = None, {}


BARS = _Bars()


def _visible(text: str) -> str:
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def say(line: str = "") -> None:
    """Print a line of a command's result."""
    BARS.stop()
    click.echo(_visible(line))


def note(level: str, message: str) -> None:
    """Print an `error`, a `warning` or a `note`."""
    BARS.stop()
    click.echo(
        f"{click.style(level, fg=_COLOURS.get(level))}: {_visible(hidden(message))}", err=True
    )


class Notes(logging.Handler):
    """Prints what the steps log, such as that they are waiting."""

    def emit(self, record: logging.LogRecord) -> None:
        note("note", record.getMessage())


def warn(messages: Iterable[str]) -> None:
    """Print each message as a warning."""
    for message in messages:
        note("warning", message)


def print_rows(
    style: str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], raw: bool = False
) -> None:
    """Print rows in one of the formats of --format."""
    BARS.stop()
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    if style == "table":
        _print_table(columns, list(rows))
    else:
        from corpusdb.formats.writers.tables import write_rows

        write_rows(sys.stdout, style, columns, rows, raw)


def _print_table(columns: Sequence[str], rows: list[Mapping[str, Any]]) -> None:
    # Laid out here because a rich Table takes a second for every thousand rows.
    from rich.cells import cell_len

    lines = [[_shown(name) for name in columns], *([_shown(r[n]) for n in columns] for r in rows)]
    is_number = [any(_is_number(row[name]) for row in rows) for name in columns]
    widths = [max(cell_len(line[i]) for line in lines) for i in range(len(columns))]
    if sys.stdout.isatty():
        _narrow(widths, shutil.get_terminal_size().columns - 2 * len(columns))
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        wrapped = [
            [cell] if len(cell) <= width else textwrap.wrap(cell, width)
            for cell, width in zip(line, widths, strict=True)
        ]
        for pieces in zip_longest(*wrapped, fillvalue=""):
            padded = (
                pad + piece if right else piece + pad
                for piece, width, right in zip(pieces, widths, is_number, strict=True)
                for pad in [" " * (width - cell_len(piece))]
            )
            sys.stdout.write("  ".join(padded).rstrip() + "\n")


def _narrow(widths: list[int], room: int) -> None:
    """Take from the widest columns until the table fits, or they are too narrow to read."""
    cap = max(widths)
    while cap > _NARROWEST and sum(min(width, cap) for width in widths) > room:
        cap -= max(1, cap // 50)
    widths[:] = [min(width, cap) for width in widths]


def _is_number(value: object) -> bool:
    return isinstance(value, Number | Figure)


def _shown(value: object) -> str:
    if isinstance(value, float):
        return repr(round(value, 4))
    return "" if value is None else _visible(" ".join(str(value).split()))

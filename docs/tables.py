"""The manual's tables of commands and views, which `make docs` writes with cog."""

import re
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing

import click
from sqlalchemy.schema import CreateTable

from corpusdb.commands import all_commands
from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions

_COMMON = ("db", "debug", "dataset", "docset", "jobs", "scheduler")
_PAGES = {
    "inputs": "build ingest",
    "labels": "label",
    "queries": "query",
    "exports": "export",
    "report": "report",
    "scoring": "rouge score fit",
    "evaluating": "evaluate correlate",
    "tracing": "trace",
    "reviewing": "correct review",
    "model-labels": "autolabel autopyramid",
    "summarizing": "oracle generate train summarize",
    "experiment": "experiment",
    "upkeep": "check remove upgrade",
}


def _print(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("\n|", " | ".join(head), "|\n|" + "---|" * len(head))
    for row in rows:
        print("|", " | ".join(cell.replace("|", "\\|") for cell in row), "|")
    print()


def _options(command: click.Command) -> list[click.Option]:
    return [each for each in command.params if isinstance(each, click.Option)]


def commands() -> None:
    """Print each command with what it does and its options."""
    rows = []
    for name, command in all_commands().items():
        arguments = [each.metavar or "WHAT" for each in command.params if each.opts[0][0] != "-"]
        does = (command.help or "").partition("\n")[0].split(". ")[0].rstrip(".")
        page = next((page for page, names in _PAGES.items() if name in names.split()), None)
        flags = [f"`{o.opts[0]}`" for o in _options(command) if o.name not in _COMMON]
        usage = " ".join([name, *arguments])
        rows.append((f"`{usage}`", f"[{does}]({page}.md)" if page else does, " ".join(flags)))
    _print(("command", "does", "options"), rows)


def views() -> None:
    """Print each view with the first sentence of its comment, and its columns."""
    rows = []
    with closing(sqlite3.connect(":memory:")) as blank:
        for table in metadata.tables.values():
            blank.execute(str(CreateTable(table)))
        for name, sql in view_definitions().items():
            blank.execute(sql)
            columns = [each[0] for each in blank.execute(f"SELECT * FROM {name}").description]
            (what,) = re.findall(r"\A--.*?row for each (.*?)\.\s", sql)
            rows.append((f"`{name}`", what, ", ".join(columns[1:])))
    _print(("view", "one row for each", "columns after `dataset`"), rows)

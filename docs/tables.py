"""Prints the manual's lists of commands and named queries, which `make docs` writes with cog."""

import inspect
from collections.abc import Iterable, Sequence

import click

from corpusdb.commands import JOBS, load
from corpusdb.db.queries import named_queries


def _print(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("\n|", " | ".join(head), "|\n|" + "---|" * len(head))
    for row in rows:
        print("|", " | ".join(cell.replace("|", "\\|") for cell in row), "|")
    print()


def commands() -> None:
    """Print an index of the commands by job, and then each one's help."""
    index = ((job, ", ".join(f"[`{n}`](#{n})" for n in names)) for job, names in JOBS.items())
    _print(("job", "commands"), index)
    for name in (name for names in JOBS.values() for name in names):
        context = click.Context(command := load(name), info_name=f"corpusdb {name}")
        print(f"## {name}\n\n`{command.get_usage(context).removeprefix('Usage: ')}`")
        for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
            title, *lines = paragraph.removeprefix("\b\n").split("\n")
            if not paragraph.startswith("\b"):
                print(f"\n{paragraph}")
            elif not title.startswith("Example"):
                print(f"\n{title}\n\n```text", *lines, "```", sep="\n")
        options = (each for each in command.params if isinstance(each, click.Option))
        helps = (o.get_help_record(context) for o in options if o.name not in ("db", "debug"))
        if rows := [(f"`{usage}`", " ".join(text.split())) for usage, text in filter(None, helps)]:
            _print(("option", "meaning"), rows)
        else:
            print()


def queries() -> None:
    """Print each named query with its purpose, and any parameters of its own."""
    rows = (
        (f"`{name}`", query.purpose, ", ".join(f"`{each}`" for each in query.parameters[2:]))
        for name, query in named_queries().items()
    )
    _print(("name", "what it does", "more parameters"), rows)

"""Defines the command `corpusdb check`."""

import sys
from typing import TYPE_CHECKING

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.style
@options.with_corpus
def check(corpus: "Corpus", style: str) -> None:
    """Check that the corpus is undamaged and consistent.

    It changes nothing. If it finds a fault, it names a remedy and exits with status 1.

    \b
    Example:
      corpusdb check --db corpus.db
    """
    rows = corpus.check()
    terminal.print_rows(style, rows.columns[:3] if style == "table" else rows.columns, rows)
    terminal.warn(rows.warnings)
    if failed := [row for row in rows if row["faults"]]:
        for row in failed:
            more = f" and {row['faults'] - 1:,} more" if row["faults"] > 1 else ""
            message = f"the check {row['check']} fails for {row['example']}{more}; {row['remedy']}"
            terminal.note("error", f"{corpus.name}: {message}")
        sys.exit(1)
    if style == "table":
        terminal.say("\nThe corpus is sound.")

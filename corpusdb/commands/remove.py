"""Defines the command `corpusdb remove`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal
from corpusdb.errors import CorpusError

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option(
    "--dataset",
    multiple=True,
    metavar="NAME",
    help="Remove this dataset. With --docset, it only says which dataset that is in. Repeat it"
    " for more.",
)
@click.option(
    "--docset", multiple=True, metavar="ID", help="Remove this docset. Repeat it for more."
)
@click.option(
    "--file",
    multiple=True,
    metavar="PATH",
    help="Remove all that was read from this file, folder or archive. Repeat it for more.",
)
@click.option(
    "--run",
    multiple=True,
    type=int,
    metavar="N",
    help="Remove the run or trained summarizer with this number. Repeat it for more.",
)
@click.option("--dry-run", is_flag=True, help="Show what would be removed, and remove nothing.")
@click.option(
    "--yes", is_flag=True, help="Do not ask first, even if people's work would be removed."
)
@options.style
@options.with_corpus
def remove(
    corpus: "Corpus",
    dry_run: bool,
    yes: bool,
    style: str,
    **named: Any,
) -> None:
    """Remove a dataset, docset, input file or run from the corpus.

    All that was derived from it goes too. Your files on disk are not touched. `corpusdb query runs`
    lists the runs.

    \b
    Examples:
      corpusdb remove --dataset duc2007 --dry-run
      corpusdb remove --file old/topics.jsonl
      corpusdb remove --run 4
    """
    if not any(named.values()):
        raise click.UsageError("give --dataset NAME, --docset ID, --file PATH or --run N")
    from corpusdb.pipeline.upkeep.remove import PEOPLES_WORK

    rows = corpus.remove(**named, dry_run=dry_run or not yes)
    work = [f"{row['what']}: {row['name']}" for row in rows if row["what"] in PEOPLES_WORK]
    asks = sys.stdin.isatty() and sys.stdout.isatty()
    if not (yes or dry_run or asks):
        if work:
            raise CorpusError(
                f"{corpus.name}: this would delete people's work ({', '.join(work)}), and there is"
                " no terminal to ask on. Nothing was removed; add --yes to remove it"
            )
        rows, yes = corpus.remove(**named), True
    terminal.warn(rows.warnings)
    terminal.print_rows(style, rows.columns, rows)
    if not (yes or dry_run) and (yes := click.confirm("Remove these?", err=True)):
        corpus.remove(**named)
    terminal.note("note", "removed" if yes and not dry_run else "nothing was removed")

"""`corpusdb remove`."""

import sys
from typing import TYPE_CHECKING

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option("--dataset", multiple=True, metavar="NAME", help="This dataset. Repeatable.")
@click.option("--run", multiple=True, type=int, metavar="N", help="This run or model. Repeatable.")
@click.option("--dry-run", is_flag=True, help="Only show what would go.")
@click.option("--yes", is_flag=True, help="On a terminal, do not ask first.")
@options.style
@options.with_corpus
def remove(
    corpus: "Corpus",
    dataset: tuple[str, ...],
    run: tuple[int, ...],
    dry_run: bool,
    yes: bool,
    style: str,
) -> None:
    """Take out a dataset or a run, with all that derives from it. Input files are not touched.

    `corpusdb query runs` lists the runs.

    \b
    Examples:
      corpusdb remove --dataset duc2007 --dry-run
      corpusdb remove --run 4
    """
    if not dataset and not run:
        raise click.UsageError("give --dataset NAME or --run N; `corpusdb query runs` lists runs")
    asks = sys.stdin.isatty() and sys.stdout.isatty() and not (yes or dry_run)
    rows = corpus.remove(dataset=dataset, run=run, dry_run=dry_run or asks)
    terminal.print_rows(style, rows.columns, rows)
    if asks and click.confirm("Remove these?", err=True):
        corpus.remove(dataset=dataset, run=run)
    elif asks or dry_run:
        terminal.note("note", "nothing was removed")
        return
    terminal.note("note", "removed")

"""Defines the command `corpusdb experiment`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.judging(
    "The judge for the metric auto.",
    "the best that is installed, or lexical without the embedding features",
    options.similarity(
        f"{options.PEAK_SIMILARITY}  [default: adw if it is installed, or else lexical]"
    ),
    can_chat=False,
)
@options.background
@options.embedding
@options.words
@options.time_limit
@options.seed
@options.on_docsets
@options.styles("markdown", "latex")
@options.with_corpus
def experiment(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Run the whole experiment, and print the paper's four tables.

    These are Tables 1 to 4 of Peyrard and Eckle-Kohler (2017), with paired t-tests. The command
    runs each step that is missing, and goes on from where it was interrupted. Afterwards, `report`
    plots the tables.

    \b
    Example:
      corpusdb experiment --dataset duc2006 --jobs 2 --format markdown
    """
    rows = corpus.experiment(**settings)
    terminal.warn(rows.warnings)
    if style in ("markdown", "latex"):
        terminal.say((rows.markdown() if style == "markdown" else rows.latex()).rstrip())
    else:
        terminal.print_rows(style, rows.columns, rows)
    terminal.note("next", options.suggest("report"))

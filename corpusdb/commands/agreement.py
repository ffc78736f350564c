"""Defines the command `corpusdb agreement`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus
    from corpusdb.pipeline.engine.results import Rows

_FIRST_DISPUTES = 10


@click.command()
@click.option("--disputed", is_flag=True, help="List every item on which the annotators differ.")
@options.resamples(1_000)
@options.seed
@options.datasets
@options.docset
@options.style
@options.with_corpus
def agreement(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Measure how far annotators agree, and list their disputes.

    The measure is Krippendorff's alpha, at two levels. The level `peer` asks whether a peer has an
    SCU, and the level `link` whether a source sentence expresses one.

    \b
    Examples:
      corpusdb agreement --docset D0631
      corpusdb agreement --disputed --format csv
    """
    rows = corpus.agreement(**settings)
    terminal.warn(rows.warnings)
    if style != "table":
        terminal.print_rows(style, rows.columns, rows)
    elif settings["disputed"]:
        _print_disputes(rows, len(rows))
    elif rows:
        shown = (
            {k: terminal.Figure(f"{v:.3f}") if isinstance(v, float) else v for k, v in row.items()}
            for row in rows
        )
        terminal.print_rows(style, rows.columns, shown)
        terminal.note("method", f"95% intervals from {settings['resamples']:,} resamples of items")
        terminal.say(f"\nDisputed items: {len(rows.disputes):,}.")
        _print_disputes(rows.disputes, _FIRST_DISPUTES)


def _print_disputes(disputes: "Rows", most: int) -> None:
    filled = [name for name in disputes.columns[:-2] if any(r[name] is not None for r in disputes)]
    if filled:
        terminal.print_rows("table", filled, disputes[:most])
    if len(disputes) > most:
        terminal.note("note", f"{len(disputes) - most:,} more; --disputed lists them all")

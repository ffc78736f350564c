"""`corpusdb train`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option(
    "--system",
    type=click.Choice(options.LEARNED),
    help="The paper's linear model, or ours.  [default: pi-ilp, or the one that --view suits]",
)
@click.option(
    "--view",
    metavar="NAME",
    help="Your own, with the columns of training_summary or, for pi-best, training_sentence.",
)
@options.seed
@options.on_docsets
@options.style
@options.with_corpus
def train(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Fit a scoring function to what `generate` stored, and show its weights.

    It also fits one without each topic, which `summarize` then uses on that topic.

    \b
    Examples:
      corpusdb train
      corpusdb train --system pi-best --dataset duc2006
    """
    rows = corpus.train(**settings)
    terminal.warn(rows.warnings)
    terminal.print_rows(style, rows.columns, map(_rounded, rows) if style == "table" else rows)
    counts = f"{rows.docsets:,} docsets of {rows.topics:,} topics"
    terminal.note("note", f"model {rows.model} is {rows.system}, fitted on {counts}")
    terminal.note("next", options.suggest("summarize", "--model", str(rows.model)))


def _rounded(row: Mapping[str, Any]) -> dict[str, Any]:
    # Many weights are too small for four decimals.
    return {k: terminal.Figure(f"{v:.6f}") if isinstance(v, float) else v for k, v in row.items()}

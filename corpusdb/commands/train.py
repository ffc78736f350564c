"""Defines the command `corpusdb train`."""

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
    help="The summarizer to train. The extractor learns from sentence labels, and the π models"
    " from what `generate` stored.  [default: pi-ilp after `generate`, or else extractor]",
)
@click.option(
    "--labels",
    multiple=True,
    type=click.Choice(["people", "model", "oracle"], case_sensitive=False),
    help="Whose labels the extractor learns from. Repeat it for more.  [default: all that there"
    " are]",
)
@click.option(
    "--to",
    metavar="FILE.json",
    help="Also save the extractor in this file, for `summarize --model`.",
)
@click.option(
    "--view",
    metavar="NAME",
    help="Learn from this view of your own. It needs the columns of sentence_example,"
    " training_summary or training_sentence.",
)
@options.seed
@options.on_docsets
@options.style
@options.force
@options.with_corpus
def train(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Train a summarizer on the corpus, and show its weights.

    It never learns from a validation or test split.

    \b
    Examples:
      corpusdb train
      corpusdb train --system pi-best --dataset duc2006
    """
    rows = corpus.train(**settings)
    terminal.warn(rows.warnings)
    if style == "table":
        filled = [name for name in rows.columns if any(row[name] is not None for row in rows)]
        terminal.print_rows(style, filled, map(_rounded, rows))
    else:
        terminal.print_rows(style, rows.columns, rows)
    said = f"{rows.system} is stored as model {rows.model}, fitted on {rows.docsets:,} docsets"
    said += f" of {rows.topics:,} topics" * (rows.topics != rows.docsets)
    if rows.sentences:
        said += f", with these labels: {', '.join(rows.labels)}"
        said += f". Its length in sentences is {rows.sentences}"
    terminal.note("note", said)
    has_test = corpus.query("SELECT 1 FROM docset_topic WHERE split = 'test' LIMIT 1")
    split = ("--split", "test") if has_test else ()
    terminal.note("next", options.suggest("summarize", "--model", str(rows.model), *split))


def _rounded(row: Mapping[str, Any]) -> dict[str, Any]:
    # Many weights are too small for four decimals.
    return {k: terminal.Figure(f"{v:.6f}") if isinstance(v, float) else v for k, v in row.items()}

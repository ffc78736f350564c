"""`corpusdb oracle`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.fitness
@click.option(
    "--solver",
    type=click.Choice(["exact", "ga"]),
    help="An integer program, or the paper's genetic algorithm."
    "  [default: exact for ap, pyramid, rouge-1 and rouge-2]",
)
@options.threshold(0.6)
@options.similarity("adw for ap, embedding for auto")
@options.words
@options.time_limit
@options.seed
@options.on_docsets
@options.style
@options.with_corpus
def oracle(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Find each docset's best extractive summary by a metric: its upper bound.

    \b
    Examples:
      corpusdb oracle --metric rouge-2
      corpusdb oracle --metric ap --solver ga --docset D0601
    """
    scores.print_summaries(style, corpus.oracle(**settings))

"""Defines the command `corpusdb oracle`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.fitness(
    "Maximize this metric, which by default is ap, or rouge-2 with --objective or --solver greedy.",
    None,
)
@click.option(
    "--solver",
    type=click.Choice(["exact", "ga", "greedy"]),
    help="How to search. exact solves an integer program, ga runs a genetic algorithm, and"
    " greedy adds one sentence at a time by ROUGE, as BertSum does.  [default: exact for"
    " ap, pyramid, rouge-1 and rouge-2, or else ga]",
)
@options.threshold(0.6)
@options.search_judging
@options.words
@click.option(
    "--sentences",
    type=click.IntRange(min=1),
    metavar="K",
    help="Limit each extract to K sentences, in place of --words.  [default: 3 for --solver"
    " greedy]",
)
@click.option(
    "--objective",
    type=click.Choice(["recall", "f"]),
    help="Maximize ROUGE's recall, or its F. With this or --solver greedy, the default metric is"
    " rouge-2.  [default: recall]",
)
@options.time_limit
@options.seed
@options.split
@options.on_docsets
@options.style
@options.with_corpus
def oracle(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Find the best extract of each docset, by a metric.

    The search may see the references, so it gives training labels and an upper bound, and is no
    real system.

    \b
    Examples:
      corpusdb oracle --metric rouge-2
      corpusdb oracle --metric ap --solver ga --docset D0601
      corpusdb oracle --metric rouge-2 --objective f --sentences 3 --solver greedy
    """
    scores.print_summaries(style, corpus.oracle(**settings))

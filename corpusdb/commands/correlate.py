"""Defines the command `corpusdb correlate`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.metrics("auto, unless --scores is given")
@click.option(
    "--scores",
    multiple=True,
    metavar="FILE",
    help="Read another metric's scores from this table. Repeat it for more.",
)
@click.option(
    "--people",
    metavar="FILE",
    help="Read people's scores from this table.  [default: the pyramid scores of the stored"
    " annotations]",
)
@options.columns("docset, system or score")
@options.scoring
@options.resamples(1_000)
@options.seed
@options.on_docsets
@options.style
@options.with_corpus
def correlate(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Measure how well metrics agree with people's scores.

    It also tests whether one metric agrees better than another. Each FILE is a table with the
    columns docset, system and score. If you give both --scores and --people, and no --metric, it
    needs no corpus.

    \b
    Examples:
      corpusdb correlate --metric auto --metric rouge-2
      corpusdb correlate --scores bertscore.csv --people ratings.csv
    """
    rows = corpus.correlate(**settings)
    scores.print_scores(style, rows)
    terminal.note(
        "method",
        "95% bootstrap intervals over systems and docsets; p is of a two-sided permutation test"
        f" against `versus`, uncorrected; {settings['resamples']:,} resamples",
    )

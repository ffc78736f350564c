"""`corpusdb correlate`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.metrics("auto, unless --scores is given")
@click.option("--scores", multiple=True, metavar="FILE", help="A metric's scores. Repeatable.")
@click.option("--people", metavar="FILE", help="People's scores.  [default: the annotations']")
@options.columns("docset, system or score")
@options.scoring
@options.resamples(1_000)
@options.seed
@options.on_docsets
@options.style
@options.with_corpus
def correlate(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Measure how well metrics agree with people, and test one against another.

    Each FILE is a table of docset, system and score. With both kinds, no corpus is needed.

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

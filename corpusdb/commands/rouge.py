"""Defines the command `corpusdb rouge`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores
from corpusdb.metrics import ROUGE_MEASURES

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--ref",
    multiple=True,
    required=True,
    metavar="FILE",
    help="Read a reference from this file. Repeat it for more.",
)
@click.option(
    "--metric",
    multiple=True,
    type=click.Choice(ROUGE_MEASURES, case_sensitive=False),
    help="Compute only this measure. Repeat it for more.",
)
@click.option(
    "--stem/--no-stem",
    default=True,
    help="Stem English words before comparing them.  [default: stem]",
)
@click.option(
    "--jackknife", is_flag=True, help="Leave out each reference in turn, and average the scores."
)
@click.option(
    "--words", type=click.IntRange(min=1), metavar="N", help="Cut every text off after N words."
)
@options.language("The language of the texts, such as de.")
@options.style
@options.with_corpus
def rouge(corpus: "Corpus", files: tuple[str, ...], style: str, **settings: Any) -> None:
    """Score summary files against reference files by ROUGE.

    The scores are those of ROUGE-1.5.5. This command needs no corpus.

    \b
    Example:
      corpusdb rouge mine.txt yours.txt --ref first.txt --ref second.txt
    """
    scores.print_scores(style, corpus.rouge(files, **settings))

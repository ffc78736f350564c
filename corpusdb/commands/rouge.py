"""`corpusdb rouge`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores
from corpusdb.metrics import ROUGE_MEASURES

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--ref", multiple=True, required=True, metavar="FILE", help="A reference. Repeatable."
)
@click.option(
    "--metric",
    multiple=True,
    type=click.Choice(ROUGE_MEASURES, case_sensitive=False),
    help="Only this measure. Repeatable.",
)
@click.option("--stem/--no-stem", default=True, help="Stem the words.  [default: stem]")
@click.option("--jackknife", is_flag=True, help="Average over the ways to leave a reference out.")
@click.option("--words", type=click.IntRange(min=1), metavar="N", help="Cut every text at N words.")
@options.language("The texts' language, such as de.")
@options.style
@options.with_corpus
def rouge(corpus: "Corpus", files: tuple[str, ...], style: str, **settings: Any) -> None:
    """Score summaries by ROUGE, as ROUGE-1.5.5 does. It needs no corpus.

    \b
    Example:
      corpusdb rouge mine.txt yours.txt --ref first.txt --ref second.txt
    """
    scores.print_scores(style, corpus.rouge(files, **settings))

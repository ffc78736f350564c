"""`corpusdb score`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores
from corpusdb.metrics import METRICS

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE...]")
@click.option(
    "--metric",
    multiple=True,
    default=["auto"],
    type=click.Choice(list(METRICS), case_sensitive=False),
    help="auto agrees best with people, ap is PEAK, and pyramid is people's own score."
    " Repeatable.  [default: auto]",
)
@click.option("--explain", is_flag=True, help="List the SCUs that were found, and where.")
@options.similarity("adw for ap, embedding for auto")
@options.threshold(0.6)
@click.option(
    "--imports/--no-imports",
    default=None,
    help="For ap: use stored ClausIE files and matrices.  [default: imports]",
)
@options.entailment
@options.device
@options.model
@click.option(
    "--precedents/--no-precedents",
    default=None,
    help="For auto: take other peers' annotations as evidence.  [default: precedents]",
)
@options.on_docsets
@options.style
@options.with_corpus
def score(corpus: "Corpus", files: tuple[str, ...], style: str, **settings: Any) -> None:
    """Score the stored peers, or new files.

    A file's docset comes from a name like D0601.M.250.A.1, or else from --docset.

    \b
    Examples:
      corpusdb score --metric auto --metric rouge-2
      corpusdb score mine.txt --docset D0601 --explain
    """
    scores.print_scores(style, corpus.score(files, **settings))

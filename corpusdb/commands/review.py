"""Defines the command `corpusdb review`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Serve on this port. 0 takes any free one.  [default: 8765, if it is free]",
)
@click.option(
    "--open/--no-open",
    default=True,
    help="Open the page in a browser, if there is only one annotator.  [default: open]",
)
@click.option(
    "--annotator",
    multiple=True,
    metavar="NAME",
    help="Print a private link for this annotator. Repeat it for more.  [default: your login name]",
)
@click.option(
    "--blind",
    is_flag=True,
    help="Hide the systems' names, the judge's proposals and the stored labels.",
)
@click.option(
    "--adjudicate",
    is_flag=True,
    help="Show the pairs on which annotators differ, and let your answers settle them.",
)
@options.judging("The judge that proposes a peer's SCUs.")
@options.llm()
@options.datasets
@options.docset
@options.with_corpus
def review(corpus: "Corpus", **settings: Any) -> None:
    """Correct labels and annotate summaries in a browser.

    You can also edit a pyramid that a model made. The page is served on 127.0.0.1 until you press
    Ctrl-C, and only to those who have a link. Each change is saved at once.

    \b
    Examples:
      corpusdb review --annotator ann --annotator bo --blind
      corpusdb review --annotator cy --adjudicate
    """
    corpus.review(**settings, on_ready=terminal.say)

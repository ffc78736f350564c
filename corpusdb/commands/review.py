"""`corpusdb review`."""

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
    help="0 takes a free one.  [default: 8765, if it is free]",
)
@click.option("--open/--no-open", default=True, help="Open a browser.  [default: open]")
@click.option(
    "--annotator",
    multiple=True,
    metavar="NAME",
    help="Who gets a private link. Repeatable.  [default: your login name]",
)
@click.option("--blind", is_flag=True, help="Hide systems' names, proposals and stored labels.")
@click.option("--adjudicate", is_flag=True, help="Show the disputes, and settle them.")
@options.judging()
@options.llm()
@options.datasets
@options.docset
@options.with_corpus
def review(corpus: "Corpus", **settings: Any) -> None:
    """Correct labels, edit a model's pyramids and annotate peers, in a browser.

    It serves the page on 127.0.0.1 until Ctrl-C, to those with a link. Changes are saved at once.

    \b
    Examples:
      corpusdb review --annotator ann --annotator bo --blind
      corpusdb review --annotator cy --adjudicate
    """
    corpus.review(**settings, on_ready=terminal.say)

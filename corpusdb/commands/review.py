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
@options.annotator
@options.judging()
@options.datasets
@options.docset
@options.with_corpus
def review(corpus: "Corpus", **settings: Any) -> None:
    """Correct labels, edit a model's pyramids and annotate peers, in a browser.

    It serves the page on 127.0.0.1 until Ctrl-C. Each change is saved at once.

    \b
    Example:
      corpusdb review --annotator "A. Berg"
    """
    corpus.review(**settings, on_ready=terminal.say)

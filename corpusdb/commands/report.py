"""Defines the command `corpusdb report`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option(
    "--to",
    default="report.html",
    show_default=True,
    metavar="FILE",
    help="Write the page to this file.",
)
@options.datasets
@options.docset
@options.force
@options.with_corpus
def report(corpus: "Corpus", to: str, **settings: Any) -> None:
    """Write an HTML page for browsing the corpus.

    The page shows the pyramids, documents and peers. It is one file, and works offline.

    \b
    Example:
      corpusdb report --to duc2006.html --dataset duc2006
    """
    count = corpus.report(to, **settings)
    terminal.note("note", f"wrote {count:,} docsets to {to}; open it in a browser")

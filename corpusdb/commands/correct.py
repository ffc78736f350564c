"""Defines the command `corpusdb correct`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus

_SHOWN = (
    "docset",
    "document",
    "position",
    "scu_uid",
    "label",
    "status",
    "annotator",
    "note",
    "text",
)


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE...]")
@click.option("--docset", metavar="ID", help="The docset that the sentence is in.")
@click.option("--document", metavar="ID", help="The document that the sentence is in.")
@click.option(
    "--position", type=int, metavar="N", help="The sentence's position in its document, from 0."
)
@click.option("--scu", type=int, metavar="UID", help="The uid of the SCU.")
@click.option(
    "--label",
    type=click.Choice(["positive", "negative"], case_sensitive=False),
    help="Give positive if the sentence expresses the SCU, and negative if it does not.",
)
@click.option(
    "--withdraw", is_flag=True, help="Take your own verdict back. It stays in the history."
)
@click.option(
    "--adjudicate", is_flag=True, help="Settle the pair, whatever the other verdicts say."
)
@click.option("--words", metavar="TEXT", help="The words of the sentence that express the SCU.")
@click.option("--note", metavar="TEXT", help="Store this comment with the verdict.")
@options.annotator
@options.columns("docset, document, position, scu or label")
@options.datasets
@options.style
@options.with_corpus
def correct(corpus: "Corpus", files: tuple[str, ...], style: str, **settings: Any) -> None:
    """Record whether a sentence expresses an SCU, or list verdicts.

    Give one verdict with the options, or many in a FILE. That is a table with the columns docset,
    document, position, scu_uid and label, or an `export pairs` that you have edited. With no
    verdict, the command lists those that are stored.

    \b
    Examples:
      corpusdb correct --docset D0601 --document APW0181 --position 3 --scu 7 --label positive
      corpusdb correct verdicts.csv
    """
    rows = corpus.correct(files, **settings)
    terminal.warn(rows.warnings)
    terminal.print_rows(style, _SHOWN if style == "table" else rows.columns, rows)

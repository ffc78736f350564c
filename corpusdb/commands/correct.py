"""`corpusdb correct`."""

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
@click.option("--docset", metavar="ID", help="The sentence's docset.")
@click.option("--document", metavar="ID", help="Its document.")
@click.option("--position", type=int, metavar="N", help="Its position, as the views give it.")
@click.option("--scu", type=int, metavar="UID", help="The SCU.")
@click.option(
    "--label",
    type=click.Choice(["positive", "negative"], case_sensitive=False),
    help="Whether the sentence expresses the SCU.",
)
@click.option("--withdraw", is_flag=True, help="Take your own verdict back. Its history stays.")
@click.option("--adjudicate", is_flag=True, help="Settle the pair, whatever the majority says.")
@click.option("--words", metavar="TEXT", help="The words of the sentence that express it.")
@click.option("--note", metavar="TEXT", help="Why.")
@options.annotator
@options.columns("docset, document, position, scu or label")
@options.datasets
@options.style
@options.with_corpus
def correct(corpus: "Corpus", files: tuple[str, ...], style: str, **settings: Any) -> None:
    """Record a person's verdict on a sentence and an SCU, or list the verdicts.

    FILE is a table of docset, document, position, scu_uid and label, or an edited `export pairs`.

    \b
    Examples:
      corpusdb correct --docset D0601 --document APW0181 --position 3 --scu 7 --label positive
      corpusdb correct verdicts.csv
    """
    rows = corpus.correct(files, **settings)
    terminal.warn(rows.warnings)
    terminal.print_rows(style, _SHOWN if style == "table" else rows.columns, rows)

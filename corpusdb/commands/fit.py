"""Defines the command `corpusdb fit`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option(
    "--to", required=True, metavar="FILE.json", help="Write the coefficients to this file."
)
@options.judging("The judge to fit.", can_chat=False)
@click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help="The seed for dividing the topics into folds.  [default: 0]",
)
@click.option(
    "--hold-out",
    multiple=True,
    metavar="DATASET",
    help="Test on this dataset with coefficients that were fitted to none of it. Repeat it for"
    " more.",
)
@options.on_docsets
@options.style
@options.force
@options.with_corpus
def fit(corpus: "Corpus", to: str, style: str, **settings: Any) -> None:
    """Fit a judge to the annotations in your corpus.

    It writes the judge's coefficients to a file, which `score`, `evaluate` and `autolabel` take as
    --model. It prints how well they agree with people on topics that they were not fitted to.

    \b
    Example:
      corpusdb fit --to mine.json
    """
    rows = corpus.fit(to, **settings)
    terminal.warn(rows.warnings)
    terminal.print_rows(style, rows.columns, rows)
    terminal.note("note", f"wrote {to}; give it to `score` or `autolabel` as --model")

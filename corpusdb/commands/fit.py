"""`corpusdb fit`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option("--to", required=True, metavar="FILE.json", help="Where to write the coefficients.")
@options.judging()
@click.option("--seed", type=int, default=0, metavar="N", help="The seed of the folds.")
@click.option(
    "--hold-out", multiple=True, metavar="DATASET", help="Make it one fold, whole. Repeatable."
)
@options.on_docsets
@options.style
@options.force
@options.with_corpus
def fit(corpus: "Corpus", to: str, style: str, **settings: Any) -> None:
    """Fit the coefficients of `auto` to this corpus's annotations.

    It prints how well they agree with people on topics that were held out.

    \b
    Example:
      corpusdb fit --to mine.json
    """
    rows = corpus.fit(to, **settings)
    terminal.warn(rows.warnings)
    terminal.print_rows(style, rows.columns, rows)
    terminal.note("note", f"wrote {to}; give it to `score` or `autolabel` as --model")

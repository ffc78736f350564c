"""Defines the command `corpusdb generate`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus

_SPREAD = (
    "scores {lowest:.4f} to {highest:.4f}, mean {mean:.4f}, sd {sd:.4f}; overlap {overlap:.1%}"
)
_PAPER = {"lowest": 0, "highest": 0.4627, "mean": 0.1615, "sd": 0.1449, "overlap": 0.015}


@click.command()
@options.fitness("Score the extracts by this metric.")
@options.threshold(0.65)
@options.search_judging
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    metavar="N",
    help="Make up to N extracts of each docset.",
)
@options.background
@options.embedding
@options.words
@options.seed
@options.on_docsets
@options.style
@options.with_corpus
def generate(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Make and score many extracts, for the π models to learn from.

    A genetic algorithm makes the extracts. They are stored in the view training_summary, and the
    features of each sentence in training_sentence. Run `train` next.

    \b
    Example:
      corpusdb generate --dataset duc2006 --jobs 2
    """
    rows = corpus.generate(**settings)
    terminal.warn(rows.warnings)
    terminal.print_rows(style, rows.columns, rows)
    terminal.note(
        "note", f"{rows.overall['summaries']:,} summaries: {_SPREAD.format(**rows.overall)}"
    )
    terminal.note("note", f"the 2017 paper's, on TAC 2009: {_SPREAD.format(**_PAPER)}")
    terminal.note("next", options.suggest("train"))

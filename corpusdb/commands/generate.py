"""`corpusdb generate`."""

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
@options.fitness
@options.threshold(0.65)
@options.judge
@options.peak_similarity
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    metavar="N",
    help="Summaries for each docset.",
)
@options.background
@options.embedding
@options.words
@options.seed
@options.on_docsets
@options.style
@options.with_corpus
def generate(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Store features, and scored summaries from the GA, for `train` to learn from.

    They are in the views training_sentence and training_summary.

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

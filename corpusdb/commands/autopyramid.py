"""`corpusdb autopyramid`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option("--to", metavar="FILE.pyr|FOLDER", help="Also write the pyramids for DUCView.")
@options.judging(options.similarity("How units are compared.  [default: as the judge does]"))
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    metavar="T",
    help="Units that are more similar make one SCU.  [default: by the similarity]",
)
@click.option(
    "--parse/--no-parse",
    default=None,
    help="Make bolder cuts, where spaCy agrees.  [default: unless --judge is lexical]",
)
@options.llm("to write the units")
@click.option(
    "--outdated",
    type=click.Choice(["keep", "replace"], case_sensitive=False),
    help="What becomes of the pyramids that people worked on, and whose references have changed.",
)
@options.on_docsets
@options.force
@options.with_corpus
def autopyramid(corpus: "Corpus", **settings: Any) -> None:
    """Have a model make a pyramid from the references, where none is stored.

    \b
    Examples:
      corpusdb autopyramid --to pyramids/
      corpusdb autopyramid --llm http://localhost:8000/v1 --llm-model my-model
    """
    result = corpus.autopyramid(**settings)
    terminal.warn(result.warnings)
    terminal.note("signature", result.signature)
    terminal.say(
        f"Pyramids: {result.made:,} made by a model, with {result.scus:,} SCUs;"
        f" {result.unchanged:,} up to date; {result.kept:,} from files or in review, left alone."
    )
    if result.files:
        terminal.note("note", f"wrote {len(result.files):,} .pyr to {settings['to']}")
    terminal.say(f"Next: {options.suggest('autolabel')}")
    if result.refused:
        sys.exit(1)

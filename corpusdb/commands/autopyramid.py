"""Defines the command `corpusdb autopyramid`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.option(
    "--to", metavar="FILE.pyr|FOLDER", help="Also write the pyramids as .pyr files, for DUCView."
)
@options.judging(
    "The judge that decides which facts say the same.",
    similarity=options.similarity(
        "How facts are compared. adw uses WordNet. adw and lexical also choose the lexical judge."
        "  [default: the judge's own way]"
    ),
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    metavar="T",
    help="Two facts join one SCU only if their similarity is above T.  [default: depends on the"
    " similarity]",
)
@click.option(
    "--parse/--no-parse",
    default=None,
    help="Use spaCy's parser, so that more sentences can be cut into several facts.  [default:"
    " if it is installed, unless the judge is lexical]",
)
@options.llm("write the facts of each reference")
@click.option(
    "--outdated",
    type=click.Choice(["keep", "replace"], case_sensitive=False),
    help="Keep or replace each pyramid that people worked on, if its references have changed.",
)
@options.on_docsets
@options.force
@options.with_corpus
def autopyramid(corpus: "Corpus", **settings: Any) -> None:
    """Have a model make a pyramid from each docset's references.

    It cuts the references into single facts, and groups those that say the same into SCUs. A
    pyramid that came from a file, or that people have worked on, is left alone.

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

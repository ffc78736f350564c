"""Defines the command `corpusdb label`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, summary, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.matcher
@options.docset
@options.jobs
@options.with_corpus
def label(corpus: "Corpus", **settings: Any) -> None:
    """Label the source sentences from people's annotations.

    The matcher finds each peer's contributors in the documents, and links those sentences to the
    SCUs. This is the second half of `build`.

    \b
    Example:
      corpusdb label --matcher copeck --docset D0601
    """
    result = corpus.label(**settings)
    terminal.warn(result.warnings)
    items = {"contributors": summary.STORED["contributors"], **summary.LABELLED}
    summary.print_outcome(corpus.status(), items, None)
    terminal.say(f"Docsets: {result.labelled:,} labelled, {result.unchanged:,} up to date.")

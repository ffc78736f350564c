"""Defines the command `corpusdb status`."""

from typing import TYPE_CHECKING

import click

from corpusdb.commands import options, summary, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus

_DETAILS = {
    "unjudged": "unjudged sentences",
    "links": "sentence-SCU links",
    "matcher": "matcher",
    "model_scus": "SCUs made by a model",
    "model_links": "model-labelled links",
    "files_repaired": "files repaired",
    "files_warned": "files with a warning",
    "files_skipped": "files skipped",
    "files_refused": "files refused",
    "missing_documents": "docsets missing documents",
    "missing_labels": "docsets not labelled",
}


@click.command()
@options.style
@options.with_corpus
def status(corpus: "Corpus", style: str) -> None:
    """Count what the corpus holds, and say what is missing.

    \b
    Example:
      corpusdb status --format json
    """
    result = corpus.status()
    if style == "table":
        summary.print_counts(result, summary.STORED | summary.LABELLED | _DETAILS)
    else:
        terminal.print_rows(style, list(result.total), result.rows)
    terminal.warn(result.warnings)

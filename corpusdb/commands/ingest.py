"""Defines the command `corpusdb ingest`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, summary

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.paths
@options.dataset
@options.docset
@options.ottawa
@options.prune
@options.tables
@options.stored_language
@options.jobs
@options.with_corpus
def ingest(corpus: "Corpus", paths: tuple[str, ...], **settings: Any) -> None:
    """Store documents and summaries, without labelling them.

    Each PATH is a file, a folder or an archive. Annotations get their pyramid scores. This is the
    first half of `build`, and `label` is the second.

    \b
    Example:
      corpusdb ingest DUC2006pyramiddata/allpans
    """
    result = corpus.ingest(paths, **settings)
    summary.print_outcome(corpus.status(), summary.STORED, result)
    summary.finish(result, "label")

"""Defines the command `corpusdb build`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, summary, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.paths
@options.matcher
@options.dataset
@options.docset
@options.ottawa
@options.prune
@options.tables
@options.stored_language
@click.option(
    "--autolabel",
    is_flag=True,
    help="Then have a model make any missing pyramids and label the sentences, as `autopyramid`"
    " and `autolabel` do.",
)
@options.judging(
    "The judge for --autolabel.",
    "the best that is installed for pyramids, and at most embedding for labels",
    can_chat=False,
)
@options.jobs
@options.with_corpus
def build(corpus: "Corpus", paths: tuple[str, ...], **settings: Any) -> None:
    """Store documents and summaries, and label the sentences.

    Each PATH is a file, a folder or an archive. This runs `ingest` and then `label`, which takes
    its labels from people's annotations. If you have none, add --autolabel.

    \b
    Examples:
      corpusdb build cnn_dailymail/ --autolabel
      corpusdb build mine.csv --column document=body --column reference=gist --limit 20
      corpusdb build duc2006_docs.tar.gz DUC2006pyramiddata/
    """
    result = corpus.build(paths, **settings)
    terminal.warn(result.label.warnings)
    status = corpus.status()
    # These count people's labels, and their zeros would look as if the model had found nothing.
    is_by_model = result.autolabel and not any(status.total[key] for key in summary.LABELLED)
    items = summary.STORED if is_by_model else summary.STORED | summary.LABELLED
    summary.print_outcome(status, items, result.ingest)
    if result.autolabel:
        summary.print_model_labels(result.autolabel)
        summary.finish(result.ingest, "export", "extractive", "--to", "train/")
    else:
        summary.finish(result.ingest, "query", "coverage")

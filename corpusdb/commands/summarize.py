"""Defines the command `corpusdb summarize`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH...]")
@click.option(
    "--system",
    type=click.Choice([*options.LEARNED, "tfidf", "lexrank", "icsi", "js-gen", "lead"]),
    help="The summarizer to use. extractor and pi-ilp need `train` first, and the last five are"
    " baselines.  [default: one that you trained, or else the bundled pi-best]",
)
@click.option(
    "--model",
    metavar="N|FILE",
    help="Use the summarizer that `train` gave this number, or saved in this file.  [default:"
    " the newest]",
)
@click.option("--topic", metavar="TEXT", help="Say what the summary of PATH should be about.")
@options.language("The language of the documents under PATH, such as de.")
@options.columns("docset, document, title or query")
@options.words
@click.option(
    "--sentences",
    type=click.IntRange(min=1),
    metavar="K",
    help="Limit each summary to K sentences, in place of --words.",
)
@options.split
@options.time_limit
@options.seed
@options.on_docsets
@options.style
@options.with_corpus
def summarize(corpus: "Corpus", paths: tuple[str, ...], style: str, **settings: Any) -> None:
    """Summarize documents by choosing some of their sentences.

    The documents under PATH get one summary together. If PATH is a table, each of its rows gets
    one. With no PATH, each stored docset gets one. If neither you nor the docsets give a limit, the
    extractor uses the number of sentences that `train` chose.

    \b
    Examples:
      corpusdb summarize news/
      corpusdb summarize --docset D0601
      corpusdb summarize news/ --system pi-best --words 150 --topic "the flood's cost"
    """
    scores.print_summaries(style, corpus.summarize(paths, **settings))

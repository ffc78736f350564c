"""`corpusdb summarize`."""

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
    help="The first two need `train`, and the last five are baselines."
    "  [default: one that you trained, or else the bundled pi-best]",
)
@click.option(
    "--model", metavar="N|FILE", help="As `train` numbered or saved it.  [default: the newest]"
)
@click.option("--topic", metavar="TEXT", help="With a PATH: what the summary should be about.")
@options.language("With a PATH: its language, such as de.")
@options.columns("docset, document, title or query")
@options.words
@click.option(
    "--sentences", type=click.IntRange(min=1), metavar="K", help="A limit in place of --words."
)
@options.split
@options.time_limit
@options.seed
@options.on_docsets
@options.style
@options.with_corpus
def summarize(corpus: "Corpus", paths: tuple[str, ...], style: str, **settings: Any) -> None:
    """Extract a summary of each stored docset, or one of the documents under PATH.

    If PATH is a table, each of its rows gets a summary.

    \b
    Examples:
      corpusdb summarize news/
      corpusdb summarize --docset D0601
      corpusdb summarize news/ --system pi-best --words 150 --topic "the flood's cost"
    """
    scores.print_summaries(style, corpus.summarize(paths, **settings))

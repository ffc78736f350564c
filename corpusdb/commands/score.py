"""Defines the command `corpusdb score`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, scores, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE...]")
@options.metrics("auto")
@click.option(
    "--explain", is_flag=True, help="List the SCUs that were found in each summary, and where."
)
@options.scoring
@options.split
@options.on_docsets
@options.style
@options.with_corpus
def score(corpus: "Corpus", files: tuple[str, ...], style: str, **settings: Any) -> None:
    """Give each summary a score.

    Each FILE is one summary. Its docset comes from a name like D0601.M.250.A.1, or else from
    --docset. With no FILE, the stored peers are scored. To compare whole systems, use `evaluate`.

    \b
    Examples:
      corpusdb score --metric auto --metric rouge-2
      corpusdb score mine.txt --docset D0601 --explain
    """
    settings["metric"] = settings["metric"] or "auto"
    scores.print_scores(style, rows := corpus.score(files, **settings))
    if settings["explain"] and not rows:
        terminal.note("note", "no SCU was found; leave out --explain to see the scores")

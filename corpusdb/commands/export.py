"""`corpusdb export`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@click.argument("what", type=click.Choice(["sentences"]))
@click.option("--to", required=True, metavar="FILE", help="A .jsonl, .csv or .tsv file.")
@click.option("--unjudged", is_flag=True, help="Also write the sentences that nobody judged.")
@click.option("--dataset", multiple=True, metavar="NAME", help="Only this dataset. Repeatable.")
@options.docset
@options.raw
@options.with_corpus
def export(corpus: "Corpus", what: str, to: str, **settings: Any) -> None:
    """Write the positive and negative sentences to a file.

    \b
    Example:
      corpusdb export sentences --to sentences.jsonl
    """
    count = corpus.export(what, to, **settings)
    terminal.note("note", f"wrote {count:,} {what} to {to}")
    if not count:
        terminal.note("warning", f"no sentence is labelled; see `{options.suggest('status')}`")

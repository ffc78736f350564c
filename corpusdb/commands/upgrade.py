"""Defines the command `corpusdb upgrade`."""

from typing import TYPE_CHECKING

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.with_corpus
def upgrade(corpus: "Corpus") -> None:
    """Update a corpus that an older release of corpusdb made.

    A SQLite file is backed up first.

    \b
    Example:
      corpusdb upgrade --db corpus.db
    """
    before, after, backup = corpus.upgrade()
    if before == after:
        terminal.say(f"The corpus is up to date, at schema {after}.")
        return
    terminal.say(f"Upgraded from schema {before} to {after}.")
    if backup:
        terminal.say(f"The old corpus is kept as {backup.name}.")
    terminal.say("To have the inputs read and split as this release does, build them with --prune.")
    terminal.say(f"Next: {options.suggest('label')}")

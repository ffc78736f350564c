"""Defines the `corpusdb` command line.

Each command parses its options, calls a method of `Corpus` and prints the result. None imports
`Corpus` until it runs, so that `--help` is quick.
"""

import gc
import logging
import os
import warnings
from importlib import import_module
from typing import Any

import click

from corpusdb import __version__
from corpusdb.commands import interrupts, terminal
from corpusdb.errors import hidden

JOBS = {
    "Build a corpus and look at it": ("demo", "build", "status", "query", "report", "export"),
    "Label by model, and train a summarizer": ("autopyramid", "autolabel", "train", "summarize"),
    "Evaluate and trace systems": ("evaluate", "trace", "score", "rouge", "correlate", "fit"),
    "Annotate with colleagues": ("review", "correct", "agreement"),
    "Repeat the experiment of Peyrard and Eckle-Kohler": ("experiment", "generate", "oracle"),
    "Look after a corpus": ("ingest", "label", "check", "remove", "upgrade"),
}
"""The commands, under their headings in `--help`. Each is in the module of its name."""
_NAMES = [name for names in JOBS.values() for name in names]


def load(name: str) -> click.Command:
    """Import a command by its name, and return it."""
    command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
    return command


def all_commands() -> dict[str, click.Command]:
    """Return every command by its name, in the order of `--help`."""
    return {name: load(name) for name in _NAMES}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        # A mistyped name needs them all, so that the nearest can be suggested.
        self.commands.update({name: load(name)} if name in _NAMES else all_commands())
        return self.commands.get(name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _NAMES))
        for job, names in JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    [(n.ljust(width), load(n).get_short_help_str(200)) for n in names]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            # It may quote a URL that was meant for --db.
            if (message := hidden(error.format_message())) != error.format_message():
                raise click.UsageError(message, error.ctx) from None
            raise


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="corpusdb")
def cli() -> None:
    """corpusdb finds the facts that a summary states, and the source sentences that they came from.
    Use it to make training data, to train a summarizer, and to see what a summarizer left out or
    made up.

    \b
    Where to start:
      corpusdb demo --db demo.db   builds a small sample, with no download
      docs/tutorial.md             takes you through the main commands
      docs/glossary.md             explains terms such as docset, peer and SCU
      corpusdb COMMAND --help      describes one command and its options
    """


def main() -> None:
    """Run the `corpusdb` script."""
    # A build makes millions of short-lived tuples; the default would look at them far too often.
    gc.set_threshold(200_000)
    # Otherwise each of OpenBLAS's threads spins for a while as soon as NumPy is imported.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    interrupts.watch()
    logging.getLogger("corpusdb").addHandler(terminal.Notes())
    # Dask would log tracebacks of what a step then reports, and advice that is meant for us.
    logging.getLogger().addHandler(logging.NullHandler())
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        cli(prog_name="corpusdb")
    finally:
        interrupts.stop_watching()
        # Python would search all that is left for cycles, only to end.
        gc.freeze()

"""The command line. Each command parses, calls `Corpus` and prints; none imports it early."""

import gc
import logging
import os
import warnings
from typing import Any

import click

from corpusdb import __version__
from corpusdb.commands import interrupts, terminal
from corpusdb.commands.agreement import agreement
from corpusdb.commands.autolabel import autolabel
from corpusdb.commands.autopyramid import autopyramid
from corpusdb.commands.build import build
from corpusdb.commands.check import check
from corpusdb.commands.correct import correct
from corpusdb.commands.correlate import correlate
from corpusdb.commands.demo import demo
from corpusdb.commands.evaluate import evaluate
from corpusdb.commands.experiment import experiment
from corpusdb.commands.export import export
from corpusdb.commands.fit import fit
from corpusdb.commands.generate import generate
from corpusdb.commands.ingest import ingest
from corpusdb.commands.label import label
from corpusdb.commands.oracle import oracle
from corpusdb.commands.query import query
from corpusdb.commands.remove import remove
from corpusdb.commands.report import report
from corpusdb.commands.review import review
from corpusdb.commands.rouge import rouge
from corpusdb.commands.score import score
from corpusdb.commands.status import status
from corpusdb.commands.summarize import summarize
from corpusdb.commands.trace import trace
from corpusdb.commands.train import train
from corpusdb.commands.upgrade import upgrade
from corpusdb.errors import hidden


class _Commands(click.Group):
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
    commands=[
        *(build, demo, export, ingest, label, query, report, status),
        *(agreement, correct, review),
        *(check, remove, upgrade),
        *(autolabel, autopyramid, correlate, evaluate, fit, rouge, score, trace),
        *(experiment, generate, oracle, summarize, train),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="corpusdb")
def cli() -> None:
    """Turn Pyramid evaluations into a corpus whose source sentences carry SCUs.

    \b
    Start with:
      corpusdb demo --db demo.db
      corpusdb build duc2006/ duc2007/
    """


def main() -> None:
    """The `corpusdb` script."""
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

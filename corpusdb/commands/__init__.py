"""The command line. Each command parses, calls `Corpus` and prints; none imports it early."""

import gc

import click

from corpusdb import __version__
from corpusdb.commands.autolabel import autolabel
from corpusdb.commands.autopyramid import autopyramid
from corpusdb.commands.build import build
from corpusdb.commands.demo import demo
from corpusdb.commands.experiment import experiment
from corpusdb.commands.export import export
from corpusdb.commands.fit import fit
from corpusdb.commands.generate import generate
from corpusdb.commands.ingest import ingest
from corpusdb.commands.label import label
from corpusdb.commands.oracle import oracle
from corpusdb.commands.query import query
from corpusdb.commands.report import report
from corpusdb.commands.rouge import rouge
from corpusdb.commands.score import score
from corpusdb.commands.status import status
from corpusdb.commands.summarize import summarize
from corpusdb.commands.train import train
from corpusdb.commands.upgrade import upgrade


@click.group(
    commands=[
        *(build, demo, export, ingest, label, query, report, status, upgrade),
        *(autolabel, autopyramid, fit, rouge, score),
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
    gc.set_threshold(50_000)
    cli(prog_name="corpusdb")

"""Defines the command `corpusdb demo`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, summary, terminal
from corpusdb.commands.trace import print_claims
from corpusdb.resources import SAMPLE_OUTPUTS

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus

# One example of each way in which a peer's words differ from the source's.
_EXAMPLES = """
    SELECT place.method, place.text AS part, scu.scu_label, scu.weight, source.text AS sentence,
        place.source_start - source.char_start AS low, place.source_end - source.char_start AS high
    FROM contributor_source AS place
    JOIN scu_weight AS scu USING (dataset, docset, scu_uid)
    JOIN sentence_label AS source USING (dataset, docset, sentence_id)
    ORDER BY place.similarity, scu.weight DESC, place.part_id
"""
_REPORT = "demo-report.html"
_METHODS = ("compressed", "fused", "copeck")


@click.command()
@click.option(
    "--to",
    metavar="FILE",
    help=f"Write the report to this file.  [default: {_REPORT} beside the corpus]",
)
@click.option(
    "--judge",
    default="lexical",
    metavar="NAME",
    help="The judge that traces the sample summary. lexical finds its sources, but cannot tell"
    " whether they support it.  [default: lexical]",
)
@options.matcher
@options.jobs
@options.force
@options.with_corpus
def demo(corpus: "Corpus", to: str | None, **settings: Any) -> None:
    """Build a small sample corpus, and write a report on it.

    The sample is invented news, which a model wrote and labelled. It needs no download.

    \b
    Example:
      corpusdb demo --db demo.db
    """
    folder = corpus.file.parent if corpus.file else Path.cwd()
    page = to or (_REPORT if folder == Path.cwd() else folder / _REPORT)
    result = corpus.demo(to=page, **settings)
    terminal.say("The sample is invented news in NIST's formats, model-written and model-labelled.")
    terminal.say()
    summary.print_outcome(corpus.status(), summary.STORED | summary.LABELLED, result.ingest)
    places = corpus.query(_EXAMPLES)
    for method in _METHODS:
        if row := next((place for place in places if place["method"] == method), None):
            text, low, high = row["sentence"], row["low"], row["high"]
            terminal.say()
            terminal.say(f"SCU of weight {row['weight']}: {row['scu_label']}")
            terminal.say(f"  peer ({method}): {row['part']}")
            terminal.say(f"  source: {text[:low]}[{text[low:high]}]{text[high:]}")
    terminal.say()
    traced = corpus.trace(docset="D9901", system=SAMPLE_OUTPUTS.name, judge=settings["judge"])
    print_claims(traced)
    terminal.say()
    terminal.say(f"Report: open {page} in a browser.")
    summary.finish(result.ingest, "query", "coverage")

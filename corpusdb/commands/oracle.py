"""`corpusdb oracle`."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from corpusdb.commands import options, scores
from corpusdb.errors import CorpusError

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus


@click.command()
@options.fitness
@click.option(
    "--solver",
    type=click.Choice(["exact", "ga", "greedy"]),
    help="An integer program, the paper's genetic algorithm, or BertSum's selection."
    "  [default: exact for ap, pyramid, rouge-1 and rouge-2]",
)
@options.threshold(0.6)
@options.judge
@options.peak_similarity
@options.words
@click.option(
    "--sentences", type=click.IntRange(min=1), metavar="K", help="Or a limit in sentences."
)
@click.option(
    "--objective", type=click.Choice(["recall", "f"]), help="For ROUGE.  [default: recall]"
)
@options.time_limit
@options.seed
@options.split
@options.on_docsets
@options.style
@options.with_corpus
def oracle(corpus: "Corpus", style: str, **settings: Any) -> None:
    """Find each docset's best extractive summary by a metric: its upper bound.

    \b
    Examples:
      corpusdb oracle --metric rouge-2
      corpusdb oracle --metric ap --solver ga --docset D0601
      corpusdb oracle --metric rouge-2 --objective f --sentences 3 --solver greedy
    """
    is_given = (
        click.get_current_context().get_parameter_source("metric") is ParameterSource.COMMANDLINE
    )
    if (
        is_given
        and settings["metric"] == "ap"
        and (settings["objective"] or settings["solver"] == "greedy")
    ):
        raise CorpusError("--objective and --solver greedy are for ROUGE; give --metric rouge-2")
    scores.print_summaries(style, corpus.oracle(**settings))

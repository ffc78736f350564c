"""Defines the command `corpusdb autolabel`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, summary, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus

_LIKELIEST = "SELECT probability, scu_label, text FROM sentence_scu_auto ORDER BY 1 DESC LIMIT 5"


@click.command()
@options.judging("The judge that compares sentences with SCUs.", options.QUICK_JUDGE)
@options.llm()
@options.model
@options.on_docsets
@options.with_corpus
def autolabel(corpus: "Corpus", **settings: Any) -> None:
    """Have a model link source sentences to SCUs.

    The model gives each source sentence a probability of expressing each SCU. Its labels stay apart
    from people's, in the views sentence_scu_auto and sentence_pair_auto.

    \b
    Example:
      corpusdb autolabel --docset D0601
    """
    summary.print_model_labels(corpus.autolabel(**settings))
    terminal.say(f"Next: {options.suggest('query', _LIKELIEST)}")

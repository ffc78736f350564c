"""Defines the command `corpusdb evaluate`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus
    from corpusdb.pipeline.score.evaluate import Evaluation

_MISSED = ("system", "docset", "weight", "scu_label", "sentence", "label_source")
_UNSUPPORTED = ("system", "docset", "status", "support", "text", "source_text")


@click.command()
@options.metrics("auto-normalized, with support and rouge-2-f beside it")
@click.option(
    "--baseline",
    metavar="SYSTEM",
    help="Test every other system against this one.  [default: test each against the next in rank]",
)
@click.option(
    "--missed", is_flag=True, help="List the SCUs of most weight that each system left out."
)
@click.option(
    "--unsupported",
    is_flag=True,
    help="List each system's claims that the documents support least.",
)
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=10,
    metavar="N",
    help="List N items for each system, with --missed or --unsupported.  [default: 10]",
)
@click.option(
    "--plot", metavar="FILE", help="Draw the scores and intervals in this .svg, .pdf or .png file."
)
@click.option(
    "--peers/--no-peers",
    default=True,
    help="Say where each system of an OUTPUT would rank among the annotated peers.  [default:"
    " peers]",
)
@options.outputs
@options.scoring
@options.resamples(10_000)
@options.seed
@options.on_docsets
@options.styles("markdown", "latex")
@options.force
@options.with_corpus
def evaluate(corpus: "Corpus", outputs: tuple[str, ...], style: str, **settings: Any) -> None:
    """Score summarization systems, and rank them.

    Each system gets its mean score, a 95% interval, and a paired test against another system.

    An OUTPUT is a table with the columns docset, system and summary. It may also be one system's
    file, with a line for each docset, or its folder, with a file named for each docset. With no
    OUTPUT, the stored peers are ranked.

    \b
    Examples:
      corpusdb evaluate outputs.csv --metric auto --metric rouge-2 --baseline lead
      corpusdb evaluate bart.txt pegasus.txt --split test --format latex --plot scores.svg
      corpusdb evaluate mine/ --missed --unsupported
    """
    lists = [f"--{name}" for name in ("missed", "unsupported") if settings[name]]
    if lists and style in ("markdown", "latex"):
        raise click.UsageError(f"--format {style} prints the ranking; leave out it or {lists[0]}")
    if len(lists) > 1 and style != "table":
        raise click.UsageError(f"--format {style} prints one table; give {' or '.join(lists)}")
    rows = corpus.evaluate(outputs, **settings)
    terminal.warn(rows.warnings)
    if style in ("markdown", "latex"):
        terminal.say((rows.markdown() if style == "markdown" else rows.latex()).rstrip())
    elif style == "table":
        _print_ranking(rows)
        if settings["missed"]:
            by = "people" if any(r["metric"] == "pyramid" for r in rows.missed) else "the model"
            terminal.say(f"\nThe weightiest SCUs that each system left out, according to {by}:")
            terminal.print_rows(style, _MISSED, rows.missed)
        if settings["unsupported"]:
            terminal.say("\nThe claims with least support, according to the model:")
            terminal.print_rows(style, _UNSUPPORTED, rows.unsupported)
    else:
        terminal.print_rows(style, rows.columns, rows)
        terminal.note("method", rows.method)


def _print_ranking(result: "Evaluation") -> None:
    from corpusdb.report.ranking import metric_title, shown_p, signatures_of, standing

    def figure(score: float | None) -> terminal.Figure:
        return terminal.Figure("" if score is None else f"{score:.4f}")

    scores = {(r["dataset"], r["system"], r["metric"]): r["score"] for r in result.ranking}
    beside = {metric_title(name): name for name in result.beside}
    shown = [
        row
        | {name: figure(row[name]) for name in ("score", "low", "high")}
        | {"p": terminal.Figure(shown_p(row["p"])), "words": round(row["words"], 1)}
        | {"among peers": standing(row), "metric": metric_title(row["metric"])}
        | {k: figure(scores.get((row["dataset"], row["system"], v))) for k, v in beside.items()}
        for row in result.ranking
        if row["metric"] not in result.beside
    ]
    columns = ["rank", "system", "metric", "score", "low", "high", "p", "versus", *beside, "words"]
    columns += ["among peers"] * any(row["peers"] for row in shown) + ["docsets", "dataset"]
    terminal.print_rows("table", columns, shown)
    terminal.note("method", result.method)
    for signature in signatures_of(result.ranking):
        terminal.note("signature", signature)

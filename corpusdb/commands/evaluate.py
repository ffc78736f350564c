"""`corpusdb evaluate`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus
    from corpusdb.pipeline.score.evaluate import Evaluation

_MISSED = ("system", "docset", "weight", "scu_label", "sentence", "label_source")


@click.command()
@click.argument("outputs", nargs=-1, metavar="[OUTPUT...]")
@options.metrics("auto")
@click.option("--baseline", metavar="SYSTEM", help="Test against it.  [default: the next in rank]")
@click.option("--missed", is_flag=True, help="List the weightiest SCUs that each system left out.")
@click.option(
    "--top", type=click.IntRange(min=1), default=10, metavar="N", help="List N.  [default: 10]"
)
@click.option("--plot", metavar="FILE", help="Draw the scores and intervals: .svg, .pdf or .png.")
@click.option(
    "--peers/--no-peers",
    default=True,
    help="Say where each new system would stand among the annotated peers.  [default: peers]",
)
@click.option("--system", multiple=True, metavar="NAME", help="Only this system. Repeatable.")
@click.option("--split", metavar="NAME", help="Only the docsets of this split, such as test.")
@click.option(
    "--ids", metavar="FILE", help="The docset of each line.  [default: as they were built]"
)
@options.columns("docset, system or summary")
@options.scoring
@options.resamples(10_000)
@options.seed
@options.on_docsets
@options.styles("markdown", "latex")
@options.force
@options.with_corpus
def evaluate(corpus: "Corpus", outputs: tuple[str, ...], style: str, **settings: Any) -> None:
    """Rank systems, with intervals and paired tests.

    OUTPUT is a table of docset, system and summary; a system's file, with a line for each docset;
    or a system's folder, with a file named for each docset. With none, the stored peers are ranked.

    \b
    Examples:
      corpusdb evaluate outputs.csv --metric auto --metric rouge-2 --baseline lead
      corpusdb evaluate bart.txt pegasus.txt --split test --format latex --plot scores.svg
      corpusdb evaluate mine/ --missed
    """
    if settings["missed"] and style in ("markdown", "latex"):
        raise click.UsageError(f"--format {style} prints the ranking; leave out it or --missed")
    rows = corpus.evaluate(outputs, **settings)
    terminal.warn(rows.warnings)
    if style in ("markdown", "latex"):
        terminal.say((rows.markdown() if style == "markdown" else rows.latex()).rstrip())
    elif style == "table":
        _print_ranking(rows)
        if settings["missed"]:
            terminal.say("\nThe weightiest SCUs that each system left out:")
            terminal.print_rows(style, _MISSED, rows)
    else:
        terminal.print_rows(style, rows.columns, rows)
        terminal.note("method", rows.method)


def _print_ranking(result: "Evaluation") -> None:
    from corpusdb.report.ranking import shown_p, signatures_of, standing

    shown = [
        row
        | {name: terminal.Figure(f"{row[name]:.4f}") for name in ("score", "low", "high")}
        | {"p": terminal.Figure(shown_p(row["p"])), "words": round(row["words"], 1)}
        | {"among peers": standing(row)}
        for row in result.ranking
    ]
    columns = ["rank", "system", "metric", "score", "low", "high", "p", "versus", "words"]
    columns += ["among peers"] * any(row["peers"] for row in shown) + ["docsets", "dataset"]
    terminal.print_rows("table", columns, shown)
    terminal.note("method", result.method)
    for signature in signatures_of(result.ranking):
        terminal.note("signature", signature)

"""Defines the command `corpusdb export`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus
    from corpusdb.pipeline.export.export import Exported


@click.command()
@click.argument("what")
@click.option(
    "--to",
    required=True,
    metavar="FILE|FOLDER/",
    help="Write to this file, whose extension gives the format. A folder gets a file for each"
    " split.",
)
@click.option(
    "--split",
    metavar="80/10/10",
    help="Divide the topics into train, validation and test in these shares, and add a column"
    " `split`.",
)
@click.option(
    "--folds",
    type=click.IntRange(min=2),
    metavar="K",
    help="Divide the topics into K folds, and add a column `fold`.",
)
@click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help="The seed for --split and --folds.  [default: 0]",
)
@click.option(
    "--no-text", is_flag=True, help="Leave out the texts, and write their hashes instead."
)
@click.option("--unjudged", is_flag=True, help="Also write the rows that nobody judged.")
@click.option(
    "--style",
    type=click.Choice(["memsum", "matchsum", "transformersum"]),
    help="Write `extractive` in the form that this trainer reads.",
)
@click.option(
    "--labels",
    type=click.Choice(["model", "people", "oracle"]),
    help="Whose labels to write with --style.  [default: the first of these that the corpus has]",
)
@click.option(
    "--format",
    type=click.Choice(["jsonl", "parquet", "csv", "tsv", "json"]),
    help="The format of the files in a folder.  [default: jsonl]",
)
@options.datasets
@options.docset
@options.params
@options.raw
@options.force
@options.with_corpus
def export(corpus: "Corpus", what: str, to: str, **settings: Any) -> None:
    """Write training data, labels or a query's rows to files.

    A data card beside the export says what is in it, and whose labels it has.

    \b
    WHAT may be a table, for a .jsonl, .csv, .tsv, .parquet or .json file:
      extractive                     a row for each docset, with all its labels
      sentences, pairs, spans        people's labels of the source sentences
      summaries                      the annotated peers, with their scores
      model-labelled                 the links that autolabel found
      training, training-sentences   the training data that generate stored
      corrections                    people's verdicts
      NAME, SQL or FILE.sql          the rows of any query

    \b
    Or WHAT may be a format of the Pyramid literature:
      pyr, pan   DUCView's pyramids and annotations, for a folder
      scu        the University of Ottawa's XML, for a .scu, .xml or .zip file
      listing    Figure 3 of Copeck and Szpakowicz (2005), for a .txt file

    \b
    Examples:
      corpusdb export extractive --to train/
      corpusdb export pairs --to pairs.parquet --split 80/10/10
      corpusdb export sentences --to labels.csv --no-text
    """
    result = corpus.export(what, to, **settings)
    print_exported(result, to)
    if not result and isinstance(result.card["export"], str):
        remedy = f"add --unjudged, or see `{options.suggest('status')}`"
        if result.card["export"] == "model-labelled":
            remedy = f"run `{options.suggest('autolabel')}`"
        if result.card["export"] == "corrections":
            remedy = f"run `{options.suggest('review')}`"
        if "generated" in result.card:
            remedy = f"run `{options.suggest('generate')}`"
        terminal.warn([f"nothing is labelled; {remedy}"])


def print_exported(result: "Exported", to: str) -> None:
    """Print how many rows an export wrote, and where."""
    counts = result.card["counts"]
    sides = counts.get("splits") or {
        f"fold {k}": count for k, count in counts.get("folds", {}).items()
    }
    parts = ", ".join(f"{side} {count['rows']:,}" for side, count in sides.items())
    detail = f" ({parts})" if parts else ""
    noun = "files" if result.card["export"] in ("pan", "pyr") else "rows"
    terminal.note("note", f"wrote {result:,} {noun}{detail} to {to}, and {result.card_path.name}")
    if labels := result.card["settings"].get("labels"):
        terminal.note("note", f"--labels is {labels}")
    terminal.warn(result.warnings)

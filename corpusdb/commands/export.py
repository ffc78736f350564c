"""`corpusdb export`."""

from typing import TYPE_CHECKING, Any

import click

from corpusdb.commands import options, terminal

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus
    from corpusdb.pipeline.export.export import Exported


@click.command()
@click.argument("what")
@click.option(
    "--to", required=True, metavar="FILE|FOLDER/", help="A folder gets a file for each split."
)
@click.option("--split", metavar="80/10/10", help="Add a column that splits the rows by topic.")
@click.option("--folds", type=click.IntRange(min=2), metavar="K", help="Or K folds, by topic.")
@click.option("--seed", type=int, default=0, metavar="N", help="The seed of the split or folds.")
@click.option("--no-text", is_flag=True, help="Write only ids, offsets and hashes.")
@click.option("--unjudged", is_flag=True, help="Also write the rows that nobody judged.")
@click.option(
    "--style",
    type=click.Choice(["memsum", "matchsum", "transformersum"]),
    help="For extractive: a trainer's form.",
)
@click.option(
    "--labels",
    type=click.Choice(["model", "people", "oracle"]),
    help="Whose labels a style gets.  [default: the first that is there]",
)
@click.option(
    "--format",
    type=click.Choice(["jsonl", "parquet", "csv", "tsv", "json"]),
    help="Of a folder's files.  [default: jsonl]",
)
@options.datasets
@options.docset
@options.params
@options.raw
@options.force
@options.with_corpus
def export(corpus: "Corpus", what: str, to: str, **settings: Any) -> None:
    """Write a training set, the marked corpus or a query's rows, with a data card.

    \b
    WHAT is one of:
      sentences, pairs, spans, summaries   to .jsonl, .csv, .tsv, .parquet or .json
      extractive                           a row for each docset, to the same
      model-labelled                       what autolabel gave, to the same
      training, training-sentences         what generate stored, to the same
      corrections                          people's verdicts, to the same
      NAME, SQL or FILE.sql                any query, to the same
      scu                                  Ottawa's XML, to .scu, .xml or .zip
      pyr, pan                             DUCView's files, to a folder
      listing                              the 2005 paper's Figure 3, to .txt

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
    """Say what was written."""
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

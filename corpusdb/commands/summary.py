"""Prints the counts and messages that say what a command stored and labelled."""

import sys
from typing import TYPE_CHECKING

from corpusdb.commands import options, terminal
from corpusdb.commands.terminal import Figure

if TYPE_CHECKING:
    from corpusdb.pipeline.ingest.recorder import IngestResult
    from corpusdb.pipeline.label.autolabel import AutolabelResult
    from corpusdb.pipeline.upkeep.status import Status

_MOST_WARNINGS = 8
_IF_ANY = ("by_elimination", "model_scus", "model_links")
STORED = {
    "docsets": "docsets",
    "documents": "documents",
    "sentences": "sentences",
    "reference_summaries": "references",
    "peer_summaries": "peers",
    "scus": "SCUs",
    "annotations": "annotations",
    "contributors": "peer contributors",
}
LABELLED = {
    "placed": "placed in a source",
    "positive": "positive sentences",
    "by_elimination": "of them inferred",
    "negative": "negative sentences",
}


def print_counts(status: "Status", items: dict[str, str]) -> None:
    """Print a table with a line for each item and a column for each dataset."""
    # With one dataset, the total would only repeat it.
    datasets = status.rows[:-1] if len(status.rows) == 2 else status.rows
    rows = []
    for key, title in items.items():
        if key in _IF_ANY and not status.total[key]:
            continue
        row: dict[str, str] = {"": title}
        for counts in datasets:
            value = (status.total if len(datasets) == 1 else counts)[key]
            shown = f"{value:,}" if isinstance(value, int) else value or "-"
            if key == "placed" and value:
                shown += f" ({value / counts['contributors']:.1%})"
            row[counts["dataset"]] = Figure(shown)
        rows.append(row)
    terminal.print_rows("table", list(rows[0]), rows)


def print_outcome(status: "Status", items: dict[str, str], ingested: "IngestResult | None") -> None:
    """Print the messages and the table that end `build`, `ingest` and `label`."""
    if ingested:
        for problem in ingested.warnings[:_MOST_WARNINGS]:
            terminal.note("warning", str(problem))
        if (more := len(ingested.warnings) - _MOST_WARNINGS) > 0:
            report = "SELECT path, message FROM ingest_report WHERE outcome = 'warning'"
            terminal.note("warning", f"{more} more; see {options.suggest('query', report)}")
        _print_changes(ingested)
        for problem in ingested.refused:
            terminal.note("error", str(problem))
    terminal.warn(status.warnings)
    if status.total["docsets"]:
        print_counts(status, items)
        terminal.say()
    if ingested:
        terminal.say(
            f"Files: {ingested.stored:,} stored ({ingested.repaired:,} of them repaired),"
            f" {ingested.unchanged:,} unchanged, {ingested.skipped:,} skipped,"
            f" {len(ingested.refused):,} refused."
        )


def _print_changes(ingested: "IngestResult") -> None:
    if ingested.gone:
        gone = f"{ingested.gone:,} stored {'input is' if ingested.gone == 1 else 'inputs are'} gone"
        terminal.note(
            "warning",
            f"{gone} from these paths, and still in the corpus; add --prune to drop what is gone",
        )
    if ingested.pruned:
        terminal.note("note", f"pruned the inputs that are gone: {ingested.pruned:,}")
    if ingested.resplit:
        terminal.note(
            "warning",
            f"split {ingested.resplit:,} stored documents into sentences anew, so their positions"
            " have changed; run any model steps on their docsets again",
        )


def print_model_labels(result: "AutolabelResult") -> None:
    """Say what a model labelled, and under which signatures."""
    terminal.warn(result.warnings)
    for signature in result.signatures:
        terminal.note("signature", signature)
    terminal.say(
        f"Docsets: {result.labelled:,} model-labelled, with {result.links:,} links in"
        f" {result.sentences:,} sentences; {result.unchanged:,} up to date."
    )


def finish(ingested: "IngestResult", *next_command: str) -> None:
    """Say what to try next, and exit with status 1 if a file was refused."""
    if ingested.stored + ingested.unchanged:
        terminal.say(f"Next: {options.suggest(*next_command)}")
    if ingested.refused:
        sys.exit(1)

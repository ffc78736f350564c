"""Prints scores, and scored summaries, with their signatures."""

from typing import TYPE_CHECKING

from corpusdb.commands import terminal

if TYPE_CHECKING:
    from corpusdb.pipeline.engine.results import Rows


def print_scores(style: str, rows: "Rows") -> None:
    """Print scores with their signatures: below a table, or else in a column."""
    terminal.warn(rows.warnings)
    if style != "table":
        terminal.print_rows(style, rows.columns, rows)
        return
    shown = (
        {k: terminal.Figure(f"{v:.5f}") if isinstance(v, float) else v for k, v in row.items()}
        for row in rows
    )
    hidden = {"signature"}
    if not any(row.get("precedent") for row in rows):
        hidden |= {"precedent", "precedent_peer"}
    terminal.print_rows(style, [name for name in rows.columns if name not in hidden], shown)
    for signature in dict.fromkeys(row["signature"] for row in rows if row["signature"]):
        terminal.note("signature", signature)


def print_summaries(style: str, rows: "Rows") -> None:
    """Print extracts. In the format `table`, each has a line of figures above its sentences."""
    if style != "table":
        print_scores(style, rows)
        return
    terminal.warn(rows.warnings)
    for number, row in enumerate(rows):
        name = "/".join(filter(None, (row["dataset"], row["docset"])))
        figures = [f"score {row['score']:.5f}", f"{row['words']} words"]
        if row["proven"]:
            figures.append("proven best")
        elif row["bound"] is not None:
            figures.append(
                f"not proven: bound {row['bound']:.5f}, gap {row['bound'] - row['score']:.5f}"
            )
        if row.get("pruned"):
            figures.append(f"{row['pruned']:,} sentences pruned")
        terminal.say("\n" * bool(number) + f"{name}: {', '.join(figures)}")
        for line in row["text"].splitlines():
            terminal.say(f"  {line}")
    for signature in dict.fromkeys(row["signature"] for row in rows):
        terminal.note("signature", signature)

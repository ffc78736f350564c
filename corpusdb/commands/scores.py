"""Prints scores with their signatures."""

from typing import TYPE_CHECKING

from corpusdb.commands import terminal

if TYPE_CHECKING:
    from corpusdb.pipeline.rows import Rows


def print_scores(style: str, rows: "Rows") -> None:
    """A table has its signatures in notes below it. Other formats have them in a column."""
    terminal.warn(rows.warnings)
    if style != "table":
        terminal.print_rows(style, rows.columns, rows)
        return
    shown = (
        {k: terminal.Figure(f"{v:.5f}") if isinstance(v, float) else v for k, v in row.items()}
        for row in rows
    )
    terminal.print_rows(style, [name for name in rows.columns if name != "signature"], shown)
    for signature in dict.fromkeys(row["signature"] for row in rows):
        terminal.note("signature", signature)

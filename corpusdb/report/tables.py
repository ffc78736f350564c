"""Lays an experiment's rows out as the paper's four tables, in Markdown or LaTeX."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

Row = Mapping[str, Any]

TITLES = {
    1: "Upper bounds",
    2: "End-to-end evaluation",
    3: "Correlation of each scoring function with AP",
    4: "Correlation of ROUGE with AP",
}
LEVEL = 0.05


class Cell(NamedTuple):
    """A mean, whether it is its column's best, and whether it is significantly above its rival."""

    value: float | None
    is_best: bool
    is_ahead: bool

    @property
    def figure(self) -> str:
        return "n/a" if self.value is None else f"{self.value:.4f}"


class Table(NamedTuple):
    number: int
    metrics: list[str]
    systems: dict[str, list[Cell]]

    @property
    def title(self) -> str:
        return TITLES[self.number]

    @property
    def rival(self) -> str:
        return "the other row" if len(self.systems) == 2 else "the best baseline"


def tables_of(rows: Sequence[Row]) -> Iterator[Table]:
    """Yield the tables of an experiment, whose `rows` are in order of table, system and metric."""
    for number, group in groupby(rows, lambda row: row["table"]):
        cells = {(row["system"], row["metric"]): row for row in group}
        systems: dict[str, list[Cell]] = {}
        for (system, metric), row in cells.items():
            column = {s: r["value"] or 0 for (s, m), r in cells.items() if m == metric}
            is_best = row["value"] == max(column.values())
            is_ahead = row["p"] is not None and row["p"] <= LEVEL
            is_ahead = is_ahead and row["value"] > column[row["versus"]]
            systems.setdefault(system, []).append(Cell(row["value"], is_best, is_ahead))
        yield Table(number, list(dict.fromkeys(metric for _, metric in cells)), systems)


def markdown(rows: Sequence[Row]) -> str:
    parts = []
    for table in tables_of(rows):
        lines = [["system", *table.metrics], ["---", *["---:"] * len(table.metrics)]]
        for system, cells in table.systems.items():
            shown = (
                (f"**{c.figure}**" if c.is_best else c.figure) + "\\*" * c.is_ahead for c in cells
            )
            lines.append([system, *shown])
        note = f"\\* is above {table.rival} at p \u2264 {LEVEL}, by a paired t-test."
        parts.append(f"Table {table.number}: {table.title}. {note}")
        parts.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    return "\n\n".join(parts) + "\n"


def latex(rows: Sequence[Row]) -> str:
    """Return the tables as LaTeX that needs no package."""
    parts = []
    for table in tables_of(rows):
        lines = [
            r"\begin{table}",
            r"\centering",
            rf"\begin{{tabular}}{{l{'r' * len(table.metrics)}}}",
        ]
        lines += [r"\hline", " & ".join(["system", *table.metrics]) + r" \\", r"\hline"]
        for system, cells in table.systems.items():
            shown = (
                (rf"\textbf{{{c.figure}}}" if c.is_best else c.figure) + r"\rlap{*}" * c.is_ahead
                for c in cells
            )
            lines.append(" & ".join([system, *shown]) + r" \\")
        note = rf"* is above {table.rival} at $p \leq {LEVEL}$, by a paired $t$-test."
        lines += [
            r"\hline",
            r"\end{tabular}",
            rf"\caption{{{table.title}. {note}}}",
            r"\end{table}",
        ]
        parts.append("\n".join(lines))
    return "\n\n".join(parts) + "\n"

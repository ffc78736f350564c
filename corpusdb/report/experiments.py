"""Draws the report's section on experiments, with a plot for each table and metric."""

import json
from collections.abc import Sequence
from html import escape
from itertools import groupby

from corpusdb.report.plots import Bar, bar_plot
from corpusdb.report.tables import LEVEL, Row, Table, tables_of


def experiments(results: Sequence[Row]) -> str:
    """Return HTML for the rows of `experiment_result`, which are in order of dataset and cell."""
    sections = []
    for datasets, group in groupby(results, lambda row: row["dataset"]):
        rows = [{**row, "table": row["table_number"]} for row in group]
        similarity = escape(json.loads(rows[0]["settings"])["similarity"])
        sections.append(
            f'<section class="experiment"><h2>Experiment on {escape(datasets)}</h2><p class="note">'
            f"The tables of Peyrard and Eckle-Kohler (2017): means over {rows[0]['docsets']:,}"
            f" docsets, with AP by {similarity}.</p>"
            f"{''.join(map(_table, tables_of(rows)))}</section>"
        )
    return "\n".join(sections)


def _table(table: Table) -> str:
    figures = []
    for column, metric in enumerate(table.metrics):
        cells = {system: row[column] for system, row in table.systems.items()}
        bars = [
            Bar(system, cell.value or 0, cell.figure + "*" * cell.is_ahead, cell.is_best)
            for system, cell in cells.items()
        ]
        plot = bar_plot(bars, f"Table {table.number}: {metric}")
        figures.append(f"<figure><figcaption>{escape(metric)}</figcaption>{plot}</figure>")
    return (
        f"<h3>Table {table.number}: {table.title}"
        f" <small>* is above {table.rival} at p &le; {LEVEL}</small></h3>"
        f'<div class="bars">{"".join(figures)}</div>'
    )

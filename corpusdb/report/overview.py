"""The report's first view: totals, and for each dataset its plots and a table of its docsets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from statistics import fmean
from typing import Any
from urllib.parse import urlencode

from corpusdb.report.plots import Column, coverage_plot, score_plot
from corpusdb.resources import DEMO_DATASET

Row = Mapping[str, Any]

_COUNTS = {
    "documents": "documents",
    "sentences": "sentences",
    "scus": "SCUs",
    "annotations": "annotations",
    "positive": "positive",
    "negative": "negative",
}
_BY_MODEL = {"model_scus": "SCUs made by a model", "model_links": "model-labelled links"}


def overview(coverage: Sequence[Row], scores: Sequence[Row]) -> str:
    """HTML for the rows of `topic_coverage` and `peer_score`, both in order of dataset."""
    totals = {"docsets": len(coverage)}
    totals |= {title: sum(row[key] for row in coverage) for key, title in _COUNTS.items()}
    totals |= {title: n for key, title in _BY_MODEL.items() if (n := sum(r[key] for r in coverage))}
    tiles = "".join(f"<div><dt>{title}</dt><dd>{n:,}</dd></div>" for title, n in totals.items())
    by_dataset = {name: list(rows) for name, rows in groupby(scores, lambda row: row["dataset"])}
    sections = (
        _dataset(name, list(rows), by_dataset.get(name, []))
        for name, rows in groupby(coverage, lambda row: row["dataset"])
    )
    return f'<dl class="tiles">{tiles}</dl>\n' + "\n".join(sections)


def _dataset(name: str, docsets: Sequence[Row], scores: Sequence[Row]) -> str:
    parts = [f"<h2>{escape(name)}</h2>"]
    if name == DEMO_DATASET:
        parts.append('<p class="note">Invented news, model-written and model-labelled.</p>')
    figures = []
    if labelled := [row for row in docsets if row["positive"] + row["negative"]]:
        columns = [
            Column(row["docset"], _link(row), row["positive"], row["negative"], row["sentences"])
            for row in labelled
        ]
        key = '<i class="key positive"></i>positive <i class="key negative"></i>negative'
        figures.append(
            _figure("Coverage", f"share of source sentences: {key}", coverage_plot(columns))
        )
    if scores:
        key = "modified pyramid score: the mean, and a tick for each docset"
        figures.append(_figure("System scores", key, score_plot(_by_system(scores))))
    parts += [f'<div class="figures">{"".join(figures)}</div>', _table(docsets)]
    return f"<section>{''.join(parts)}</section>"


def _by_system(scores: Sequence[Row]) -> dict[str, list[float]]:
    """Each system's score on each docset, however many times that was annotated."""
    systems: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for row in scores:
        systems[row["peer"]][row["docset"]].append(row["modified_score"])
    return {peer: list(map(fmean, by_docset.values())) for peer, by_docset in systems.items()}


def _figure(title: str, key: str, plot: str) -> str:
    return f"<figure><figcaption><b>{title}</b> <span>{key}</span></figcaption>{plot}</figure>"


def _table(docsets: Sequence[Row]) -> str:
    head = "".join(
        f'<th{" class=number" * (column > 1)}><button type="button" data-sort>{title}</button></th>'
        for column, title in enumerate(("docset", "topic", *_COUNTS.values(), "labelled", "placed"))
    )
    rows = []
    for row in docsets:
        placed = f"{row['placed'] / row['contributors']:.1%}" if row["contributors"] else ""
        judged = row["positive"] + row["negative"]
        labelled = f"{judged / row['sentences']:.1%}" if row["sentences"] else ""
        cells = (*(f"{row[key]:,}" for key in _COUNTS), labelled, placed)
        rows.append(
            f'<tr><th><a href="{escape(_link(row))}">{escape(row["docset"])}</a></th>'
            f"<td>{escape(row['title'] or '')}</td>"
            + "".join(f'<td class="number">{cell}</td>' for cell in cells)
            + "</tr>\n"
        )
    return (
        f'<div class="wide"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )


def _link(row: Row) -> str:
    return "#" + urlencode({"dataset": row["dataset"], "docset": row["docset"]})

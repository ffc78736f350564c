"""Draws the report's overview: the totals, and each dataset's plots and table of docsets."""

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
    "peoples_scus": "SCUs",
    "model_scus": "SCUs made by a model",
    "annotations": "annotations",
    "positive": "positive",
    "by_elimination": "of them inferred",
    "negative": "negative",
    "model_links": "model-labelled links",
}
_BY_MODEL = ("model_scus", "by_elimination", "model_links")
"""The counts that a model has a part in. Each is shown only where there is any."""


def _counts(rows: Sequence[Row]) -> dict[str, str]:
    """Return the title of each count to show for some docsets."""
    shown = {
        k: title for k, title in _COUNTS.items() if k not in _BY_MODEL or any(r[k] for r in rows)
    }
    return shown | ({"peoples_scus": "SCUs made by people"} if "model_scus" in shown else {})


def _origin(key: str) -> str:
    return f' data-origin="{"inferred" if key == "by_elimination" else "model"}"' * (
        key in _BY_MODEL
    )


def overview(coverage: Sequence[Row], scores: Sequence[Row]) -> str:
    """Return HTML for the rows of `topic_coverage` and `peer_score`, both in order of dataset."""
    coverage = [{**row, "peoples_scus": row["scus"] - row["model_scus"]} for row in coverage]
    tiles = f"<div><dt>docsets</dt><dd>{len(coverage):,}</dd></div>" + "".join(
        f"<div{_origin(key)}><dt>{title}</dt><dd>{sum(row[key] for row in coverage):,}</dd></div>"
        for key, title in _counts(coverage).items()
    )
    has_demo = any(row["dataset"] == DEMO_DATASET for row in coverage)
    note = '<p class="note">These include the demo, whose labels a model made.</p>' * has_demo
    by_dataset = {name: list(rows) for name, rows in groupby(scores, lambda row: row["dataset"])}
    sections = (
        _dataset(name, list(rows), by_dataset.get(name, []))
        for name, rows in groupby(coverage, lambda row: row["dataset"])
    )
    return f'<dl class="tiles">{tiles}</dl>{note}\n' + "\n".join(sections)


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
        key += ", some of them inferred" * any(row["by_elimination"] for row in docsets)
        figures.append(
            _figure("Coverage", f"share of source sentences: {key}", coverage_plot(columns))
        )
    if scores:
        key = "modified pyramid score: the mean, and a tick for each docset"
        key += ", some by a model's pyramid" * any(row["model_scus"] for row in docsets)
        figures.append(_figure("System scores", key, score_plot(_by_system(scores))))
    parts += [f'<div class="figures">{"".join(figures)}</div>', _table(docsets)]
    return f"<section>{''.join(parts)}</section>"


def _by_system(scores: Sequence[Row]) -> dict[str, list[float]]:
    """Return each system's score on each docset, averaged over that docset's annotations."""
    systems: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for row in scores:
        systems[row["peer"]][row["docset"]].append(row["modified_score"])
    return {peer: list(map(fmean, by_docset.values())) for peer, by_docset in systems.items()}


def _figure(title: str, key: str, plot: str) -> str:
    return f"<figure><figcaption><b>{title}</b> <span>{key}</span></figcaption>{plot}</figure>"


def _table(docsets: Sequence[Row]) -> str:
    counts = _counts(docsets)
    by_people = "labelled" if docsets[0]["dataset"] == DEMO_DATASET else "labelled by people"
    head = "".join(
        f'<th{" class=number" * (column > 1)}><button type="button" data-sort>{title}</button></th>'
        for column, title in enumerate(("docset", "topic", *counts.values(), by_people, "placed"))
    )
    rows = []
    for row in docsets:
        placed = f"{row['placed'] / row['contributors']:.1%}" if row["contributors"] else ""
        judged = row["positive"] + row["negative"]
        labelled = (
            f"{judged / row['sentences']:.1%}"
            if judged or (row["sentences"] and not row["model_links"])
            else ""
        )
        cells = {key: f"{row[key]:,}" for key in counts} | {"labelled": labelled, "placed": placed}
        rows.append(
            f'<tr><th><a href="{escape(_link(row))}">{escape(row["docset"])}</a></th>'
            f"<td>{escape(row['title'] or '')}</td>"
            + "".join(f'<td class="number"{_origin(k)}>{cell}</td>' for k, cell in cells.items())
            + "</tr>\n"
        )
    return (
        f'<div class="wide"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )


def _link(row: Row) -> str:
    return "#" + urlencode({"dataset": row["dataset"], "docset": row["docset"]})

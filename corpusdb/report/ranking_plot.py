"""Draws the scores of `evaluate` with their intervals: a panel for each dataset and metric."""

from collections.abc import Callable, Sequence
from html import escape
from importlib import import_module
from itertools import groupby
from pathlib import Path

from corpusdb.errors import CorpusError
from corpusdb.report.plots import interval_marks
from corpusdb.report.ranking import metric_title
from corpusdb.report.tables import Row
from corpusdb.text.models.pretrained import require_extra

_STYLE = """
    text { font: 12px Helvetica, Arial, "Liberation Sans", sans-serif; fill: #222 }
    .grid { stroke: #ddd } .interval { stroke: #1f5fa8; stroke-width: 2 } .mean { fill: #1f5fa8 }
"""
_TITLE, _MARGIN = 28, 12


def drawer(file: Path) -> Callable[[Sequence[Row]], bytes]:
    """Return what draws rows in the format of a file's suffix, or refuse that format."""
    if (kind := file.suffix.lower()[1:]) == "svg":
        return lambda rows: _svg(rows).encode()
    if kind not in ("pdf", "png"):
        raise CorpusError(f"{file}: is no known kind of picture; end it in .svg, .pdf or .png")
    require_extra("plot", f"{file}: a plot that is no .svg", "vl_convert")
    convert = getattr(import_module("vl_convert"), f"svg_to_{kind}")
    return lambda rows: bytes(convert(_svg(rows), **({"scale": 3} if kind == "png" else {})))


def _svg(rows: Sequence[Row]) -> str:
    panels, top, width = [], 0.0, 0.0
    longest = max(len(row["system"]) for row in rows)
    for (dataset, metric), group in groupby(rows, lambda row: (row["dataset"], row["metric"])):
        own = list(group)
        title = f"{metric_title(metric)} on {own[0]['docsets']:,} docsets of {dataset}"
        title += ", with 95% intervals"
        points = {row["system"]: (row["low"], row["score"], row["high"]) for row in own}
        marks, width, height = interval_marks(points, longest)
        panels.append(
            f'<g transform="translate({_MARGIN} {top + _TITLE + _MARGIN})">'
            f'<text y="-12" style="font-weight: bold">{escape(title)}</text>{marks}</g>'
        )
        top += height + _TITLE
    width, height = width + 2 * _MARGIN, top + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}"'
        f' viewBox="0 0 {width:.0f} {height:.0f}"><style>{_STYLE}</style>'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(panels)}</svg>\n'
    )

"""Draws plots as SVG, which a style sheet colours."""

import math
from collections.abc import Mapping, Sequence
from html import escape
from statistics import fmean
from typing import NamedTuple

_WIDE, _NARROW = 480, 300
"""The pixels that a plot's area has at least: in a wide figure, and on a phone."""
_LETTER = 6.3
_LONGEST_NAME = 22


class Column(NamedTuple):
    """A docset in the coverage plot."""

    name: str
    link: str
    positive: int
    negative: int
    sentences: int


class Bar(NamedTuple):
    """A system in an experiment's plot."""

    name: str
    value: float
    label: str
    is_best: bool


def coverage_plot(columns: Sequence[Column]) -> str:
    """Return a plot of each docset's shares of positive and negative sentences."""
    top, base = 10, 190
    ticks = _ticks(max((c.positive + c.negative) / c.sentences for c in columns))
    scale, step = (base - top) / ticks[-1], 1 / len(columns)
    marks = []
    for tick in ticks:
        y = base - tick * scale
        marks.append(f'<line class="grid" x2="100%" y1="{y:.1f}" y2="{y:.1f}"/>')
        marks.append(_text(-6, y + 4, f"{tick:.0%}", "end"))
    width, is_level = min(0.8 * step, 0.11), step * _NARROW > _LETTER * 12
    has_names = step * _WIDE > 12
    for number, column in enumerate(columns):
        middle = (number + 0.5) * step
        low, high = (
            count / column.sentences * scale for count in (column.positive, column.negative)
        )
        bars = "".join(
            f'<rect class="{label}" x="{middle - width / 2:.3%}" y="{y:.1f}"'
            f' width="{width:.3%}" height="{height:.1f}"/>'
            for label, y, height in (
                ("positive", base - low, low),
                ("negative", base - low - high, high),
            )
        )
        tip = f"{column.name}: {column.positive} positive, {column.negative} negative"
        tip += f", of {column.sentences:,} sentences"
        # The table below has the same links, so the keyboard need not pass through these.
        marks.append(
            f'<a href="{escape(column.link)}" tabindex="-1"><title>{escape(tip)}</title>{bars}</a>'
        )
        name = _shorten(column.name, 12)
        if is_level:
            marks.append(_at(middle, _text(0, base + 16, name, "middle")))
        elif has_names:
            kind, text = "" if step * _NARROW > 12 else "roomy", _text(4, base + 10, name, "end")
            turned = f'<g class="{kind}" transform="rotate(-55 4 {base + 10})">{text}</g>'
            marks.append(_at(middle, turned))
    if not has_names:
        marks.append(_at(0.5, _text(0, base + 16, f"{len(columns):,} docsets", "middle")))
    height = base + (70 if has_names and not is_level else 24)
    about = "The share of positive and negative sentences in each docset"
    return _stretched(height, about, marks, 40, 0)


def score_plot(systems: Mapping[str, Sequence[float]]) -> str:
    """Return a plot with a line for each system's scores, the best system first."""
    ranked = sorted(systems, key=lambda name: (-fmean(systems[name]), name))
    step, ticks = min(32, max(15, 180 / len(ranked))), _ticks(max(map(max, systems.values())))
    base, marks = step * len(ranked) + 8, []
    for tick in ticks:
        grid = _line(0, 4, 0, base, "grid") + _text(0, base + 16, f"{tick:g}", "middle")
        marks.append(_at(tick / ticks[-1], grid))
    each = ""
    for number, name in enumerate(ranked):
        y, mean = 6 + (number + 0.5) * step, fmean(systems[name])
        places = sorted({round(_WIDE * score / ticks[-1]) for score in systems[name]})
        each += "".join(f"M{x} {y - 4:.1f}v8" for x in places)
        marks.append(
            f"<g><title>{escape(name)}: {mean:.4f} over {len(systems[name])} docsets</title>"
            + _text(-10, y + 4, _shorten(name, _LONGEST_NAME), "end")
            + f'<circle class="mean" cx="{mean / ticks[-1]:.2%}" cy="{y:.1f}" r="4.5"/>'
            + _at(1, _text(48, y + 4, f"{mean:.3f}", "end"))
            + "</g>"
        )
    box = f'viewBox="0 0 {_WIDE} {base:.0f}" height="{base:.0f}" preserveAspectRatio="none"'
    marks.insert(len(ticks), f'<svg {box}><path class="each" d="{each}"/></svg>')
    left = 20 + _LETTER * min(max(map(len, ranked)), _LONGEST_NAME)
    return _stretched(base + 24, "The systems, ranked by their mean pyramid score", marks, left, 48)


def interval_marks(
    points: Mapping[str, tuple[float, float, float]], longest_name: int
) -> tuple[str, float, float]:
    """Return SVG marks for each name's mean and interval, with their width and height."""
    left, step = 16 + 1.2 * _LETTER * longest_name, 20
    ticks = _ticks(max(high for _, _, high in points.values()))
    scale, base = 400 / ticks[-1], step * len(points) + 4
    marks = []
    for tick in ticks:
        x = left + tick * scale
        marks.append(_line(x, 0, x, base, "grid") + _text(x, base + 16, f"{tick:g}", "middle"))
    for number, (name, values) in enumerate(points.items()):
        y, (low, mean, high) = (number + 0.5) * step, (left + each * scale for each in values)
        marks.append(
            _text(left - 10, y + 4, name, "end")
            + _line(low, y, high, y, "interval")
            + f'<circle class="mean" cx="{mean:.1f}" cy="{y:.1f}" r="4"/>'
            + _text(left + 456, y + 4, f"{values[1]:.3f}", "end")
        )
    return "".join(marks), left + 456, base + 30


def bar_plot(bars: Sequence[Bar], description: str) -> str:
    """Return a narrow plot with a bar for each system."""
    width, left, step = 220, 54, 18
    low, high = min(0, *(bar.value for bar in bars)), max(0, *(bar.value for bar in bars))
    scale = (width - left - 54) / (high - low or 1)
    marks = [_line(left - low * scale, 0, left - low * scale, step * len(bars), "grid")]
    for number, (name, value, label, is_best) in enumerate(bars):
        x, y = left + (min(value, 0) - low) * scale, number * step
        marks.append(
            _text(left - 6, y + 13, name, "end")
            + f'<rect class="{"mean" if is_best else "negative"}" x="{x:.1f}" y="{y + 3}"'
            + f' width="{abs(value) * scale:.1f}" height="{step - 6}"/>'
            + _text(x + abs(value) * scale + 4, y + 13, label, "start")
        )
    return _svg(step * len(bars), escape(description), marks, width)


def _ticks(highest: float) -> list[float]:
    steps = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5)
    step = next((step for step in steps if highest <= 5 * step), math.ceil(highest / 5))
    return [round(n * step, 2) for n in range(max(math.ceil(highest / step), 1) + 1)]


def _shorten(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}\u2026"


def _line(x1: float, y1: float, x2: float, y2: float, kind: str) -> str:
    return f'<path class="{kind}" d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"/>'


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _at(share: float, marks: str) -> str:
    """Return marks that keep their size, at a share of the plot's width."""
    return f'<svg x="{share:.2%}">{marks}</svg>'


def _stretched(
    height: float, description: str, marks: Sequence[str], left: float, right: int
) -> str:
    """Return a plot whose area takes the width between two margins. Its text is never scaled."""
    style = (
        f"height:{height:.0f}px;margin-left:{left:.0f}px;width:calc(100% - {left + right:.0f}px)"
    )
    about = f'role="img" aria-label="{description}"'
    return f'<svg class="plot" style="{style}" {about}>{"".join(marks)}</svg>'


def _svg(height: float, description: str, marks: Sequence[str], width: int) -> str:
    box = f"0 0 {width} {height:.0f}"
    return f'<svg viewBox="{box}" role="img" aria-label="{description}">{"".join(marks)}</svg>'

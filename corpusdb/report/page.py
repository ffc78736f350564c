"""Assembles the report's page from the overview, each docset's data, the style and the scripts."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any, TextIO

from corpusdb import __version__
from corpusdb.report.experiments import experiments
from corpusdb.report.overview import overview

Row = Mapping[str, Any]

_SCRIPTS = ("text.js", "search.js", "panes.js", "page.js")
_MODULES = ("place.js", "sorting.js", "systems.js")


def write_page(
    stream: TextIO,
    coverage: Sequence[Row],
    scores: Sequence[Row],
    docsets: Iterable[Row],
    results: Sequence[Row],
) -> None:
    """Write the page. `docsets` are in the order of `coverage`, and are taken one at a time."""
    datasets = (row["dataset"] for row in coverage)
    head, tail = _frame(datasets, overview(coverage, scores) + experiments(results), False)
    stream.write(head)
    for docset in docsets:
        # The browser parses a docset only when it is opened.
        names = f'data-dataset="{escape(docset["dataset"])}" data-docset="{escape(docset["name"])}"'
        stream.write(_data(names, docset))
    stream.write(tail)


def live_page(names: Sequence[tuple[str, str]], settings: Row) -> str:
    """Return the page for `review`. It holds only the docsets' names, and fetches the rest."""
    head, tail = _frame((dataset for dataset, _ in names), "", True)
    module = '<script type="module" src="review/main.js"></script>\n'
    return head + _data('id="live"', {"names": names, **settings}) + module + tail


def modules() -> dict[str, str]:
    """Return the scripts that the live page imports, by name."""
    folder = files(__package__).joinpath("review")
    return {f.name: f.read_text("utf-8") for f in folder.iterdir() if f.name.endswith(".js")}


def _frame(datasets: Iterable[str], overview: str, is_live: bool) -> tuple[str, str]:
    """Return what stands before the data, and after it."""
    script = "\n".join(['"use strict";', *map(_asset, _SCRIPTS)])
    inline = list(map(_asset, _MODULES))
    fields = {
        "title": escape(", ".join(dict.fromkeys(datasets)) or "An empty corpus"),
        "version": __version__,
        # The policy allows only these scripts. None calls `eval`, but browser automation does.
        "scripts": " ".join([*map(_allowed, [script, *inline]), *["'self'"] * is_live]),
        "connect": "'self'" if is_live else "'none'",
        "style": _asset("page.css") + _asset("editing.css") * is_live,
        "overview": overview,
        "script": script,
        "modules": "".join(f'<script type="module">{each}</script>' for each in inline),
    }
    head, tail = _asset("page.html").split("$docsets")
    return Template(head).substitute(fields), Template(tail).substitute(fields)


def _allowed(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _data(attributes: str, value: object) -> str:
    # With no "<", no text can end the tag.
    data = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" {attributes}>{data}</script>\n'


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")

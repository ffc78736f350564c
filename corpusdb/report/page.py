"""Puts the page together: the overview as HTML, each docset as JSON, the style and the script."""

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

_SCRIPTS = ("text.js", "panes.js", "page.js")


def write_page(
    stream: TextIO,
    coverage: Sequence[Row],
    scores: Sequence[Row],
    docsets: Iterable[Row],
    results: Sequence[Row] = (),
) -> None:
    """Write the page. `docsets` are in the order of `coverage`, and are taken one at a time."""
    script = '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    head, tail = _asset("page.html").split("$docsets")
    datasets = ", ".join(dict.fromkeys(row["dataset"] for row in coverage))
    stream.write(
        Template(head).substitute(
            title=escape(datasets or "An empty corpus"),
            version=__version__,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            style=_asset("page.css"),
            overview=overview(coverage, scores) + experiments(results),
        )
    )
    for docset in docsets:
        # The browser parses a docset only when it is opened. With no "<", no text can end the tag.
        data = json.dumps(docset, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        names = f'data-dataset="{escape(docset["dataset"])}" data-docset="{escape(docset["name"])}"'
        stream.write(f'<script type="application/json" {names}>{data}</script>\n')
    stream.write(Template(tail).substitute(script=script))


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")

"""Recognizes the datasets whose tables have their own layout, such as QMSum and SciTLDR."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from corpusdb.formats.parsing.cell_lists import SENTENCES, TEXTS, as_list

Roles = dict[str, tuple[str, ...]]
"""The columns that play each role."""


class Layout(NamedTuple):
    """The columns of one dataset's tables by role, and what the lists in them hold."""

    roles: Roles
    forms: Mapping[str, str] = {}
    shares_ids: bool = False
    """Whether an id names a paper or a meeting, which has several rows."""


QMSUM = Layout({"document": ("meeting_transcripts",), "reference": ("answer",)}, shares_ids=True)
_MULTI_XSCIENCE = Layout(
    {"document": ("abstract", "ref_abstract.abstract"), "reference": ("related_work",)},
    {"ref_abstract.abstract": TEXTS},
    shares_ids=True,
)
_ROSE = Layout({"document": ("source",), "reference": ("reference",)})
_SCITLDR = Layout(
    {"document": ("source",), "reference": ("target",), "docset": ("paper_id",)},
    {"source": SENTENCES, "target": TEXTS},
)
_PRESUMM = Layout({"document": ("src",), "reference": ("tgt",)})
_QUERIES = ("general_query_list", "specific_query_list")


def layout_of(columns: Collection[str]) -> Layout:
    """Return the first layout whose columns a table has, or else an empty layout."""
    for layout in (_MULTI_XSCIENCE, _ROSE, _SCITLDR, _PRESUMM, QMSUM):
        if all(name in columns for names in layout.roles.values() for name in names):
            return layout
    return Layout({})


def docset_rows(cells: dict[str, Any]) -> list[dict[str, Any]]:
    """Return a row for each docset in a table's row. Only QMSum has several, one for each query."""
    if "meeting_transcripts" in cells and cells.keys() & _QUERIES:
        rest = {key: value for key, value in cells.items() if key not in _QUERIES}
        queries = [each for key in _QUERIES for each in as_list(cells.get(key)) or ()]
        return [rest | (q if isinstance(q, dict) else {}) for q in queries or [{"answer": None}]]
    # Multi-XScience's authors key each cited paper by its mark in the text, as in @cite_3.
    if isinstance(cited := cells.get("ref_abstract"), dict) and "abstract" not in cited:
        return [cells | {"ref_abstract": list(cited.values()) or {"abstract": None}}]
    return [cells]

"""Makes an export's data card, which has its counts, settings and input checksums."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, select, text

from corpusdb import __version__
from corpusdb.db import schema as db
from corpusdb.db.migrate import HEAD
from corpusdb.db.queries import Row
from corpusdb.pipeline.docset.held_out import Side
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.export.card_inputs import input_checksums
from corpusdb.resources import DEMO_DATASET

FORMAT = 1
"""The version of the exports' layout. Raise it whenever the rows are laid out in another way."""

_INPUTS = re.compile(r"\|inputs:\w+")


class Tally:
    """Counts rows as they stream past."""

    def __init__(self, column: str, sides: Iterable[Side], has_labels: bool) -> None:
        """`column` names a row's side. `sides` are those that a plan asks for, if there is one."""
        self._column, self._has_labels = column, has_labels
        self._asked = list(sides)
        self._sides = defaultdict(Counter[str], {side: Counter[str]() for side in self._asked})
        self._datasets: defaultdict[str, set[Side]] = defaultdict(set)
        self._labels: Counter[str] = Counter()
        self.sources: Counter[str] = Counter()
        self._corrected: Counter[str] = Counter()

    def count(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Yield the rows, and count their labels, label sources and sides."""
        for row in rows:
            if self._has_labels:
                self._labels[row["label"]] += 1
            if isinstance(source := row.get("label_source"), str):
                self.sources[source] += 1
            if isinstance(marks := row.get("corrected"), int | list):
                self._corrected["corrected"] += marks if isinstance(marks, int) else marks.count(1)
            if self._column and (side := row[self._column]) is not None:
                self._sides[side][row["docset"]] += 1
                self._datasets[str(row.get("dataset"))].add(side)
            yield row

    def counts(self) -> dict[str, Any]:
        """Return the counts for the card."""
        found: dict[str, Any] = dict(self._corrected)
        if self._has_labels:
            found["labels"] = dict(sorted(self._labels.items()))
        if self._has_labels or self.sources:
            found["label_sources"] = dict(sorted(self.sources.items()))
        if self._sides:
            found[f"{self._column}s"] = {
                str(side): {"rows": docsets.total(), "docsets": len(docsets)}
                for side, docsets in self._sides.items()
            }
        return found

    def warnings(self) -> list[str]:
        """Return a warning for the sides that got no rows, and for each dataset that one lacks."""
        empty = [side for side in self._asked if not self._sides[side]]
        gaps = {"": empty} | {
            f" of {dataset}": [side for side in self._asked if side not in (*sides, *empty)]
            for dataset, sides in sorted(self._datasets.items())
        }
        return [
            f"{self._column} {' and '.join(map(str, sides))} got no rows{whose}: too few unrelated"
            " topics have any"
            for whose, sides in gaps.items()
            if sides
        ]


def make_card(
    connection: Connection,
    chosen: Sequence[StoredDocset],
    is_model_labelled: bool = False,
    is_generated: bool = False,
    **parts: Any,
) -> dict[str, Any]:
    """Return a card. It holds no time, path or database name, so it is the same each time."""
    ids = {docset.id for docset in chosen}
    runs = connection.execute(text("SELECT * FROM current_run WHERE step = 'label'"))
    used = Counter((run.settings, run.version) for run in runs if run.docset_id in ids)
    datasets = sorted({docset.dataset for docset in chosen})
    card = {"corpusdb_version": __version__, "format": FORMAT, "schema": HEAD, **parts}
    card["datasets"] = datasets
    if DEMO_DATASET in datasets:
        card["note"] = "The dataset demo is invented: model-written and model-labelled."
    card["label_runs"] = [
        {**json.loads(settings), "version": version, "docsets": count}
        for (settings, version), count in sorted(used.items())
    ]
    if is_model_labelled:
        card["model_labelled"] = _signatures(connection, "autolabel", ids)
    if is_generated:
        card["generated"] = {s: _signatures(connection, s, ids) for s in ("generate", "features")}
    shown = select(db.docset_scu.c.docset_id, db.pyramid.c.model).select_from(
        db.docset_scu.join(db.scu).join(db.pyramid)
    )
    makers = connection.execute(shown.where(db.pyramid.c.model.is_not(None)).distinct())
    if made := Counter(row.model for row in makers if row.docset_id in ids):
        card["model_made_pyramids"] = dict(sorted(made.items()))
    card["inputs"] = input_checksums(connection, chosen)
    return card


def _signatures(connection: Connection, step: str, docsets: set[int]) -> list[str]:
    """Return the signatures of a step's current runs, without the part that differs by docset."""
    current = text("(run_id, docset_id) IN (SELECT run_id, docset_id FROM current_run)")
    rows = connection.execute(
        select(db.run_docset).join(db.run).filter_by(step=step).where(current)
    )
    return sorted({_INPUTS.sub("", row.signature) for row in rows if row.docset_id in docsets})

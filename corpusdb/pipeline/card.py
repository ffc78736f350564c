"""The data card that lies beside an export: counts, settings, version and input checksums."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select, text

from corpusdb import __version__
from corpusdb.db import schema as db
from corpusdb.db.migrate import HEAD
from corpusdb.db.queries import Row
from corpusdb.formats.atomic import atomic_text_file
from corpusdb.formats.sources import path_parts
from corpusdb.pipeline.ledger import file_path
from corpusdb.pipeline.selection import Chosen
from corpusdb.pipeline.splits import Plan
from corpusdb.resources import DEMO_DATASET
from corpusdb.text.words import text_sha256

FORMAT = 1
"""Rises if a later release lays out an export's rows in another way."""

# A card stays small: a longer list of checksums is summed up by docset, and then by dataset.
_LONGEST_LIST = 200
_INPUTS = re.compile(r"\|inputs:\w+")


class Tally:
    """Counts rows as they stream past."""

    def __init__(self, plan: Plan | None, has_labels: bool) -> None:
        self._plan, self._has_labels = plan, has_labels
        self._sides = {side: Counter[str]() for side in (plan.shares if plan else ())}
        self._labels: Counter[str] = Counter()

    def count(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if self._has_labels:
                self._labels[row["label"]] += 1
            if self._plan:
                self._sides[row[self._plan.column]][row["docset"]] += 1
            yield row

    def counts(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if self._has_labels:
            found["labels"] = dict(sorted(self._labels.items()))
        if self._plan:
            found[f"{self._plan.column}s"] = {
                str(side): {"rows": own.total(), "docsets": len(own)}
                for side, own in self._sides.items()
            }
        return found

    def warnings(self) -> list[str]:
        empty = " and ".join(str(side) for side, own in self._sides.items() if not own)
        if not (self._plan and empty):
            return []
        return [f"{self._plan.column} {empty} got no rows: too few unrelated topics have any"]


def write_card(card: Mapping[str, Any], export: Path) -> Path:
    """Write the card beside its export, and return its path."""
    path = export.with_name(f"{export.name}.card.json")
    with atomic_text_file(path) as stream:
        stream.write(json.dumps(card, indent=2, ensure_ascii=False, default=str) + "\n")
    return path


def make_card(
    connection: Connection,
    chosen: Sequence[Chosen],
    is_model_labelled: bool = False,
    is_generated: bool = False,
    **parts: Any,
) -> dict[str, Any]:
    """A card that holds no time, path or database name, so that it too is the same each time."""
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
    card["inputs"] = _inputs(connection, chosen)
    return card


def _signatures(connection: Connection, step: str, docsets: set[int]) -> list[str]:
    """Those of a step's current runs, without the checksums that differ for each docset."""
    current = text("(run_id, docset_id) IN (SELECT run_id, docset_id FROM current_run)")
    rows = connection.execute(
        select(db.run_docset).join(db.run).filter_by(step=step).where(current)
    )
    return sorted({_INPUTS.sub("", row.signature) for row in rows if row.docset_id in docsets})


def _inputs(connection: Connection, chosen: Sequence[Chosen]) -> dict[str, Any]:
    files = _input_files(connection, chosen)
    every = sorted({file for own in files.values() for file in own})
    by_dataset: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for docset, own in files.items():
        by_dataset[docset.dataset] |= own
    detail: Mapping[str, object]
    if len(every) <= _LONGEST_LIST:
        detail = {"by_file": [{"name": name, "sha256": sha256} for name, sha256 in every]}
    elif len(files) <= _LONGEST_LIST:
        detail = {"by_docset": {"/".join(key[:2]): _digest(own) for key, own in files.items()}}
    else:
        detail = {"by_dataset": {name: _digest(own) for name, own in by_dataset.items()}}
    return {"files": len(every), "sha256": _digest(every), **detail}


def _digest(files: Iterable[tuple[str, str]]) -> str:
    return text_sha256("".join(sorted({f"{sha256}\n" for _, sha256 in files})))


def _input_files(
    connection: Connection, chosen: Sequence[Chosen]
) -> dict[Chosen, set[tuple[str, str]]]:
    """The name and checksum of each file that gave a docset something."""
    file, record, member = db.source_file.c, db.file_record.c, db.docset_document.c
    rows = connection.execute(select(db.source_file).where(file.sha256.is_not(None))).all()
    whole = {row.path: (path_parts(row.path)[-1], row.sha256) for row in rows if not row.section}
    by_id = {row.id: whole.get(file_path(row)) for row in rows}

    own = select(file.docset_id, file.id).where(file.sha256.is_not(None))
    topics = select(db.docset.c.id, record.source_file_id).where(
        record.topic_id == db.docset.c.topic_id
    )
    loose = select(member.docset_id, record.source_file_id).where(
        member.is_by_topic, record.document_id == member.document_id
    )
    found: defaultdict[int, set[tuple[str, str]]] = defaultdict(set)
    for docset, key in connection.execute(own.union(topics, loose)):
        found[docset].update(filter(None, [by_id.get(key)]))
    # The files of a line-aligned folder serve all its docsets, some through another's sections.
    shared: defaultdict[int, set[tuple[str, str]]] = defaultdict(set)
    for row in rows:
        if not row.docset_id and not row.section and row.path.lower().endswith((".txt", ".label")):
            shared[row.dataset_id].add(whole[row.path])
    datasets = {row.id: row.dataset_id for row in connection.execute(select(db.docset))}
    return {docset: found[docset.id] | shared[datasets[docset.id]] for docset in chosen}

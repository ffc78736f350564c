"""Sums up a corpus: what is stored, labelled, repaired and missing."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, RowMapping, text

from corpusdb.db.queries import Row
from corpusdb.formats.parsing.names import dataset_of
from corpusdb.pipeline.docset.selection import first_few
from corpusdb.pipeline.docset.work_warnings import lost_work, outdated_warnings
from corpusdb.resources import DEMO_DATASET

TOTAL = "total"
_SUMMED = (
    *("documents", "sentences", "reference_summaries", "peer_summaries", "scus", "annotations"),
    *("contributors", "placed", "links", "positive", "negative", "unjudged", "by_elimination"),
)
_FILES = {"repaired": "files_repaired", "warning": "files_warned"}
_FILES |= {"skipped": "files_skipped", "refused": "files_refused"}
_COUNTS = ("docsets", "pyramids", *_SUMMED, "missing_documents", "missing_labels", *_FILES.values())
_BY_MODEL = ("model_scus", "model_links")
_LABELLED_BY = ("annotations", "imported", "links", "model_links")

_DOCSETS = """
    SELECT topic_coverage.*, run.settings
    FROM topic_coverage LEFT JOIN run ON run.id = topic_coverage.label_run_id
    ORDER BY dataset, docset
"""
_REPORT = (
    "SELECT dataset, outcome, count(DISTINCT path) FROM ingest_report GROUP BY dataset, outcome"
)
_LISTED_BUT_ABSENT = """
    SELECT docset.name, topic_document.document_name
    FROM docset JOIN topic_document ON topic_document.topic_id = docset.topic_id
    WHERE EXISTS (SELECT 1 FROM docset_document WHERE docset_id = docset.id)
        AND NOT EXISTS (
            SELECT 1 FROM docset_document
            WHERE docset_id = docset.id AND name = topic_document.document_name
        )
    ORDER BY 1, 2
"""


@dataclass(frozen=True, slots=True)
class Status:
    """What a corpus holds.

    `rows` has the counts of each dataset, and a last row for the whole corpus, which is also
    `total`. `warnings` says what is missing.
    """

    rows: list[Row]
    warnings: list[str]

    @property
    def total(self) -> Row:
        return self.rows[-1]


def status(connection: Connection) -> Status:
    """Count what the corpus holds."""
    docsets = connection.execute(text(_DOCSETS)).mappings().all()
    # None stands for the whole corpus.
    counts: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    matchers: defaultdict[str | None, set[str]] = defaultdict(set)
    for dataset, group in groupby(docsets, itemgetter("dataset")):
        own = list(group)
        sums = {name: sum(map(itemgetter(name), own)) for name in (*_SUMMED, *_BY_MODEL)}
        sums |= {
            "docsets": len(own),
            "pyramids": sum(docset["scus"] > 0 for docset in own),
            "missing_documents": sum(map(_lacks_documents, own)),
            "missing_labels": sum(map(_lacks_labels, own)),
        }
        settings = {docset["settings"] for docset in own} - {None}
        for key in (dataset, None):
            counts[key].update(sums)
            matchers[key].update(json.loads(each)["matcher"] for each in settings)
    datasets = [key for key in counts if key is not None]
    for dataset, outcome, files in connection.execute(text(_REPORT)):
        for key in {dataset, None}:
            counts[key][_FILES[outcome]] += files

    rows: list[dict[str, Any]] = [
        {
            "dataset": key or TOTAL,
            **{name: counts[key][name] for name in _COUNTS},
            "matcher": ", ".join(sorted(matchers[key])) or None,
            **{name: counts[key][name] for name in _BY_MODEL},
        }
        for key in (*datasets, None)
    ]
    return Status(rows, list(_warnings(connection, docsets)))


def _lacks_documents(docset: RowMapping) -> bool:
    return bool((docset["scus"] or docset["imported"]) and not docset["documents"])


def _lacks_tac_subset(docset: RowMapping) -> bool:
    is_tac = dataset_of(docset["docset"]).startswith("tac")
    return bool(is_tac and docset["docset"] == docset["topic"] and not docset["scus"])


def _lacks_labels(docset: RowMapping) -> bool:
    return bool((docset["annotations"] or docset["imported"]) and not docset["label_run_id"])


def _warnings(connection: Connection, docsets: Sequence[RowMapping]) -> Iterator[str]:
    if {docset["dataset"] for docset in docsets} > {DEMO_DATASET}:
        yield "the demo's invented data is in this corpus too; use a new --db to leave it out"
    if without_documents := [docset["docset"] for docset in docsets if _lacks_documents(docset)]:
        yield (
            f"no documents for {first_few(without_documents)}: the pyramids and scores are stored,"
            " but no sentence can be labelled. Add the source documents with `corpusdb build PATH`,"
            f" in a folder named for each docset, such as {without_documents[0]}/"
        )
    # Every TAC topic has an A and a B docset, so documents under its name alone belong to neither.
    if unsorted := [d["docset"] for d in docsets if _lacks_tac_subset(d)]:
        yield (
            f"the documents of {first_few(unsorted)} could be docset A or B; add TAC's topic file"
            f" with `corpusdb build PATH`, or name their folder like {unsorted[0]}-A/"
        )
    if absent := connection.execute(text(_LISTED_BUT_ABSENT)).all():
        listed = first_few([f"{document} ({docset})" for docset, document in absent])
        yield f"topics list documents that are not stored: {listed}; add them with `corpusdb build`"
    yield from lost_work(connection)
    yield from outdated_warnings(connection)
    if waiting := [docset["docset"] for docset in docsets if _lacks_labels(docset)]:
        yield f"not labelled yet: {first_few(waiting)}; run `corpusdb label`"
    if docsets and not any(d[name] for d in docsets for name in _LABELLED_BY):
        steps = "" if any(d["scus"] for d in docsets) else "`corpusdb autopyramid` and "
        yield (
            "no peer annotations, so nothing is labelled; add .pan files with `corpusdb build`,"
            f" or have a model label it with {steps}`corpusdb autolabel`"
        )

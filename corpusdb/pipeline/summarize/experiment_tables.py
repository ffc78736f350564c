"""Sums an experiment's scores up as the paper's four tables, and stores them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from statistics import fmean

from sqlalchemy import Connection

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.queries import Row
from corpusdb.pipeline.docset.gold_standard import GoldStandard
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.staleness import require_unchanged
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.summarize.systems import SYSTEMS
from corpusdb.summarize.baselines import BASELINES
from corpusdb.summarize.evaluation import CORRELATIONS, paired_p

COLUMNS = ("table", "system", "metric", "value", "p", "versus")
ROUGES = ("rouge-1", "rouge-2")
_METRICS = (*ROUGES, "ap-60", "ap-70")
_TABLES = {
    1: (("r-ub", "ap-ub"), _METRICS),
    2: (SYSTEMS, (*_METRICS, "auto")),
    3: ((*BASELINES, "pi-ilp"), CORRELATIONS),
    4: (ROUGES, CORRELATIONS),
}

Scores = dict[StoredDocset, dict[tuple[int, str, str], float]]
"""Each docset's values, by table, system and metric. An undefined correlation is left out."""


def cells_of(scores: Scores) -> list[Row]:
    """Return each mean, tested against the best baseline or, in a table of two, the other."""
    cells = []
    for table, (systems, metrics) in _TABLES.items():
        for system in systems:
            rivals = [s for s in systems if s in BASELINES] or [s for s in systems if s != system]
            for metric in metrics:
                values = {
                    name: [by_cell[key] for by_cell in scores.values() if key in by_cell]
                    for name in (system, *rivals)
                    for key in [(table, name, metric)]
                }
                versus = max(rivals, key=lambda name: sum(values[name]))
                p = None if versus == system else paired_p(values[system], values[versus])
                mean = fmean(values[system]) if values[system] else None
                row = table, system, metric, mean, p, None if p is None else versus
                cells.append(dict(zip(COLUMNS, row, strict=True)))
    return cells


def store_tables(
    connection: Connection,
    settings: Mapping[str, object],
    golds: Mapping[StoredDocset, GoldStandard],
    inputs: Callable[[StoredDocset], Collection[int | None]],
    scores: Scores,
    cells: Sequence[Row],
) -> None:
    """Store the scores and cells as one finished run. `inputs` gives the runs that were read."""
    run = Run("experiment", settings)
    run_id, batch = run.begin(connection), Batch(connection)
    for docset, by_cell in scores.items():
        require_unchanged(connection, docset, golds[docset])
        key = run.add(connection, docset.id, inputs(docset), basis=golds[docset].checksum)
        for (table, system, metric), value in by_cell.items():
            row = {"table_number": table, "system": system, "metric": metric, "value": value}
            batch.add_keyed(db.experiment_score, **key, **row)
    datasets = ", ".join(sorted({docset.dataset for docset in scores}))
    whole = {"run_id": run_id, "datasets": datasets, "docsets": len(scores)}
    for cell in cells:
        fields = {name: cell[name] for name in COLUMNS[1:]}
        batch.add(db.experiment_cell, **whole, table_number=cell["table"], **fields)
    batch.flush()
    run.finish(connection)

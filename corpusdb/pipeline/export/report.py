"""Runs `report`, which writes the overview and then each docset into one HTML page."""

import logging
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from sqlalchemy import Connection, select, text

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.selection import select_docsets
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.engine.workers import Progress
from corpusdb.pipeline.export.report_data import docset_data
from corpusdb.report.page import write_page

_MANY_SENTENCES = 150_000
_SCORES = "SELECT dataset, docset, peer, modified_score FROM peer_score"


def claim_page(database: Database, connection: Connection | None, to: Path, force: bool) -> Outputs:
    """Refuse a file that the page cannot or may not be written to."""
    if to.suffix.lower() not in (".html", ".htm"):
        raise CorpusError(f"{to}: a browser would not open it as a page; end the name in .html")
    (outputs := Outputs(database, force)).claim(connection, to)
    return outputs


def report(
    database: Database,
    to: Path,
    docsets: Collection[str],
    datasets: Collection[str],
    progress: Progress,
    force: bool,
) -> int:
    """Write the page, and return the number of docsets on it."""
    with database.read() as connection:
        outputs = claim_page(database, connection, to, force)
        chosen = {each[:2]: each for each in select_docsets(connection, docsets, datasets)}
        coverage = _rows_of(connection, "SELECT * FROM topic_coverage", chosen)
        if (size := sum(row["sentences"] for row in coverage)) > _MANY_SENTENCES:
            logging.getLogger("corpusdb").warning(
                "%s: with %s sentences the page will be slow to write and open; narrow it with"
                " --dataset or --docset",
                *(to, f"{size:,}"),
            )
        results = _results(connection, {each.id for each in chosen.values()})

        def pages() -> Iterator[Row]:
            for done, row in enumerate(coverage, 1):
                yield docset_data(connection, chosen[row["dataset"], row["docset"]])
                progress("Writing docsets", done, len(coverage))

        with outputs.open_text(to) as stream:
            write_page(stream, coverage, _rows_of(connection, _SCORES, chosen), pages(), results)
    return len(coverage)


def _results(connection: Connection, chosen: set[int]) -> list[Row]:
    """Return the cells of the experiments whose docsets are all on the page."""
    members = connection.execute(select(db.run_docset).join(db.run).filter_by(step="experiment"))
    beyond = {row.run_id for row in members if row.docset_id not in chosen}
    rows = connection.execute(text("SELECT * FROM experiment_result")).mappings()
    kept = (dict(row) for row in rows if row["run_id"] not in beyond)
    return sorted(kept, key=lambda row: (row["dataset"], row["cell_id"]))


def _rows_of(connection: Connection, sql: str, chosen: Collection[Sequence[object]]) -> list[Row]:
    rows = (dict(row) for row in connection.execute(text(sql)).mappings())
    kept = (row for row in rows if (row["dataset"], row["docset"]) in chosen)
    places = {names: place for place, names in enumerate(chosen)}
    return sorted(kept, key=lambda row: places[row["dataset"], row["docset"]])

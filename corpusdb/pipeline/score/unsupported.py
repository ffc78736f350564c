"""Runs `evaluate --unsupported`, which lists each system's least supported claims."""

from collections import defaultdict
from collections.abc import Iterator

from corpusdb.db.queries import Row
from corpusdb.labelling.tracer import Tracer
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.claims import ClaimStep
from corpusdb.pipeline.score.entrants import Systems
from corpusdb.pipeline.score.stored_scores import stored_entries
from corpusdb.pipeline.score.trace import claim_rows

COLUMNS = (
    *("system", "docset", "position", "text", "status", "support"),
    *("document", "source_position", "source_text", "dataset", "model"),
)


def unsupported_rows(runner: Runner, tracer: Tracer, systems: Systems, top: int) -> Iterator[Row]:
    """Yield each system's `top` claims that are not supported, each with its nearest source."""
    docsets = list(next(iter(systems.values())))
    owners = {own[docsets[0]].name: system for system, own in systems.items()}
    runner.run(ClaimStep(tracer, lambda c, docset: stored_entries(c, docset, owners)), docsets)
    found: defaultdict[str | None, list[Row]] = defaultdict(list)
    with runner.database.read() as connection:
        for row in (row for docset in docsets for row in claim_rows(connection, docset)):
            if row["role"] == "peer" and row["status"] != "supported":
                found[owners.get(row["summary"])].append(row)
    for system in systems:
        for row in sorted(found[system], key=lambda row: row["support"])[:top]:
            yield row | {"system": system}

"""The loop of a step: read a docset, compute anywhere, and store it in one transaction."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection

from corpusdb.db.database import Database
from corpusdb.pipeline.runs import Run
from corpusdb.pipeline.workers import Progress, Workers

Docset = TypeVar("Docset")


class Share(NamedTuple):
    """One docset's share of a step. `compute` is pure, and `store` is given its result."""

    compute: Callable[[], Any]
    store: Callable[[Connection, Any], None]


def each_docset(
    database: Database,
    workers: Workers,
    progress: Progress,
    stage: str,
    docsets: Sequence[Docset],
    prepare: Callable[[Connection, Docset], Share],
    run: Run | None = None,
) -> None:
    """Work through `docsets`, and then finish `run`."""

    def task(docset: Docset) -> tuple[Share, Callable[[], Any]]:
        with database.read() as connection:
            share = prepare(connection, docset)
        return share, share.compute

    progress(stage, 0, len(docsets))
    for done, (share, result) in enumerate(workers.call(map(task, docsets)), 1):
        with database.write() as connection:
            share.store(connection, result)
        progress(stage, done, len(docsets))
    if run:
        with database.write() as connection:
            run.finish(connection)

"""Labels a docset again after a change in `review` has made its labels out of date."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.judges.spec import JudgeSpec
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.label.autolabel import AutolabelStep
from corpusdb.pipeline.label.label import relabel


@contextmanager
def relabelling(database: Database, docset: StoredDocset) -> Iterator[Connection]:
    """Open a transaction. Afterwards, make again any labels of the docset that it has outdated."""
    with database.write() as connection:
        rows = docset_rows(connection, "current_run", docset, [])
        before = {row["step"]: json.loads(row["settings"]) for row in rows}
        runs = [row["run_id"] for row in rows if row["step"] == "autolabel"]
        spec = connection.scalar(select(db.run.c.judge).where(db.run.c.id.in_(runs)))
        yield connection
        now = {row["step"] for row in docset_rows(connection, "current_run", docset, [])}
        has_annotations = connection.scalar(
            select(db.annotation.c.id).filter_by(docset_id=docset.id)
        )
    runner = Runner(database)
    if "label" not in now and (has_annotations or "label" in before):
        relabel(runner, {docset: before.get("label", {}).get("matcher", "span")})
    if "autolabel" in before.keys() - now:
        # The person's change is saved by now, so a failure here must not pass for its loss.
        try:
            if not spec:
                raise CorpusError("it is not known which --model made them")
            runner.run(AutolabelStep(JudgeSpec.from_json(spec)), [docset])
        except CorpusError as error:
            logging.getLogger("corpusdb").warning(
                "the change is saved, but %s has no model labels until you run `corpusdb"
                " autolabel`: %s",
                *(docset.docset, error),
            )

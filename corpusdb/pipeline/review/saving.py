"""Stores a pyramid or annotation that was made in `review` as though a file had given it."""

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import Connection, select

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats.files.locations import Location
from corpusdb.judges.spec import JudgeSpec
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.dropping import drop_files
from corpusdb.pipeline.docset.pyramids import load_pyramid, shown_pyramid
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.ingest.prepare import PreparedFile, Storable
from corpusdb.pipeline.ingest.recorder import Recorder
from corpusdb.pipeline.ingest.stored_files import StoredFiles
from corpusdb.pipeline.label.autolabel import AutolabelStep
from corpusdb.pipeline.label.label import relabel
from corpusdb.records import Pyramid


class ConflictError(CorpusError):
    """Something has changed since the page was drawn, so the change is not saved."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was changed elsewhere. It is shown as it is now; try again")


class ShownPyramid:
    """The pyramid that a docset's peers are annotated against."""

    def __init__(self, connection: Connection, docset: StoredDocset) -> None:
        if not (row := shown_pyramid(connection, docset.id)):
            raise needs.no_pyramid(docset.docset)
        self.record: Pyramid = load_pyramid(connection, row.id)
        self._stored: str = row.checksum

    @cached_property
    def checksum(self) -> str:
        """What an annotation has it under. A generated one is copied, since it may be replaced."""
        return checksum(self.record) if self._stored.startswith("generated:") else self._stored


def save(
    connection: Connection,
    docset: StoredDocset,
    kind: str,
    name: tuple[str, ...],
    records: Mapping[str, Storable],
) -> None:
    """Store records, given by checksum, in place of what had this kind and name before."""
    # As one step of a path, so that no other file passes for this one under another folder.
    place = Location(kind, kind, kind, (checksum(docset[:2], name)[:20],))
    stored_files = StoredFiles("", [], [place], False)
    if not records:
        drop_files(connection, stored_files.rows(connection, [place.path]))
        return
    file = PreparedFile(place, checksum(*records), [], dict(records))
    Recorder(stored_files, {}).store_all(connection, {(docset.dataset, docset.docset): [file]})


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

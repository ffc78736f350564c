"""Runs `check`, which tests that a corpus is undamaged and consistent."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from corpusdb.checksums import checksum
from corpusdb.db import integrity
from corpusdb.db import schema as db
from corpusdb.db.batch import streamed
from corpusdb.metrics.pyramid import ideal_weight, share_of
from corpusdb.pipeline.docset.work_warnings import CHOICE, OUTDATED
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.workers import Progress
from corpusdb.pipeline.upkeep import invariants
from corpusdb.records import Document
from corpusdb.text.words import LETTER

COLUMNS = ("check", "faults", "meaning", "example", "remedy")

_RESTORE = "restore a backup, or build a new corpus"
_REBUILD = "take its dataset out with `corpusdb remove --dataset NAME`, and build it again"
_RERUN = "take that run out with `corpusdb remove --run N`, and run its command again"


class Check(NamedTuple):
    """What should hold, and a search for the places where it does not."""

    name: str
    meaning: str
    faults: Callable[[Connection], Iterator[str]]
    remedy: str


def _sql(*queries: str) -> Callable[[Connection], Iterator[str]]:
    return lambda connection: (row[0] for q in queries for row in streamed(connection, text(q)))


def _altered_documents(connection: Connection) -> Iterator[str]:
    for row in streamed(connection, select(db.document)):
        if (
            checksum(Document(row.name, row.published, row.headline, row.text, row.is_split))
            != row.checksum
        ):
            yield row.name


def _miscut_documents(connection: Connection) -> Iterator[str]:
    column = db.sentence.c
    cuts = select(column.char_start, column.char_end, column.text).order_by(column.position)
    for row in streamed(connection, select(db.document)):
        at, is_right = 0, True
        for start, end, sentence in connection.execute(cuts.filter_by(document_id=row.id)).all():
            is_right &= row.text[start:end] == sentence and not LETTER.search(row.text, at, start)
            at = end
        if not is_right or LETTER.search(row.text, at):
            yield row.name


def _misscored_annotations(connection: Connection) -> Iterator[str]:
    rows = streamed(connection, text(invariants.SCORES))
    for pyramid, group in groupby(rows, lambda row: row.pyramid_id):
        weights = list(connection.scalars(select(db.scu.c.weight).filter_by(pyramid_id=pyramid)))
        for row in group:
            score = share_of(row.found, ideal_weight(weights, row.reference_count))
            if (row.found, score) != (row.weight_sum, row.modified_score):
                yield f"peer {row.peer} of {row.docset}"


def _outdated(connection: Connection) -> Iterator[str]:
    return iter(connection.scalars(OUTDATED).all())


# The others cannot run, or would only repeat the fault, unless these hold.
_FIRST = (
    Check("storage", "the file is undamaged", integrity.damaged_pages, _RESTORE),
    Check("schema", "no table, column or view is missing", integrity.missing_parts, _RESTORE),
)
_REST = (
    Check("keys", "no row refers to a missing one", integrity.broken_keys, _RESTORE),
    Check("files", "each record comes from a file or the log", _sql(*invariants.FILES), _REBUILD),
    Check("documents", "each is as it was read", _altered_documents, _REBUILD),
    Check("sentences", "they cut up their document", _miscut_documents, _REBUILD),
    Check("pyramids", "weights and offsets fit", _sql(*invariants.PYRAMIDS), _REBUILD),
    Check("scores", "each follows from its annotation", _misscored_annotations, _REBUILD),
    Check("labels", "each follows from the placements", _sql(*invariants.LABELS), _RERUN),
    Check("models", "each run has all of each docset", _sql(*invariants.MODELS), _RERUN),
    Check("references", "no model's pyramid is older than they are", _outdated, CHOICE),
)


def check(connection: Connection, progress: Progress) -> Rows:
    """Return a row for each check that could be made. An interrupted run is only a warning."""
    rows, checks = [], (*_FIRST, *_REST)
    for done, each in enumerate(checks, 1):
        faults = each.faults(connection)
        example = next(faults, None)
        count = 0 if example is None else 1 + sum(1 for _ in faults)
        values = each.name, count, each.meaning, example, each.remedy if count else None
        rows.append(dict(zip(COLUMNS, values, strict=True)))
        progress("Checking", done, len(checks))
        if count and each in _FIRST:
            return Rows(COLUMNS, rows)
    unfinished = select(db.run).filter_by(finished_at=None).order_by(db.run.c.id)
    warnings = [
        f"run {run.id} ({run.step}) has not finished, so no view shows it; unless it is still"
        f" going, run its command again, or take it out with `corpusdb remove --run {run.id}`"
        for run in connection.execute(unfinished)
    ]
    return Rows(COLUMNS, rows, warnings)

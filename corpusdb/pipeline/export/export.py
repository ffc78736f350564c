"""Runs `export`, which writes a training set or a query's rows with a data card."""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from corpusdb.db import queries
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.engine.workers import Progress
from corpusdb.pipeline.export.destination import Destination, checksums_by_card
from corpusdb.pipeline.export.ducview import export_ducview
from corpusdb.pipeline.export.extractive import EXTRACTIVE
from corpusdb.pipeline.export.settings import DUCVIEW, MARKED_FORMATS, Settings, refuse_idle_options
from corpusdb.pipeline.export.training_sets import (
    CORRECTIONS,
    GENERATED,
    SETS,
)
from corpusdb.pipeline.export.writing import Writing

_TABLE_FORMATS = ("jsonl", "csv", "tsv", "parquet", "json")


class Exported(int):
    """The number of rows written, with the data card, its path and any warnings."""

    card: dict[str, Any]
    card_path: Path
    warnings: list[str]


def export(
    database: Database, what: str, to: str, settings: Settings, progress: Progress, force: bool
) -> Exported:
    """Write `what` and its card, to a file in the format of its extension, or to a folder."""
    outputs = Outputs(database, force)
    if what in DUCVIEW:
        refuse_idle_options(what, None, settings)
        warnings: list[str] = []
        card, path = export_ducview(database, outputs, what, Path(to), settings, warnings)
        result = Exported(card["counts"]["rows"])
        result.card, result.card_path, result.warnings = card, path, warnings
        return result
    named = (*SETS, *MARKED_FORMATS, *DUCVIEW, EXTRACTIVE)
    query = None if what in named else queries.resolve(what, also=named)
    formats = ("jsonl", "json") if settings.style else MARKED_FORMATS.get(what, _TABLE_FORMATS)
    target = Destination(to, formats, settings.format)
    refuse_idle_options(what, query, settings)
    if (query or what == CORRECTIONS) and target.is_folder:
        raise CorpusError(f"{to}: this goes to one file; end the name in .jsonl or the like")
    if what in GENERATED and settings.split is None and settings.folds is None:
        settings = replace(settings, split="80/10/10")

    with database.read() as connection:
        job = Writing(connection, query or what, settings, target, outputs, progress)
        parts = job.parts()
        outputs.vouch(earlier := checksums_by_card(target.card))
        outputs.claim(connection, *chain(*map(job.files, parts)), target.card)
        if target.is_folder:
            outputs.make_folder(target.path)
        written = job.write(parts)
        result = Exported(sum(written.values()))
        result.card = job.card(written)
        splits = {name: job.files(name)[0] for name in written}
        # A CSV has no types to state, and its lists are JSON.
        types = {} if target.format in ("csv", "tsv") else job.types
        # An old split would be read along with the new ones. The old card names it, so goes last.
        current = {target.card, *chain(*map(job.files, written))}
        for stale in earlier.keys() - current if target.is_folder else ():
            outputs.discard(connection, stale)
        with outputs.open_text(target.card) as stream:
            stream.write(target.card_text(result.card, splits, types))
    result.card_path, result.warnings = target.card, job.warnings()
    return result

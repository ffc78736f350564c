"""The autopyramid step: a model-made pyramid for each docset that has references and no other."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats.files.atomic import atomic_file
from corpusdb.formats.writers.pyr import pyr_bytes
from corpusdb.metrics.autopyramid import THRESHOLDS, make_pyramid
from corpusdb.metrics.judges.choice import default_similarity
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.needs import having
from corpusdb.pipeline.docset.pyramids import (
    IS_GENERATED,
    generated_by,
    load_generated,
    store_generated,
)
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, select_docsets
from corpusdb.pipeline.engine.steps import Runner, Step
from corpusdb.records import MODEL_MADE, Pyramid, Summary
from corpusdb.text.similarity import check_threshold, describe

_NOT_IN_NAMES = re.compile(r"[^\w.+ -]|\A\.")


@dataclass(frozen=True, slots=True)
class AutopyramidResult:
    """The pyramids that were made, those up to date, and the docsets that have one from a file."""

    made: int
    unchanged: int
    kept: int
    scus: int
    files: list[Path]
    signature: str
    warnings: list[str]


_Loaded = tuple[tuple[Summary, ...], str, float, str]
"""The arguments of `make_pyramid`."""


class AutopyramidStep(Step[_Loaded, Pyramid]):
    """Makes a pyramid of a docset's references. It has no run: the pyramid keeps its signature."""

    title, only_queues = "Making pyramids", True

    def __init__(
        self, similarity: str | None, threshold: float | None, warnings: list[str]
    ) -> None:
        similarity = similarity or default_similarity(warnings)
        name = describe(similarity)
        threshold = THRESHOLDS[similarity] if threshold is None else check_threshold(threshold)
        self.signature = signature("autopyramid", similarity=name, threshold=threshold)
        self._settings, self._warnings = (similarity, threshold, self.signature), warnings
        self.made = self.scus = 0

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded | None:
        if generated_by(connection, docset.id) == self.signature:
            return None
        return load_reference_texts(connection, docset.id), *self._settings

    @staticmethod
    def compute(loaded: _Loaded) -> Pyramid:
        return make_pyramid(*loaded)

    def store(self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: Pyramid) -> None:
        if result.scus:
            store_generated(batch, docset.id, loaded[0], result)
            self.made, self.scus = self.made + 1, self.scus + len(result.scus)
        else:
            self._warnings.append(
                f"the references of {docset.docset} have no words, so it gets none"
            )


def autopyramid(
    runner: Runner,
    docsets: Collection[str],
    datasets: Collection[str],
    similarity: str | None,
    threshold: float | None,
    to: Path | None,
) -> AutopyramidResult:
    """Make the pyramids that are not up to date. Write all the model-made ones at `to`."""
    database, warnings = runner.database, runner.warnings
    step = AutopyramidStep(similarity, threshold, warnings)
    with database.read() as connection:
        chosen = select_docsets(connection, docsets, datasets)
        ready, kept = open_and_kept(connection, chosen)
    if not ready and not kept:
        raise CorpusError("no chosen docset has references; add them with `corpusdb build`")
    if kept and (docsets or not ready):
        warnings.append(f"a pyramid is stored already for {first_few(kept)}")
    paths = _paths(ready, to) if to else []
    with database.read() as connection:
        database.refuse_as_target(connection, *paths)
    unchanged = runner.run(step, ready).unchanged
    files = [path for each, path in zip(ready, paths, strict=False) if _write(database, each, path)]
    counts = step.made, len(unchanged), len(kept), step.scus
    return AutopyramidResult(*counts, files, step.signature, warnings)


def open_and_kept(
    connection: Connection, chosen: Sequence[StoredDocset]
) -> tuple[list[StoredDocset], list[str]]:
    """Return the docsets that may get a pyramid, and the names of those that a file gave one."""
    generated = connection.scalars(select(db.pyramid.c.docset_id).where(IS_GENERATED))
    given = needs.ANY_PYRAMID.holders(connection).difference(generated)
    ready = [d for d in having(connection, chosen, needs.REFERENCES) if d.id not in given]
    return ready, [docset.docset for docset in chosen if docset.id in given]


def _paths(docsets: Sequence[StoredDocset], to: Path) -> list[Path]:
    """Return a file for each docset. Refuse one that holds a pyramid of people's."""
    if to.suffix.lower() == ".pyr" and not to.is_dir():
        if len(docsets) != 1:
            raise CorpusError(
                f"{to}: a .pyr holds one pyramid, and {len(docsets)} docsets would get one from a"
                " model; choose one that has no other with --docset, or name a folder"
            )
        paths = [to]
    else:
        names = [_NOT_IN_NAMES.sub("_", docset.docset) for docset in docsets]
        uses = Counter(map(str.lower, names))
        paths = [
            to / (f"{name}.pyr" if uses[name.lower()] == 1 else f"{name}_{docset.id}.pyr")
            for name, docset in zip(names, docsets, strict=True)
        ]
    try:
        if paths and paths != [to]:
            to.mkdir(parents=True, exist_ok=True)
        for path in filter(Path.exists, paths):
            if MODEL_MADE.encode() not in path.read_bytes():
                raise CorpusError(
                    f"{path}: no model made it, so it is kept; give --to another name"
                )
    except OSError as error:
        raise CorpusError(f"{error.filename}: {error.strerror}; give --to another name") from error
    return paths


def _write(database: Database, docset: StoredDocset, path: Path) -> bool:
    """Write a docset's model-made pyramid, and return whether it has one."""
    with database.read() as connection:
        pyramid = load_generated(connection, docset.id)
    if pyramid:
        with atomic_file(path) as stream:
            stream.write(pyr_bytes(pyramid))
    return pyramid is not None

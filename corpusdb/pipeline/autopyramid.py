"""The autopyramid step: a model-made pyramid for each docset that has references and no other."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats.atomic import atomic_file
from corpusdb.formats.pyr_writer import pyr_bytes
from corpusdb.metrics.autopyramid import THRESHOLDS, make_pyramid
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.basis import load_reference_texts, with_pyramids, with_summaries
from corpusdb.pipeline.generated import IS_GENERATED, load_generated, store_generated
from corpusdb.pipeline.selection import Chosen, select_docsets, some
from corpusdb.pipeline.steps import Share, each_docset
from corpusdb.pipeline.tiers import default_similarity
from corpusdb.pipeline.workers import Progress, Workers
from corpusdb.records import MODEL_MADE, Pyramid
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


def autopyramid(
    database: Database,
    docsets: Collection[str],
    datasets: Collection[str],
    similarity: str | None,
    threshold: float | None,
    to: Path | None,
    workers: Workers,
    progress: Progress,
) -> AutopyramidResult:
    """Make the pyramids that are not up to date. Write all the model-made ones at `to`."""
    warnings: list[str] = []
    similarity = similarity or default_similarity(warnings)
    name = describe(similarity)
    threshold = THRESHOLDS[similarity] if threshold is None else check_threshold(threshold)
    model = signature("autopyramid", similarity=name, threshold=threshold)
    with database.read() as connection:
        chosen = select_docsets(connection, docsets, datasets)
        query = select(db.pyramid.c.docset_id, db.pyramid.c.model).where(IS_GENERATED)
        made = {row.docset_id: row.model == model for row in connection.execute(query)}
        given = with_pyramids(connection) - made.keys()
        ready = with_summaries(connection, "reference") - given
    own, kept = ([docset for docset in chosen if docset.id in ids] for ids in (ready, given))
    if not own and not kept:
        raise CorpusError("no chosen docset has references; add them with `corpusdb build`")
    if kept and (docsets or not own):
        warnings.append(f"a pyramid is stored already for {some([d.docset for d in kept])}")
    paths = _paths(own, to) if to else []

    todo = [docset for docset in own if not made.get(docset.id)]

    sizes: list[int] = []

    def prepare(connection: Connection, docset: Chosen) -> Share:
        references = load_reference_texts(connection, docset.id)

        def store(connection: Connection, pyramid: Pyramid) -> None:
            if pyramid.scus:
                store_generated(connection, docset.id, references, pyramid)
            else:
                warnings.append(f"the references of {docset.docset} have no words, so it gets none")
            sizes.append(len(pyramid.scus))

        return Share(partial(make_pyramid, references, similarity, threshold, model), store)

    each_docset(database, workers, progress, "Making pyramids", todo, prepare)
    files = [
        path for docset, path in zip(own, paths, strict=False) if _write(database, docset, path)
    ]
    counts = sum(map(bool, sizes)), len(own) - len(todo), len(kept), sum(sizes)
    return AutopyramidResult(*counts, files, model, warnings)


def _paths(docsets: Sequence[Chosen], to: Path) -> list[Path]:
    """A file for each docset. None may hold a pyramid of people's."""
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


def _write(database: Database, docset: Chosen, path: Path) -> bool:
    with database.read() as connection:
        pyramid = load_generated(connection, docset.id)
    if pyramid:
        with atomic_file(path) as stream:
            stream.write(pyr_bytes(pyramid))
    return pyramid is not None

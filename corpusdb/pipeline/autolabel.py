"""The autolabel step: a model's probabilities for each source sentence and SCU."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

import numpy as np
from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.matching.records import Sentence
from corpusdb.metrics.auto import Coefficients, Judge
from corpusdb.pipeline.basis import (
    load_basis,
    no_pyramid,
    require_unchanged,
    with_worded_pyramids,
)
from corpusdb.pipeline.load import load_sentences
from corpusdb.pipeline.runs import Run
from corpusdb.pipeline.selection import Chosen, select_docsets, some
from corpusdb.pipeline.steps import Share, each_docset
from corpusdb.pipeline.tiers import AutoSetup
from corpusdb.pipeline.workers import Progress, Workers
from corpusdb.records import TargetPyramid

# The rest, nine pairs in ten, would only fill the database.
_LEAST_STORED = 0.02
_Rows = list[dict[str, object]]


@dataclass(frozen=True, slots=True)
class AutolabelResult:
    """The docsets that were model-labelled or up to date, and the links that were added."""

    labelled: int
    unchanged: int
    sentences: int
    links: int
    signatures: list[str]
    warnings: list[str]


def autolabel(
    database: Database,
    docsets: Collection[str],
    datasets: Collection[str],
    make_setup: Callable[[], AutoSetup],
    workers: Workers,
    progress: Progress,
) -> AutolabelResult:
    """Label the docsets that have a pyramid and documents, and are not up to date."""
    chosen, warnings = _choose(database, docsets, datasets)
    setup = make_setup()
    run = Run("autolabel", setup.settings)
    with database.write() as connection:
        todo = [chosen[key] for key in run.start(connection, list(chosen))]

    added: Counter[str] = Counter()

    def prepare(connection: Connection, docset: Chosen) -> Share:
        basis, own = load_basis(connection, docset.id), load_sentences(connection, docset.id)

        def store(connection: Connection, rows: _Rows) -> None:
            is_same = load_sentences(connection, docset.id) == own
            require_unchanged(connection, docset, basis, is_same)
            marks = {"basis": basis.checksum, "signature": setup.signature(docset.docset, basis)}
            key, batch = run.add(connection, docset.id, **marks), Batch(connection)
            for row in rows:
                batch.add_link(db.scu_prediction, **key, **row)
            batch.flush()
            added.update(sentences=len(own), links=sum(bool(row["is_link"]) for row in rows))

        coefficients = setup.coefficients(docset.docset)
        return Share(partial(_predict, own, basis.pyramid, setup.tier, coefficients), store)

    each_docset(database, workers, progress, "Model-labelling docsets", todo, prepare, run)
    with database.read() as connection:
        signatures = run.signatures(connection, chosen)
    counts = len(todo), len(chosen) - len(todo), added["sentences"], added["links"]
    return AutolabelResult(*counts, signatures, setup.warnings + warnings)


def _choose(
    database: Database, docsets: Collection[str], datasets: Collection[str]
) -> tuple[dict[int, Chosen], list[str]]:
    with database.read() as connection:
        chosen = select_docsets(connection, docsets, datasets)
        pyramids = with_worded_pyramids(connection)
        documents = set(connection.scalars(select(db.docset_document.c.docset_id).distinct()))
    bare = [each.docset for each in chosen if each.id in documents - pyramids]
    if docsets and bare:
        raise no_pyramid(bare[0])
    if not (ready := {each.id: each for each in chosen if each.id in pyramids & documents}):
        raise CorpusError(
            "no chosen docset has both documents and a pyramid; add them with `corpusdb build`,"
            " or have a model make pyramids from the references with `corpusdb autopyramid`"
        )
    warning = f"no pyramid for {some(bare)}; `corpusdb autopyramid` makes one from the references"
    return ready, [warning] if bare else []


def _predict(
    sentences: list[Sentence], pyramid: TargetPyramid, tier: str, coefficients: Coefficients
) -> _Rows:
    judge, rows = Judge(pyramid, tier, coefficients), _Rows()
    for sentence in sentences:
        chances = judge.probabilities(sentence.text).round(4)
        for column in sorted({chances.argmax(), *np.flatnonzero(chances >= _LEAST_STORED)}):
            chance = float(chances[column])
            rows.append(
                {
                    "sentence_id": sentence.id,
                    "scu_uid": pyramid.scus[column].uid,
                    "probability": chance,
                    "is_link": chance >= coefficients.sentence_threshold,
                }
            )
    return rows

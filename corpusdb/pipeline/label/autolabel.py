"""The autolabel step: a model's probabilities for each source sentence and SCU."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import CorpusError
from corpusdb.matching.records import Sentence
from corpusdb.metrics.judges import JUDGES
from corpusdb.metrics.judges.choice import JudgeChoice
from corpusdb.metrics.judges.regression import Coefficients
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.gold_standard import GoldStandard, load_gold_standard
from corpusdb.pipeline.docset.needs import having, no_pyramid
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, select_docsets
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.pipeline.docset.staleness import require_unchanged
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.engine.steps import Runner, Step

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


class _Loaded(NamedTuple):
    sentences: list[Sentence]
    gold: GoldStandard
    tier: str
    coefficients: Coefficients


class AutolabelStep(Step[_Loaded, _Rows]):
    """Has a judge compare every sentence of a docset with every SCU."""

    title = "Model-labelling docsets"
    needs = (needs.PYRAMID, needs.DOCUMENTS)
    run: Run

    def __init__(self, choice: JudgeChoice) -> None:
        self._choice, self.run = choice, Run("autolabel", choice.settings)
        self.sentences = self.links = 0

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded:
        gold, choice = load_gold_standard(connection, docset.id), self._choice
        sentences = load_sentences(connection, docset.id)
        return _Loaded(sentences, gold, choice.tier, choice.coefficients(docset.docset))

    @staticmethod
    def compute(loaded: _Loaded) -> _Rows:
        sentences, gold, tier, coefficients = loaded
        judge, rows = JUDGES[tier](gold.pyramid, coefficients), _Rows()
        table = judge.judge_sentences([sentence.text for sentence in sentences]).round(4)
        for sentence, chances in zip(sentences, table, strict=True):
            for column in sorted({chances.argmax(), *np.flatnonzero(chances >= _LEAST_STORED)}):
                chance = float(chances[column])
                rows.append(
                    {
                        "sentence_id": sentence.id,
                        "scu_uid": gold.pyramid.scus[column].uid,
                        "probability": chance,
                        "is_link": chance >= coefficients.sentence_threshold,
                    }
                )
        return rows

    def store(self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: _Rows) -> None:
        connection, gold = batch.connection, loaded.gold
        is_same = load_sentences(connection, docset.id) == loaded.sentences
        require_unchanged(connection, docset, gold, is_same)
        signed = self._choice.signature(docset.docset, gold.maker)
        key = self.run.add(connection, docset.id, basis=gold.checksum, signature=signed)
        for row in result:
            batch.add_link(db.scu_prediction, **key, **row)
        self.sentences += len(loaded.sentences)
        self.links += sum(bool(row["is_link"]) for row in result)


def autolabel(
    runner: Runner,
    docsets: Collection[str],
    datasets: Collection[str],
    similarity: str | None,
    entailment: bool | None,
    model: Path | None,
) -> AutolabelResult:
    """Label the docsets that have a pyramid and documents, and are not up to date."""
    with runner.database.read() as connection:
        chosen = having(connection, select_docsets(connection, docsets, datasets), needs.DOCUMENTS)
        ready = needs.PYRAMID.holders(connection).intersection(each.id for each in chosen)
    if bare := [each.docset for each in chosen if each.id not in ready]:
        if docsets:
            raise no_pyramid(bare[0])
        remedy = "`corpusdb autopyramid` makes one from the references"
        runner.warnings.append(f"no pyramid for {first_few(bare)}; {remedy}")
    if not ready:
        raise CorpusError(
            "no chosen docset has both documents and a pyramid; add them with `corpusdb build`,"
            " or have a model make pyramids from the references with `corpusdb autopyramid`"
        )
    choice = JudgeChoice(similarity, entailment, model)
    done, unchanged = runner.run(step := AutolabelStep(choice), chosen)
    with runner.database.read() as connection:
        signatures = {
            r.signature for r in step.run.stored_docsets(connection) if r.docset_id in ready
        }
    counts = len(done), len(unchanged), step.sentences, step.links
    return AutolabelResult(*counts, sorted(signatures), choice.warnings + runner.warnings)

"""The autolabel step: a model's probabilities for each source sentence and SCU."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, func, select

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
_Rows = list[tuple[int, int, float, bool]]
"""A sentence's id, an SCU's uid, the probability, and whether that makes a link."""
# Each judge's sentences a second on one core, as `benchmarks.agreement` finds them, and its flag.
_TIERS = {
    "entailment": (24, "--entailment"),
    "embedding": (75, "--no-entailment"),
    "lexical": (6_000, "--similarity lexical"),
}
_LONG_SECONDS = 300
_SIZES = (
    select(db.docset_document.c.docset_id, func.count())
    .join(db.sentence, db.sentence.c.document_id == db.docset_document.c.document_id)
    .group_by(db.docset_document.c.docset_id)
)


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
    device: str | None


class AutolabelStep(Step[_Loaded, _Rows]):
    """Has a judge compare every sentence of a docset with every SCU."""

    title = "Model-labelling docsets"
    needs = (needs.PYRAMID, needs.DOCUMENTS)
    run: Run
    only_queues = True

    def __init__(self, choice: JudgeChoice) -> None:
        self._choice, self.run = choice, Run("autolabel", choice.settings)
        self.sentences = self.links = 0

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded:
        gold, choice = load_gold_standard(connection, docset.id), self._choice
        sentences = load_sentences(connection, docset.id)
        coefficients = choice.coefficients(docset.docset)
        return _Loaded(sentences, gold, choice.tier, coefficients, choice.device)

    @staticmethod
    def compute(loaded: _Loaded) -> _Rows:
        sentences, gold, tier, coefficients, device = loaded
        judge = JUDGES[tier](gold.pyramid, coefficients, device=device)
        least = coefficients.sentence_threshold
        table = judge.judge_sentences([sentence.text for sentence in sentences]).round(4)
        is_kept = table >= _LEAST_STORED
        is_kept[np.arange(len(table)), table.argmax(axis=1)] = True
        kept = zip(np.argwhere(is_kept).tolist(), table[is_kept].tolist(), strict=True)
        return [(sentences[n].id, gold.pyramid.scus[m].uid, p, p >= least) for (n, m), p in kept]

    def store(self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: _Rows) -> None:
        connection, gold = batch.connection, loaded.gold
        is_same = load_sentences(connection, docset.id) == loaded.sentences
        require_unchanged(connection, docset, gold, is_same)
        signed = self._choice.signature(docset.docset, gold.maker)
        key = self.run.queue(batch, docset.id, gold.checksum, signed)
        for sentence, uid, chance, is_link in result:
            batch.add_link(
                db.scu_prediction,
                **key,
                sentence_id=sentence,
                scu_uid=uid,
                probability=chance,
                is_link=is_link,
            )
        self.sentences += len(loaded.sentences)
        self.links += sum(row[-1] for row in result)

    def announce(self, runner: Runner, docsets: Sequence[StoredDocset]) -> None:
        """Say how long the docsets that are left will take, and what is faster, if it is long."""
        with runner.database.read() as connection:
            left = {each.id for each in docsets}
            left -= {row.docset_id for row in self.run.stored_docsets(connection)}
            count = sum(n for docset, n in connection.execute(_SIZES) if docset in left)
        jobs, tier = runner.workers.count, self._choice.tier
        seconds = {name: count / (rate * jobs) for name, (rate, _) in _TIERS.items()}
        if seconds.get(tier, 0) > _LONG_SECONDS:
            faster = [
                f"{flag} takes {_roughly(seconds[name])}, "
                for name, (_, flag) in _TIERS.items()
                if seconds[name] < seconds[tier]
            ]
            logging.getLogger("corpusdb").warning(
                "model-labelling %s sentences takes %s; %s--jobs N uses more cores, and"
                " `build --limit N` tries a few rows. If you stop it, the same command goes on",
                *(f"{count:,}", _roughly(seconds[tier]), "".join(faster)),
            )

    def label(self, runner: Runner, docsets: Sequence[StoredDocset]) -> AutolabelResult:
        """Run the step, and sum up what it did."""
        done, unchanged = runner.run(self, docsets)
        ids = {each.id for each in docsets}
        with runner.database.read() as connection:
            stored = self.run.stored_docsets(connection)
        signatures = sorted({row.signature for row in stored if row.docset_id in ids})
        counts = len(done), len(unchanged), self.sentences, self.links
        return AutolabelResult(*counts, signatures, self._choice.warnings + runner.warnings)


def _roughly(seconds: float) -> str:
    minutes = max(round(seconds / 60), 2)
    return f"about {minutes} minutes" if minutes < 100 else f"about {minutes / 60:,.0f} hours"


def autolabel(
    runner: Runner,
    docsets: Collection[str],
    datasets: Collection[str],
    similarity: str | None,
    entailment: bool | None,
    model: Path | None,
    device: str | None,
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
    step = AutolabelStep(JudgeChoice(similarity, entailment, model, device))
    step.announce(runner, [each for each in chosen if each.id in ready])
    return step.label(runner, chosen)

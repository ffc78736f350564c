"""Runs `autolabel`, in which a model gives each source sentence a probability for each SCU."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, func, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import CorpusError
from corpusdb.judges import JUDGES, judge_class
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims
from corpusdb.judges.spec import JudgeSpec
from corpusdb.labelling.linker import LEAST_STORED, Linker, span_of, weights_name
from corpusdb.matching.records import Sentence
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.gold_standard import GoldStandard, load_gold_standard
from corpusdb.pipeline.docset.languages import USE_ORACLE, language_of, readable
from corpusdb.pipeline.docset.needs import having, no_pyramid
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, select_docsets
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.pipeline.docset.staleness import require_unchanged
from corpusdb.pipeline.docset.work_warnings import outdated
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.engine.steps import Runner, Step
from corpusdb.signature import signature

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
    linker: Linker
    language: str


class _Row(NamedTuple):
    """The columns of `scu_prediction`. Only a link has a span."""

    sentence_id: int
    scu_uid: int
    probability: float
    is_link: int = 0
    span_start: int | None = None
    span_end: int | None = None


class AutolabelStep(Step[_Loaded, list[_Row]]):
    """Gives every sentence of a docset its probability of every SCU."""

    title = "Model-labelling docsets"
    needs = (needs.PYRAMID, needs.DOCUMENTS)
    run: Run
    only_queues = True

    def __init__(self, spec: JudgeSpec) -> None:
        self.warnings: list[str] = []
        # A slow judge adds little to links, so it has to be asked for.
        self._judge = judge = make_judge(spec.quick(), self.warnings)
        self.languages, self.server = judge.languages, spec.server
        self._linker = Linker(judge)
        self.run = Run("autolabel", judge.settings | {"links": weights_name()}, judge.spec)
        self.sentences = self.links = 0
        self._outdated: list[str] = []

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded | None:
        if (gold := load_gold_standard(connection, docset.id)).is_outdated:
            self._outdated.append(docset.docset)
            return None
        judge = self._judge.in_language(language := language_of(connection, docset.id))
        linker = self._linker if judge is self._judge else Linker(judge)
        return _Loaded(load_sentences(connection, docset.id), gold, linker, language)

    @staticmethod
    def compute(loaded: _Loaded) -> list[_Row]:
        sentences, gold, linker, language = loaded
        texts, documents = [s.text for s in sentences], [s.document_id for s in sentences]
        table, least = linker.link(texts, documents, Claims(gold.pyramid, language=language))
        is_kept = (table := table.round(4)) >= LEAST_STORED
        is_kept[np.arange(len(table)), table.argmax(axis=1)] = True
        rows = []
        for (n, m), chance in zip(
            np.argwhere(is_kept).tolist(), table[is_kept].tolist(), strict=True
        ):
            sentence, scu = sentences[n], gold.pyramid.scus[m]
            if chance >= least:
                span = (sentence.start + at for at in span_of(sentence.text, scu.statements))
                rows.append(_Row(sentence.id, scu.uid, chance, 1, *span))
            else:
                rows.append(_Row(sentence.id, scu.uid, chance))
        return rows

    def store(
        self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: list[_Row]
    ) -> None:
        connection, gold = batch.connection, loaded.gold
        if batch.may_be_stale:
            is_same = load_sentences(connection, docset.id) == loaded.sentences
            require_unchanged(connection, docset, gold, is_same)
        judge = self._judge.in_language(loaded.language)
        own = judge.settings | {"links": weights_name()} | judge.settings_for(Claims(gold.pyramid))
        signed = signature("auto", **own, pyramid=gold.maker)
        key = self.run.queue(batch, docset.id, gold.checksum, signed)
        place = tuple(key.values())
        batch.add_all(db.scu_prediction, (*key, *_Row._fields), (place + row for row in result))
        self.sentences += len(loaded.sentences)
        self.links += sum(row.is_link for row in result)

    def announce(self, runner: Runner, docsets: Sequence[StoredDocset]) -> None:
        """If labelling will take over five minutes, tell the user how long, and what is faster."""
        with runner.database.read() as connection:
            left = {each.id for each in docsets}
            left -= {row.docset_id for row in self.run.stored_docsets(connection)}
            count = sum(n for docset, n in connection.execute(_SIZES) if docset in left)
        rates = {name: judge_class(name).sentences_a_second for name in JUDGES}
        seconds = {name: count / (r * runner.workers.count) for name, r in rates.items() if r}
        if (own := seconds.get(self._judge.spec.names[0], 0)) > _LONG_SECONDS:
            faster = [f"--judge {n} takes {_roughly(s)}, " for n, s in seconds.items() if s < own]
            logging.getLogger("corpusdb").warning(
                "model-labelling %s sentences takes %s; %s--jobs N uses more cores, and"
                " `build --limit N` tries a few rows. If you stop it, the same command goes on",
                *(f"{count:,}", _roughly(own), "".join(faster)),
            )

    def label(self, runner: Runner, docsets: Sequence[StoredDocset]) -> AutolabelResult:
        """Run the step, and sum up what it did."""
        done, unchanged = runner.run(self, docsets)
        ids = {each.id for each in docsets}
        with runner.database.read() as connection:
            stored = self.run.stored_docsets(connection)
        signatures = sorted({row.signature for row in stored if row.docset_id in ids})
        if self._outdated:
            self.warnings.append(str(outdated(first_few(self._outdated))))
        counts = len(done), len(unchanged) - len(self._outdated), self.sentences, self.links
        return AutolabelResult(*counts, signatures, self.warnings + runner.warnings)


def _roughly(seconds: float) -> str:
    minutes = max(round(seconds / 60), 2)
    return f"about {minutes} minutes" if minutes < 100 else f"about {minutes / 60:,.0f} hours"


def autolabel(
    runner: Runner, docsets: Collection[str], datasets: Collection[str], spec: JudgeSpec
) -> AutolabelResult:
    """Label the docsets that have a pyramid and documents, and are not up to date."""
    step, told = AutolabelStep(spec), None if docsets else runner.warnings
    with runner.database.read() as connection:
        chosen = having(connection, select_docsets(connection, docsets, datasets), needs.DOCUMENTS)
        chosen = readable(connection, chosen, "autolabel", step.languages, told, USE_ORACLE)
        ready = needs.PYRAMID.holders(connection).intersection(each.id for each in chosen)
    if without_pyramid := [each.docset for each in chosen if each.id not in ready]:
        if docsets:
            raise no_pyramid(without_pyramid[0])
        remedy = "`corpusdb autopyramid` makes one from the references"
        runner.warnings.append(f"no pyramid for {first_few(without_pyramid)}; {remedy}")
    if not ready:
        raise CorpusError(
            "no chosen docset has both documents and a pyramid; add them with `corpusdb build`,"
            " or have a model make pyramids from the references with `corpusdb autopyramid`"
        )
    step.announce(runner, [each for each in chosen if each.id in ready])
    return step.label(runner, chosen)

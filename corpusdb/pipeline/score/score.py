"""Runs `score`, which scores stored peers or files by any metric, and stores the results."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.db.batch import Batch
from corpusdb.db.queries import Row
from corpusdb.formats.summary_files import SummaryFile, read_summary_files
from corpusdb.metrics import metric_class
from corpusdb.metrics.metric import Metric, MetricInput, MetricOptions, check_options, make_metric
from corpusdb.pipeline.docset.gold_standard import (
    GoldStandard,
    load_gold_standard,
    named_references,
)
from corpusdb.pipeline.docset.languages import USE_ROUGE, other_languages, readable
from corpusdb.pipeline.docset.metric_input import load_metric_input, with_runs_read
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, natural, select_docsets
from corpusdb.pipeline.docset.staleness import require_unchanged
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.runs import CachedRun
from corpusdb.pipeline.engine.steps import Runner, Step
from corpusdb.pipeline.score.annotated import people_rows
from corpusdb.pipeline.score.choosing import choose_docsets
from corpusdb.pipeline.score.claims import ClaimStep
from corpusdb.pipeline.score.comparing import compare
from corpusdb.pipeline.score.stored_scores import Entry, load_scores, store_scores, stored_entries
from corpusdb.records import Scored

COLUMNS = ("summary", "docset", "metric", "score", "dataset", "signature")
_OF_SCU = ("scu_uid", "weight", "confidence", "scu_label", "text", "char_start", "char_end")
_OF_PRECEDENT = ("precedent_peer", "precedent")
EXPLAINED = (*COLUMNS[:4], *_OF_SCU, *COLUMNS[4:], *_OF_PRECEDENT)

_NONE = "|precedents:none|"

Summaries = Mapping[StoredDocset, list[SummaryFile]]
"""The summaries to score in each docset. An empty list stands for its stored peers."""


def score(
    runner: Runner,
    paths: Sequence[str],
    metrics: Sequence[str],
    options: MetricOptions,
    docsets: Collection[str],
    datasets: Collection[str],
    split: str | None,
) -> Rows:
    """Return a row for each summary and metric or, to explain them, for each SCU found."""
    check_options(metrics, options)
    files, rows = read_summary_files(paths), list[Row]()
    for name in dict.fromkeys(metrics):
        with runner.database.read() as connection:
            need = metric_class(name).needs
            work = choose_docsets(connection, need, files, docsets, datasets, split)
        metric = make_metric(name, options, runner.warnings)
        with runner.database.read() as connection:
            told = None if files or docsets else runner.warnings
            kept = readable(connection, work, name, metric.languages, told, USE_ROUGE)
        work = {docset: work[docset] for docset in kept}
        if metric.needs == "labels":
            rows += people_rows(runner, metric, work)
        else:
            rows += score_summaries(runner, metric, work, bool(options.explain))
    if options.precedents and (
        unannotated := sorted({r["docset"] for r in rows if _NONE in r["signature"]})
    ):
        runner.warnings.append(
            f"no precedents for {first_few(unannotated)}, where no peer is annotated with spans"
        )
    given = {file.path: number for number, file in enumerate(files)}
    with runner.database.read() as connection:
        places = {each.id: place for place, each in enumerate(select_docsets(connection))}
    rows.sort(
        key=lambda r: given[r["summary"]] if files else (places[r["id"]], natural(r["summary"]))
    )
    return Rows(EXPLAINED if options.explain else COLUMNS, rows, runner.warnings)


def score_summaries(
    runner: Runner,
    metric: Metric,
    work: Summaries,
    explain: bool = False,
    only: Collection[str] = (),
) -> list[Row]:
    """Return the rows of one automatic metric, having computed and stored those that are new.

    If `only` has any names, only the stored peers with those names are scored.
    """
    step = ScoreStep(metric, work, explain, only)
    if step.before:
        runner.run(step.before, list(work))
    compare(
        runner, metric, list(work), lambda c, docset, _: [e.text for e in step.entries(c, docset)]
    )
    runner.run(step, list(work))
    with runner.database.read() as connection:
        others = other_languages(connection)
        english = [docset for docset in work if docset.id not in others]
        texts = chain(
            named_references(connection, english),
            ((d.docset, entry.text) for d in english for entry in step.entries(connection, d)),
        )
        runner.warnings += [w for w in metric.check_texts(texts) if w not in runner.warnings]
    return [row for docset in work for row in step.rows[docset]]


class _Loaded(NamedTuple):
    metric: Metric
    given: MetricInput
    new_texts: list[str]
    entries: list[Entry]
    stored: dict[str, Scored]
    gold: GoldStandard
    inputs: list[int]


class ScoreStep(Step[_Loaded, list[Scored]]):
    """Scores each distinct text once. Afterwards `rows` has each docset's old and new scores."""

    run: CachedRun

    def __init__(
        self, metric: Metric, work: Summaries, explain: bool, only: Collection[str]
    ) -> None:
        self._metric, self._work, self._explain, self._only = metric, work, explain, only
        self.before: ScoreStep | ClaimStep | None = None
        """The step to run first, if the metric builds on other scores or on traced claims."""
        if metric.base:
            self.before = ScoreStep(metric.base, work, False, only)
        elif metric.tracer:
            self.before = ClaimStep(metric.tracer, self.entries)
        self.server = metric.judge.spec.server if metric.judge else None
        self.title = f"Scoring docsets by {metric.name}"
        self.run = CachedRun(
            metric.name, metric.settings, metric.judge.spec if metric.judge else None
        )
        self.rows: dict[StoredDocset, list[Row]] = {}

    def entries(self, connection: Connection, docset: StoredDocset) -> list[Entry]:
        """Return the summaries to score in a docset."""
        files = [Entry(file.path, file.text) for file in self._work[docset]]
        return files or stored_entries(connection, docset, self._only)

    def scores(self, connection: Connection, docset: StoredDocset) -> dict[str, Scored]:
        """Return a docset's stored scores by text."""
        return load_scores(connection, self.run.find(connection, docset.id), docset.id).by_text

    def signatures(
        self, connection: Connection, docsets: Sequence[StoredDocset]
    ) -> Mapping[int, str]:
        # A metric with a base may depend on the word limit, which only its signature shows.
        return {
            docset.id: self._metric.signature(self._given(connection, docset)[1])
            for docset in (docsets if self._metric.base else ())
        }

    def _given(
        self, connection: Connection, docset: StoredDocset
    ) -> tuple[GoldStandard, MetricInput]:
        gold = load_gold_standard(connection, docset.id, self._metric.reads_precedents)
        return gold, load_metric_input(connection, docset, gold, self._metric)

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded | None:
        entries = self.entries(connection, docset)
        (gold, given), inputs = self._given(connection, docset), list[int]()
        stored = load_scores(connection, self.run.find(connection, docset.id), docset.id)
        if not any(map(stored.lacks, entries)):
            self.rows[docset] = list(self._rows(docset, given, entries, stored.by_text))
            return None
        if texts := sorted({entry.text for entry in entries} - stored.by_text.keys()):
            given, inputs = with_runs_read(connection, docset, given, self._metric)
            if self.before:
                given = given._replace(known=self.before.scores(connection, docset))
        return _Loaded(self._metric, given, texts, entries, stored.by_text, gold, inputs)

    @staticmethod
    def compute(loaded: _Loaded) -> list[Scored]:
        return loaded.metric.scorer(loaded.given)(loaded.new_texts) if loaded.new_texts else []

    def store(
        self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: list[Scored]
    ) -> None:
        connection, (metric, given, texts, entries, stored, gold, inputs) = batch.connection, loaded
        require_unchanged(connection, docset, gold)
        scores, signed = stored | dict(zip(texts, result, strict=True)), metric.signature(given)
        key = self.run.add(connection, docset.id, inputs, basis=gold.checksum, signature=signed)
        # A peer may have been replaced meanwhile, and its id given to another.
        present = set(stored_entries(connection, docset))
        kept = [entry for entry in entries if not entry.summary_id or entry in present]
        store_scores(batch, key, metric.name, kept, scores)
        self.rows[docset] = list(self._rows(docset, given, entries, scores))

    def _rows(
        self,
        docset: StoredDocset,
        given: MetricInput,
        entries: list[Entry],
        scores: dict[str, Scored],
    ) -> Iterator[Row]:
        common = {"metric": self._metric.name, "signature": self._metric.signature(given)}
        scus = {scu.uid: scu for scu in given.pyramid.scus}
        precedent = self._metric.explainer(given) if self._explain else None
        for name, text, _ in entries:
            row = {**docset._asdict(), **common, "summary": name, "score": scores[text].score}
            if not precedent:
                yield row
                continue
            for match in sorted(scores[text].matches, key=lambda m: (m.char_start, m.scu_uid)):
                scu, found = scus[match.scu_uid], text[match.char_start : match.char_end]
                yield (
                    row
                    | match._asdict()
                    | {"weight": scu.weight, "scu_label": scu.label, "text": found}
                    | dict(zip(_OF_PRECEDENT, precedent(text, match) or (None, None), strict=True))
                )

"""The score step: stored peers or new files, by any metric, one docset a transaction."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics.rouge import MEASURES
from corpusdb.pipeline import people_scores
from corpusdb.pipeline.basis import load_basis, require_unchanged
from corpusdb.pipeline.rows import Rows
from corpusdb.pipeline.runs import Cache
from corpusdb.pipeline.score_docsets import choose_docsets
from corpusdb.pipeline.score_store import Entry, StoredScores, load_scores, store_scores
from corpusdb.pipeline.scorers import AutoScorer, Job, PeakScorer, RougeScorer, Scorer
from corpusdb.pipeline.selection import Chosen
from corpusdb.pipeline.summary_files import SummaryFile, read_summary_files
from corpusdb.pipeline.workers import Progress, Workers
from corpusdb.records import Scored
from corpusdb.text.similarity import check_threshold

METRICS = ("pyramid", "ap", "auto", *MEASURES)
COLUMNS = ("summary", "docset", "metric", "score", "dataset", "signature")
_OF_SCU = ("scu_uid", "weight", "confidence", "scu_label", "text", "char_start", "char_end")
EXPLAINED = (*COLUMNS[:4], *_OF_SCU, *COLUMNS[4:])
# Not --similarity, so that one choice of it may serve a loop over all the metrics.
_USED_BY = {
    "threshold": ("ap",),
    "imports": ("ap",),
    "entailment": ("auto",),
    "model": ("auto",),
    "explain": ("ap", "auto"),
}


@dataclass(frozen=True, slots=True)
class Settings:
    """The options of `corpusdb score`. None leaves the choice to the metric."""

    metrics: Sequence[str]
    docset: Collection[str] = ()
    dataset: Collection[str] = ()
    similarity: str | None = None
    threshold: float | None = None
    imports: bool | None = None
    entailment: bool | None = None
    model: Path | None = None
    explain: bool | None = None
    workers: Workers = field(default_factory=Workers)


def score(database: Database, paths: Sequence[str], settings: Settings, progress: Progress) -> Rows:
    """A row for each summary and metric or, to explain them, for each SCU found."""
    _check(settings)
    files, rows, warnings = read_summary_files(paths), list[Row](), list[str]()
    for metric in dict.fromkeys(settings.metrics):
        with database.read() as connection:
            work = choose_docsets(connection, metric, files, settings.docset, settings.dataset)
        if metric == "pyramid":
            rows += _by_people(database, work, warnings)
        else:
            rows += score_texts(database, metric, work, settings, progress, warnings)
    given = {file.path: number for number, file in enumerate(files)}
    rows.sort(key=lambda row: given[row["summary"]] if files else _natural(row))
    return Rows(EXPLAINED if settings.explain else COLUMNS, rows, warnings)


def score_texts(
    database: Database,
    metric: str,
    work: Mapping[Chosen, list[SummaryFile]],
    settings: Settings,
    progress: Progress,
    warnings: list[str],
) -> list[Row]:
    """One automatic metric of each docset's texts or, where it has none, of its stored peers."""
    scorer = _scorer(metric, settings)
    rows = list(_Step(database, metric, scorer).run(work, settings, progress))
    warnings += scorer.warnings
    return rows


def _check(settings: Settings) -> None:
    for metric in settings.metrics or [""]:
        if metric not in METRICS:
            raise CorpusError(f"no metric is named {metric!r}; choose {', '.join(METRICS)}")
    for option, users in _USED_BY.items():
        if set(users).isdisjoint(settings.metrics) and getattr(settings, option) is not None:
            raise CorpusError(f"--{option} is for --metric {' or '.join(users)}; leave it out")


def _natural(row: Row) -> tuple[object, ...]:
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), row["summary"])
    return row["dataset"], row["docset"], padded


def _scorer(metric: str, settings: Settings) -> Scorer:
    if metric == "auto":
        return AutoScorer(settings.similarity, settings.entailment, settings.model)
    if metric == "ap":
        threshold = 0.6 if settings.threshold is None else check_threshold(settings.threshold)
        return PeakScorer(settings.similarity or "adw", threshold, settings.imports is not False)
    return RougeScorer(metric)


def _by_people(
    database: Database, work: Mapping[Chosen, list[SummaryFile]], warnings: list[str]
) -> Iterator[Row]:
    with database.read() as connection:
        for docset, files in work.items():
            if files:
                scores = people_scores.file_scores(connection, docset, files, warnings)
            else:
                scores = people_scores.stored_scores(connection, docset)
            yield from ({**docset._asdict(), "metric": "pyramid", **s._asdict()} for s in scores)


class _Step:
    """One automatic metric over some docsets."""

    def __init__(self, database: Database, metric: str, scorer: Scorer) -> None:
        self._database, self._metric, self._scorer = database, metric, scorer
        self._cache = Cache(metric, scorer.settings)

    def run(
        self, work: Mapping[Chosen, list[SummaryFile]], settings: Settings, progress: Progress
    ) -> Iterator[Row]:
        stage = f"Scoring docsets by {self._metric}"
        progress(stage, 0, len(work))
        tasks = (self._prepare(docset, files) for docset, files in work.items())
        results = settings.workers.call(tasks)
        for done, ((job, entries, stored), result) in enumerate(results, 1):
            scores = stored.by_text
            if any(map(stored.lacks, entries)):
                scores = self._store(job, entries, scores, result)
            common = {**job.docset._asdict(), "metric": self._metric}
            common["signature"] = self._scorer.signature(job)
            for entry in entries:
                row = {**common, "summary": entry.name, "score": scores[entry.text].score}
                yield from (
                    _explain(row, job, entry, scores[entry.text]) if settings.explain else [row]
                )
            progress(stage, done, len(work))

    def _prepare(
        self, docset: Chosen, files: list[SummaryFile]
    ) -> tuple[tuple[Job, list[Entry], StoredScores], Callable[[], Any]]:
        with self._database.read() as connection:
            entries = [Entry(file.path, file.text) for file in files] or _peers(connection, docset)
            stored = load_scores(connection, self._cache.find(connection, docset.id))
            texts = sorted({entry.text for entry in entries} - stored.by_text.keys())
            job = Job(docset, load_basis(connection, docset.id), texts)
            return (job, entries, stored), self._scorer.prepare(connection, job) if texts else list

    def _store(
        self, job: Job, entries: list[Entry], scores: dict[str, Scored], result: Any
    ) -> dict[str, Scored]:
        with self._database.write() as connection:
            require_unchanged(connection, job.docset, job.basis)
            new = self._scorer.finish(connection, job, result) if job.texts else []
            scores = scores | dict(zip(job.texts, new, strict=True))
            marks = {"basis": job.basis.checksum, "signature": self._scorer.signature(job)}
            key = self._cache.open(connection, job.docset.id, **marks)
            # A peer may have been replaced meanwhile, and its id given to another.
            present = set(_peers(connection, job.docset))
            own = [entry for entry in entries if not entry.summary_id or entry in present]
            store_scores(connection, key, self._metric, own, scores)
        return scores


def _peers(connection: Connection, docset: Chosen) -> list[Entry]:
    query = select(db.summary.c.author, db.summary.c.text, db.summary.c.id)
    rows = connection.execute(query.filter_by(docset_id=docset.id, role="peer"))
    return sorted(map(Entry._make, rows))


def _explain(row: Row, job: Job, entry: Entry, scored: Scored) -> Iterator[Row]:
    scus = {scu.uid: scu for scu in job.basis.pyramid.scus}
    for match in sorted(scored.matches, key=lambda match: (match.char_start, match.scu_uid)):
        scu, text = scus[match.scu_uid], entry.text[match.char_start : match.char_end]
        yield {**row, **match._asdict(), "weight": scu.weight, "scu_label": scu.label, "text": text}

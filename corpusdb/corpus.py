"""`Corpus`, the Python API: a method for each command."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sqlalchemy import select

from corpusdb.db import queries, schema
from corpusdb.db.database import Database, Job, Upgrade
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.pipeline.export import Exported, Settings, export
from corpusdb.pipeline.extraction.work import Scope, Work
from corpusdb.pipeline.ingest import IngestResult, ingest
from corpusdb.pipeline.label import LabelResult, check_matcher, label
from corpusdb.pipeline.report import report
from corpusdb.pipeline.rows import Rows
from corpusdb.pipeline.status import Status, status
from corpusdb.pipeline.workers import Progress, Scheduler, Workers, no_progress
from corpusdb.resources import DEMO_DATASET, SAMPLE

# The steps that need NumPy and SciPy are imported by their methods, so the others start sooner.
if TYPE_CHECKING:
    from corpusdb.pipeline.autolabel import AutolabelResult
    from corpusdb.pipeline.autopyramid import AutopyramidResult
    from corpusdb.pipeline.extraction.experiment import Experiment
    from corpusdb.pipeline.extraction.generate import Generated
    from corpusdb.pipeline.extraction.train import Trained

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Names = str | Iterable[str] | None


@dataclass(frozen=True, slots=True)
class BuildResult:
    """The results of a build's two steps."""

    ingest: IngestResult
    label: LabelResult


class Corpus(AbstractContextManager["Corpus"]):
    """A corpus in a SQLite file or at a `postgresql://` URL.

    Failures raise `CorpusError`. A broken input file does not: the others still go in, and the
    result lists it under `refused`. No connection stays open between calls, so `with` is optional.
    """

    def __init__(self, db: PathLike | None = None, *, progress: Progress | None = None) -> None:
        self._database = Database(os.fspath(db or os.environ.get("CORPUSDB_URL") or "corpus.db"))
        self._progress = progress or no_progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        return None

    def __repr__(self) -> str:
        return f"Corpus({self.name!r})"

    @property
    def name(self) -> str:
        """The file as it was given, or the URL without its password."""
        return self._database.name

    @property
    def file(self) -> Path | None:
        """The SQLite file, unless the corpus is on a server."""
        return self._database.file

    def demo(
        self,
        *,
        matcher: str = "span",
        jobs: int = 1,
        to: PathLike | None = None,
        scheduler: Scheduler = None,
    ) -> BuildResult:
        """Build the bundled sample, which a model wrote and labelled, and report it at `to`."""
        self._database.create()
        with self._database.read() as connection:
            datasets = set(connection.scalars(select(schema.dataset.c.name)))
        if datasets - {DEMO_DATASET}:
            raise CorpusError(
                f"{self._database.name}: holds real data, and the demo's is invented;"
                " keep them apart with `corpusdb demo --db demo.db`"
            )
        result = self.build(
            SAMPLE, matcher=matcher, dataset=DEMO_DATASET, jobs=jobs, scheduler=scheduler
        )
        if to is not None:
            self.report(to)
        return result

    def build(
        self,
        *paths: Paths,
        matcher: str = "span",
        dataset: str | None = None,
        docset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
        ottawa: bool = False,
    ) -> BuildResult:
        """`ingest`, then `label`."""
        check_matcher(matcher)
        database, docsets, progress = self._database, _names(docset), self._progress
        with self._step(jobs, scheduler, "inputs", creates=True) as workers:
            ingested = ingest(database, _paths(paths), dataset, docsets, workers, progress, ottawa)
            if docsets and ingested.refused:
                # A docset whose every file was refused is not there to label.
                with database.read() as connection:
                    stored = set(connection.scalars(select(schema.docset.c.name)))
                if not (docsets := tuple(name for name in docsets if name in stored)):
                    return BuildResult(ingested, LabelResult(0, 0))
            return BuildResult(ingested, label(database, matcher, docsets, workers, progress))

    def ingest(
        self,
        *paths: Paths,
        dataset: str | None = None,
        docset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
        ottawa: bool = False,
    ) -> IngestResult:
        """Store and score files, folders and archives. `dataset` overrides NIST's naming."""
        given = _paths(paths)
        with self._step(jobs, scheduler, "inputs", creates=True) as workers:
            return ingest(
                self._database, given, dataset, _names(docset), workers, self._progress, ottawa
            )

    def label(
        self,
        matcher: str = "span",
        *,
        docset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> LabelResult:
        """Trace the peers' contributors to source sentences with `span` or `copeck`."""
        with self._step(jobs, scheduler, "inputs") as workers:
            return label(self._database, matcher, _names(docset), workers, self._progress)

    def status(self) -> Status:
        """Count what is stored, labelled, repaired and missing."""
        with self._database.read() as connection:
            return status(connection)

    def query(self, query: PathLike, params: Mapping[str, object] | None = None) -> list[Row]:
        """The rows, as dicts, of a named query, a .sql file or SQL text. It cannot write."""
        with self.stream(query, params) as (_, rows):
            return list(rows)

    @contextmanager
    def stream(
        self, query: PathLike, params: Mapping[str, object] | None = None
    ) -> Iterator[tuple[list[str], Iterator[Row]]]:
        """`query` for a large result: the column names, and the rows one by one."""
        resolved = queries.resolve(os.fspath(query))
        with (
            self._database.read() as connection,
            queries.run(connection, resolved, params or {}) as result,
        ):
            yield result

    @staticmethod
    def named_queries() -> list[Row]:
        """The name, parameters and purpose of each named query."""
        return [
            {"name": name, "parameters": ", ".join(query.parameters), "purpose": query.purpose}
            for name, query in queries.named_queries().items()
        ]

    def export(
        self,
        what: PathLike,
        to: PathLike,
        *,
        docset: Names = None,
        dataset: Names = None,
        unjudged: bool = False,
        raw: bool = False,
        no_text: bool = False,
        split: str | None = None,
        folds: int | None = None,
        seed: int = 0,
        params: Mapping[str, object] | None = None,
    ) -> Exported:
        """Write a training set, `scu`, `listing` or a query's rows. Returns the number of rows."""
        chosen = _names(docset), _names(dataset)
        settings = Settings(*chosen, unjudged, raw, no_text, split, folds, seed, dict(params or {}))
        return export(self._database, os.fspath(what), Path(to), settings)

    def report(self, to: PathLike, *, docset: Names = None, dataset: Names = None) -> int:
        """Write one offline HTML page. Returns the number of docsets on it."""
        return report(self._database, Path(to), _names(docset), _names(dataset), self._progress)

    @staticmethod
    def rouge(
        *files: Paths,
        ref: Paths,
        metric: Names = None,
        stem: bool = True,
        jackknife: bool = False,
        words: int | None = None,
    ) -> Rows:
        """ROUGE of files against reference files. It opens no corpus."""
        from corpusdb.metrics.rouge import Rouge
        from corpusdb.pipeline.rouge_files import rouge_files

        scorer = Rouge(stem=stem, jackknife=jackknife, words=words)
        return rouge_files(_paths(files), _paths([ref]), _names(metric), scorer)

    def score(
        self,
        *files: Paths,
        metric: Names = "auto",
        docset: Names = None,
        dataset: Names = None,
        similarity: str | None = None,
        threshold: float | None = None,
        imports: bool | None = None,
        entailment: bool | None = None,
        model: PathLike | None = None,
        explain: bool = False,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> Rows:
        """Score `files` or, with none, the stored peers. `explain` lists the SCUs found."""
        from corpusdb.pipeline import score

        metrics, docsets, datasets = _names(metric), _names(docset), _names(dataset)
        options = similarity, threshold, imports, entailment, _path(model), explain or None
        with self._step(jobs, scheduler) as workers:
            settings = score.Settings(metrics, docsets, datasets, *options, workers)
            return score.score(self._database, _paths(files), settings, self._progress)

    def autolabel(
        self,
        *,
        docset: Names = None,
        dataset: Names = None,
        similarity: str | None = None,
        entailment: bool | None = None,
        model: PathLike | None = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "AutolabelResult":
        """Have a model give every source sentence its SCU probabilities."""
        from corpusdb.pipeline.autolabel import autolabel
        from corpusdb.pipeline.tiers import AutoSetup

        chosen = _names(docset), _names(dataset)
        setup = partial(AutoSetup, similarity, entailment, _path(model))
        with self._step(jobs, scheduler, "models") as workers:
            return autolabel(self._database, *chosen, setup, workers, self._progress)

    def autopyramid(
        self,
        *,
        docset: Names = None,
        dataset: Names = None,
        similarity: str | None = None,
        threshold: float | None = None,
        to: PathLike | None = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "AutopyramidResult":
        """Have a model make the missing pyramids, and write them to a .pyr or a folder."""
        from corpusdb.pipeline.autopyramid import autopyramid

        options = _names(docset), _names(dataset), similarity, threshold, _path(to)
        with self._step(jobs, scheduler, "models") as workers:
            return autopyramid(self._database, *options, workers, self._progress)

    def fit(
        self,
        to: PathLike,
        *,
        docset: Names = None,
        dataset: Names = None,
        similarity: str | None = None,
        entailment: bool | None = None,
        seed: int = 0,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> Rows:
        """Write coefficients for `auto`, fitted to the annotations. Returns held-out figures."""
        from corpusdb.pipeline.fit import fit

        options = _names(docset), _names(dataset), similarity, entailment, seed
        with self._step(jobs, scheduler) as workers:
            return fit(self._database, Path(to), *options, workers, self._progress)

    def oracle(
        self,
        *,
        metric: str = "ap",
        solver: str | None = None,
        threshold: float | None = None,
        similarity: str | None = None,
        words: int | None = None,
        time_limit: float = 60,
        seed: int = 0,
        docset: Names = None,
        dataset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> Rows:
        """Each docset's best extractive summary by `metric`, from the solver `exact` or `ga`."""
        from corpusdb.pipeline.extraction.oracle import oracle
        from corpusdb.pipeline.extraction.targets import choose_metric

        choice = choose_metric(metric, threshold, 0.6, similarity)
        scope = Scope(_names(docset), _names(dataset), words, seed, time_limit)
        with self._work(scope, jobs, scheduler, metric) as work:
            return oracle(work, choice, solver)

    def generate(
        self,
        *,
        metric: str = "ap",
        threshold: float | None = None,
        similarity: str | None = None,
        count: int = 100,
        background: str | None = None,
        embedding: bool | None = None,
        words: int | None = None,
        seed: int = 0,
        docset: Names = None,
        dataset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "Generated":
        """Store features, and `count` scored summaries of each docset. Returns their spread."""
        from corpusdb.pipeline.extraction.features import choose_features
        from corpusdb.pipeline.extraction.generate import THRESHOLD, generate
        from corpusdb.pipeline.extraction.targets import choose_metric

        choice = choose_metric(metric, threshold, THRESHOLD, similarity)
        scope = Scope(_names(docset), _names(dataset), words, seed)
        with self._work(scope, jobs, scheduler, metric) as work:
            setup = choose_features(embedding, similarity, background, work.warnings)
            return generate(work, choice, setup, count)

    def train(
        self,
        *,
        system: str | None = None,
        view: str | None = None,
        seed: int = 0,
        docset: Names = None,
        dataset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "Trained":
        """Fit and store `pi-ilp` or `pi-best`, from its training view or `view`."""
        from corpusdb.pipeline.extraction.train import train

        with self._work(
            Scope(_names(docset), _names(dataset), None, seed), jobs, scheduler
        ) as work:
            return train(work, system, view)

    def summarize(
        self,
        *paths: Paths,
        system: str | None = None,
        model: int | None = None,
        topic: str | None = None,
        words: int | None = None,
        time_limit: float = 60,
        seed: int = 0,
        docset: Names = None,
        dataset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> Rows:
        """One summary of the documents under `paths` or, with none, one of each stored docset."""
        from corpusdb.pipeline.extraction.summarize import summarize, summarize_files

        scope = Scope(_names(docset), _names(dataset), words, seed, time_limit)
        if given := _paths(paths):
            return summarize_files(self._database, given, topic or "", system, model, scope)
        if topic:
            raise CorpusError(
                "--topic is for a PATH, since a stored docset has its own; leave it out"
            )
        with self._work(scope, jobs, scheduler) as work:
            return summarize(work, system, model)

    def experiment(
        self,
        *,
        similarity: str | None = None,
        background: str | None = None,
        embedding: bool | None = None,
        entailment: bool | None = None,
        words: int | None = None,
        time_limit: float = 60,
        seed: int = 0,
        docset: Names = None,
        dataset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "Experiment":
        """Tables 1 to 4 of Peyrard and Eckle-Kohler (2017). It runs each missing step itself."""
        from corpusdb.pipeline.extraction.experiment import experiment
        from corpusdb.pipeline.extraction.features import choose_features

        scope = Scope(_names(docset), _names(dataset), words, seed, time_limit)
        with self._work(scope, jobs, scheduler, "ap", "rouge-2") as work:
            setup = choose_features(embedding, similarity, background, work.warnings)
            return experiment(work, similarity, setup, entailment)

    def check(self) -> Rows:
        """A row for each check of the corpus's integrity. It is sound if no row has `faults`."""
        from corpusdb.pipeline.check import check

        with self._database.read() as connection:
            return check(connection, self._progress)

    def upgrade(self) -> Upgrade:
        """Bring a corpus of an older release up to date. A SQLite file is copied first."""
        return self._database.upgrade()

    def remove(
        self, *, dataset: Names = None, run: int | Iterable[int] = (), dry_run: bool = False
    ) -> Rows:
        """Take out datasets or runs, with all that derives from them. Returns what goes."""
        from corpusdb.pipeline.remove import remove

        runs = [run] if isinstance(run, int) else list(run)
        return remove(self._database, _names(dataset), runs, dry_run)

    @contextmanager
    def _step(
        self, jobs: int, scheduler: Scheduler, *changes: Job, creates: bool = False
    ) -> Iterator[Workers]:
        with self._database.turn(*changes, creates=creates), Workers(jobs, scheduler) as workers:
            yield workers

    @contextmanager
    def _work(self, scope: Scope, jobs: int, scheduler: Scheduler, *metrics: str) -> Iterator[Work]:
        with self._step(jobs, scheduler, "models") as workers:
            yield Work(self._database, scope, metrics, self._progress, workers)


def _paths(paths: Iterable[Paths]) -> list[str]:
    return [
        os.fspath(path)
        for each in paths
        for path in ([each] if isinstance(each, str | os.PathLike) else each)
    ]


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _names(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())

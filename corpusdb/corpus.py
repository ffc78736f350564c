"""`Corpus`, the Python API: a method for each command."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

from sqlalchemy import select

from corpusdb import moved
from corpusdb.db import queries, schema
from corpusdb.db.database import Database, Job, Upgrade
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.engine.workers import (
    Progress,
    Scheduler,
    Workers,
    no_progress,
    require_main_guard,
)
from corpusdb.pipeline.upkeep.status import Status, status
from corpusdb.resources import DEMO_DATASET, SAMPLE

# Each method imports its own stage, so that a command loads no more than it needs.
if TYPE_CHECKING:
    from corpusdb.formats.parsing.columns import TableOptions
    from corpusdb.pipeline.export.export import Exported
    from corpusdb.pipeline.ingest.recorder import IngestResult
    from corpusdb.pipeline.label.autolabel import AutolabelResult
    from corpusdb.pipeline.label.autopyramid import AutopyramidResult
    from corpusdb.pipeline.label.label import LabelResult
    from corpusdb.pipeline.score.evaluate import Evaluation
    from corpusdb.pipeline.summarize.experiment import Experiment
    from corpusdb.pipeline.summarize.generate import Generated
    from corpusdb.pipeline.summarize.train import Trained
    from corpusdb.pipeline.summarize.workload import SearchOptions, Workload

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Names = str | Iterable[str] | None
Columns = Mapping[str, str | Iterable[str]] | Names
"""Columns by role, or `ROLE=NAME` for each."""


@dataclass(frozen=True, slots=True)
class BuildResult:
    """The results of a build's steps. The last two are None unless a model had work to do."""

    ingest: "IngestResult"
    label: "LabelResult"
    autopyramid: "AutopyramidResult | None" = None
    autolabel: "AutolabelResult | None" = None


class Corpus(AbstractContextManager["Corpus"]):
    """A corpus in a SQLite file or at a `postgresql://` URL.

    Failures raise `CorpusError`. A broken input file does not: the others still go in, and the
    result lists it under `refused`. No connection stays open between calls, so `with` is optional.
    """

    def __init__(self, db: PathLike | None = None, *, progress: Progress | None = None) -> None:
        """Name a corpus. Nothing is opened or made until a method needs it.

        Args:
            db: The file or URL. By default `$CORPUSDB_URL`, or else corpus.db.
            progress: Called with a stage's title, the work done, and the total or None.
        """
        require_main_guard()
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
        """Build the bundled sample, which a model wrote and labelled.

        Args:
            matcher: `span` follows edited sentences; `copeck` is the method of Copeck and
                Szpakowicz.
            jobs: The number of processes.
            to: Where to write its report, if anywhere.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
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
        prune: bool = False,
        column: Columns = (),
        separator: str | None = None,
        limit: int | None = None,
        autolabel: bool = False,
        similarity: str | None = None,
        entailment: bool | None = None,
        device: str | None = None,
    ) -> BuildResult:
        """Store files, and label their source sentences: `ingest`, then `label`.

        Args:
            paths: Files, folders and archives, or lists of them.
            matcher: `span` follows edited sentences; `copeck` is the method of Copeck and
                Szpakowicz.
            dataset: The name to store under, in place of the one that NIST's file names imply.
            docset: Only these docsets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
            ottawa: Also read the University of Ottawa's .scu files.
            prune: Also drop what came from under `paths` and is gone, as a fresh build would.
            column: The columns of a table by role, as in `{"document": "body"}`.
            separator: The text that stands between the documents in one cell.
            limit: Read only so many rows of the tables.
            autolabel: Go on to `autopyramid` and `autolabel`, for the docsets of these files.
            similarity: For those two: `lexical` or `embedding`.
            entailment: For those two: whether an entailment model checks groups and links.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
        """
        from corpusdb.pipeline.ingest.ingest import ingest
        from corpusdb.pipeline.label.label import LabelResult, label
        from corpusdb.pipeline.label.tracing import TraceStep

        tracing, docsets = TraceStep(matcher), _names(docset)
        options = _table_options(column, separator, limit)
        if autolabel:
            from corpusdb.pipeline.label.by_model import ModelLabelling

            by_model = ModelLabelling(similarity, entailment, device)
        elif similarity or device or entailment is not None:
            raise CorpusError("--similarity, --entailment and --device are for --autolabel; add it")
        with self._runner(jobs, scheduler, "inputs", creates=True) as runner:
            ingested = ingest(
                runner, _paths(paths), dataset, docsets, _flags(ottawa), prune, options
            )
            if docsets and (ingested.refused or ingested.pruned):
                # A docset whose every file was refused or pruned is not there to label.
                with self._database.read() as connection:
                    stored = set(connection.scalars(select(schema.docset.c.name)))
                if not (docsets := tuple(name for name in docsets if name in stored)):
                    return BuildResult(ingested, LabelResult(0, 0))
            labelled = label(runner, tracing, docsets)
        if not autolabel:
            return BuildResult(ingested, labelled)
        with self._runner(jobs, scheduler, "models") as runner:
            return BuildResult(ingested, labelled, *by_model.run(runner, ingested.docsets))

    def ingest(
        self,
        *paths: Paths,
        dataset: str | None = None,
        docset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
        ottawa: bool = False,
        prune: bool = False,
        column: Columns = (),
        separator: str | None = None,
        limit: int | None = None,
    ) -> "IngestResult":
        """Store the files that are new or changed, and score their annotations.

        Args:
            paths: Files, folders and archives, or lists of them.
            dataset: The name to store under, in place of the one that NIST's file names imply.
            docset: Only these docsets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
            ottawa: Also read the University of Ottawa's .scu files.
            prune: Also drop what came from under `paths` and is gone, as a fresh build would.
            column: The columns of a table by role, as in `{"document": "body"}`.
            separator: The text that stands between the documents in one cell.
            limit: Read only so many rows of the tables.
        """
        from corpusdb.pipeline.ingest.ingest import ingest

        given, options = _paths(paths), _table_options(column, separator, limit)
        with self._runner(jobs, scheduler, "inputs", creates=True) as runner:
            return ingest(runner, given, dataset, _names(docset), _flags(ottawa), prune, options)

    def label(
        self,
        matcher: str = "span",
        *,
        docset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "LabelResult":
        """Trace the peers' contributors to the source sentences that they came from.

        Args:
            matcher: `span` follows edited sentences; `copeck` is the method of Copeck and
                Szpakowicz.
            docset: Only these docsets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.pipeline.label.label import label
        from corpusdb.pipeline.label.tracing import TraceStep

        with self._runner(jobs, scheduler, "inputs") as runner:
            return label(runner, TraceStep(matcher), _names(docset))

    def status(self) -> Status:
        """Count what is stored, labelled, repaired and missing."""
        with self._database.read() as connection:
            return status(connection)

    def query(self, query: PathLike, params: Mapping[str, object] | None = None) -> list[Row]:
        """Return the rows of a query, as dicts. A query cannot write.

        Args:
            query: The name of a query, the path of a .sql file, or SQL.
            params: A value for each `:name` in the query.
        """
        with self.stream(query, params) as (_, rows):
            return list(rows)

    @contextmanager
    def stream(
        self, query: PathLike, params: Mapping[str, object] | None = None
    ) -> Iterator[tuple[list[str], Iterator[Row]]]:
        """Open a large result, as its column names and an iterator of its rows.

        Args:
            query: The name of a query, the path of a .sql file, or SQL.
            params: A value for each `:name` in the query.
        """
        resolved = queries.resolve(os.fspath(query))
        with (
            self._database.read() as connection,
            queries.run(connection, resolved, params or {}) as result,
        ):
            yield result

    @staticmethod
    def named_queries() -> list[Row]:
        """Return the name, parameters and purpose of each named query."""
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
        style: str | None = None,
        labels: str | None = None,
        format: str | None = None,
        old_split: bool = False,
    ) -> "Exported":
        """Write a training set or a query's rows to a file. Return the number of rows.

        Args:
            what: A training set such as `sentences`, or `corrections`, `pan`, `pyr`, `scu`,
                `listing`, or what `query` takes.
            to: The file, whose extension gives the format, or a folder, which ends in a slash.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            unjudged: Also write the rows that nobody judged.
            raw: In CSV and TSV, put no ' before text that looks like a formula.
            no_text: Write only ids, offsets and hashes.
            split: Shares such as `80/10/10`, for a column that splits the rows by topic.
            folds: A number of folds, in place of `split`.
            seed: The seed of the split or folds.
            params: A value for each `:name` in the query.
            style: For `extractive`: `memsum`, `matchsum` or `transformersum`.
            labels: Whose labels a style gets: `model`, `people` or `oracle`. By default the first
                that some docset has.
            format: The format of a folder's files. By default `jsonl`.
            old_split: Deal the topics out as release 0.5.0 did, without regard to their datasets.
        """
        from corpusdb.pipeline.export.export import export
        from corpusdb.pipeline.export.settings import Settings

        chosen, form = (_names(docset), _names(dataset)), (style, labels, format, old_split)
        how = *chosen, unjudged, raw, no_text, split, folds, seed, dict(params or {}), *form
        settings = Settings(*how)
        return export(self._database, os.fspath(what), os.fspath(to), settings, self._progress)

    def report(self, to: PathLike, *, docset: Names = None, dataset: Names = None) -> int:
        """Write one offline HTML page. Return the number of docsets on it.

        Args:
            to: The page's file.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
        """
        from corpusdb.pipeline.export.report import report

        return report(self._database, Path(to), _names(docset), _names(dataset), self._progress)

    def correct(
        self,
        *files: Paths,
        docset: str | None = None,
        document: str | None = None,
        position: int | None = None,
        scu: int | None = None,
        label: str | None = None,
        withdraw: bool = False,
        words: str | None = None,
        note: str | None = None,
        annotator: str | None = None,
        column: Columns = (),
        dataset: Names = None,
    ) -> Rows:
        """Record verdicts on sentences and SCUs, and return the new ones. With none, return all.

        Args:
            files: Tables of verdicts, or edited exports of pairs. One bad row refuses them all.
            docset: For one verdict: the sentence's docset.
            document: Its document.
            position: Its position there, as the views give it.
            scu: The SCU's uid.
            label: `positive` or `negative`.
            withdraw: Take the pair's verdict back, in place of giving a label.
            words: The words of the sentence that express the SCU.
            note: Why.
            annotator: Whose verdicts they are. By default the login name.
            column: The columns of the tables by role, as in `{"label": "mine"}`.
            dataset: The dataset, where several have such a docset.
        """
        from corpusdb.formats.verdict_tables import Verdict, read_verdicts
        from corpusdb.pipeline.label.correct import correct, history

        paths, warnings = _paths(files), list[str]()
        pair = {"--docset": docset, "--document": document, "--position": position, "--scu": scu}
        pair["--label"] = "withdrawn" if withdraw else label
        is_one = any(each is not None for each in (*[*pair.values()][1:], words, note))
        if (label and withdraw) or (paths and (is_one or docset)):
            raise CorpusError("give a file, or one verdict with either --label or --withdraw")
        if is_one and (absent := [flag for flag, value in pair.items() if value is None]):
            raise CorpusError(f"a verdict needs {' and '.join(absent)} too; add that")
        if not (paths or is_one):
            with self._database.read() as connection:
                return history(connection, _names(docset), _names(dataset))
        given = read_verdicts(paths, _pairs(column), warnings)
        if is_one:
            given.append(
                Verdict(self.name, None, *cast(Any, pair.values()))._replace(note=note, words=words)
            )
        with self._database.write() as connection:
            return correct(connection, given, _names(dataset), annotator, warnings)

    def review(
        self,
        *,
        port: int | None = None,
        open: bool = True,
        annotator: str | None = None,
        similarity: str | None = None,
        entailment: bool | None = None,
        device: str | None = None,
        docset: Names = None,
        dataset: Names = None,
        on_ready: Callable[[str], object] = print,
    ) -> None:
        """Serve the page for correcting labels on 127.0.0.1, until the process is interrupted.

        Args:
            port: 0 takes a free one. By default 8765, if it is free.
            open: Whether to open the page in a browser.
            annotator: Whose verdicts they are. By default the login name.
            similarity: For the judge that proposes a new peer's SCUs: `lexical` or `embedding`.
            entailment: Whether an entailment model checks those. By default, with `embedding`.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            on_ready: Called with the page's address.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.label.correct import annotator_name
        from corpusdb.pipeline.review.server import serve
        from corpusdb.pipeline.review.session import Session

        chosen = {"docsets": _names(docset), "datasets": _names(dataset)}
        options = MetricOptions(similarity, entailment=entailment, device=device)
        serve(
            Session(self._database, chosen, annotator_name(annotator), options),
            port,
            open,
            on_ready,
        )

    @staticmethod
    def rouge(
        *files: Paths,
        ref: Paths,
        metric: Names = None,
        stem: bool = True,
        jackknife: bool = False,
        words: int | None = None,
    ) -> Rows:
        """Return the ROUGE scores of files against reference files. No corpus is opened.

        Args:
            files: The summaries.
            ref: The references.
            metric: Only these measures, such as `rouge-2`.
            stem: Whether to stem the words.
            jackknife: Average over the ways to leave one reference out.
            words: Cut every text after this many words.
        """
        from corpusdb.metrics.rouge import Rouge
        from corpusdb.pipeline.score.rouge_files import rouge_files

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
        device: str | None = None,
        model: PathLike | None = None,
        precedents: bool | None = None,
        explain: bool = False,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> Rows:
        """Return a row for each summary and metric. The scores are stored too.

        Args:
            files: The summaries. With none, the stored peers are scored.
            metric: Any of `auto`, `ap`, `pyramid`, and ROUGE's measures such as `rouge-2`.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            similarity: How texts are compared: `lexical`, `adw` or `embedding`. The metric has a
                default.
            threshold: For `ap`: the similarity that an edge must exceed.
            imports: For `ap`: whether to use stored ClausIE files and matrices. By default yes.
            entailment: Whether an entailment model checks the SCUs. By default, with `embedding`.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
            model: A file of coefficients that `fit` wrote, in place of the bundled ones.
            precedents: For `auto`: whether other peers' annotations are evidence. By default yes.
            explain: Return a row for each SCU that was found, with the words that express it.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.score import score

        options = MetricOptions(
            similarity, threshold, imports, entailment, _path(model), explain or None
        )._replace(precedents=precedents, device=device)
        with self._runner(jobs, scheduler) as runner:
            return score(
                runner, _paths(files), _names(metric), options, _names(docset), _names(dataset)
            )

    def evaluate(
        self,
        *outputs: Paths,
        metric: Names = "auto",
        baseline: str | None = None,
        missed: bool = False,
        top: int = 10,
        plot: PathLike | None = None,
        peers: bool = True,
        system: Names = None,
        split: str | None = None,
        ids: PathLike | None = None,
        column: Columns = (),
        similarity: str | None = None,
        threshold: float | None = None,
        imports: bool | None = None,
        entailment: bool | None = None,
        device: str | None = None,
        model: PathLike | None = None,
        precedents: bool | None = None,
        resamples: int = 10_000,
        seed: int = 0,
        docset: Names = None,
        dataset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "Evaluation":
        """Rank systems. Return a row for each metric and system, with an interval and a test.

        Args:
            outputs: Tables of docset, system and summary; files with a line for each docset; or
                folders with a file for each. With none, the stored peers are ranked.
            metric: Any of `auto`, `ap`, `pyramid`, and ROUGE's measures such as `rouge-2`.
            baseline: The system that the others are tested against. By default the next in rank.
            missed: Return the weightiest SCUs that each system left out. `ranking` has the rest.
            top: How many of those to return for each system.
            plot: A .svg, .pdf or .png file, to draw the scores and intervals in.
            peers: Whether to say where each new system would stand among the annotated peers.
            system: Only these systems, by name.
            split: Only the docsets of this split.
            ids: A file that names the docset of each line. By default they are in built order.
            column: The columns of a table by role, as in `{"summary": "pred"}`.
            similarity: As for `score`.
            threshold: As for `score`.
            imports: As for `score`.
            entailment: As for `score`.
            device: As for `score`.
            model: As for `score`.
            precedents: As for `score`.
            resamples: The number of resamples for each interval and test.
            seed: The seed of the resamples.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.entrants import Selection
        from corpusdb.pipeline.score.evaluate import Comparison, evaluate

        options = MetricOptions(similarity, threshold, imports, entailment, _path(model))
        options = options._replace(precedents=precedents, device=device)
        chosen = _paths(outputs), _names(docset), _names(dataset), _names(system), split
        selection = Selection(*chosen, os.fspath(ids) if ids else None, _pairs(column))
        how = Comparison(baseline, resamples, seed, peers, max(top, 1) * missed, _path(plot))
        with self._runner(jobs, scheduler) as runner:
            return evaluate(runner, selection, _names(metric) or ["auto"], options, how)

    def correlate(
        self,
        *,
        metric: Names = None,
        scores: Paths = (),
        people: PathLike | None = None,
        column: Columns = (),
        similarity: str | None = None,
        threshold: float | None = None,
        imports: bool | None = None,
        entailment: bool | None = None,
        device: str | None = None,
        model: PathLike | None = None,
        precedents: bool | None = None,
        resamples: int = 1_000,
        seed: int = 0,
        docset: Names = None,
        dataset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> Rows:
        """Return how well metrics agree with people: a row for each level and coefficient.

        Args:
            metric: Our metrics, which score the stored peers. With no `scores`, by default `auto`.
            scores: Tables of docset, system and score, by other metrics.
            people: Such a table of people's scores. By default the annotations give them.
            column: The columns of the tables by role, as in `{"score": "f1"}`.
            similarity: As for `score`.
            threshold: As for `score`.
            imports: As for `score`.
            entailment: As for `score`.
            device: As for `score`.
            model: As for `score`.
            precedents: As for `score`.
            resamples: The number of resamples for each interval and test.
            seed: The seed of the resamples.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.correlate import Sources, correlate

        options = MetricOptions(similarity, threshold, imports, entailment, _path(model))
        options = options._replace(precedents=precedents, device=device)
        files, theirs = _paths([scores]), os.fspath(people) if people else None
        names = _names(metric) or (() if files else ("auto",))
        sources = Sources(names, files, theirs, _pairs(column), _names(docset), _names(dataset))
        if theirs and not names:
            return correlate(Runner(self._database), sources, options, resamples, seed)
        with self._runner(jobs, scheduler) as runner:
            return correlate(runner, sources, options, resamples, seed)

    def autolabel(
        self,
        *,
        docset: Names = None,
        dataset: Names = None,
        similarity: str | None = None,
        entailment: bool | None = None,
        device: str | None = None,
        model: PathLike | None = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "AutolabelResult":
        """Have a model give every source sentence its probability of expressing each SCU.

        Args:
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            similarity: `lexical` or `embedding`. By default `embedding`, if its extra is installed.
            entailment: Whether an entailment model checks the links. By default it does not.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
            model: A file of coefficients that `fit` wrote, in place of the bundled ones.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.pipeline.label.autolabel import autolabel

        with self._runner(jobs, scheduler, "models") as runner:
            return autolabel(
                runner,
                _names(docset),
                _names(dataset),
                similarity,
                entailment,
                _path(model),
                device,
            )

    def autopyramid(
        self,
        *,
        docset: Names = None,
        dataset: Names = None,
        similarity: str | None = None,
        threshold: float | None = None,
        to: PathLike | None = None,
        entailment: bool | None = None,
        device: str | None = None,
        parse: bool | None = None,
        llm: str | None = None,
        llm_model: str | None = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "AutopyramidResult":
        """Have a model make a pyramid for each docset that has references and no pyramid.

        Args:
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            similarity: How units of the references are compared: `lexical`, `adw` or `embedding`.
            threshold: Units that are more similar make one SCU. Each similarity has a default.
            to: A .pyr file or a folder, to write the pyramids for DUCView.
            entailment: Whether an entailment model checks the groups. By default, with `embedding`.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
            parse: Whether spaCy's parse cuts the units. By default, unless `lexical` is asked for.
            llm: The address of a server of OpenAI's chat protocol, which then writes the units.
            llm_model: The model that the server is to use.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.pipeline.label.autopyramid import Settings, autopyramid

        settings = Settings(similarity, threshold, entailment, device, parse, llm, llm_model)
        with self._runner(jobs, scheduler, "models") as runner:
            return autopyramid(runner, _names(docset), _names(dataset), settings, _path(to))

    def fit(
        self,
        to: PathLike,
        *,
        docset: Names = None,
        dataset: Names = None,
        similarity: str | None = None,
        entailment: bool | None = None,
        device: str | None = None,
        seed: int = 0,
        hold_out: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> Rows:
        """Fit coefficients for `auto` to the annotations. Return held-out figures.

        Args:
            to: The JSON file to write them to.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            similarity: `lexical` or `embedding`. By default `embedding`, if its extra is installed.
            entailment: Whether to fit for the entailment model too. By default, with `embedding`.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
            seed: The seed of the folds.
            hold_out: Datasets to be judged by coefficients that saw none of their docsets.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.fit import fit

        options = MetricOptions(similarity, entailment=entailment, device=device)
        with self._runner(jobs, scheduler) as runner:
            return fit(
                runner, Path(to), _names(docset), _names(dataset), options, seed, _names(hold_out)
            )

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
        sentences: int | None = None,
        objective: str | None = None,
    ) -> Rows:
        """Return and store each docset's best extractive summary by a metric.

        Args:
            metric: `ap`, `auto`, `pyramid`, or a ROUGE measure such as `rouge-2`.
            solver: `exact`, an integer program; `ga`; or `greedy`, BertSum's selection. By default
                exact where the metric allows.
            threshold: For `ap`: the similarity that an edge must exceed.
            similarity: How texts are compared: `lexical`, `adw` or `embedding`. The metric has a
                default.
            words: The word limit. By default the docset's, or else 100.
            time_limit: The seconds that an integer program may take on each docset.
            seed: The seed of all random choices.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
            sentences: A limit in sentences, in place of words. For `greedy` the default is 3.
            objective: For ROUGE: `recall`, the default, or `f`. With this or with `greedy`,
                `rouge-2` takes the place of the default metric.
        """
        from corpusdb.pipeline.score.comparing import compare
        from corpusdb.pipeline.summarize.oracle import choose_solver, oracle
        from corpusdb.pipeline.summarize.workload import SearchOptions, metric_options
        from corpusdb.summarize.greedy_rouge import USUAL_SENTENCES

        if metric == "ap" and (objective or solver == "greedy"):
            metric = "rouge-2"
        if solver == "greedy" and sentences is None and words is None:
            sentences = USUAL_SENTENCES
        options = metric_options(metric, similarity, threshold, objective=objective)
        solver = choose_solver(metric, solver)
        search = SearchOptions(_names(docset), _names(dataset), words, seed, time_limit, sentences)
        with self._workload(search, jobs, scheduler, metric) as work:
            return oracle(work, work.metric(metric, options, compare), solver)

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
        """Store features and scored summaries to train on. Return the spread of their scores.

        Args:
            metric: `ap`, `auto`, `pyramid`, or a ROUGE measure such as `rouge-2`.
            threshold: For `ap`: the similarity that an edge must exceed.
            similarity: How texts are compared: `lexical`, `adw` or `embedding`. The metric has a
                default.
            count: The number of summaries for each docset.
            background: The dataset whose documents give idf. By default, the other docsets'.
            embedding: Whether to compute embedding features. By default, unless `similarity` is
                lexical.
            words: The word limit. By default the docset's, or else 100.
            seed: The seed of all random choices.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.pipeline.score.comparing import compare
        from corpusdb.pipeline.summarize.features import choose_features
        from corpusdb.pipeline.summarize.generate import THRESHOLD, generate
        from corpusdb.pipeline.summarize.workload import SearchOptions, metric_options

        if count < 1:
            raise CorpusError(f"--count is {count}; make it 1 or more")
        options = metric_options(metric, similarity, threshold, THRESHOLD)
        search = SearchOptions(_names(docset), _names(dataset), words, seed)
        with self._workload(search, jobs, scheduler, metric) as work:
            setup = choose_features(embedding, similarity, background, work.warnings)
            return generate(work, work.metric(metric, options, compare), setup, count)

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
        """Fit and store a summarizer. Return its weights.

        Args:
            system: `pi-ilp` or `pi-best`. By default `pi-ilp`, or the one that `view` suits.
            view: A view of your own, with the columns of the system's training view.
            seed: The seed of all random choices.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.pipeline.summarize.train import train
        from corpusdb.pipeline.summarize.workload import SearchOptions

        search = SearchOptions(_names(docset), _names(dataset), None, seed)
        with self._workload(search, jobs, scheduler) as work:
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
        """Return one summary of the documents under `paths` or, with none, one of each docset.

        Args:
            paths: Documents, as files, folders and archives.
            system: `pi-ilp`, `pi-best`, or a baseline such as `lexrank`. By default one that you
                have trained, `pi-ilp` first, or else the bundled `pi-best`.
            model: The number that `train` gave a model. By default the newest.
            topic: With `paths`: what the summary should be about.
            words: The word limit. By default the docset's, or else 100.
            time_limit: The seconds that an integer program may take on each docset.
            seed: The seed of all random choices.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.pipeline.summarize.summarize import summarize, summarize_files
        from corpusdb.pipeline.summarize.workload import SearchOptions

        search = SearchOptions(_names(docset), _names(dataset), words, seed, time_limit)
        if given := _paths(paths):
            return summarize_files(self._database, given, topic or "", system, model, search)
        if topic:
            raise CorpusError(
                "--topic is for a PATH, since a stored docset has its own; leave it out"
            )
        with self._workload(search, jobs, scheduler) as work:
            return summarize(work, system, model)

    def experiment(
        self,
        *,
        similarity: str | None = None,
        background: str | None = None,
        embedding: bool | None = None,
        entailment: bool | None = None,
        device: str | None = None,
        words: int | None = None,
        time_limit: float = 60,
        seed: int = 0,
        docset: Names = None,
        dataset: Names = None,
        jobs: int = 1,
        scheduler: Scheduler = None,
    ) -> "Experiment":
        """Return Tables 1 to 4 of Peyrard and Eckle-Kohler (2017), running each missing step.

        Args:
            similarity: How texts are compared: `lexical`, `adw` or `embedding`. The metric has a
                default.
            background: The dataset whose documents give idf. By default, the other docsets'.
            embedding: Whether to compute embedding features. By default, unless `similarity` is
                lexical.
            entailment: Whether an entailment model checks the SCUs. By default, with `embedding`.
            device: Where the entailment model runs, such as `cpu` or `cuda`. By default any GPU.
            words: The word limit. By default the docset's, or else 100.
            time_limit: The seconds that an integer program may take on each docset.
            seed: The seed of all random choices.
            docset: Only these docsets, by name.
            dataset: Only these datasets, by name.
            jobs: The number of processes.
            scheduler: A Dask cluster to compute on: its address, or a `Client`.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.comparing import compare
        from corpusdb.pipeline.score.score import score_summaries
        from corpusdb.pipeline.summarize.experiment import experiment
        from corpusdb.pipeline.summarize.features import choose_features
        from corpusdb.pipeline.summarize.workload import SearchOptions

        options = MetricOptions(similarity, entailment=entailment, device=device)
        search = SearchOptions(_names(docset), _names(dataset), words, seed, time_limit)
        with self._workload(search, jobs, scheduler, "ap", "rouge-2") as work:
            setup = choose_features(embedding, similarity, background, work.warnings)
            return experiment(work, options, setup, compare, score_summaries)

    def check(self) -> Rows:
        """Return a row for each check of integrity. The corpus is sound if no row has `faults`."""
        from corpusdb.pipeline.upkeep.check import check

        with self._database.read() as connection:
            return check(connection, self._progress)

    def upgrade(self) -> Upgrade:
        """Bring a corpus of an older release up to date. A SQLite file is copied first."""
        return self._database.upgrade()

    def remove(
        self,
        *,
        dataset: Names = None,
        run: int | Iterable[int] = (),
        dry_run: bool = False,
        docset: Names = None,
        file: Paths = (),
    ) -> Rows:
        """Take out datasets, docsets, files or runs, with all that rests on them. Return what goes.

        Args:
            dataset: The datasets, by name. With `docset`, it only says whose docsets are meant.
            run: The runs or models, by number.
            dry_run: Only return what would go.
            docset: The docsets, by name.
            file: The input files, folders or archives, by the paths that they were built from.
        """
        from corpusdb.pipeline.label.label import relabel
        from corpusdb.pipeline.upkeep.remove import remove, remove_inputs

        runs, paths = [run] if isinstance(run, int) else list(run), _paths([file])
        if not docset and not paths:
            return remove(self._database, _names(dataset), runs, dry_run)
        if runs or (dataset and not docset):
            raise CorpusError(
                "remove docsets and files in one call, and runs or datasets in another"
            )
        rows, matchers = remove_inputs(
            self._database, _names(docset), _names(dataset), paths, dry_run
        )
        if not dry_run:
            with self._runner(1, None, "inputs") as runner:
                relabel(runner, matchers)
        return rows

    @contextmanager
    def _runner(
        self, jobs: int, scheduler: Scheduler, *changes: Job, creates: bool = False
    ) -> Iterator[Runner]:
        with self._database.turn(*changes, creates=creates), Workers(jobs, scheduler) as workers:
            yield Runner(self._database, workers, self._progress)

    @contextmanager
    def _workload(
        self, search: "SearchOptions", jobs: int, scheduler: Scheduler, *metrics: str
    ) -> Iterator["Workload"]:
        from corpusdb.pipeline.summarize.workload import Workload

        with self._runner(jobs, scheduler, "models") as runner:
            yield Workload(runner, search, metrics)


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


def _table_options(column: Columns, separator: str | None, limit: int | None) -> "TableOptions":
    from corpusdb.formats.parsing.columns import TableOptions

    return TableOptions.of(_pairs(column), separator, limit)


def _pairs(column: Columns) -> tuple[str, ...]:
    if isinstance(column, Mapping):
        column = [f"{role}={name}" for role in column for name in _names(column[role])]
    return _names(column)


def _flags(ottawa: bool) -> list[str]:
    return ["--ottawa"] if ottawa else []


moved.serve(__name__)

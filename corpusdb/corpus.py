"""`Corpus`, the Python API: a method for each command."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self, Unpack

from sqlalchemy import select

from corpusdb import keywords
from corpusdb.db import queries, schema
from corpusdb.db.database import Database, Job, Upgrade
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.frames import takes_frames
from corpusdb.judges.spec import JudgeSpec
from corpusdb.keywords import (
    Columns,
    Names,
    PathLike,
    Paths,
    names_of,
    pairs_of,
    paths_of,
    scope_of,
    spelled_out,
)
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.engine.workers import (
    Progress,
    Workers,
    no_progress,
    require_main_guard,
)
from corpusdb.pipeline.upkeep.status import Status, status
from corpusdb.resources import DEMO_DATASET, SAMPLE, SAMPLE_OUTPUTS

# Each method imports its own stage, so that a command loads no more than it needs.
if TYPE_CHECKING:
    from corpusdb.pipeline.export.export import Exported
    from corpusdb.pipeline.ingest.recorder import IngestResult
    from corpusdb.pipeline.label.autolabel import AutolabelResult
    from corpusdb.pipeline.label.autopyramid import AutopyramidResult
    from corpusdb.pipeline.label.label import LabelResult
    from corpusdb.pipeline.score.agreement import Agreement
    from corpusdb.pipeline.score.entrants import Selection
    from corpusdb.pipeline.score.evaluate import Evaluation
    from corpusdb.pipeline.score.trace import Traced
    from corpusdb.pipeline.summarize.document_files import NewDocset
    from corpusdb.pipeline.summarize.experiment import Experiment
    from corpusdb.pipeline.summarize.generate import Generated
    from corpusdb.pipeline.summarize.train import Trained
    from corpusdb.pipeline.summarize.workload import SearchOptions, Workload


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

    @spelled_out
    def demo(
        self,
        *,
        matcher: str = "span",
        to: PathLike | None = None,
        force: bool = False,
        judge: str = "lexical",
        **options: Unpack[keywords.Parallel],
    ) -> BuildResult:
        """Build the bundled sample, which a model wrote and labelled, and trace one system in it.

        Args:
            matcher: `span` follows edited sentences; `copeck` is the method of Copeck and
                Szpakowicz.
            to: Where to write its report, if anywhere.
            force: Also replace a file that corpusdb did not write, or that has changed since.
            judge: The judge that traces. The default needs no download, but only finds sources.
        """
        from corpusdb.pipeline.export.report import claim_page

        if to is not None:
            claim_page(self._database, None, Path(to), force)
        self._database.create()
        with self._database.read() as connection:
            datasets = set(connection.scalars(select(schema.dataset.c.name)))
        if datasets - {DEMO_DATASET}:
            raise CorpusError(
                f"{self._database.name}: holds real data, and the demo's is invented;"
                " keep them apart with `corpusdb demo --db demo.db`"
            )
        result = self.build(SAMPLE, matcher=matcher, dataset=DEMO_DATASET, **options)
        self.trace(SAMPLE_OUTPUTS, judge=judge)
        if to is not None:
            self.report(to, force=force)
        return result

    @takes_frames("data")
    @spelled_out
    def build(
        self,
        *paths: Paths,
        matcher: str = "span",
        autolabel: bool = False,
        **options: Unpack[keywords.Building],
    ) -> BuildResult:
        """Store files, and label their source sentences: `ingest`, then `label`.

        Args:
            paths: Files, folders and archives, or lists of them.
            matcher: `span` follows edited sentences; `copeck` is the method of Copeck and
                Szpakowicz.
            autolabel: Go on to `autopyramid` and `autolabel`, for the docsets of these files.
        """
        from corpusdb.pipeline.label.label import label_ingested
        from corpusdb.pipeline.label.tracing import TraceStep

        tracing, spec = TraceStep(matcher), JudgeSpec.of(options)
        if autolabel:
            from corpusdb.pipeline.label.by_model import ModelLabelling

            by_model = ModelLabelling(spec)
        elif spec != JudgeSpec():
            raise CorpusError(
                "--judge, --similarity, --entailment and --device are for --autolabel; add it"
            )
        with self._runner(options, "inputs", creates=True) as runner:
            ingested = _ingest(runner, paths, options)
            has_losses = bool(ingested.refused or ingested.pruned)
            labelled = label_ingested(runner, tracing, names_of(options["docset"]), has_losses)
        if not autolabel:
            return BuildResult(ingested, labelled)
        with self._runner(options, "models") as runner:
            return BuildResult(ingested, labelled, *by_model.run(runner, ingested.docsets))

    @takes_frames("data")
    @spelled_out
    def ingest(self, *paths: Paths, **options: Unpack[keywords.Reading]) -> "IngestResult":
        """Store the files that are new or changed, and score their annotations.

        Args:
            paths: Files, folders and archives, or lists of them.
        """
        with self._runner(options, "inputs", creates=True) as runner:
            return _ingest(runner, paths, options)

    @spelled_out
    def label(
        self, matcher: str = "span", *, docset: Names = None, **options: Unpack[keywords.Parallel]
    ) -> "LabelResult":
        """Trace the peers' contributors to the source sentences that they came from.

        Args:
            matcher: `span` follows edited sentences; `copeck` is the method of Copeck and
                Szpakowicz.
            docset: Only these docsets, by name.
        """
        from corpusdb.pipeline.label.label import label
        from corpusdb.pipeline.label.tracing import TraceStep

        with self._runner(options, "inputs") as runner:
            return label(runner, TraceStep(matcher), names_of(docset))

    def status(self) -> Status:
        """Count what is stored, labelled, repaired and missing."""
        with self._database.read() as connection:
            return status(connection)

    def query(self, query: PathLike, params: Mapping[str, object] | None = None) -> Rows:
        """Return the rows of a query, as dicts. A query cannot write.

        Args:
            query: The name of a query, the path of a .sql file, or SQL.
            params: A value for each `:name` in the query.
        """
        with self.stream(query, params) as (columns, rows):
            return Rows(columns, rows)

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

    @spelled_out
    def export(
        self,
        what: PathLike,
        to: PathLike,
        *,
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
        force: bool = False,
        **options: Unpack[keywords.Scope],
    ) -> "Exported":
        """Write a training set or a query's rows to a file. Return the number of rows.

        Args:
            what: A training set such as `sentences`, or `corrections`, `pan`, `pyr`, `scu`,
                `listing`, or what `query` takes.
            to: The file, whose extension gives the format, or a folder, which ends in a slash.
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
            force: Also replace a file that corpusdb did not write, or that has changed since.
        """
        from corpusdb.pipeline.export.export import export
        from corpusdb.pipeline.export.settings import Settings

        how = unjudged, raw, no_text, split, folds, seed, dict(params or {}), style, labels, format
        settings = Settings(names_of(options["docset"]), names_of(options["dataset"]), *how)
        return export(
            self._database, os.fspath(what), os.fspath(to), settings, self._progress, force
        )

    @spelled_out
    def report(
        self, to: PathLike, *, force: bool = False, **options: Unpack[keywords.Scope]
    ) -> int:
        """Write one offline HTML page. Return the number of docsets on it.

        Args:
            to: The page's file.
            force: Also replace a file that corpusdb did not write, or that has changed since.
        """
        from corpusdb.pipeline.export.report import report

        return report(self._database, Path(to), *scope_of(options), self._progress, force)

    @takes_frames("verdicts")
    def correct(
        self,
        *files: Paths,
        docset: str | None = None,
        document: str | None = None,
        position: int | None = None,
        scu: int | None = None,
        label: str | None = None,
        withdraw: bool = False,
        adjudicate: bool = False,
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
            withdraw: Take the annotator's own verdict back, in place of giving a label.
            adjudicate: Record the verdicts that settle these pairs, whatever the majority says.
            words: The words of the sentence that express the SCU.
            note: Why.
            annotator: Whose verdicts they are. By default the login name.
            column: The columns of the tables by role, as in `{"label": "mine"}`.
            dataset: The dataset, where several have such a docset.
        """
        from corpusdb.formats.verdict_tables import read_verdicts
        from corpusdb.pipeline.label.correct import correct, history, single_verdict

        paths, warnings = paths_of(*files), list[str]()
        pair = docset, document, position, scu
        one = single_verdict(self.name, pair, label, withdraw, note, words, bool(paths))
        if not (paths or one):
            with self._database.read() as connection:
                return history(connection, names_of(docset), names_of(dataset))
        given = [one] if one else read_verdicts(paths, pairs_of(column), warnings)
        with self._database.write() as connection:
            return correct(connection, given, names_of(dataset), annotator, adjudicate, warnings)

    @spelled_out
    def review(
        self,
        *,
        port: int | None = None,
        open: bool = True,
        annotator: Names = None,
        blind: bool = False,
        adjudicate: bool = False,
        on_ready: Callable[[str], object] = print,
        **options: Unpack[keywords.Reviewing],
    ) -> None:
        """Serve the page for annotating on 127.0.0.1, until the process is interrupted.

        Args:
            port: 0 takes a free one. By default 8765, if it is free.
            open: Whether to open the page in a browser, if there is one annotator.
            annotator: The people who get a private link each. By default the login name.
            blind: Hide the systems' names, the model's proposals and the stored labels.
            adjudicate: Show the disputes with everyone's answers, and record what settles them.
            on_ready: Called with each link. With several annotators, the name stands before it.
        """
        from corpusdb.pipeline.review.server import serve
        from corpusdb.pipeline.review.session import Settings, sessions

        settings = Settings(*scope_of(options), JudgeSpec.of(options), blind, adjudicate)
        serve(sessions(self._database, names_of(annotator), settings), port, open, on_ready)

    @spelled_out
    def agreement(
        self,
        *,
        disputed: bool = False,
        resamples: int = 1000,
        seed: int = 0,
        **options: Unpack[keywords.Scope],
    ) -> "Agreement":
        """Return Krippendorff's alpha, of all annotators and each pair. `disputes` has the rest.

        Args:
            disputed: Return the items on which people differ, with everyone's answers.
            resamples: The number of resamples for each interval.
            seed: The seed of the resamples.
        """
        from corpusdb.pipeline.score.agreement import agreement

        with self._database.read() as connection:
            return agreement(connection, *scope_of(options), disputed, resamples, seed)

    @staticmethod
    def rouge(
        *files: Paths,
        ref: Paths,
        metric: Names = None,
        stem: bool = True,
        jackknife: bool = False,
        words: int | None = None,
        language: str | None = None,
    ) -> Rows:
        """Return the ROUGE scores of files against reference files. No corpus is opened.

        Args:
            files: The summaries.
            ref: The references.
            metric: Only these measures, such as `rouge-2`.
            stem: Whether to stem the words.
            jackknife: Average over the ways to leave one reference out.
            words: Cut every text after this many words.
            language: A code such as `de`. By default it is found from the references.
        """
        from corpusdb.pipeline.score.rouge_files import rouge_files

        given = paths_of(*files), paths_of(ref), names_of(metric), language
        return rouge_files(*given, stem=stem, jackknife=jackknife, words=words)

    @spelled_out
    def score(
        self,
        *files: Paths,
        metric: Names = "auto",
        explain: bool = False,
        split: str | None = None,
        **options: Unpack[keywords.Scoring],
    ) -> Rows:
        """Return a row for each summary and metric. The scores are stored too.

        Args:
            files: The summaries. With none, the stored peers are scored.
            metric: Any of `auto`, `auto-normalized`, `support`, `ap`, `pyramid`, and ROUGE's
                measures, such as `rouge-2` for recall and `rouge-2-f` for F.
            explain: Return a row for each SCU that was found, with the words that express it.
            split: Only the docsets of this split.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.score import score

        how = MetricOptions.of(names := names_of(metric), {**options, "explain": explain or None})
        with self._runner(options) as runner:
            return score(runner, paths_of(*files), names, how, *scope_of(options), split)

    @takes_frames("outputs")
    @spelled_out
    def evaluate(
        self,
        *outputs: Paths,
        metric: Names = None,
        baseline: str | None = None,
        missed: bool = False,
        unsupported: bool = False,
        top: int = 10,
        plot: PathLike | None = None,
        force: bool = False,
        peers: bool = True,
        resamples: int = 10000,
        seed: int = 0,
        **options: Unpack[keywords.Evaluating],
    ) -> "Evaluation":
        """Rank systems. Return a row for each metric and system, with an interval and a test.

        Args:
            outputs: Tables of docset, system and summary; files with a line for each docset; or
                folders with a file for each. With none, the stored peers are ranked.
            metric: Any that `score` takes. By default `auto-normalized`, with `support` and
                `rouge-2-f` where they can be had.
            baseline: The system that the others are tested against. By default the next in rank.
            missed: Return the weightiest SCUs that each system left out. `ranking` has the rest.
            unsupported: Return the claims of each system that the documents support least. If you
                ask for both, the result's `missed` and `unsupported` have them.
            top: How many of those to return for each system.
            plot: A .svg, .pdf or .png file, to draw the scores and intervals in.
            force: Also replace a file that corpusdb did not write, or that has changed since.
            peers: Whether to say where each new system would stand among the annotated peers.
            resamples: The number of resamples for each interval and test.
            seed: The seed of the resamples.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.entrants import chosen_docsets
        from corpusdb.pipeline.score.evaluate import Comparison, evaluate
        from corpusdb.pipeline.summarize.entering import enter_extracts

        lists, names = (missed, unsupported, max(top, 1)), names_of(metric)
        how = Comparison(baseline, resamples, seed, peers, *lists, _path(plot), force)
        with self._runner(options) as runner:
            selection = _selection(outputs, options)
            if not selection.paths:
                with self._database.write() as connection:
                    enter_extracts(
                        connection, chosen_docsets(connection, selection), bool(selection.split)
                    )
            return evaluate(runner, selection, names, MetricOptions.of(names, options), how)

    @takes_frames("outputs")
    @spelled_out
    def trace(self, *outputs: Paths, **options: Unpack[keywords.Tracing]) -> "Traced":
        """Find the sources of each claim of some summaries, and whether they support it.

        Return a row for each claim. The views `summary_claim` and `claim_source` keep them.

        Args:
            outputs: Systems' summaries, as `evaluate` takes them. With one docset, a plain file is
                one summary. With none, the stored peers and references are traced.
        """
        from corpusdb.pipeline.score.trace import trace

        with self._runner(options) as runner:
            return trace(runner, _selection(outputs, options), JudgeSpec.of(options))

    @takes_frames("scores")
    @spelled_out
    def correlate(
        self,
        *,
        metric: Names = None,
        scores: Paths = (),
        people: PathLike | None = None,
        column: Columns = (),
        resamples: int = 1000,
        seed: int = 0,
        **options: Unpack[keywords.Scoring],
    ) -> Rows:
        """Return how well metrics agree with people: a row for each level and coefficient.

        Args:
            metric: Our metrics, which score the stored peers. With no `scores`, by default `auto`.
            scores: Tables of docset, system and score, by other metrics.
            people: Such a table of people's scores. By default the annotations give them.
            column: The columns of the tables by role, as in `{"score": "f1"}`.
            resamples: The number of resamples for each interval and test.
            seed: The seed of the resamples.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.correlate import Sources, correlate

        files, theirs = paths_of(scores), os.fspath(people) if people else None
        names = names_of(metric) or (() if files else ("auto",))
        sources = Sources(names, files, theirs, pairs_of(column), *scope_of(options))
        # With both kinds of score from files, there need be no corpus.
        needs_none = nullcontext(Runner(self._database))
        with needs_none if theirs and not names else self._runner(options) as runner:
            return correlate(runner, sources, MetricOptions.of(names, options), resamples, seed)

    @spelled_out
    def autolabel(self, **options: Unpack[keywords.Linking]) -> "AutolabelResult":
        """Have a model give every source sentence its probability of expressing each SCU."""
        from corpusdb.pipeline.label.autolabel import autolabel

        with self._runner(options, "models") as runner:
            return autolabel(runner, *scope_of(options), JudgeSpec.of(options))

    @spelled_out
    def autopyramid(
        self,
        *,
        threshold: float | None = None,
        to: PathLike | None = None,
        parse: bool | None = None,
        force: bool = False,
        outdated: str | None = None,
        **options: Unpack[keywords.AskingOfDocsets],
    ) -> "AutopyramidResult":
        """Have a model make a pyramid for each docset that has references and no pyramid.

        With `llm`, the server writes the units. It groups them too if `judge` is `chat`.

        Args:
            threshold: Units that are more similar make one SCU. Each similarity has a default.
            to: A .pyr file or a folder, to write the pyramids for DUCView.
            parse: Whether spaCy checks bolder cuts. By default, unless `lexical` is asked for.
            force: Also replace a file that corpusdb did not write, or that has changed since.
            outdated: `keep` or `replace` the pyramids that people worked on, and whose references
                have changed.
        """
        from corpusdb.judges.server import Server
        from corpusdb.labelling.pyramid_maker import PyramidOptions
        from corpusdb.pipeline.label.autopyramid import autopyramid
        from corpusdb.pipeline.label.llm_units import WrittenUnits

        # ADW compares the units here, beside the lexical judge.
        adw = "adw" if options["similarity"] == "adw" else None
        unasked = {} if options["judge"] == "chat" else {"llm": None, "llm_model": None}
        spec = JudgeSpec.of({**options, **unasked, **({"similarity": "lexical"} if adw else {})})
        how, server = (
            PyramidOptions(spec, adw, threshold, parse),
            (options["llm"], options["llm_model"]),
        )
        written = None if server == (None, None) else WrittenUnits(Server(*server))
        with self._runner(options, "models") as runner:
            return autopyramid(runner, *scope_of(options), how, written, _path(to), force, outdated)

    @spelled_out
    def fit(
        self,
        to: PathLike,
        *,
        seed: int = 0,
        hold_out: Names = None,
        force: bool = False,
        **options: Unpack[keywords.JudgingDocsets],
    ) -> Rows:
        """Fit coefficients for `auto` to the annotations. Return held-out figures.

        Args:
            to: The JSON file to write them to.
            seed: The seed of the folds.
            hold_out: Datasets to be judged by coefficients that saw none of their docsets.
            force: Also replace a file that corpusdb did not write, or that has changed since.
        """
        from corpusdb.pipeline.score.fit import fit

        with self._runner(options) as runner:
            spec, held_out = JudgeSpec.of(options), names_of(hold_out)
            return fit(runner, Path(to), *scope_of(options), spec, seed, held_out, force)

    @spelled_out
    def oracle(
        self,
        *,
        metric: str = "ap",
        solver: str | None = None,
        time_limit: float = 60,
        sentences: int | None = None,
        objective: str | None = None,
        split: str | None = None,
        **options: Unpack[keywords.SearchingByMetric],
    ) -> Rows:
        """Return and store each docset's best extractive summary by a metric.

        Args:
            metric: `ap`, `auto`, `pyramid`, or a ROUGE measure such as `rouge-2`.
            solver: `exact`, an integer program; `ga`; or `greedy`, BertSum's selection. By default
                exact where the metric allows.
            time_limit: The seconds that an integer program may take on each docset.
            sentences: A limit in sentences, in place of words. For `greedy` the default is 3.
            objective: For ROUGE: `recall`, the default, or `f`. With this or with `greedy`,
                `rouge-2` takes the place of the default metric.
            split: Only the docsets of this split.
        """
        from corpusdb.pipeline.score.comparing import compare
        from corpusdb.pipeline.summarize.oracle import choose_solver, oracle
        from corpusdb.pipeline.summarize.workload import metric_options
        from corpusdb.summarize.greedy_rouge import USUAL_SENTENCES

        if metric == "ap" and (objective or solver == "greedy"):
            metric = "rouge-2"
        if solver == "greedy" and sentences is None and options["words"] is None:
            sentences = USUAL_SENTENCES
        how = metric_options(metric, {**options, "objective": objective})
        solver = choose_solver(metric, solver)
        with self._workload(
            options, _search(options, time_limit, sentences, split), metric
        ) as work:
            return oracle(work, work.metric(metric, how, compare), solver)

    @spelled_out
    def generate(
        self,
        *,
        metric: str = "ap",
        count: int = 100,
        background: str | None = None,
        embedding: bool | None = None,
        **options: Unpack[keywords.SearchingByMetric],
    ) -> "Generated":
        """Store features and scored summaries to train on. Return the spread of their scores.

        Args:
            metric: `ap`, `auto`, `pyramid`, or a ROUGE measure such as `rouge-2`.
            count: The number of summaries for each docset.
            background: The dataset whose documents give idf. By default, the other docsets'.
            embedding: Whether to compute embedding features. By default, unless `similarity` is
                lexical.
        """
        from corpusdb.pipeline.score.comparing import compare
        from corpusdb.pipeline.summarize.features import choose_features
        from corpusdb.pipeline.summarize.generate import THRESHOLD, generate
        from corpusdb.pipeline.summarize.workload import metric_options

        if count < 1:
            raise CorpusError(f"--count is {count}; make it 1 or more")
        if (how := metric_options(metric, options)).threshold is None:
            how = how._replace(threshold=THRESHOLD)
        with self._workload(options, _search(options), metric) as work:
            work.keep_readable("generate")
            work.keep_trainable()
            setup = choose_features(embedding, how.similarity, background, work.warnings)
            return generate(work, work.metric(metric, how, compare), setup, count)

    @spelled_out
    def train(
        self,
        *,
        system: str | None = None,
        view: str | None = None,
        labels: Names = None,
        to: PathLike | None = None,
        force: bool = False,
        seed: int = 0,
        **options: Unpack[keywords.OnDocsets],
    ) -> "Trained":
        """Fit and store a summarizer, on no docset that is held out. Return its weights.

        Args:
            system: `extractor`, `pi-ilp` or `pi-best`. By default the one that `view` suits, or
                `pi-ilp` if `generate` has stored anything, or else the extractor.
            view: A view of your own, with the columns of the system's training view.
            labels: For the extractor: any of `people`, `model` and `oracle`. By default all.
            to: A .json file, to save the extractor in too.
            force: Also replace a file that corpusdb did not write, or that has changed since.
            seed: The seed of all random choices.
        """
        from corpusdb.pipeline.summarize.train import train

        with self._workload(options, _search({**options, "words": None, "seed": seed})) as work:
            return train(work, system, view, True, names_of(labels), _path(to), force)

    @takes_frames("data")
    @spelled_out
    def summarize(
        self,
        *paths: Paths,
        system: str | None = None,
        model: int | PathLike | None = None,
        sentences: int | None = None,
        split: str | None = None,
        topic: str | None = None,
        language: str | None = None,
        column: Columns = (),
        time_limit: float = 60,
        **options: Unpack[keywords.Searching],
    ) -> Rows:
        """Return one summary of the documents under `paths` or, with none, one of each docset.

        Args:
            paths: Documents, as files, folders and archives. Of a table, each row gets a summary.
            system: `extractor`, `pi-ilp`, `pi-best`, or a baseline such as `lexrank`. By default
                one that you have trained, or else the bundled `pi-best`.
            model: The number that `train` gave a model, or its file. By default the newest.
            sentences: A limit in sentences, in place of words.
            split: Only the docsets of this split.
            topic: With `paths`: what the summary should be about.
            language: With `paths`: a code such as `de`, in place of the one that is found.
            column: With a table: its columns by role, as in `{"document": "body"}`.
            time_limit: The seconds that an integer program may take on each docset.
        """
        from corpusdb.pipeline.summarize.summarize import summarize, summarize_new

        search = _search(options, time_limit, sentences, split)
        chosen: int | Path | None = None
        if model is not None:
            chosen = int(str(model)) if str(model).isdecimal() else Path(str(model))
        if given := paths_of(*paths):
            warnings = list[str]()
            docsets = _new_docsets(given, topic or "", language, column, search, warnings)
            return summarize_new(self._database, docsets, system, chosen, search, warnings)
        for name, value in ("topic", topic), ("language", language), ("column", column):
            if value:
                raise CorpusError(f"--{name} is for a PATH, and not for a corpus; leave it out")
        with self._workload(options, search) as work:
            return summarize(work, system, chosen)

    @spelled_out
    def experiment(
        self,
        *,
        background: str | None = None,
        embedding: bool | None = None,
        time_limit: float = 60,
        **options: Unpack[keywords.Experimenting],
    ) -> "Experiment":
        """Return Tables 1 to 4 of Peyrard and Eckle-Kohler (2017), running each missing step.

        Args:
            background: The dataset whose documents give idf. By default, the other docsets'.
            embedding: Whether to compute embedding features. By default, unless `similarity` is
                lexical.
            time_limit: The seconds that an integer program may take on each docset.
        """
        from corpusdb.metrics.metric import MetricOptions
        from corpusdb.pipeline.score.comparing import compare
        from corpusdb.pipeline.score.score import score_summaries
        from corpusdb.pipeline.summarize.experiment import experiment
        from corpusdb.pipeline.summarize.features import choose_features

        # Here --similarity is PEAK's measure alone.
        how = MetricOptions(
            options["similarity"], judge=JudgeSpec.of({**options, "similarity": None})
        )
        with self._workload(options, _search(options, time_limit), "ap", "rouge-2") as work:
            work.keep_readable("experiment")
            work.keep_readable("generate")
            setup = choose_features(embedding, how.similarity, background, work.warnings)
            return experiment(work, how, setup, compare, score_summaries)

    def check(self) -> Rows:
        """Return a row for each check of integrity. The corpus is sound if no row has `faults`."""
        from corpusdb.pipeline.upkeep.check import check

        with self._database.read() as connection:
            return check(connection, self._progress)

    def upgrade(self) -> Upgrade:
        """Bring a corpus of an older release up to date. A SQLite file is copied first."""
        from corpusdb.pipeline.docset.stranded_work import derive_again

        if (upgraded := self._database.upgrade())[0] != upgraded[1]:
            with self._database.write() as connection:
                derive_again(connection)
        return upgraded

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

        runs, paths = [run] if isinstance(run, int) else list(run), paths_of(file)
        if not docset and not paths:
            return remove(self._database, names_of(dataset), runs, dry_run)
        if runs or (dataset and not docset):
            raise CorpusError(
                "remove docsets and files in one call, and runs or datasets in another"
            )
        rows, matchers = remove_inputs(
            self._database, names_of(docset), names_of(dataset), paths, dry_run
        )
        if not dry_run:
            with self._runner({}, "inputs") as runner:
                relabel(runner, matchers)
        return rows

    @contextmanager
    def _runner(
        self, options: keywords.Parallel, *changes: Job, creates: bool = False
    ) -> Iterator[Runner]:
        workers = Workers(options.get("jobs", 1), options.get("scheduler"))
        with self._database.turn(*changes, creates=creates), workers:
            yield Runner(self._database, workers, self._progress)

    @contextmanager
    def _workload(
        self, options: keywords.Parallel, search: "SearchOptions", *metrics: str
    ) -> Iterator["Workload"]:
        from corpusdb.pipeline.summarize.workload import Workload

        with self._runner(options, "models") as runner:
            yield Workload(runner, search, metrics)


def _ingest(runner: Runner, paths: Iterable[Paths], options: keywords.Reading) -> "IngestResult":
    from corpusdb.formats.parsing.columns import TableOptions
    from corpusdb.pipeline.ingest.ingest import ingest

    tables = TableOptions.of(pairs_of(options["column"]), options["separator"], options["limit"])
    chosen, flags = (
        (options["dataset"], names_of(options["docset"])),
        ["--ottawa"] * options["ottawa"],
    )
    return ingest(
        runner, paths_of(*paths), *chosen, flags, options["prune"], tables, options["language"]
    )


def _new_docsets(
    paths: list[str],
    topic: str,
    language: str | None,
    column: Columns,
    search: "SearchOptions",
    warnings: list[str],
) -> list["NewDocset"]:
    """Return loose documents as one docset, or else the rows of tables, as `build` reads them."""
    from corpusdb.formats.parsing.columns import TableOptions
    from corpusdb.pipeline.ingest.ingest import ingest
    from corpusdb.pipeline.summarize import document_files as files

    if files.has_tables(paths):
        with TemporaryDirectory() as folder:
            tables = replace(TableOptions.of(pairs_of(column), None, None), needed=("document",))
            scratch = Corpus(Path(folder, "tables.db"))
            with scratch._runner({}, "inputs", creates=True) as runner:
                read = ingest(runner, paths, None, (), (), False, tables, language)
            for problem in read.refused:
                raise CorpusError(str(problem))
            warnings += map(str, read.warnings)
            with scratch._workload({}, search) as work:
                return list(files.new_docsets(work, topic))
    if search.docset or search.dataset or search.split:
        raise CorpusError(
            "--docset, --dataset and --split choose stored docsets; leave them out with a PATH"
        )
    sentences = files.read_source_sentences(paths, topic, language, warnings)
    return [files.NewDocset(None, os.path.normpath(paths[0]), sentences, topic)]


def _selection(outputs: Iterable[Paths], options: Mapping[str, Any]) -> "Selection":
    from corpusdb.pipeline.score.entrants import Selection

    docsets, datasets, systems = (names_of(options[key]) for key in ("docset", "dataset", "system"))
    ids = options["ids"] and os.fspath(options["ids"])
    return Selection(
        paths_of(*outputs),
        docsets,
        datasets,
        systems,
        options["split"],
        ids,
        pairs_of(options["column"]),
    )


def _search(
    options: keywords.Searching,
    time_limit: float = 60,
    sentences: int | None = None,
    split: str | None = None,
) -> "SearchOptions":
    from corpusdb.pipeline.summarize.workload import SearchOptions

    return SearchOptions(
        *scope_of(options), options["words"], options["seed"], time_limit, sentences, split
    )


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)

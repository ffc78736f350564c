"""Defines `Corpus`, the Python interface to corpusdb, which has a method for each command."""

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
    """What `Corpus.build` did, step by step.

    Attributes:
        ingest: How many files were stored, and which were refused.
        label: How many docsets were labelled from annotations.
        autopyramid: How many pyramids a model made, or None without `autolabel=True`.
        autolabel: How many links a model found, or None without `autolabel=True`.
    """

    ingest: "IngestResult"
    label: "LabelResult"
    autopyramid: "AutopyramidResult | None" = None
    autolabel: "AutolabelResult | None" = None


class Corpus(AbstractContextManager["Corpus"]):
    """A database of documents, summaries and their labels, in SQLite or PostgreSQL.

    Each command is a method, and its options are keyword arguments. Most methods return `Rows`, a
    list of dicts that also has `columns` and `warnings`. Where a method reads tables, you may give
    a DataFrame or a list of dicts in place of a file.

    A failure raises `CorpusError`. A broken input file is the exception: `build` and `ingest` store
    the other files, and list it in their result. No connection stays open between calls, so you
    need not use `with`.
    """

    def __init__(self, db: PathLike | None = None, *, progress: Progress | None = None) -> None:
        """Choose a corpus. Nothing is opened or created until a method needs it.

        Args:
            db: A SQLite file or a `postgresql://` URL. By default it is `$CORPUSDB_URL`, or else
                corpus.db.
            progress: A function to call as work goes on. It is given the title of the stage, the
                amount that is done, and the total, which is None if it is unknown.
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
        """The corpus's file name as you gave it, or its URL without the password."""
        return self._database.name

    @property
    def file(self) -> Path | None:
        """The path of the SQLite file, or None if the corpus is on a server."""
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
        """Build a small sample corpus, and trace one system's summaries in it.

        The sample is invented news, which a model wrote and labelled. Return what `build` returns.

        Args:
            matcher: How to find a peer's words in the documents. `span` also finds sentences that
                were edited. `copeck` matches whole sentences, as Copeck and Szpakowicz (2005) did.
            to: The HTML file to write a report to. By default none is written.
            force: Replace an output file even if corpusdb did not write it, or it has changed
                since.
            judge: The judge that traces the summaries. `lexical` needs no download. It finds each
                claim's sources, but cannot tell whether they support it.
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
        """Store documents and summaries, and label the source sentences.

        This runs `ingest` and then `label`, and creates the corpus if need be. Return a
        `BuildResult`, which has the result of each step. The arguments that choose a judge are only
        for `autolabel`.

        Args:
            paths: The files, folders and archives to read, or lists of them.
            matcher: How to find a peer's words in the documents. `span` also finds sentences that
                were edited. `copeck` matches whole sentences, as Copeck and Szpakowicz (2005) did.
            autolabel: Then run `autopyramid` and `autolabel` on the docsets of these files.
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
        """Store the files that are new or have changed, without labelling any sentence.

        Annotations get their pyramid scores. Return an `IngestResult`, which counts the files and
        lists the broken ones in `refused`.

        Args:
            paths: The files, folders and archives to read, or lists of them.
        """
        with self._runner(options, "inputs", creates=True) as runner:
            return _ingest(runner, paths, options)

    @spelled_out
    def label(
        self, matcher: str = "span", *, docset: Names = None, **options: Unpack[keywords.Parallel]
    ) -> "LabelResult":
        """Label the source sentences from people's annotations of the peers.

        Return a `LabelResult`, which counts the docsets that were labelled and those that were up
        to date.

        Args:
            matcher: How to find a peer's words in the documents. `span` also finds sentences that
                were edited. `copeck` matches whole sentences, as Copeck and Szpakowicz (2005) did.
            docset: Label only the docsets with these names.
        """
        from corpusdb.pipeline.label.label import label
        from corpusdb.pipeline.label.tracing import TraceStep

        with self._runner(options, "inputs") as runner:
            return label(runner, TraceStep(matcher), names_of(docset))

    def status(self) -> Status:
        """Count what the corpus holds, and say what is missing.

        Return a `Status`. Its `rows` have the counts of each dataset, its `total` has those of the
        whole corpus, and its `warnings` say what is missing.
        """
        with self._database.read() as connection:
            return status(connection)

    def query(self, query: PathLike, params: Mapping[str, object] | None = None) -> Rows:
        """Run a query, and return its rows as a list of dicts. It cannot change the corpus.

        Args:
            query: SQL, the name of a query that comes with corpusdb, or the path of a .sql file.
            params: A value for each `:name` in the query.
        """
        with self.stream(query, params) as (columns, rows):
            return Rows(columns, rows)

    @contextmanager
    def stream(
        self, query: PathLike, params: Mapping[str, object] | None = None
    ) -> Iterator[tuple[list[str], Iterator[Row]]]:
        """Run a query whose result may be too large for memory.

        Use it in a `with` statement, which gives you the names of the columns and an iterator over
        the rows.

        Args:
            query: SQL, the name of a query that comes with corpusdb, or the path of a .sql file.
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
        """Return the name, parameters and purpose of each query that comes with corpusdb."""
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
        """Write training data, labels or a query's rows to files, with a data card.

        Return the number of rows written, as an int that also has `card`, `card_path` and
        `warnings`.

        Args:
            what: `extractive`, `sentences`, `pairs`, `spans`, `summaries`, `model-labelled`,
                `training`, `training-sentences`, `corrections`, `pyr`, `pan`, `scu` or `listing`.
                It may also be any query that `query` takes.
            to: The file to write, whose extension gives the format. A name that ends in a slash is
                a folder, which gets a file for each split.
            unjudged: Also write the rows that nobody judged.
            raw: In CSV and TSV, do not put a ' before text that a spreadsheet would run as a
                formula.
            no_text: Leave out the texts, and write their hashes instead.
            split: Divide the topics into train, validation and test in these shares, such as
                `80/10/10`.
            folds: Divide the topics into this many folds, in place of `split`.
            seed: The seed for `split` and `folds`.
            params: A value for each `:name` in the query.
            style: Write `extractive` in the form that a trainer reads: `memsum`, `matchsum` or
                `transformersum`.
            labels: Whose labels to write with `style`: `model`, `people` or `oracle`. By default it
                is the first of these that some docset has.
            format: The format of the files in a folder. By default it is `jsonl`.
            force: Replace an output file even if corpusdb did not write it, or it has changed
                since.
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
        """Write an HTML page for browsing the corpus. Return the number of docsets on it.

        Args:
            to: The file to write, which must end in .html.
            force: Replace an output file even if corpusdb did not write it, or it has changed
                since.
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
        """Record people's verdicts on whether source sentences express SCUs.

        Give many verdicts in `files`, or one with `docset`, `document`, `position`, `scu` and
        `label`. Return a row for each verdict that is new. If you give no verdict, return a row for
        each that is stored.

        Args:
            files: Tables of verdicts, or exports of `pairs` that you have edited. If one row is
                bad, nothing is recorded.
            docset: The docset that the sentence is in.
            document: The document that the sentence is in.
            position: The sentence's position in its document, from 0.
            scu: The uid of the SCU.
            label: `positive` if the sentence expresses the SCU, and `negative` if it does not.
            withdraw: Take the annotator's own verdict back, in place of giving a label.
            adjudicate: Let these verdicts settle their pairs, whatever the other verdicts say.
            words: The words of the sentence that express the SCU.
            note: A comment to store with the verdict.
            annotator: The name to record the verdicts under. By default it is your login name.
            column: Which column of a table holds what, as in `{"label": "mine"}`.
            dataset: The dataset that is meant, if several have a docset of that name.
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
        """Serve a page on which people correct labels and annotate peers.

        The page is on 127.0.0.1. This method blocks until the process is interrupted, and returns
        nothing.

        Args:
            port: The port to serve on, or 0 for any free one. By default it is 8765, if that is
                free.
            open: Open the page in a browser, if there is only one annotator.
            annotator: The names of the annotators, who each get a private link. By default it is
                your login name.
            blind: Hide the systems' names, the judge's proposals and the stored labels.
            adjudicate: Show the pairs on which annotators differ, and let the answers settle them.
            on_ready: A function to call with each link. If there are several annotators, the link
                has its annotator's name before it.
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
        """Measure how far annotators agree, by Krippendorff's alpha.

        Return rows with alpha and its 95% interval, for all annotators together and for each two of
        them. The result's `disputes` lists the items on which they differ.

        Args:
            disputed: Return the disputed items instead, with everyone's answers.
            resamples: The number of random samples to draw for each interval.
            seed: The seed for those samples.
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
        """Score summary files against reference files by ROUGE. No corpus is opened.

        Return a row for each summary and measure, with its recall, precision and F.

        Args:
            files: The files of the summaries, with one summary in each.
            ref: The files of the references.
            metric: Compute only these measures, such as `rouge-2`.
            stem: Stem English words before comparing them.
            jackknife: Leave out each reference in turn, and average the scores.
            words: Cut every text off after this many words.
            language: The language of the texts, such as `de`. By default it is detected from the
                references.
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
        """Score summaries, and store the scores. Return a row for each summary and metric.

        Args:
            files: The files of the summaries, with one summary in each. A file's docset comes from
                a name like D0601.M.250.A.1, or else from `docset`. If you give none, the stored
                peers are scored.
            metric: One or more of `auto`, `auto-normalized`, `support`, `ap`, `pyramid` and ROUGE's
                measures, such as `rouge-2` for recall and `rouge-2-f` for F.
            explain: Return a row for each SCU that was found instead, with the words that express
                it.
            split: Use only the docsets of this split, such as `test`.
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
        """Score summarization systems, and rank them.

        Return a row for each metric and system, with its mean score, a 95% interval and a paired
        test. `missed` and `unsupported` change the rows, but the result always has the scores in
        `ranking`. Its methods `markdown` and `latex` lay them out for a paper.

        Args:
            outputs: The systems' summaries. Each is a table with the columns docset, system and
                summary, a file with a line for each docset, or a folder with a file for each
                docset. If you give none, the stored peers are ranked.
            metric: Any metrics that `score` takes. By default it is `auto-normalized`, with
                `support` and `rouge-2-f` beside it if they can be computed.
            baseline: The system to test every other against. By default each is tested against the
                next in rank.
            missed: Return the SCUs of most weight that each system left out. The result also has
                them in `missed`.
            unsupported: Return each system's claims that the documents support least, unless
                `missed` is set too. The result also has them in `unsupported`.
            top: How many SCUs or claims to return for each system.
            plot: A .svg, .pdf or .png file to draw the scores and intervals in.
            force: Replace an output file even if corpusdb did not write it, or it has changed
                since.
            peers: Say where each system of `outputs` would rank among the annotated peers.
            resamples: The number of random samples to draw for each interval and test.
            seed: The seed for those samples.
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
                    chosen = chosen_docsets(connection, selection)
                    enter_extracts(connection, chosen, bool(selection.split), runner.warnings)
            return evaluate(runner, selection, names, MetricOptions.of(names, options), how)

    @takes_frames("outputs")
    @spelled_out
    def trace(self, *outputs: Paths, **options: Unpack[keywords.Tracing]) -> "Traced":
        """Find the sources of each claim in some summaries, and check whether they support it.

        Return a row for each claim, with its support and its likeliest source. The results are also
        stored in the views `summary_claim` and `claim_source`.

        Args:
            outputs: The systems' summaries, as `evaluate` takes them. If you choose one docset, a
                plain file is read as one summary. If you give none, the stored peers and references
                are traced.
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
        """Measure how well metrics agree with people's scores.

        Return a row for each metric, level and correlation coefficient, with a 95% interval and a
        test against another metric.

        Args:
            metric: The metrics to score the stored peers by. By default it is `auto`, unless you
                give `scores`.
            scores: Tables of other metrics' scores, with the columns docset, system and score.
            people: A table of people's scores, with those columns too. By default the pyramid
                scores of the stored annotations are used.
            column: Which column of a table holds what, as in `{"score": "f1"}`.
            resamples: The number of random samples to draw for each interval and test.
            seed: The seed for those samples.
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
        """Have a model give each source sentence a probability of expressing each SCU.

        The entailment judge is slow and adds little here, so it is used only if you ask for it. The
        labels are stored in the views `sentence_scu_auto` and `sentence_pair_auto`. Return an
        `AutolabelResult`, which counts the docsets, sentences and links.
        """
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
        """Have a model make a pyramid from the references of each docset that lacks one.

        It cuts the references into single facts, and groups those that say the same into SCUs. With
        `llm`, the chat model writes the facts. It also groups them if `judge` is `chat`. Return an
        `AutopyramidResult`, which counts the pyramids and their SCUs.

        Args:
            threshold: Two facts join one SCU only if their similarity is above this. The default
                depends on `similarity`.
            to: A .pyr file or a folder to write the pyramids to, for DUCView.
            parse: Whether to use spaCy's parser, so that more sentences can be cut into several
                facts. By default it is used if it is installed, unless the judge is `lexical`.
            force: Replace an output file even if corpusdb did not write it, or it has changed
                since.
            outdated: Whether to `keep` or `replace` each pyramid that people worked on, if its
                references have changed.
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
        """Fit a judge to the corpus's annotations, and write its coefficients to a file.

        Give that file as `model` to `score`, `evaluate` or `autolabel`. Return rows that say how
        well the coefficients agree with people on topics that they were not fitted to.

        Args:
            to: The .json file to write.
            seed: The seed for dividing the topics into folds.
            hold_out: Test on each of these datasets with coefficients that were fitted to none of
                it.
            force: Replace an output file even if corpusdb did not write it, or it has changed
                since.
        """
        from corpusdb.pipeline.score.fit import fit

        with self._runner(options) as runner:
            spec, held_out = JudgeSpec.of(options), names_of(hold_out)
            return fit(runner, Path(to), *scope_of(options), spec, seed, held_out, force)

    @spelled_out
    def oracle(
        self,
        *,
        metric: str | None = None,
        solver: str | None = None,
        time_limit: float = 60,
        sentences: int | None = None,
        objective: str | None = None,
        split: str | None = None,
        **options: Unpack[keywords.SearchingByMetric],
    ) -> Rows:
        """Find and store the best extract of each docset, by a metric.

        Return a row for each docset, with the extract's text and score, and whether it is proven to
        be the best.

        Args:
            metric: The metric to maximize, such as `ap`, `auto`, `pyramid` or `rouge-2`. The
                default is `ap`, or `rouge-2` if you give an `objective` or the solver `greedy`.
            solver: How to search. `exact` solves an integer program, `ga` runs a genetic algorithm,
                and `greedy` adds one sentence at a time by ROUGE, as BertSum does. By default it is
                `exact` if the metric allows that, or else `ga`.
            time_limit: The seconds that an integer program may take on each docset.
            sentences: The most sentences in an extract, in place of `words`. For `greedy` the
                default is 3.
            objective: Whether to maximize ROUGE's `recall`, which is the default, or its `f`.
            split: Use only the docsets of this split, such as `test`.
        """
        from corpusdb.pipeline.score.comparing import compare
        from corpusdb.pipeline.summarize.oracle import choose_solver, oracle
        from corpusdb.pipeline.summarize.workload import metric_options
        from corpusdb.summarize.greedy_rouge import USUAL_SENTENCES

        is_for_rouge = objective or solver == "greedy"
        if metric == "ap" and is_for_rouge:
            raise CorpusError(
                "--objective and --solver greedy are for ROUGE; give --metric rouge-2"
            )
        metric = metric or ("rouge-2" if is_for_rouge else "ap")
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
        """Make and score many extracts of each docset, for the π models to learn from.

        They are stored in the view `training_summary`, and each sentence's features in
        `training_sentence`. Return a row for each docset, which says how widely its scores are
        spread. The result's `overall` has those figures for all docsets together.

        Args:
            metric: The metric to score the extracts by, such as `ap`, `auto` or `rouge-2`.
            count: The most extracts to make of each docset.
            background: The dataset in which to count how rare each word is (its idf). By default
                the other docsets are used.
            embedding: Whether to compute the features of `pi-best` that need the embedding model.
                By default they are computed if it is installed, unless `similarity` is `lexical`.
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
        """Train a summarizer on the docsets that are not held out, and store it.

        Return a row for each feature, with its weight. The result's `model` is the summarizer's
        number, which `summarize` takes.

        Args:
            system: `extractor`, `pi-ilp` or `pi-best`. By default it is the one whose columns
                `view` has. Without a view, it is `pi-ilp` if `generate` has been run, or else the
                extractor. `labels` and `to` also choose the extractor.
            view: A view of your own to learn from. It needs the columns of `sentence_example`,
                `training_summary` or `training_sentence`.
            labels: Whose labels the extractor learns from: any of `people`, `model` and `oracle`.
                By default it uses all that there are.
            to: A .json file to save the extractor in as well.
            force: Replace an output file even if corpusdb did not write it, or it has changed
                since.
            seed: The seed for all random choices.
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
        """Summarize documents by choosing some of their sentences.

        Return a row for each summary, with its `text`. Summaries of stored docsets are stored too.

        Args:
            paths: Files, folders and archives of documents, which get one summary together. Each
                row of a table gets its own. If you give none, each stored docset gets one.
            system: `extractor`, `pi-ilp`, `pi-best`, or a baseline such as `lexrank`. By default it
                is one that you have trained, or else the bundled `pi-best`.
            model: The number that `train` gave a summarizer, or the file that it saved. By default
                the newest is used.
            sentences: The most sentences in a summary, in place of `words`. If neither you nor the
                docsets give a limit, the extractor uses the number that `train` chose.
            split: Use only the docsets of this split, such as `test`.
            topic: What the summary of `paths` should be about.
            language: The language of `paths`, such as `de`. By default it is detected.
            column: Which column of a table holds what, as in `{"document": "body"}`.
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
        """Run the experiment of Peyrard and Eckle-Kohler (2017), skipping any step that is done.

        Return a row for each cell of the paper's Tables 1 to 4. The result's methods `markdown` and
        `latex` lay the tables out.

        Args:
            background: The dataset in which to count how rare each word is (its idf). By default
                the other docsets are used.
            embedding: Whether to compute the features of `pi-best` that need the embedding model.
                By default they are computed if it is installed, unless `similarity` is `lexical`.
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
        """Check that the corpus is undamaged and consistent, without changing it.

        Return a row for each check. The corpus is sound if `faults` is 0 in every row.
        """
        from corpusdb.pipeline.upkeep.check import check

        with self._database.read() as connection:
            return check(connection, self._progress)

    def upgrade(self) -> Upgrade:
        """Update a corpus that an older release made. A SQLite file is backed up first.

        Return the schema's revision before and after, and the path of the backup or None.
        """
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
        """Remove datasets, docsets, input files or runs, with all that was derived from them.

        Unlike the command, this does not ask first. Files on disk are not touched. Return a row for
        each thing that is removed.

        Args:
            dataset: The names of the datasets to remove. With `docset`, it only says which datasets
                those docsets are in.
            run: The numbers of the runs or trained summarizers to remove.
            dry_run: Return what would be removed, and remove nothing.
            docset: The names of the docsets to remove.
            file: Remove all that was read from these files, folders or archives.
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
            if not read.docsets:
                raise CorpusError("; ".join([*warnings, "give a table that has some documents"]))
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

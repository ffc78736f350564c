"""Defines `Step`, the base class for work on each docset, and `Runner`, which runs a step."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Connection

from corpusdb.db.batch import Batch
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.judges.server import Server
from corpusdb.pipeline.docset.needs import Requirement, having
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.pipeline.engine.asking import StoredVerdicts, ask_ahead
from corpusdb.pipeline.engine.pace import Pace
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.engine.workers import Progress, Workers, no_progress

Loaded = TypeVar("Loaded")
Result = TypeVar("Result")


class Step(ABC, Generic[Loaded, Result]):
    """The base class for work that is done for each docset on its own.

    To add a step, write a subclass:

    1. Set `title`, and list in `needs` what a docset must have.
    2. Implement `load`, which reads one docset's input from the database.
    3. Implement `compute`, which turns that input into a result without the database.
    4. Implement `store`, which writes the result.
    5. To have finished docsets skipped, set `run` to a `Run` with the step's settings, and call
       `run.add` in `store`. Add a line to `STEPS` if `check` and `remove` should know its rows.

    Then give an instance to `Runner.run`, which takes care of the workers, the transactions and the
    progress bar.
    """

    title: str
    """What the progress bar says."""
    needs: Sequence[Requirement] = ()
    """What a docset must have. A docset that lacks any of these is passed over."""
    run: Run | None = None
    """The record of the docsets that are done. With None, `load` is called for every docset."""
    only_queues = False
    """Set this if `store` only queues rows in its batch. Several docsets then share one insert."""
    server: Server | None = None
    """The chat server that `compute` asks, if any."""

    def signatures(
        self, connection: Connection, docsets: Sequence[StoredDocset]
    ) -> Mapping[int, str]:
        """Return, by docset id, the signature that stored rows must have to be up to date.

        Override this if the result depends on something that the run's settings do not cover.
        """
        return {}

    @abstractmethod
    def load(self, connection: Connection, docset: StoredDocset) -> Loaded | None:
        """Return all that `compute` needs for a docset, or None if there is nothing to do.

        The connection is read-only. The value may be sent to a worker, so it must be picklable.
        """

    @staticmethod
    @abstractmethod
    def compute(loaded: Loaded) -> Result:
        """Return the result for one docset, given what `load` returned.

        This may run in another process or on another machine. It cannot use the database or the
        step's attributes, and its result must be picklable.
        """

    @abstractmethod
    def store(self, batch: Batch, docset: StoredDocset, loaded: Loaded, result: Result) -> None:
        """Write one docset's result, by queueing rows in `batch` or through `batch.connection`.

        This runs in the main process, in a transaction that the runner commits. If
        `batch.may_be_stale`, another program may have changed the docset since `load`. Check that
        with `require_unchanged`.
        """


class Outcome(NamedTuple):
    """The docsets that a step worked on, and those that it found up to date."""

    done: list[StoredDocset]
    unchanged: list[StoredDocset]


@dataclass
class Runner:
    """Runs the steps of one command, and holds the corpus, workers and warnings that they share."""

    database: Database
    workers: Workers = field(default_factory=Workers)
    progress: Progress = no_progress
    warnings: list[str] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    """The runs of the steps so far, for a later one that rests on them all."""

    def run(self, step: Step[Any, Any], docsets: Sequence[StoredDocset]) -> Outcome:
        """Bring a step up to date on those of `docsets` that have what it needs."""
        with self.database.read() as connection:
            todo = ready = having(connection, docsets, *step.needs)
            signatures = step.signatures(connection, ready)
        if step.run:
            self.runs.append(step.run)
            ids = step.run.start(self.database, {docset.id for docset in ready}, signatures)
            todo = [docset for docset in ready if docset.id in ids]
        done: list[StoredDocset] = []
        unread: dict[StoredDocset, str] = {}
        before = self.database.others_writes
        groups = self._groups(step.title, todo, step.load, step.compute)
        for group in self._asking(step, step.server, todo, unread) if step.server else groups:
            with self.database.write() as connection:
                batch = Batch(connection, self.database.others_writes != before)
                for docset, loaded, result in group:
                    step.store(batch, docset, loaded, result)
                    if not step.only_queues:
                        batch.flush()
                batch.flush()
            done += (docset for docset, _, _ in group)
        if step.run and step.run.is_open:
            with self.database.write() as connection:
                step.run.finish(connection)
        if unread:
            raise CorpusError(
                f"no result for {first_few([each.docset for each in sorted(unread)])}, as"
                f" {min(unread.values())}; all else is stored. Run this again, or name another"
                " --llm-model"
            )
        return Outcome(done, sorted(set(ready).difference(done)))

    def _asking(
        self,
        step: Step[Any, Any],
        server: Server,
        docsets: Sequence[StoredDocset],
        unread: dict[StoredDocset, str],
    ) -> Iterator[list[tuple[StoredDocset, Any, Any]]]:
        """Return each docset's result, for a step that asks a chat server.

        A docset whose replies were unusable is added to `unread` instead. All the work is done in
        this process, so that no worker sees the server's key.
        """
        server.store = StoredVerdicts(self.database)
        with self.database.read() as connection:
            loaded = {d: own for d in docsets if (own := step.load(connection, d)) is not None}
        work = {docset: partial(step.compute, own) for docset, own in loaded.items()}
        unread |= ask_ahead(server, work, self.workers.count, self.progress)
        return ([(d, loaded[d], work[d]())] for d in work if d not in unread)

    def each_docset(
        self,
        title: str,
        docsets: Sequence[StoredDocset],
        load: Callable[[Connection, StoredDocset], Loaded | None],
        compute: Callable[[Loaded], Result],
    ) -> Iterator[tuple[StoredDocset, Loaded, Result]]:
        """Yield each docset that `load` gives work for, in order, with the result of that work."""
        return chain.from_iterable(self._groups(title, docsets, load, compute))

    def _groups(
        self,
        title: str,
        docsets: Sequence[StoredDocset],
        load: Callable[[Connection, StoredDocset], Loaded | None],
        compute: Callable[[Loaded], Result],
    ) -> Iterator[list[tuple[StoredDocset, Loaded, Result]]]:
        """Yield what `each_docset` yields, in groups. Each is one read and one worker's task."""
        pace = Pace(len(docsets))

        def tasks() -> Iterator[tuple[Any, Callable[[], list[Result]]]]:
            taken = 0
            for group in pace.groups(docsets):
                taken += len(group)
                with self.database.read() as connection:
                    found = [(docset, load(connection, docset)) for docset in group]
                work = [(docset, loaded) for docset, loaded in found if loaded is not None]
                if work:
                    yield (taken, work), partial(_each, compute, [loaded for _, loaded in work])

        self.progress(title, number := 0, len(docsets))
        for (number, work), results in self.workers.call(tasks()):
            yield [(d, loaded, result) for (d, loaded), result in zip(work, results, strict=True)]
            pace.finished(len(work))
            self.progress(title, number, len(docsets))
        if number < len(docsets):
            self.progress(title, len(docsets), len(docsets))


def _each(compute: Callable[[Loaded], Result], inputs: Sequence[Loaded]) -> list[Result]:
    return list(map(compute, inputs))

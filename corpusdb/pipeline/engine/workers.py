"""Runs a step's computations in this process, in several processes, or on a cluster."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from corpusdb.errors import CorpusError

Task = TypeVar("Task")
Result = TypeVar("Result")
Context = TypeVar("Context")

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, the units done and the total, if that is known."""
Scheduler = str | Executor | None
"""The address of a Dask scheduler, or an executor of the caller's own."""

_GUARD = 'A script that gives jobs needs `if __name__ == "__main__":` around its work'
_KEPT = "What was done is kept, so run this again"


def require_main_guard() -> None:
    """Raise an error in a worker that is running its parent's script again.

    That happens if the script lacks a `__main__` guard. The worker would wait for ever for its
    parent's lock.
    """
    module = sys.modules.get("multiprocessing.process")
    if module and getattr(module.current_process(), "_inheriting", False):
        raise CorpusError(_GUARD)


def no_progress(stage: str, done: int, total: int | None) -> None:
    """Show nothing. It is the default `Progress`."""


class Workers(AbstractContextManager["Workers"]):
    """The processes that one command computes in. Results always come back in the tasks' order."""

    def __init__(self, jobs: int = 1, scheduler: Scheduler = None) -> None:
        if jobs < 1:
            raise CorpusError(f"jobs is {jobs}; make it 1 or more")
        self.count = jobs
        self.is_local = scheduler is None
        self._address = scheduler if isinstance(scheduler, str) else None
        self._executor = None if isinstance(scheduler, str) else scheduler
        self._stack = ExitStack()

    def __enter__(self) -> "Workers":
        # At once, so that a wrong address costs no work.
        if self._address is not None:
            from corpusdb.pipeline.engine.cluster import Cluster

            self._executor = cluster = self._stack.enter_context(Cluster(self._address))
            self.count = max(self.count, cluster.size)
        return self

    def __exit__(self, *error: Any) -> None:
        self._stack.__exit__(*error)

    def start(self, warm_up: Callable[[], object] | None = None) -> Executor | None:
        """Return the executor, if there is to be one. Our processes first call `warm_up`."""
        if self._executor is None and self.count > 1:
            from corpusdb.pipeline.engine.processes import process_pool

            with _explained():
                self._executor = self._stack.enter_context(process_pool(self.count, warm_up))
        return self._executor

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Yield `work(task)` for each task in order, with only a few tasks in memory."""
        if (executor := self.start()) is None:
            yield from map(work, tasks)
            return
        pending: deque[Future[Result]] = deque()
        try:
            with _explained():
                for task in tasks:
                    pending.append(executor.submit(work, task))
                    if len(pending) > 2 * self.count:
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()

    def call(
        self, tasks: Iterable[tuple[Context, Callable[[], Result]]]
    ) -> Iterator[tuple[Context, Result]]:
        """Yield each task's context, which stays in this process, with the result of its call."""
        waiting: deque[Context] = deque()

        def calls() -> Iterator[Callable[[], Result]]:
            for context, call in tasks:
                waiting.append(context)
                yield call

        for result in self.map(on_one_core, calls()):
            yield waiting.popleft(), result


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        message = f"a worker died, perhaps for lack of memory. {_KEPT}, with fewer --jobs. {_GUARD}"
        raise CorpusError(message) from error
    except CancelledError as error:
        raise CorpusError(f"the scheduler is gone or has dropped the work. {_KEPT}") from error


def on_one_core(task: Callable[[], Result]) -> Result:
    """Call `task` with NumPy held to one thread, since more would only crowd the processes."""
    with _thread_pools(len(sys.modules)).limit(limits=1):
        return task()


@lru_cache(maxsize=1)
def _thread_pools(modules: int) -> Any:
    """Find the libraries' thread pools. `modules` makes it look again after any import."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()

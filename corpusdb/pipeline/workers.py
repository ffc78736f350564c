"""Runs a step's computation over docsets, in this process or in several."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

from corpusdb.errors import CorpusError

Task = TypeVar("Task")
Result = TypeVar("Result")
Context = TypeVar("Context")

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, the units done and the total, if that is known."""


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The default `Progress`."""


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def call_in_order(
    tasks: Iterable[tuple[Context, Callable[[], Result]]], jobs: int
) -> Iterator[tuple[Context, Result]]:
    """Each task's context, which stays in this process, with the result of calling the task.

    NumPy is held to one thread, since more would only crowd the processes.
    """
    waiting: deque[Context] = deque()

    def calls() -> Iterator[Callable[[], Result]]:
        for context, call in tasks:
            waiting.append(context)
            yield call

    for result in in_order(on_one_core, calls(), jobs):
        yield waiting.popleft(), result


def on_one_core(task: Callable[[], Result]) -> Result:
    """Call it with NumPy held to one thread."""
    with _thread_pools().limit(limits=1):
        return task()


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Iterator[Result]:
    """`map(work, tasks)`. Results keep their order, so the rows do not depend on `jobs`."""
    if jobs < 1:
        raise CorpusError(f"jobs is {jobs}; make it 1 or more")
    if jobs == 1:
        yield from map(work, tasks)
        return

    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(jobs, initializer=_follow_parent) as pool:
        # Executor.map would load every docset at once.
        pending: deque[Future[Result]] = deque()
        for task in tasks:
            pending.append(pool.submit(work, task))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

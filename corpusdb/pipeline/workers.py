"""Runs a step's computation over docsets, in this process or in several."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

from corpusdb.errors import CorpusError

Task = TypeVar("Task")
Result = TypeVar("Result")

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, the units done and the total, if that is known."""


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The default `Progress`."""


def in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Iterator[Result]:
    """`map(work, tasks)`. Results keep their order, so the rows do not depend on `jobs`."""
    if jobs < 1:
        raise CorpusError(f"jobs is {jobs}; make it 1 or more")
    if jobs == 1:
        yield from map(work, tasks)
        return

    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(jobs) as pool:
        # Executor.map would load every docset at once.
        pending: deque[Future[Result]] = deque()
        for task in tasks:
            pending.append(pool.submit(work, task))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

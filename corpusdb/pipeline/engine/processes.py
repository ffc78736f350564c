"""Runs tasks in a pool of processes, for --jobs. They end as soon as their command does."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

Result = TypeVar("Result")

# A worker holds it between tasks. Stopped then, it could leave half a result in the pool's pipe.
_BETWEEN_TASKS = threading.Lock()


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(_stoppable, fn, *args, **kwargs)


@contextmanager
def process_pool(jobs: int, warm_up: Callable[[], object] | None) -> Iterator[Executor]:
    """Open a pool that does not wait for running tasks after a failure or Ctrl-C."""
    stop, stopper = multiprocessing.Pipe(duplex=False)
    context = multiprocessing.get_context("spawn") if _may_have_used_gpu() else None
    pool = _Pool(jobs, context, initializer=_begin, initargs=(stop, warm_up))
    with stop, stopper:
        try:
            # The first task starts the processes, which are not yet deaf to Ctrl-C.
            try:
                with _interrupts_held():
                    pool.submit(int)
            except (EOFError, ConnectionError) as error:
                raise BrokenExecutor from error
            yield pool
        except BaseException:
            stopper.send(None)
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _may_have_used_gpu() -> bool:
    """Return whether PyTorch is loaded and has a GPU, whose driver would not work after a fork."""
    if (torch := sys.modules.get("torch")) is None:
        return False
    # Even `cuda.is_available()` starts the driver, and `is_initialized()` does not show that.
    sees_one = hasattr(torch, "accelerator") and torch.accelerator.device_count() > 0
    return bool(sees_one or torch.cuda.is_initialized())


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(stop: Connection, warm_up: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _BETWEEN_TASKS.acquire()
    threading.Thread(target=_end_when_told, args=(stop,), daemon=True).start()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if warm_up:
        warm_up()


def _stoppable(work: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Result:
    _BETWEEN_TASKS.release()
    try:
        return work(*args, **kwargs)
    finally:
        _BETWEEN_TASKS.acquire()


def _end_when_told(stop: Connection) -> None:
    wait([stop])
    _BETWEEN_TASKS.acquire()
    os._exit(1)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

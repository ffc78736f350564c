"""Runs tasks on a Dask cluster, for --scheduler. It needs the `dask` extra."""

import logging
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from corpusdb import __version__
from corpusdb.errors import CorpusError
from corpusdb.text.models.pretrained import require_extra

Result = TypeVar("Result")

_CONNECT_SECONDS = 10
# The parser, WordNet and the solver are not made to be shared by a worker's threads.
_ONE_AT_A_TIME = threading.Lock()


class Cluster(Executor):
    """An executor on Dask. Each task carries its input, so workers need no corpus or files."""

    def __init__(self, address: str) -> None:
        require_extra("dask", "--scheduler", "distributed")
        import distributed

        self._address = address
        dask: Any = distributed
        try:
            # Given no address, Dask would start a cluster of its own.
            self._client = dask.Client(
                address or "?", timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise CorpusError(
                f"{address}: no Dask scheduler answers there; start one with `dask scheduler`, and"
                " give its address, such as tcp://HOST:8786"
            ) from error
        self._executor = self._client.get_executor(pure=False)
        self.size = len(self._client.nthreads())
        if not self.size:
            message = "%s: has no workers; waiting for one, as from `dask worker %s`"
            logging.getLogger("corpusdb").warning(message, address, address)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        # As bytes, since Dask would look inside each list and tuple for tasks of its own.
        task = pickle.dumps(partial(fn, *args, **kwargs))
        if self._client.status != "running":
            raise CancelledError
        outer: Future[Result] = Future()
        self._executor.submit(_run, __version__, task).add_done_callback(
            partial(self._pass_on, outer)
        )
        return outer

    def _pass_on(self, outer: Future[Any], inner: Future[bytes]) -> None:
        if not outer.set_running_or_notify_cancel():
            return
        try:
            outer.set_result(pickle.loads(inner.result()))
        except (CorpusError, CancelledError) as error:
            outer.set_exception(error)
        except Exception as error:
            cause = str(error).partition("\n")[0]
            failure = CorpusError(
                f"{self._address}: a task failed ({type(error).__name__}: {cause}); check that each"
                f" worker has corpusdb {__version__} and enough memory, then run this again"
            )
            failure.__cause__ = error
            outer.set_exception(failure)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Leave the cluster, which drops our tasks and goes on running."""
        with suppress(OSError):
            self._client.close()


def _run(version: str, task: bytes) -> bytes:
    if version != __version__:
        raise CorpusError(
            f"a worker has corpusdb {__version__}, and this is {version}; install the same on both"
        )
    with _ONE_AT_A_TIME:
        return pickle.dumps(pickle.loads(task)())

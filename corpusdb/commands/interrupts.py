"""Makes Ctrl-C end a command within three seconds, with a one-line message."""

import logging
import os
import signal
import socket
import sys
import threading
import time
from typing import NoReturn

from corpusdb.commands import terminal

_STATUS = 130
_GRACE_SECONDS = 3
_MESSAGE = "interrupted; nothing is lost, and the same command finishes the job"
_TOLD = threading.Lock()

happened = False


def watch() -> None:
    """Start to handle Ctrl-C.

    Python sees no signal while a solver or a query runs, so a thread listens too.
    """
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        return
    heard, rung = socket.socketpair()
    rung.setblocking(False)
    signal.set_wakeup_fd(rung.detach())
    signal.signal(signal.SIGINT, _interrupt)
    threading.Thread(target=_enforce, args=(heard,), daemon=True).start()


def _interrupt(*_: object) -> None:
    global happened
    if not happened:
        happened = True
        # Libraries that are caught halfway would each print a traceback.
        logging.disable()
        sys.unraisablehook = lambda _: None
        raise KeyboardInterrupt


def _enforce(heard: socket.socket) -> None:
    while heard.recv(1) != bytes([signal.SIGINT]):
        pass
    time.sleep(_GRACE_SECONDS)
    if _TOLD.acquire(blocking=False):
        terminal.note("error", _MESSAGE)
    os._exit(_STATUS)


def stop_watching() -> None:
    """Give Ctrl-C its default effect again, once the command is over."""
    if signal.getsignal(signal.SIGINT) == _interrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def leave() -> NoReturn:
    """End a command that was interrupted."""
    if _TOLD.acquire(blocking=False):
        terminal.note("error", _MESSAGE)
    sys.exit(_STATUS)

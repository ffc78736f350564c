"""Writes a file whole or not at all."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

_DRAFT = re.compile(r"\..+\.\d+\.part")


@contextmanager
def atomic_file(path: Path, finish: Callable[[Path], None]) -> Iterator[BinaryIO]:
    """Open a stream that takes the place of `path` only if the block finishes.

    The stream writes to a draft that only its owner can read. `finish` is called with the complete
    draft, before it is renamed.
    """
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        _sweep(path.parent)
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            with suppress(OSError):
                _hold(stream)
            yield stream
            stream.flush()
            finish(draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _hold(stream: BinaryIO) -> None:
    """Mark a draft as in use until it is closed. Windows deletes no open file anyway."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _sweep(folder: Path) -> None:
    """Delete the drafts that killed commands have left in a folder."""
    for draft in folder.glob(".*.part"):
        if _DRAFT.fullmatch(draft.name) and draft.is_file():
            with suppress(OSError):
                with draft.open("rb") as stream:
                    _hold(stream)
                draft.unlink()


@contextmanager
def as_text(stream: BinaryIO) -> Iterator[TextIO]:
    """Wrap `stream` to take text as UTF-8. It stays open afterwards."""
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    try:
        yield text
    finally:
        text.detach()

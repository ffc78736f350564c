"""Writes a file whole or not at all."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from corpusdb.errors import CorpusError

_DRAFT = re.compile(r"\..+\.\d+\.part")


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Open a stream that takes the place of `path` only if the block finishes."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        _sweep(path.parent)
        with draft.open("wb") as stream:
            with suppress(OSError):
                _hold(stream)
            yield stream
        draft.replace(path)
    except OSError as error:
        message = f"{path}: cannot be written ({error.strerror}); check its folder and free space"
        raise CorpusError(message) from error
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


@contextmanager
def atomic_text_file(path: Path) -> Iterator[TextIO]:
    """Open a UTF-8 stream that takes the place of `path` only if the block finishes."""
    with atomic_file(path) as stream, as_text(stream) as text:
        yield text

"""Sets the permissions of the files that corpusdb writes.

An output may hold the corpus's texts, so it is open to nobody who cannot read the corpus.
"""

import os
import stat
from contextlib import suppress
from pathlib import Path

_GROUP, _OTHERS = stat.S_IRWXG, stat.S_IRWXO


def copy_rights(path: Path, original: os.stat_result) -> None:
    """Give a file the mode and group of the one that it replaces or is a copy of."""
    if path.stat().st_uid != original.st_uid:
        # Only root may give a file away.
        with suppress(OSError):
            os.chown(path, original.st_uid, -1)
    _set_mode(path, original.st_mode & 0o777, original.st_gid)


def limit_rights(path: Path, source: os.stat_result | None) -> None:
    """Give a new file or folder the usual mode, but open it to nobody who cannot read `source`."""
    os.umask(umask := os.umask(0o077))
    own = path.stat()
    mode = (0o777 if stat.S_ISDIR(own.st_mode) else 0o666) & ~umask | own.st_mode & stat.S_ISGID
    if not source or (source.st_mode & stat.S_IRGRP and source.st_mode & stat.S_IROTH):
        _set_mode(path, mode, own.st_gid)
    elif source.st_mode & stat.S_IRGRP:
        _set_mode(path, mode & ~_OTHERS, source.st_gid)
    else:
        _set_mode(path, mode & ~(_GROUP | _OTHERS), own.st_gid)


def _set_mode(path: Path, mode: int, group: int) -> None:
    if path.stat().st_gid != group:
        try:
            os.chown(path, -1, group)
        except OSError:
            # Another group gets only what everybody has.
            mode = mode & ~_GROUP | (mode & _OTHERS) << 3
    # Some file systems have no modes.
    with suppress(OSError):
        path.chmod(mode)

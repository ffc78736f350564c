"""Keeps a hidden list in each output folder of the files that corpusdb wrote there.

An output may replace a file only if this list has the file's name and present checksum.
"""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

LEDGER = ".corpusdb-written"
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_NOFOLLOW", 0)


def sha256_of(file: Path) -> str:
    """Return a file's checksum."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Ledger:
    """The names and checksums of the files that corpusdb wrote in one folder.

    The list is only ever added to, so commands can share it and a kill loses nothing.
    """

    def __init__(self, folder: Path) -> None:
        self._file = folder / LEDGER
        self.checksums: dict[str, set[str]] = {}
        """The checksum of every version that was written, by the file's name."""
        for file in filter(Path.is_file, folder.glob(f"{LEDGER}*")):
            with suppress(OSError):
                for line in file.read_bytes().splitlines():
                    with suppress(ValueError, TypeError):
                        name, sha256 = json.loads(line)
                        self.checksums.setdefault(name, set()).add(sha256)

    def add(self, name: str, sha256: str, set_rights: Callable[[Path], None]) -> None:
        """Record a file that is about to be put in place."""
        if sha256 in self.checksums.setdefault(name, set()):
            return
        # The line end comes first, in case a full disk cut the last line short.
        line = f"\n{json.dumps([name, sha256])}".encode()
        try:
            _append(self._file, line, set_rights)
        except PermissionError:
            # In a shared folder it may be somebody else's.
            user = os.getuid() if hasattr(os, "getuid") else 0
            _append(self._file.with_name(f"{LEDGER}-{user}"), line, set_rights)
        self.checksums[name].add(sha256)


def _append(file: Path, line: bytes, set_rights: Callable[[Path], None]) -> None:
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)
        set_rights(file)
    with open(os.open(file, _APPEND), "ab") as stream:
        stream.write(line)

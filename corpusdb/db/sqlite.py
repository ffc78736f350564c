"""Handles the connections, locks, log and backups of a corpus in a SQLite file."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path, PurePath
from typing import cast
from urllib.parse import quote

from sqlalchemy import Connection, Engine, QueuePool, create_engine, make_url
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateIndex, CreateTable, ExecutableDDLElement

from corpusdb.db import failures, migrate
from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions
from corpusdb.errors import CorpusError
from corpusdb.rights import copy_rights

_LOCK_SECONDS = 60
_SMALLEST_PAGE = 512
_STAMP = f"""
    CREATE TABLE alembic_version (
        version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
    );
    INSERT INTO alembic_version VALUES ('{migrate.HEAD}')
"""
_LOGS = ("-journal", "-wal", "-shm")


class SqliteFile:
    """A corpus's SQLite file.

    Between commands it is one plain file, which any client can read, even in a read-only folder. A
    step with many transactions switches to a write-ahead log, so that it and readers do not wait
    for each other, and switches back when it ends.
    """

    def __init__(self, path: Path, name: str) -> None:
        self.name, self._path = name, path
        self._real = Path(os.path.realpath(path))
        self._has_changed = self._has_log = False
        self._changes = 0

    def is_corpus_file(self, path: str) -> bool:
        """Return whether `path` is this file, or a log, lock or draft that lies beside it."""
        ends = (
            path[len(file) :]
            for file in map(str, (self._path, self._real))
            if path.startswith(file)
        )
        return any(end in ("", "-draft", *_LOGS) or end.endswith("-lock") for end in ends)

    def engine(self, write: bool) -> Engine:
        return create_engine("sqlite://", creator=lambda: self._connect(write), poolclass=QueuePool)

    def _connect(self, write: bool) -> sqlite3.Connection:
        # SQLite would take a file of one byte for an empty one, and write over it.
        if not self._path.is_file() or 0 < self._path.stat().st_size < _SMALLEST_PAGE:
            raise CorpusError(f"{self.name}: {failures.NOT_A_CORPUS}")
        # A reader opens with "rw" too, because only that can undo the work of a killed writer.
        # It creates no file, and falls back to read-only where the file is.
        uri = f"{file_uri(self._path)}?mode=rw"
        connection = sqlite3.connect(
            uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA foreign_keys = ON")
        if not write:
            connection.execute("PRAGMA query_only = ON")
            connection.set_authorizer(_authorize_read)
        return connection

    def begin(self, connection: Connection, write: bool) -> None:
        driver = driver_of(connection)
        if not write:
            connection.exec_driver_sql("BEGIN")
            self._when_free(driver, "SELECT 1 FROM sqlite_master LIMIT 1")
            return
        if self._has_changed:
            # It fails while someone reads, and is tried again with the next transaction.
            with suppress(sqlite3.OperationalError):
                if driver.execute("PRAGMA journal_mode = WAL").fetchone() == ("wal",):
                    driver.execute("PRAGMA synchronous = NORMAL")
                    driver.execute("PRAGMA wal_autocheckpoint = 8000")
        self._when_free(driver, "BEGIN IMMEDIATE")
        self._changes = driver.total_changes
        self._has_log |= driver.execute("PRAGMA journal_mode").fetchone() == ("wal",)

    def others_writes(self, connection: Connection) -> object:
        """Return a value that stays equal for as long as no other connection commits."""
        driver = driver_of(connection)
        return driver, driver.execute("PRAGMA data_version").fetchone()

    def commit(self, connection: Connection) -> None:
        driver = driver_of(connection)
        self._when_free(driver, "COMMIT")
        connection.commit()
        self._has_changed |= driver.total_changes != self._changes

    def _when_free(self, driver: sqlite3.Connection, sql: str) -> None:
        """Run a statement, and try again for as long as the file is locked, up to a minute.

        SQLite's own waiting would print nothing, and ignore Ctrl-C.
        """
        start, has_told = time.monotonic(), False
        while True:
            try:
                driver.execute(sql).fetchall()
                return
            except sqlite3.Error as error:
                waited = time.monotonic() - start
                if not _is_busy(error) or waited > _LOCK_SECONDS:
                    raise DBAPIError(sql, None, error) from error
            if waited > 2 and not has_told:
                logging.getLogger("corpusdb").warning("%s: is in use; waiting", self.name)
                has_told = True
            time.sleep(min(0.001 + waited / 10, 0.05))

    def settle(self) -> None:
        """Merge the write-ahead log into the file, unless another program has the file open."""
        has_log, self._has_changed, self._has_log = self._has_log, False, False
        if not has_log:
            return
        try:
            with closing(self._connect(write=True)) as driver:
                driver.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            if not _is_busy(error):
                raise DBAPIError(None, None, error) from error

    @contextmanager
    def turn(self, job: str, on_wait: Callable[[], None]) -> Iterator[None]:
        from filelock import FileLock, Timeout

        if not self._real.parent.is_dir():
            raise CorpusError(f"{self.name}: its folder does not exist; make it or change --db")
        path = Path(f"{self._real}-{job}-lock")
        # A lock dies with its process. Anyone who shares the corpus may take over its file.
        lock = FileLock(path, mode=0o666)
        try:
            try:
                lock.acquire(blocking=False)
            except Timeout:
                on_wait()
                lock.acquire()
        except OSError as error:
            raise self._unwritable(error) from error
        try:
            yield
        finally:
            with suppress(OSError):
                path.unlink()
            lock.release()

    def make(self) -> None:
        """Put a new corpus in place, whole or not at all."""
        try:
            # The log of a deleted file would be played into the new one.
            for end in _LOGS:
                Path(f"{self._real}{end}").unlink(missing_ok=True)
            with self._draft(self._real) as draft:
                draft.touch()
                with closing(sqlite3.connect(draft)) as new:
                    new.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {schema_sql()}; COMMIT")
        except OSError as error:
            raise self._unwritable(error) from error
        except sqlite3.Error as error:
            raise DBAPIError(None, None, error) from error

    def back_up(self, revision: str) -> Path:
        """Copy the file to a new name beside it."""
        names = (f"{self._path.name}.{revision}{f'-{n}' if n > 1 else ''}.bak" for n in count(1))
        backup = next(path for path in map(self._real.with_name, names) if not path.exists())
        try:
            with self._draft(backup) as draft:
                draft.touch(0o600)
                # By SQLite itself: closing the file here would drop this process's lock.
                with (
                    closing(sqlite3.connect(self._path)) as source,
                    closing(sqlite3.connect(draft)) as target,
                ):
                    target.execute("PRAGMA journal_mode = OFF")
                    source.backup(target)
                copy_rights(draft, self._path.stat())
        except (sqlite3.Error, OSError) as error:
            message = f"{backup}: {error}; make room for this copy of the corpus"
            raise CorpusError(message) from error
        return backup

    @contextmanager
    def _draft(self, final: Path) -> Iterator[Path]:
        draft = Path(f"{self._real}-draft")
        draft.unlink(missing_ok=True)
        try:
            yield draft
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)

    def _unwritable(self, error: OSError) -> CorpusError:
        remedy = "check its folder's rights and free space, or give --db another place"
        return CorpusError(f"{self.name}: cannot be written ({error.strerror}); {remedy}")


def file_uri(path: PurePath) -> str:
    """Return the URI of an absolute path. SQLite allows no host, so a UNC server is in the path."""
    spelled = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{spelled}" if spelled.startswith("/") else f"file:///{spelled}"


@cache
def schema_sql() -> str:
    """Return the statements that make an empty corpus, as the migrations would but sooner."""
    ddl: list[ExecutableDDLElement] = []
    for table in metadata.tables.values():
        ddl += [
            CreateTable(table),
            *map(CreateIndex, sorted(table.indexes, key=lambda i: str(i.name))),
        ]
    dialect = make_url("sqlite://").get_dialect()()
    made = [str(each.compile(dialect=dialect)) for each in ddl]
    return ";\n".join([*made, _STAMP, *view_definitions().values()])


def driver_of(connection: Connection) -> sqlite3.Connection:
    """Return the connection of Python's `sqlite3` that SQLAlchemy's connection wraps."""
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _is_busy(error: sqlite3.Error) -> bool:
    return failures.code_of(error).startswith("SQLITE_BUSY")


def _authorize_read(action: int, name: str | None, value: str | None, *_: str | None) -> int:
    # query_only stops writes to the corpus, but not new files, nor its own undoing.
    if action == sqlite3.SQLITE_PRAGMA and value is not None:
        describes = (name or "").lower().endswith(("_info", "_xinfo", "_list", "_check"))
        return sqlite3.SQLITE_OK if describes else sqlite3.SQLITE_DENY
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_ATTACH else sqlite3.SQLITE_OK

"""Opens a corpus database for reading or for writing."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from corpusdb.db import migrate
from corpusdb.errors import CorpusError

_LOCK_SECONDS = 60
_WRITER_LOCK = 0x636F7270  # "corp": any number that all writers agree on


class Upgrade(NamedTuple):
    """The schema's revision before and after, and the copy that was made of a SQLite file."""

    before: str
    after: str
    backup: Path | None


class Database:
    """A SQLite file or a PostgreSQL database. No connection outlives its `with` block."""

    def __init__(self, target: str) -> None:
        self.url = _parse(target)
        is_sqlite = self.url.get_backend_name() == "sqlite"
        self.file = Path(self.url.database or "").absolute() if is_sqlite else None
        self.name = self.url.database if is_sqlite else self.url.set(query={}).render_as_string()
        self._engines: dict[bool, Engine] = {}
        self._is_checked = False
        self._holds = 0

    @property
    def is_absent(self) -> bool:
        return self.file is not None and not self.file.exists()

    @contextmanager
    def held_open(self) -> Iterator[None]:
        """Reuse connections within the block, for a step of many transactions."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            if not self._holds:
                self._is_checked = False
                for engine in self._engines.values():
                    engine.dispose()

    def create(self) -> None:
        """Make the schema, unless it is there."""
        if self.file and not self.file.parent.is_dir():
            raise CorpusError(f"{self.name}: its folder does not exist; make it or change --db")
        with self._transaction(write=True) as connection:
            if migrate.is_blank(connection):
                migrate.upgrade(connection)
            self._check(connection)

    def upgrade(self) -> Upgrade:
        """Bring an older schema up to date in one transaction, with a copy of a file beside it."""
        self._require_file()
        with self._transaction(write=True) as connection:
            revision, backup = migrate.known_revision(connection, str(self.name)), None
            if revision != migrate.HEAD:
                backup = _back_up(self.file, revision) if self.file else None
                migrate.upgrade(connection)
        return Upgrade(revision, migrate.HEAD, backup)

    def refuse_as_target(self, path: Path) -> None:
        """Keep an export or a report from overwriting the corpus."""
        if self.file and path.exists() and os.path.samefile(path, self.file):
            raise CorpusError(f"{path}: is the corpus itself; give --to another name")

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent snapshot, which the database itself keeps from being written to."""
        with self._existing(write=False) as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, which commits or rolls back whole and shuts other writers out."""
        with self._existing(write=True) as connection:
            yield connection

    def _require_file(self) -> None:
        if self.is_absent:
            raise CorpusError(
                f"{self.name}: no such corpus; make one with `corpusdb build PATH`"
                " or `corpusdb demo`, or name another with --db"
            )

    @contextmanager
    def _existing(self, write: bool) -> Iterator[Connection]:
        self._require_file()
        with self._transaction(write) as connection:
            self._check(connection)
            yield connection

    def _check(self, connection: Connection) -> None:
        if not self._is_checked:
            migrate.check_revision(connection, str(self.name))
            self._is_checked = True

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[Connection]:
        try:
            with self.held_open(), self._engine(write).connect() as connection:
                if self.file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                elif write:
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")
                else:
                    connection.exec_driver_sql(
                        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
                    )
                yield connection
                if write:
                    connection.commit()
        except DBAPIError as error:
            cause = cause_of(error)
            raise CorpusError(f"{self.name}: {cause}; {_remedy(cause)}") from error

    def _engine(self, write: bool) -> Engine:
        if write not in self._engines:
            self._engines[write] = self._make_engine(write)
        return self._engines[write]

    def _make_engine(self, write: bool) -> Engine:
        if file := self.file:
            return create_engine(
                "sqlite://", creator=lambda: _connect(file, write), poolclass=QueuePool
            )
        try:
            return create_engine(self.url, poolclass=QueuePool)
        except ImportError as error:
            remedy = 'run `pip install ".[postgres]"` in the corpusdb checkout'
            raise CorpusError(f"{self.name}: PostgreSQL needs psycopg; {remedy}") from error


def _back_up(file: Path, revision: str) -> Path:
    names = (f"{file.name}.{revision}{f'-{n}' if n > 1 else ''}.bak" for n in count(1))
    backup = next(path for path in map(file.with_name, names) if not path.exists())
    try:
        # By SQLite itself: opening and closing the file here would drop this process's lock.
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(backup)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        backup.unlink(missing_ok=True)
        raise CorpusError(f"{backup}: {error}; make room for this copy of the corpus") from error
    return backup


def cause_of(error: DBAPIError) -> str:
    """The first line of what the driver said, without the statement and its values."""
    return str(error.orig).strip().partition("\n")[0]


def _remedy(cause: str) -> str:
    if "locked" in cause:
        return "wait for the program that is using it, then run this again"
    if "full" in cause:
        return "free some space, then run this again"
    return "check that --db names a corpusdb database that you may use"


def _parse(target: str) -> URL:
    url = URL.create("sqlite", database=os.path.expanduser(target))
    if "://" in target:
        try:
            url = make_url(target)
        except (ArgumentError, ValueError):
            # Not echoed, since it may hold a password.
            raise CorpusError("--db is not a valid URL; write postgresql://HOST/NAME") from None
    if url.drivername in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() not in ("sqlite", "postgresql"):
        raise CorpusError(f"{url.drivername} is not supported; give a file or a postgresql:// URL")
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise CorpusError("a corpus has to be stored somewhere; give --db a file name")
    return url


def _connect(file: Path, write: bool) -> sqlite3.Connection:
    # A reader opens with "rw" because only that can roll back the journal of a killed writer.
    # It creates no file, and falls back to read-only where the file is.
    uri = f"{file.as_uri()}?mode={'rwc' if write else 'rw'}"
    connection = sqlite3.connect(
        uri, uri=True, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA foreign_keys = ON")
    if not write:
        connection.execute("PRAGMA query_only = ON")
        connection.set_authorizer(_authorize_read)
    return connection


def _authorize_read(action: int, name: str | None, value: str | None, *_: str | None) -> int:
    # query_only stops writes to the corpus, but not new files, nor its own undoing.
    if action == sqlite3.SQLITE_PRAGMA and value is not None:
        describes = (name or "").lower().endswith(("_info", "_xinfo", "_list", "_check"))
        return sqlite3.SQLITE_OK if describes else sqlite3.SQLITE_DENY
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_ATTACH else sqlite3.SQLITE_OK

"""Opens a corpus database for reading or for writing."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Engine, select
from sqlalchemy.exc import DBAPIError

from corpusdb.db import migrate
from corpusdb.db.failures import cause_of, remedy_for
from corpusdb.db.postgres import Server
from corpusdb.db.schema import source_file
from corpusdb.db.sqlite import SqliteFile
from corpusdb.db.target import parse_target
from corpusdb.errors import CorpusError

Job = Literal["inputs", "models"]
"""What a command may change. Two commands that change the same thing wait for each other."""


class Upgrade(NamedTuple):
    """The schema's revision before and after, and the copy that was made of a SQLite file."""

    before: str
    after: str
    backup: Path | None


class Database:
    """A SQLite file or a PostgreSQL database. No connection outlives its `with` block."""

    def __init__(self, target: str) -> None:
        self._target, self.url = target, parse_target(target)
        is_sqlite = self.url.get_backend_name() == "sqlite"
        self.file = Path(self.url.database or "").absolute() if is_sqlite else None
        self._backend = (
            SqliteFile(self.file, str(self.url.database)) if self.file else Server(self.url)
        )
        self.name = self._backend.name
        self._engines: dict[bool, Engine] = {}
        self._is_checked = self._has_written = False
        self._holds = 0
        self.others_writes = object()
        """If it is equal in two calls of `write`, no other program wrote between them."""
        self._turns: set[Job] = set()

    def another(self) -> "Database":
        """Return a second `Database` for this corpus, for another thread to use."""
        return Database(str(self.file or self._target))

    @property
    def is_absent(self) -> bool:
        return self.file is not None and not self.file.exists()

    def is_corpus_file(self, path: str) -> bool:
        """Return whether an absolute path is the corpus's file, or its log or lock."""
        return isinstance(self._backend, SqliteFile) and self._backend.is_corpus_file(path)

    @contextmanager
    def held_open(self) -> Iterator[None]:
        """Reuse connections within the block, for a step of many transactions."""
        self._holds += 1
        try:
            yield
        except BaseException:
            # The first failure is the one to report.
            with suppress(CorpusError):
                self._let_go()
            raise
        self._let_go()

    def _let_go(self) -> None:
        self._holds -= 1
        if self._holds:
            return
        has_written, self._is_checked, self._has_written = self._has_written, False, False
        for engine in self._engines.values():
            engine.dispose()
        if has_written:
            with self._explained():
                self._backend.settle()

    @contextmanager
    def turn(self, *jobs: Job, creates: bool = False) -> Iterator[None]:
        """Wait until no other command is doing these `jobs`, and lock them for the block.

        Connections are reused within the block, as in `held_open`.
        """
        if not creates:
            self._require_file()
        with ExitStack() as stack:
            # Always in one order, so that two commands cannot wait for each other.
            for job in sorted(set(jobs) - self._turns):
                with self._explained():
                    stack.enter_context(self._backend.turn(job, self._tell_of_wait))
                self._turns.add(job)
                stack.callback(self._turns.remove, job)
            with self.held_open():
                yield

    def _tell_of_wait(self) -> None:
        message = "%s: another corpusdb command is writing to it; waiting for that to end"
        logging.getLogger("corpusdb").warning(message, self.name)

    def create(self) -> None:
        """Make the schema, unless it is there."""
        with self.turn("inputs", creates=True):
            if self.is_absent and isinstance(self._backend, SqliteFile):
                with self._explained():
                    self._backend.make()
            with self._transaction(write=True) as connection:
                if migrate.is_blank(connection):
                    migrate.require_free_names(connection, self.name, None)
                    if isinstance(self._backend, Server):
                        self._backend.warn_of_encoding(connection)
                    migrate.upgrade(connection)
                self._check(connection)

    def upgrade(self) -> Upgrade:
        """Bring an older schema up to date in one transaction, with a copy of a file beside it."""
        with self.turn("inputs", "models"), self._transaction(write=True) as connection:
            revision, backup = migrate.known_revision(connection, self.name), None
            if revision != migrate.HEAD:
                migrate.require_free_names(connection, self.name, revision)
                if isinstance(self._backend, SqliteFile):
                    backup = self._backend.back_up(revision)
                migrate.upgrade(connection)
        return Upgrade(revision, migrate.HEAD, backup)

    def refuse_as_target(self, connection: Connection | None, *paths: Path) -> None:
        """Raise an error if an output path is the corpus or a stored input, under any name."""
        for path in paths:
            if self.is_corpus_file(os.path.realpath(path)) or (
                self.file and path.exists() and _identity(path) == _identity(self.file)
            ):
                raise CorpusError(f"{path}: is the corpus itself; give --to another name")
        stored = select(source_file.c.container).where(source_file.c.sha256.is_not(None))
        if connection and (taken := {_identity(path): path for path in paths if path.exists()}):
            for container in connection.scalars(stored.distinct()):
                if same := taken.get(_identity(container)):
                    raise CorpusError(f"{same}: is an input of this corpus; give --to another name")

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Open a read-only transaction, which sees one consistent snapshot."""
        with self._existing(write=False) as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Open a transaction that shuts other writers out, and commits whole or not at all."""
        with self._existing(write=True) as connection:
            self._has_written, self.others_writes = True, object()
            if isinstance(self._backend, SqliteFile):
                self.others_writes = self._backend.others_writes(connection)
            yield connection

    def _require_file(self) -> None:
        if self.is_absent:
            raise migrate.no_corpus(self.name)

    @contextmanager
    def _existing(self, write: bool) -> Iterator[Connection]:
        self._require_file()
        with self._transaction(write) as connection:
            self._check(connection)
            yield connection

    def _check(self, connection: Connection) -> None:
        if not self._is_checked:
            migrate.check_revision(connection, self.name)
            self._is_checked = True

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[Connection]:
        if write not in self._engines:
            self._engines[write] = self._backend.engine(write)
        with self.held_open(), self._explained(), self._engines[write].connect() as connection:
            connection.begin()
            self._backend.begin(connection, write)
            yield connection
            if write:
                self._backend.commit(connection)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            remedy = remedy_for(error) or "check --db, and then the corpus with `corpusdb check`"
            raise CorpusError(f"{self.name}: {cause_of(error)}; {remedy}") from error


def _identity(path: Path | str) -> tuple[int, int] | None:
    """Return what all names and links of a file share, or None if there is no such file."""
    with suppress(OSError):
        found = os.stat(path)
        return found.st_dev, found.st_ino
    return None

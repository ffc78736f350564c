"""Handles the connections, locks and statistics of a corpus on a PostgreSQL server."""

import logging
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import cast

from sqlalchemy import URL, Connection, Engine, NullPool, QueuePool, create_engine, text
from sqlalchemy.exc import DBAPIError

from corpusdb.db.schema import metadata
from corpusdb.errors import CorpusError, how_to_install

_WRITER_LOCK = 0x636F7270  # "corp": any number that all writers agree on
# With libpq's defaults, a server that has vanished is waited for during two hours.
_DEFAULTS = {
    "application_name": "corpusdb",
    "client_encoding": "utf8",
    "connect_timeout": "15",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
# Compiling a plan takes longer than running it, a cursor is always read to its end, and a docset's
# rows lie together, so that an index beats a scan of the table.
_PLANNING = (
    "SET LOCAL jit = off; SET LOCAL cursor_tuple_fraction = 1; SET LOCAL random_page_cost = 1"
)
_VARIABLES = {"application_name": "PGAPPNAME", "connect_timeout": "PGCONNECT_TIMEOUT"}
_DOUBLED = text("""
    SELECT relname FROM pg_class
    WHERE relname = ANY(:names) AND pg_table_is_visible(oid) AND pg_has_role(relowner, 'USAGE')
        AND pg_relation_size(oid) > 2 * relpages * current_setting('block_size')::bigint
""")


class Server:
    """A server's database, which may hold other people's tables too."""

    def __init__(self, url: URL) -> None:
        self.name = url.set(drivername="postgresql", query={}).render_as_string()
        defaults = {key: value for key, value in _DEFAULTS.items() if not _is_in_environment(key)}
        self._url = url.set(query={**defaults, **url.query})

    def engine(self, write: bool) -> Engine:
        return self._engine(poolclass=QueuePool)

    def _engine(self, **options: object) -> Engine:
        try:
            # Prepared statements belong to a session, which a pooler does not keep.
            unprepared = {"prepare_threshold": None}
            return create_engine(
                self._url, use_native_hstore=False, connect_args=unprepared, **options
            )
        except ImportError as error:
            remedy = how_to_install("postgres")
            raise CorpusError(f"{self.name}: PostgreSQL needs psycopg; {remedy}") from error

    def warn_of_encoding(self, connection: Connection) -> None:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            logging.getLogger("corpusdb").warning(
                "%s: is in %s, so text beyond ASCII may be refused, or cut wrongly by the views;"
                " make a database with `createdb --encoding UTF8 --template template0`",
                *(self.name, encoding),
            )

    def begin(self, connection: Connection, write: bool) -> None:
        if write:
            # Whatever the server's default, a writer must see what it has waited for.
            mode = f"READ COMMITTED; SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
        else:
            mode = "REPEATABLE READ, READ ONLY"

        connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL {mode}; {_PLANNING}")

    def commit(self, connection: Connection) -> None:
        # Autovacuum comes too late for a build, whose plans would be those for empty tables.
        if doubled := connection.scalars(_DOUBLED, {"names": list(metadata.tables)}).all():
            connection.exec_driver_sql(f"ANALYZE (SKIP_LOCKED) {', '.join(doubled)}")
        connection.commit()

    def settle(self) -> None:
        """Update the planner's statistics of the small tables that every view reads.

        `commit` misses them, since it only analyzes tables that have doubled in size.
        """
        with self._engine(poolclass=NullPool).begin() as connection:
            connection.exec_driver_sql("ANALYZE (SKIP_LOCKED) dataset, docset, run, run_docset")

    @contextmanager
    def turn(self, job: str, on_wait: Callable[[], None]) -> Iterator[None]:
        key = f"{_WRITER_LOCK}, {zlib.crc32(job.encode()) >> 1}"
        # An open transaction holds the lock, since a pooler may give a session's to someone else.
        engine = self._engine(poolclass=NullPool, isolation_level="READ COMMITTED")
        with engine.connect() as connection:
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            if not connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({key})").scalar():
                on_wait()
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({key})")
            try:
                yield
            finally:
                with suppress(DBAPIError):
                    connection.rollback()


def copy_rows(connection: Connection, target: str, rows: Iterable[Sequence[object]]) -> None:
    """COPY rows into `target`, which is a table with its columns."""
    import psycopg

    driver = cast("psycopg.Connection", connection.connection.driver_connection)
    try:
        with driver.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN".encode()) as copy:
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:
        if driver.closed:
            connection.invalidate()
        raise DBAPIError(None, None, error, connection_invalidated=driver.closed) from error


def _is_in_environment(option: str) -> bool:
    return option in _VARIABLES and _VARIABLES[option] in os.environ

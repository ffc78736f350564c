"""Starts a PostgreSQL server or a Dask cluster on loopback, for the tests and the benchmarks."""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

PASSWORD = "hush-7531"
MISSING = "PostgreSQL's initdb is not installed"


def find_initdb() -> str | None:
    found = glob.glob("/usr/lib/postgresql/*/bin/initdb")
    return shutil.which("initdb") or max(found, default=None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    def __init__(self, port: int) -> None:
        self._address = f"postgresql://tester:{PASSWORD}@127.0.0.1:{port}"
        self._numbers = count(1)

    def new_database(self) -> str:
        """The URL of an empty one. It sorts as English does, unlike SQLite."""
        name = f"corpus{next(self._numbers)}"
        locale = "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"
        execute(f"{self._address}/postgres", f"CREATE DATABASE {name} {locale}")
        return f"{self._address}/{name}"


def execute(url: str, sql: str) -> list[tuple[object, ...]]:
    """As any other client would."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql.encode())
        return cursor.fetchall() if cursor.description else []


@contextmanager
def running(initdb: str) -> Iterator[Server]:
    # PostgreSQL will not run as root.
    user, port = "nobody" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:
        (secret := Path(folder, "password")).write_text(PASSWORD)
        for path in (folder, secret) if user else ():
            shutil.chown(path, "nobody")

        def call(program: str, *words: str) -> None:
            command = [str(Path(initdb).with_name(program)), "-D", f"{folder}/data", *words]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        login = "-U", "tester", "-A", "scram-sha-256", f"--pwfile={secret}"
        call("initdb", *login, "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -F"
        call("pg_ctl", "-w", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield Server(port)
        finally:
            call("pg_ctl", "-m", "immediate", "stop")


def local_cluster(workers: int, threads: int) -> Any:
    """A context manager."""
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=workers,
        threads_per_worker=threads,
        host="127.0.0.1",
        silence_logs=50,
        # Even with no dashboard it serves HTTP, by default on every interface.
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )

"""Starts `corpusdb review` on a free port of 127.0.0.1."""

import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(db, annotator="ann"):
    """Yield the server's process and its address."""
    words = ["review", "--port", "0", "--no-open", "--similarity", "lexical", "--db", str(db)]
    command = [sys.executable, "-m", "corpusdb", *words, "--annotator", annotator]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()

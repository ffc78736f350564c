"""Runs corpusdb in a process of its own, as a shell would."""

import subprocess
import sys
import time

# A test run that was started in the background ignores Ctrl-C, and so would its children.
_AS_IN_A_TERMINAL = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"


def start(*words, before="", **options):
    """`before` is Python that runs first in the new process, which leads its own group."""
    script = f"{_AS_IN_A_TERMINAL}\n{before}\nfrom corpusdb.commands import main\nmain()"
    command = [sys.executable, "-c", script, *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen(command, text=True, start_new_session=True, **pipes)


def finish(process, seconds=120):
    """The exit status and the lines of standard error, once no worker holds that open either."""
    try:
        errors = process.communicate(timeout=seconds)[1]
    finally:
        process.kill()
    return process.returncode, errors.splitlines()


def limited(name, amount):
    """For `before`."""
    return f"import resource; resource.setrlimit(resource.RLIMIT_{name}, ({amount}, {amount}))"


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)

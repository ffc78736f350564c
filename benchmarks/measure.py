"""Times a `corpusdb` command in a new process, and takes its peak memory."""

import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# A child's peak starts at its parent's size, so a small process stands in between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_maxrss, used.ru_utime + used.ru_stime)
"""
_RELEASE = "59ad861"
_PER_MEGABYTE = 1 << 20 if sys.platform == "darwin" else 1 << 10


class Cost(NamedTuple):
    """With several processes, the memory is that of the largest."""

    seconds: float
    megabytes: float
    cpu_seconds: float = 0


def cost(*words: object, checkout: Path | None = None) -> Cost:
    """`checkout` is the folder of another release to run."""
    command = [sys.executable, "-m", "corpusdb", *map(str, words)]
    done = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command], capture_output=True, cwd=checkout
    )
    if done.returncode:
        sys.exit(f"this failed: {' '.join(command)}\n{done.stderr.decode()}")
    seconds, peak, cpu_seconds = map(float, done.stdout.split())
    return Cost(seconds, peak / _PER_MEGABYTE, cpu_seconds)


def released_checkout(folder: Path) -> Path:
    """Take release 0.5.0 out of this repository, into a new folder below `folder`."""
    (checkout := folder / "released").mkdir()
    tar = subprocess.check_output(["git", "archive", _RELEASE], cwd=Path(__file__).parents[1])
    subprocess.run(["tar", "-x"], input=tar, cwd=checkout, check=True)
    return checkout


def cold_build(file: Path, *words: object) -> Cost:
    """`build` into a new file."""
    file.unlink(missing_ok=True)
    return cost("build", *words, "--db", file)


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))

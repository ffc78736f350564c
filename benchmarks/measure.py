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
_PER_MEGABYTE = 1 << 20 if sys.platform == "darwin" else 1 << 10


class Cost(NamedTuple):
    """With several processes, the memory is that of the largest."""

    seconds: float
    megabytes: float
    cpu_seconds: float = 0


def cost(*words: object, module: str = "corpusdb") -> Cost:
    """Run a module with these arguments, and return what it cost."""
    command = [sys.executable, "-m", module, *map(str, words)]
    done = subprocess.run([sys.executable, "-c", _LAUNCHER, *command], capture_output=True)
    if done.returncode:
        sys.exit(f"this failed: {' '.join(command)}\n{done.stderr.decode()}")
    seconds, peak, cpu_seconds = map(float, done.stdout.split())
    return Cost(seconds, peak / _PER_MEGABYTE, cpu_seconds)


def cold_build(file: Path, *words: object) -> Cost:
    """`build` into a new file."""
    file.unlink(missing_ok=True)
    return cost("build", *words, "--db", file)


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))

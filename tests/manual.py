"""Runs the examples of a page of the manual, and compares what they print with what it shows."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE, STDOUT

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text()
    for page in (ROOT / "README.md", ROOT / "examples/README.md", *ROOT.glob("docs/*.md"))
}
BLOCK = re.compile(r"```(\w*)\n(.*?)```", re.S)
RUNNABLE = ("sh", "console", "python")
# -P keeps the copied folder corpusdb/ from hiding the package.
PYTHON = (sys.executable, "-P", "-u")
CORPUSDB = (*PYTHON, "-m", "corpusdb")
# These install or start what the tests have already.
SET_UP = ("make ", "pip ", "createdb ", "dask ")


def copy_bundled_files():
    """Make the current folder look like the top of the repository."""
    for folder in ("examples", "corpusdb/sample", "queries"):
        shutil.copytree(ROOT / folder, folder)


def is_shown(shown, printed):
    """Whether a text is as the manual shows it. `...` stands for any words, or alone any lines."""
    lines = (
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in (" ".join(line.split()) for line in shown.splitlines())
    )
    plain = "".join(" ".join(line.split()) + "\n" for line in printed.splitlines())
    return bool(re.fullmatch("".join(lines), plain))


def run_page(text):
    """Run each example in turn, in the current folder. Return how many outputs were compared."""
    compared = 0
    for kind, block in BLOCK.findall(text):
        if kind == "python":
            subprocess.run([*PYTHON, "-c", block], check=True)
        elif kind == "sh":
            for line in block.splitlines():
                _printed_by(line)
        elif kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                printed = _printed_by(line)
                assert not shown or is_shown(shown, printed), f"{line}\nprinted\n{printed}"
                compared += bool(shown)
    return compared


def _printed_by(line):
    assert set(re.findall(r"://(?:\S+@)?([\w.]+)", line)) <= {"127.0.0.1"}
    program, *words = shlex.split(line, comments=True)
    if line.startswith(SET_UP):
        return ""
    if program != "corpusdb":
        path = shutil.which(program) or pytest.skip(f"{program} is not installed")
        done = subprocess.run([path, *words], capture_output=True, check=True, text=True)
        assert done.stderr == "", line
        return done.stdout
    if words[0] == "review":
        return _links(words)
    # Unbuffered, so that rows and notes come in the order that a terminal shows.
    done = subprocess.run([*CORPUSDB, *words], stdout=PIPE, stderr=STDOUT, encoding="utf-8")
    assert done.returncode == 0, f"{line}\nprinted\n{done.stdout}"
    # The manual shows what a machine with WordNet prints.
    return re.sub(r"(?m)^warning: .*WordNet.*\n", "", done.stdout)


def _links(words):
    """Start `review` on a free port, and return its links as if they had the usual one."""
    command = [*CORPUSDB, *words, "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=PIPE, text=True) as server:
        links = [server.stdout.readline() for _ in range(words.count("--annotator"))]
        server.terminate()
    assert links and all("http://127.0.0.1:" in link for link in links)
    return re.sub(r":\d+/", ":8765/", "".join(links))

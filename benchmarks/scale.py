"""Prints the figures on scale: `python -m benchmarks.scale [growth|workers|queries]...`.

Each baseline is the same command on less data, on one core or on SQLite, in the same run.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median as middle
from typing import Any

from benchmarks import larger, server, shared
from benchmarks.measure import Cost, cold_build, cost, median
from corpusdb import Corpus

_ROUNDS = 3
_LEXICAL = ("--judge", "lexical")
_GROWTH = ("seconds", "with ten times as many", "times as long", "MB", "then", "times as much")
Rows = Iterator[list[str]]


def _grown(one: Cost, ten: Cost) -> list[str]:
    times = f"{one.seconds:.1f}", f"{ten.seconds:.1f}", f"{ten.seconds / one.seconds:.1f}"
    return [*times, f"{one.megabytes:.0f}", f"{ten.megabytes:.0f}", f"{ten[1] / one[1]:.2f}"]


def _in_turn(*calls: Callable[[], Cost]) -> list[Cost]:
    """The median of each, taken in turn so that a busy machine slows them alike."""
    rounds = [[call() for call in calls] for _ in range(_ROUNDS)]
    return [median(list(own)) for own in zip(*rounds, strict=True)]


def _growth_rows(folder: Path) -> Rows:
    for what, make in (("docsets", larger.more_docsets), ("documents", larger.more_documents)):
        inputs = [make(folder / f"{what}{times}", times) for times in (1, 10)]
        files = [each.with_suffix(".db") for each in inputs]
        builds = _in_turn(*(partial(cold_build, *pair) for pair in zip(files, inputs, strict=True)))
        yield [what, "`build`", *_grown(*builds)]
        for *words, to in (
            ("export", "sentences", "--split", "80/10/10", "a.jsonl"),
            ("export", "pairs", "a.jsonl"),
            ("report", "a.html"),
        ):
            calls = (partial(cost, *words, "--to", folder / to, "--db", file) for file in files)
            yield [what, f"`{' '.join(words[:2])}`", *_grown(*_in_turn(*calls))]


def growth(folder: Path) -> None:
    shared.table(("more", "command", *_GROWTH), _growth_rows(folder))


def _autolabel(built: Path, *words: object) -> Cost:
    (file := built.with_name("copy.db")).write_bytes(built.read_bytes())
    return cost("autolabel", *_LEXICAL, "--db", file, *words)


def _on_dask(call: Callable[..., Cost]) -> Cost:
    """With a cluster of its own, since even an idle one takes time from the other runs."""
    with server.local_cluster(2, threads=1) as cluster:
        return call("--scheduler", cluster.scheduler_address)


def _worker_rows(folder: Path) -> Rows:
    file, ten = folder / "duc.db", larger.more_docsets(folder / "ten", 10)
    cases: dict[str, Callable[..., Cost]] = {
        "`build`, ten times DUC 2006": partial(cold_build, file, ten),
        "`build`, DUC 2006 and 2007": partial(cold_build, file, *shared.DUC),
        "`autolabel --judge lexical` of that": partial(_autolabel, file),
    }
    for name, call in cases.items():
        one, two = _in_turn(partial(call, "--jobs", 1), partial(call, "--jobs", 2))
        others = ((f"{s:.1f}", f"{one.seconds / s:.2f}") for s, *_ in (two, _on_dask(call)))
        yield [name, f"{one.seconds:.1f}", *chain(*others)]


def workers(folder: Path) -> None:
    head = "command", "seconds", "`--jobs 2`", "times faster", "two Dask workers", "times faster"
    shared.table(head, _worker_rows(folder))


def _seconds(call: Callable[[], Any]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def _query_rows(corpora: list[Corpus]) -> Rows:
    paths = shared.DATA, shared.ANSWERS / "ottawa"
    builds = [_seconds(partial(corpus.build, paths, ottawa=True)) for corpus in corpora]
    yield ["the `build` itself", *(f"{seconds:.2f}" for seconds in builds), ""]
    for name in (row["name"] for row in Corpus.named_queries()):
        times = (middle(_seconds(partial(c.query, name)) for _ in range(_ROUNDS)) for c in corpora)
        is_same = corpora[0].query(name) == corpora[1].query(name)
        yield [f"`{name}`", *(f"{seconds:.2f}" for seconds in times), "yes" if is_same else "no"]


def queries(folder: Path) -> None:
    with server.running(server.find_initdb() or sys.exit(server.MISSING)) as postgres:
        corpora = [Corpus(folder / "all.db"), Corpus(postgres.new_database())]
        shared.table(("query", "SQLite", "PostgreSQL", "same rows"), _query_rows(corpora))


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    for part in (growth, workers, queries):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder))


if __name__ == "__main__":
    main()

"""Prints how well each judge agrees with people, and what it costs, beside release 0.5.0.

`python -m benchmarks.judges [DATA...]` takes names such as `RoSE`. Two commands run at a
time, each in a new corpus on one core. Their CPU time includes loading the models.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks import shared
from benchmarks.measure import cost, released_checkout
from benchmarks.people import (
    DATA,
    People,
    docset_correlations,
    interval,
    people_of,
    system_correlation,
)
from benchmarks.shared import table
from corpusdb import Corpus

_PLAIN = ("--no-precedents",)
_OURS = {
    "ROUGE-2": ("--metric", "rouge-2"),
    "lexical": ("--similarity", "lexical"),
    "`--no-entailment`": ("--no-entailment",),
    "default": ("--entailment",),
}
_ABSTRACTIVE = "REALSumm, abstractive"
_BINS = (0.1, 0.3, 0.5, 0.7, 0.9)


class Run(NamedTuple):
    """A command's CPU seconds, its scores, and its probability of each SCU in each summary."""

    seconds: float
    scores: dict[tuple[str, str], float]
    chances: dict[tuple[str, str, int], float]


def _listing_all(coefficients: Path, to: Path) -> Path:
    """Copy coefficients with no thresholds, so that each probability is stored."""

    def lowered(fields: dict[str, object]) -> dict[str, object]:
        return fields | {key: 0 for key in fields if key.endswith("threshold")}

    to.write_text(json.dumps(json.loads(coefficients.read_text(), object_hook=lowered)))
    return to


def _run(built: Path, words: Sequence[object], checkout: Path | None = None) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        file = shutil.copy(built, folder)
        seconds = cost("score", *words, "--db", file, checkout=checkout).cpu_seconds
        with closing(sqlite3.connect(file)) as plain:
            scores = plain.execute("SELECT docset, summary, score FROM summary_metric")
            found = "SELECT docset, summary, scu_uid, confidence FROM summary_scu_auto"
            return Run(
                seconds,
                {row[:2]: row[2] for row in scores},
                {row[:3]: row[3] for row in plain.execute(found)},
            )


def _figures(people: People, run: Run) -> NDArray[np.float64]:
    """Return each docset's correlation or, with one summary a docset, that of its SCUs."""
    if people.scores:
        return docset_correlations(people.scores, run.scores)
    theirs, ours = ({(k[0], str(k[2])): v for k, v in each.items()} for each in _pairs(people, run))
    return docset_correlations(theirs, ours)


def _pairs(people: People, run: Run) -> tuple[dict[tuple[str, str, int], float], ...]:
    return people.verdicts, {key: run.chances.get(key, 0) for key in people.verdicts}


def _calibration(name: str, people: People, run: Run) -> list[str]:
    truth, chances = (np.array([*each.values()]) for each in _pairs(people, run))
    bins = np.digitize(chances, _BINS)
    counts, *sums = (np.bincount(bins, each, len(_BINS) + 1) for each in (None, chances, truth))
    means, error = np.transpose(sums / counts), np.abs(sums[0] - sums[1]).sum() / len(bins)
    return [name, *(f"{ours:.2f} / {theirs:.2f}" for ours, theirs in means), f"{error:.3f}"]


def _measure(folder: Path, names: Sequence[str]) -> Iterator[tuple[str, People, dict[str, Run]]]:
    checkout = released_checkout(folder)
    old, new = (
        ("--model", _listing_all(root / "corpusdb/metrics/auto.json", folder / f"{n}.json"))
        for n, root in enumerate((checkout, Path(__file__).parents[1]))
    )
    with ThreadPoolExecutor(2) as pool:
        jobs, people = defaultdict[str, dict[str, Future[Run]]](dict), {}
        for number, name in enumerate(names):
            before, now = folder / f"{number}-released.db", folder / f"{number}.db"
            cost("build", path := DATA[name](folder), "--db", before, checkout=checkout)
            (corpus := Corpus(now)).build(path)
            people[name] = people_of(name, corpus)
            cases = {name: _PLAIN} | ({f"{name}, precedents": ()} if "DUC" in name else {})
            released = pool.submit(_run, before, old, checkout)
            for case, flags in cases.items():
                people[case], jobs[case]["0.5.0"] = people[name], released
                for judge, words in _OURS.items():
                    more = () if "--metric" in words else (*new, *flags)
                    # SummHay has verdicts on SCUs alone, and no references for ROUGE.
                    if more or people[name].scores:
                        jobs[case][judge] = pool.submit(_run, now, (*words, *more))
        if "REALSumm" in jobs:
            scores = {k: v for k, v in people["REALSumm"].scores.items() if k[1].startswith("abs")}
            people[_ABSTRACTIVE], jobs[_ABSTRACTIVE] = People(scores, {}), jobs["REALSumm"]
        for case, runs in jobs.items():
            yield case, people[case], {judge: run.result() for judge, run in runs.items()}


def _report(name: str, people: People, runs: dict[str, Run]) -> None:
    figures = {judge: _figures(people, run) for judge, run in runs.items()}
    rows = (
        [
            judge,
            interval(figures[judge]),
            interval(figures[judge] - figures["0.5.0"]),
            f"{system_correlation(people.scores, run.scores):.3f}" if people.scores else "",
            f"{run.seconds:.0f}",
            f"{run.seconds / runs['0.5.0'].seconds:.2f}",
        ]
        for judge, run in runs.items()
    )
    table([name, "r", "gain", "system-level r", "CPU seconds", "times 0.5.0's"], rows)
    if people.verdicts:
        head = ["probability / people", *(f"under {edge}" for edge in _BINS), "the rest", "error"]
        table(head, (_calibration(judge, people, runs[judge]) for judge in ("0.5.0", "default")))


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        for measured in _measure(Path(folder), sys.argv[1:] or list(DATA)):
            _report(*measured)


if __name__ == "__main__":
    main()

"""Prints how well each judge agrees with people, and what it costs, beside ROUGE-2.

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
from benchmarks.measure import cost
from benchmarks.people import (
    DATA,
    People,
    docset_correlations,
    interval,
    people_of,
    system_correlation,
    unseen_coefficients,
)
from benchmarks.shared import table
from corpusdb import Corpus

_PLAIN = ("--no-precedents",)
_OURS = {
    "ROUGE-2": ("--metric", "rouge-2"),
    "lexical": ("--judge", "lexical"),
    "embedding": ("--judge", "embedding"),
    "default": ("--judge", "entailment"),
}
_ABSTRACTIVE = "REALSumm, abstractive"
_BINS = (0.1, 0.3, 0.5, 0.7, 0.9)


class Scoring(NamedTuple):
    """A command's CPU seconds, its scores, and its probability of each SCU in each summary."""

    seconds: float
    scores: dict[tuple[str, str], float]
    chances: dict[tuple[str, str, int], float]


def _listing_all(file: Path) -> Path:
    """Take the thresholds out of a file of coefficients, so that each probability is stored."""

    def lowered(fields: dict[str, object]) -> dict[str, object]:
        return fields | {key: 0 for key in fields if key.endswith("threshold")}

    file.write_text(json.dumps(json.loads(file.read_text(), object_hook=lowered)))
    return file


def _score(built: Path, words: Sequence[object]) -> Scoring:
    with tempfile.TemporaryDirectory() as folder:
        file = shutil.copy(built, folder)
        seconds = cost("score", *words, "--db", file).cpu_seconds
        with closing(sqlite3.connect(file)) as plain:
            scores = plain.execute("SELECT docset, summary, score FROM summary_metric")
            found = "SELECT docset, summary, scu_uid, confidence FROM summary_scu_auto"
            return Scoring(
                seconds,
                {row[:2]: row[2] for row in scores},
                {row[:3]: row[3] for row in plain.execute(found)},
            )


def _figures(people: People, scoring: Scoring) -> NDArray[np.float64]:
    """Return each docset's correlation or, with one summary a docset, that of its SCUs."""
    if people.scores:
        return docset_correlations(people.scores, scoring.scores)
    theirs, ours = (
        {(k[0], str(k[2])): v for k, v in each.items()} for each in _pairs(people, scoring)
    )
    return docset_correlations(theirs, ours)


def _pairs(people: People, scoring: Scoring) -> tuple[dict[tuple[str, str, int], float], ...]:
    return people.verdicts, {key: scoring.chances.get(key, 0) for key in people.verdicts}


def _calibration(name: str, people: People, scoring: Scoring) -> list[str]:
    truth, chances = (np.array([*each.values()]) for each in _pairs(people, scoring))
    bins = np.digitize(chances, _BINS)
    counts, *sums = (np.bincount(bins, each, len(_BINS) + 1) for each in (None, chances, truth))
    means, error = np.transpose(sums / counts), np.abs(sums[0] - sums[1]).sum() / len(bins)
    return [name, *(f"{ours:.2f} / {theirs:.2f}" for ours, theirs in means), f"{error:.3f}"]


def _measure(
    folder: Path, names: Sequence[str]
) -> Iterator[tuple[str, People, dict[str, Scoring]]]:
    with ThreadPoolExecutor(2) as pool:
        jobs, people = defaultdict[str, dict[str, Future[Scoring]]](dict), {}
        for number, name in enumerate(names):
            (corpus := Corpus(built := folder / f"{number}.db")).build(DATA[name](folder))
            people[name] = people_of(name, corpus)
            model = "--model", _listing_all(unseen_coefficients(built))
            cases = {name: _PLAIN} | ({f"{name}, precedents": ()} if "DUC" in name else {})
            for case, flags in cases.items():
                people[case] = people[name]
                for judge, words in _OURS.items():
                    more = () if "--metric" in words else (*model, *flags)
                    # SummHay has verdicts on SCUs alone, and no references for ROUGE.
                    if more or people[name].scores:
                        jobs[case][judge] = pool.submit(_score, built, (*words, *more))
        if "REALSumm" in jobs:
            scores = {k: v for k, v in people["REALSumm"].scores.items() if k[1].startswith("abs")}
            people[_ABSTRACTIVE], jobs[_ABSTRACTIVE] = People(scores, {}), jobs["REALSumm"]
        for case, own in jobs.items():
            yield case, people[case], {judge: job.result() for judge, job in own.items()}


def _report(name: str, people: People, scorings: dict[str, Scoring]) -> None:
    figures = {judge: _figures(people, scoring) for judge, scoring in scorings.items()}
    # On SummHay, which has no ROUGE-2, the first is `lexical`.
    baseline = next(iter(scorings))
    rows = (
        [
            judge,
            interval(figures[judge]),
            interval(figures[judge] - figures[baseline]),
            f"{system_correlation(people.scores, scoring.scores):.3f}" if people.scores else "",
            f"{scoring.seconds:.0f}",
            f"{scoring.seconds / scorings[baseline].seconds:.1f}",
        ]
        for judge, scoring in scorings.items()
    )
    table([name, "r", f"gain on {baseline}", "system-level r", "CPU seconds", "times"], rows)
    if people.verdicts:
        head = ["probability / people", *(f"under {edge}" for edge in _BINS), "the rest", "error"]
        table(head, [_calibration("default", people, scorings["default"])])


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        for measured in _measure(Path(folder), sys.argv[1:] or list(DATA)):
            _report(*measured)


if __name__ == "__main__":
    main()

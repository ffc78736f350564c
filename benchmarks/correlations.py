"""Sets `correlate` beside nlpstats (Deutsch et al. 2021): its values, intervals, p and time.

Both compare ROUGE-2 with people, and test it against ROUGE-1, on TAC 2008 and REALSumm. A second
table has how the time of `correlate` grows with the systems, on random scores.
"""

import sys
import tempfile
import time
import timeit
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from nlpstats import correlations as nlpstats

from benchmarks import shared
from benchmarks.people import DATA, people_of
from corpusdb import Corpus
from corpusdb.metrics import correlation
from corpusdb.metrics.significance import Array

RESAMPLES = 200
_MEASURES = [(level.replace("summary", "input"), name) for level, name in correlation.MEASURES]


def tables(name: str, folder: Path) -> list[Array]:
    """Return a data set's scores by ROUGE-2, by ROUGE-1 and by people."""
    (corpus := Corpus(folder / "corpus.db")).build(DATA[name](folder))
    scored = (corpus.score(metric=metric) for metric in ("rouge-2", "rouge-1"))
    ours = ({(row["docset"], row["summary"]): row["score"] for row in rows} for rows in scored)
    return correlation.tables_of(*ours, people_of(name, corpus).scores)


def with_gaps(*whole: Array) -> list[Array]:
    """Return tables with a tenth of their cells missing, and a constant column in each."""
    gaps, spoilt = np.random.default_rng(0).random(whole[0].shape) < 0.1, np.array(whole)
    for number, table in enumerate(spoilt):
        table[:, number] = 0.1
    return list(np.where(gaps, np.nan, spoilt))


def by_nlpstats(function: str, *arguments: Any, **options: Any) -> list[Any]:
    """Return what one of its functions gives for each measure."""
    with warnings.catch_warnings(action="ignore"):
        call = getattr(nlpstats, function)
        return [call(*arguments, *measure, **options) for measure in _MEASURES]


def _row(one: Array, other: Array, people: Array) -> list[str]:
    start = time.process_time()
    values = correlation.correlations(one, people)
    ends = correlation.intervals(one, people, RESAMPLES, 0)
    ps = correlation.difference_ps(one, other, people, RESAMPLES, 0)
    middle, draws = time.process_time(), {"n_resamples": RESAMPLES}
    np.random.seed(0)
    theirs = by_nlpstats("correlate", one, people)
    drawn = by_nlpstats("bootstrap", one, people, resampling_method="both", **draws)
    tests = by_nlpstats("permutation_test", one, other, people, permutation_method="both", **draws)
    return [
        f"{np.abs(values - theirs).max():.0e}",
        f"{np.abs(ends - [each[:2] for each in drawn]).mean():.3f}",
        f"{np.abs(ps - [each.pvalue for each in tests]).mean():.3f}",
        f"{(time.process_time() - middle) / (middle - start):.1f}",
    ]


def _seconds(systems: int, docsets: int = 50) -> float:
    """Return the least CPU time of three runs of `correlate` on random scores."""
    people, noise = np.random.default_rng(0).random((2, systems, docsets))
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "people.csv"), Path(folder, "metric.csv")
        for file, table in zip(files, (people.round(2), people + noise), strict=True):
            lines = (f"d{at[1]},s{at[0]},{score}\n" for at, score in np.ndenumerate(table))
            file.write_text("docset,system,score\n" + "".join(lines))
        call = partial(Corpus().correlate, people=files[0], scores=files[1], resamples=RESAMPLES)
        return min(timeit.repeat(call, timer=time.process_time, number=1, repeat=3))


def growth() -> None:
    """Print how many times as long ten times the systems take."""
    rows = []
    for systems in (10, 20, 50):
        few, many = _seconds(systems), _seconds(10 * systems)
        rows.append([str(systems), f"{few:.2f}", f"{many:.2f}", f"{many / few:.1f}"])
    shared.table(["systems", "CPU seconds", "with ten times as many", "ratio"], rows)


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    rows = []
    for name in ("TAC 2008", "REALSumm"):
        with tempfile.TemporaryDirectory() as folder:
            whole = tables(name, Path(folder))
        rows += [[name, *_row(*whole)], [f"{name}, with gaps", *_row(*with_gaps(*whole))]]
    head = ["greatest gap in values", "mean gap in intervals", "in p", "times as fast"]
    shared.table(["data", *head], rows)
    growth()


if __name__ == "__main__":
    main()

"""Prints the figures on data sets: `python -m benchmarks.data_set [speed|whole]...`.

The baseline of the speed is a plain script of PreSumm's greedy oracle, timed in the same run.
"""

import sys
import tempfile
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import pyarrow.parquet

from benchmarks import larger, shared
from benchmarks.measure import Cost, cost
from corpusdb import Corpus

_LEXICAL = ("--judge", "lexical")
_LABELLING = ("--autolabel", *_LEXICAL)
_CNN_DAILYMAIL = 312_000


def _shards(folder: Path, count: int) -> Path:
    """Parquet files of 10,000 rows in groups of 1,000, as Hugging Face has them."""
    (to := folder / f"news{count}").mkdir()
    rows = larger.articles(count)
    for number, shard in enumerate(iter(lambda: list(islice(rows, 10_000)), [])):
        table, file = pyarrow.Table.from_pylist(shard), to / f"train-{number:05}.parquet"
        pyarrow.parquet.write_table(table, file, row_group_size=1_000)
    return to


def _through(shards: Path, *words: object, db: str = "db") -> list[Cost]:
    return [
        cost("build", shards, *words, "--db", f"{shards}.{db}"),
        cost("export", "extractive", "--to", f"{shards}-{db}/", "--db", f"{shards}.{db}"),
    ]


def _rows(name: str, shards: Path) -> Iterator[list[str]]:
    plain = cost(shards, f"{shards}.jsonl", module="benchmarks.presumm")
    for what, costs in {
        "a plain script of the oracle": [plain],
        "the oracle's labels": _through(shards, db="oracle"),
        "the lexical model's labels too": _through(shards, *_LABELLING),
    }.items():
        times = sum(each.cpu_seconds for each in costs) / plain.cpu_seconds
        seconds = " + ".join(f"{each.cpu_seconds:.1f}" for each in costs)
        yield [f"{name}, {what}", seconds, f"{times:.1f}", f"{max(c.megabytes for c in costs):.0f}"]


def _others(db: str) -> Iterator[list[str]]:
    queries = (("query", row["name"]) for row in Corpus.named_queries())
    for words in (("status",), ("report", "--to", f"{db}.html"), *queries):
        yield [f"`{' '.join(words[:2])}`", f"{cost(*words, '--db', db).seconds:.1f}"]


def speed(folder: Path) -> None:
    one, ten = (_shards(folder, count) for count in (1_000, 10_000))
    rows = chain(_rows("1,000", one), _rows("10,000", ten))
    shared.table(("articles", "CPU seconds", "times as long", "MB"), rows)
    text = sum(
        len((row["article"] + row["highlights"]).encode()) for row in larger.articles(10_000)
    )
    sizes = (f"{Path(f'{ten}.{db}').stat().st_size / text:.1f}" for db in ("oracle", "db"))
    print(f"The database, times its text, without and with model labels: {' and '.join(sizes)}\n")
    shared.table(("on 10,000 articles", "seconds"), _others(f"{ten}.db"))


def whole(folder: Path, count: int = 30_000) -> None:
    costs = _through(_shards(folder, count), *_LABELLING, "--jobs", 2)
    seconds = sum(each.seconds for each in costs)
    print(
        f"{count:,} articles with --jobs 2: {costs[0].seconds:.0f} + {costs[1].seconds:.0f} seconds"
        f" and {costs[0].megabytes:.0f} MB, so {seconds * _CNN_DAILYMAIL / count / 60:.0f} minutes"
        f" for {_CNN_DAILYMAIL:,}.\n"
    )


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    for part in (speed, whole):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder))


if __name__ == "__main__":
    main()

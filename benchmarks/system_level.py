"""Prints how well `auto` and ROUGE-2 rank DUC 2007's systems, as `correlate` finds it."""

import sys
import tempfile
from pathlib import Path

from benchmarks import shared
from corpusdb import Corpus


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        (corpus := Corpus(Path(folder, "duc.db"))).build(shared.DUC[1])
        rows = corpus.correlate(metric=["rouge-2", "auto"], precedents=False, jobs=2)
    figures = ("value", "low", "high", "p")
    shared.table(
        ["dataset", "metric", *figures],
        (
            [row["dataset"], row["metric"], *(f"{row[name]:.3f}" for name in figures)]
            for row in rows
            if (row["level"], row["coefficient"]) == ("system", "pearson")
        ),
    )


if __name__ == "__main__":
    main()

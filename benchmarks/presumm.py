"""Labels articles as PreSumm's greedy oracle does (Liu and Lapata 2019), in a plain script.

`python -m benchmarks.presumm FOLDER FILE` reads Parquet shards and writes JSONL. The sentence
splitter is corpusdb's.
"""

import json
import re
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import pyarrow.parquet

from corpusdb.text.sentences import sentence_spans


def _grams(text: str) -> tuple[set[object], set[object]]:
    words = re.sub(r"[^a-z0-9\s]", "", text.lower()).split()
    return set(words), set(pairwise(words))


def _f(found: set[object], wanted: set[object]) -> float:
    hits = len(found & wanted)
    precision, recall = hits / max(len(found), 1), hits / max(len(wanted), 1)
    return 2 * (precision * recall / (precision + recall + 1e-8))


def greedy(sentences: Sequence[str], reference: str) -> list[int]:
    """Return up to three sentences, each the one that adds most to ROUGE-1 and ROUGE-2 F."""
    wanted, grams, chosen = _grams(reference), list(map(_grams, sentences)), list[int]()

    def value(numbers: list[int]) -> float:
        return sum(_f(set().union(*(grams[n][k] for n in numbers)), wanted[k]) for k in (0, 1))

    for _ in range(3):
        chosen = max([chosen, *([*chosen, n] for n in range(len(grams)))], key=value)
    return chosen


def main(folder: str, to: str) -> None:
    with open(to, "w") as stream:
        for file in sorted(Path(folder).iterdir()):
            for batch in pyarrow.parquet.ParquetFile(file).iter_batches(200):
                for row in batch.to_pylist():
                    sentences = [row["article"][a:b] for a, b in sentence_spans(row["article"])]
                    labels = greedy(sentences, row["highlights"])
                    print(json.dumps({"sentences": sentences, "labels": labels}), file=stream)


if __name__ == "__main__":
    main(*sys.argv[1:])

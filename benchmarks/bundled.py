"""Ranks the bundled summarizer and two baselines on SPARK's topics, which it has not seen."""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks import shared, spark
from corpusdb import Corpus

_WORDS = 200


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    summaries = {row["id"]: row["summary"] for row in map(json.loads, spark.TABLE.open())}
    with tempfile.TemporaryDirectory() as folder:
        topics, outputs = Path(folder, "spark.jsonl"), Path(folder, "outputs.json")
        lines = (
            json.dumps(topic | {"references": [summaries[topic["docset"]]]})
            for topic in map(json.loads, spark.UNITS.open())
        )
        topics.write_text("\n".join(lines))
        (corpus := Corpus(Path(folder, "corpus.db"))).build(topics)
        systems = ("pi-best", "lead", "lexrank")
        rows = [row for name in systems for row in corpus.summarize(system=name, words=_WORDS)]
        outputs.write_text(json.dumps(rows))
        result = corpus.evaluate(outputs, metric=["auto", "rouge-2"], baseline="pi-best", jobs=2)
        print(result.markdown())


if __name__ == "__main__":
    main()

"""Prints checks of the penalty for length, `--missed`, and `multilingual`."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import shared
from benchmarks.people import (
    DATA,
    ROSE,
    docset_correlations,
    interval,
    people_of,
    unseen_coefficients,
)
from benchmarks.shared import table
from corpusdb import Corpus
from corpusdb.metrics.metric import MetricInput
from corpusdb.metrics.normalized import length_penalty
from corpusdb.records import TargetPyramid


def normalized(folder: Path) -> None:
    rows = list(map(json.loads, ROSE.read_text().splitlines()))
    theirs, errors = {}, []
    for row in rows:
        given = MetricInput("", [row["reference"]], TargetPyramid((), 1), {}, "", False)
        for system, said in row["annotations"].items():
            theirs[row["example_id"], system] = said["normalized_acu"]
            ours = said["acu"] * length_penalty(row["system_outputs"][system], given)
            errors.append(abs(ours - said["normalized_acu"]))
    table(["people's ACU score with our penalty: mean error"], [[f"{np.mean(errors):.4f}"]])
    (corpus := Corpus(folder / "rose.db")).build(DATA["RoSE"](folder))
    pasted = ({"docset": row["example_id"], "summary": row["source"]} for row in rows)
    (file := folder / "pasted.jsonl").write_text("\n".join(map(json.dumps, pasted)))
    corpus.evaluate(file, metric="rouge-1")
    figures = []
    for metric in ("auto", "auto-normalized"):
        ranking = corpus.evaluate(metric=metric, judge="embedding")
        (rank,) = (row["rank"] for row in ranking if row["system"] == "pasted")
        scored = corpus.score(metric=metric, judge="embedding")
        r = docset_correlations(theirs, {(r["docset"], r["summary"]): r["score"] for r in scored})
        figures.append([metric, interval(r), f"{rank} of {len(ranking)}"])
    table(["RoSE, embedding", "r with normalized_acu", "rank of the pasted article"], figures)


def missed(folder: Path) -> None:
    (corpus := Corpus(file := folder / "pyrxsum.db")).build(DATA["PyrXSum"](folder))
    said, model = people_of("PyrXSum", corpus).verdicts, unseen_coefficients(file)
    lacking, rows = sum(share == 0 for share in said.values()), []
    for judge in ("lexical", "entailment"):
        listed = corpus.evaluate(
            missed=True, top=len(said), metric="auto", judge=judge, model=model
        )
        right = sum(said[row["docset"], row["system"], row["scu_uid"]] == 0 for row in listed)
        rows.append([judge, f"{right / len(listed):.3f}", f"{right / lacking:.3f}"])
    rows.append(["every SCU", f"{lacking / len(said):.3f}", "1"])
    table(["--missed on PyrXSum", "precision", "recall"], rows)


def multilingual(folder: Path) -> None:
    (corpus := Corpus(folder / "multilingual.db")).build(DATA["PyrXSum"](folder))
    scores = {(r["docset"], r["summary"]): r["score"] for r in corpus.score(judge="multilingual")}
    r = docset_correlations(people_of("PyrXSum", corpus).scores, scores)
    table(["multilingual on PyrXSum: r"], [[interval(r)]])


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        normalized(Path(folder))
        missed(Path(folder))
        multilingual(Path(folder))


if __name__ == "__main__":
    main()

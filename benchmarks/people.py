"""The data sets with people's scores, and how well other scores agree with those."""

import csv
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks import shared
from corpusdb import Corpus
from corpusdb.db.database import Database
from corpusdb.judges.judge import fingerprints
from corpusdb.judges.regression.coefficient_file import read_coefficients
from corpusdb.metrics.correlation import MEASURES, correlations, docset_pearsons, tables_of
from corpusdb.metrics.significance import mean_interval
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import select_docsets

_OPEN, _ANSWERS = shared.SHARED / "open", shared.ANSWERS / "open"
ROSE = _OPEN / "rose" / "cnndm_protocol.jsonl"
_COVERAGE = {"fully_covered": 1.0, "partially_covered": 0.5, "not_covered": 0.0}
_VERDICTS = """
    SELECT docset, peer, scu.scu_uid, avg(CASE WHEN EXISTS (
        SELECT 1 FROM contributor
        WHERE annotation_id = peer_score.annotation_id AND scu_uid = scu.scu_uid
    ) THEN 1.0 ELSE 0 END) AS share
    FROM peer_score JOIN scu_weight AS scu USING (dataset, docset) GROUP BY 1, 2, 3
"""
Scores = Mapping[tuple[str, str], float]
"""By docset and summary."""


class People(NamedTuple):
    """People's scores of summaries, and their verdicts on each SCU. Either may be empty."""

    scores: Scores
    verdicts: dict[tuple[str, str, int], float]


def _lines(file: Path) -> list[Any]:
    return list(map(json.loads, file.read_text().splitlines()))


def _rose(folder: Path) -> Path:
    """RoSE's judged summaries, in the JSONL form."""
    with (file := folder / "rose.jsonl").open("w") as stream:
        for row in _lines(ROSE):
            peers = [
                {"id": name, "text": row["system_outputs"][name]} for name in row["annotations"]
            ]
            line = {"docset": row["example_id"], "references": [row["reference"]], "peers": peers}
            print(json.dumps(line | {"scus": row["reference_acus"]}), file=stream)
    return file


def _summhay(folder: Path) -> Path:
    """Every second set of SummHay's SCUs. The others served to define `has_short_labels`."""
    rows = _lines(_OPEN / "summhay" / "docsets.jsonl")
    held_out = sorted({tuple(row["scus"]) for row in rows})[1::2]
    kept = (row for row in rows if tuple(row["scus"]) in held_out)
    (file := folder / "summhay.jsonl").write_text("\n".join(map(json.dumps, kept)))
    return file


DATA: dict[str, Callable[[Path], Path]] = {
    "PyrXSum": lambda _: _OPEN / "pyrxsum",
    "RoSE": _rose,
    "REALSumm": lambda _: shared.REALSUMM,
    "TAC 2008": lambda _: _OPEN / "tac2008",
    "DUC 2007": lambda _: shared.DUC[1],
    "SummHay": _summhay,
}
"""What to build for each, given a folder to write in."""


def people_of(name: str, corpus: Corpus) -> People:
    """Return people's judgements of a data set, from the corpus of it or from `answers/`."""
    if name == "RoSE":
        judged = ((row["example_id"], row["annotations"]) for row in _lines(ROSE))
        return People({(key, s): its[s]["acu"] for key, its in judged for s in its}, {})
    if name == "TAC 2008":
        rows = csv.DictReader((_ANSWERS / "tac2008-scores.csv").read_text().splitlines())
        return People({(row["docset"], row["system"]): float(row["score"]) for row in rows}, {})
    if name == "SummHay":
        peer = {row["docset"]: row["peer"] for row in corpus.query("SELECT * FROM summary_score")}
        verdicts = {
            (row["docset"], peer[row["docset"]], row["scu_uid"]): _COVERAGE[row["coverage"]]
            for row in _lines(_ANSWERS / "summhay-coverage.jsonl")
            if row["docset"] in peer
        }
        return People({}, verdicts)
    means = "SELECT docset, peer, avg(modified_score) AS score FROM peer_score GROUP BY 1, 2"
    return People(
        {(row["docset"], row["peer"]): row["score"] for row in corpus.query(means)},
        {(r["docset"], r["peer"], r["scu_uid"]): r["share"] for r in corpus.query(_VERDICTS)},
    )


def unseen_coefficients(built: Path) -> Path:
    """Write the bundled coefficients that saw no docset of a corpus to a file beside it."""
    file = read_coefficients(None)
    with Database(str(built)).read() as connection:
        golds = (load_gold_standard(connection, each.id) for each in select_docsets(connection))
        prints = (fingerprints(g.pyramid, (each.text for each in g.references)) for g in golds)
        # A data set that was fitted on must be one fold.
        (fold,) = set(map(file.fold_of, prints)) - {0} or {0}
    tiers = {tier: [sets[fold]] for tier, sets in file.tiers.items()}
    (to := built.with_suffix(".json")).write_text(replace(file, folds=[], tiers=tiers).to_json())
    return to


def docset_correlations(theirs: Scores, ours: Scores) -> NDArray[np.float64]:
    """Return Pearson's r in each docset where people's scores differ.

    It is 0 if ours all tie, so that every metric is measured on the same docsets.
    """
    people, metric = tables_of(theirs, ours)
    differ = ~np.isnan(docset_pearsons(people, people))
    return np.nan_to_num(docset_pearsons(metric, people))[differ]


def system_correlation(theirs: Scores, ours: Scores) -> float:
    """Return Pearson's r of the systems' means, or NaN unless they all have the same docsets."""
    tables = tables_of(ours, theirs)
    value = correlations(*tables)[MEASURES.index(("system", "pearson"))]
    return np.nan if np.isnan(tables).any() else float(value)


def interval(values: NDArray[np.float64]) -> str:
    """Return the mean over docsets, with half the width of its 95% bootstrap interval."""
    low, high = mean_interval(values, 10_000, 0)
    return f"{values.mean():.3f}±{(high - low) / 2:.3f}"

"""Fits `corpusdb/labelling/linker.json`.

Pyramids of several references get their weights from DUC 2006's judged pairs, and the rest from
every other topic of SPARK. `benchmarks.links` reports on other data.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from benchmarks import shared, spark
from corpusdb import Corpus
from corpusdb.db.database import Database
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims, fingerprints
from corpusdb.judges.regression.fitting import best_threshold, regress
from corpusdb.judges.regression.weights import log_odds
from corpusdb.judges.spec import JudgeSpec
from corpusdb.labelling.linker import WEIGHTS, Linker, context
from corpusdb.matching.records import Sentence
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import docset_rows, select_docsets
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.records import TargetPyramid


class Judged(NamedTuple):
    """A docset, and people's verdict on each sentence and SCU: 1, 0, or NaN for none."""

    name: str
    sentences: list[Sentence]
    pyramid: TargetPyramid
    truth: NDArray[np.float64]


def judged_docsets(file: Path) -> Iterator[Judged]:
    people = spark.Spark()
    with Database(str(file)).read() as connection:
        for docset in select_docsets(connection):
            sentences = load_sentences(connection, docset.id)
            pyramid, name = load_gold_standard(connection, docset.id).pyramid, docset.docset
            if name in people.chosen_on:
                marked = people.marked(name, (each.text for each in sentences))
                truth = [[float(scu.uid in own) for scu in pyramid.scus] for own in marked]
            elif rows := docset_rows(connection, "sentence_pair", docset, [], shared.IS_JUDGED):
                said = {(r["sentence_id"], r["scu_uid"]): r["label"] == "positive" for r in rows}
                truth = [[said.get((s.id, u.uid), np.nan) for u in pyramid.scus] for s in sentences]
            else:
                continue
            yield Judged(name, sentences, pyramid, np.array(truth, float))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Corpus(file := Path(folder, "both.db")).build(shared.DUC[0], spark.UNITS)
        docsets = list(judged_docsets(file))
    tables: dict[str, list[NDArray[np.float64]]] = {}
    for linker in (Linker(make_judge(JudgeSpec((each,)), [])) for each in ("lexical", "embedding")):
        for _, sentences, pyramid, truth in docsets:
            claims, texts = (
                Claims(pyramid, (), fingerprints(pyramid, ())),
                [each.text for each in sentences],
            )
            documents = [each.document_id for each in sentences]
            columns = context(linker.judged(texts, claims), texts, documents, pyramid)
            table = np.stack(np.broadcast_arrays(*columns.values(), truth), axis=-1)
            tables.setdefault(linker.case(pyramid), []).append(table[~np.isnan(truth)])
    fitted, names = {}, tuple(columns)
    for case, own in sorted(tables.items()):
        features, yes = (rows := np.concatenate(own))[:, :-1], rows[:, -1]
        weights = regress(names, features, yes, 1 - yes)
        odds = log_odds(weights, names, features)
        is_link = expit(odds) >= best_threshold(odds, yes, 1 - yes)
        f1 = 2 * yes[is_link].sum() / (yes.sum() + is_link.sum())
        # Half of F1 is best for calibrated probabilities (Lipton et al. 2014), and is steadier.
        fitted[case] = {**weights, "threshold": round(f1 / 2, 2)}
        print(case, f"F1 {f1:.3f}")
    WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()

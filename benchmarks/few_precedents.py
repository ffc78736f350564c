"""Prints how well each judge agrees with people on DUC 2007, given only five annotated peers.

Two groups of five peers are drawn in each docset. The first are the precedents of all the others,
and the second are theirs.
"""

import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import shared
from benchmarks.people import docset_correlations, interval, people_of
from corpusdb import Corpus
from corpusdb.db.database import Database
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims
from corpusdb.judges.regression.coefficient_file import TIERS
from corpusdb.judges.spec import JudgeSpec
from corpusdb.metrics.auto import auto_scorer
from corpusdb.pipeline.docset.gold_standard import GoldStandard, load_gold_standard
from corpusdb.pipeline.docset.needs import ANNOTATIONS, having
from corpusdb.pipeline.docset.selection import select_docsets

_FEW = 5


def _scores(tier: str, docset: str, gold: GoldStandard) -> dict[tuple[str, str], float]:
    judge, precedents = make_judge(JudgeSpec((tier,)), []), gold.precedents or ()
    texts, scores = {each.peer: each.text for each in precedents}, dict[tuple[str, str], float]()
    peers = random.Random(docset).sample(sorted(texts), len(texts))
    for judged, known in (peers[_FEW:], peers[:_FEW]), (peers[:_FEW], peers[_FEW : 2 * _FEW]):
        given = [each for each in precedents if each.peer in known]
        scorer = auto_scorer(judge, Claims(gold.pyramid, given))
        found = scorer([texts[peer] for peer in judged])
        scores |= {(docset, peer): each.score for peer, each in zip(judged, found, strict=True)}
    return scores


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
        (corpus := Corpus(file := Path(folder, "duc.db"))).build(shared.DUC[1])
        theirs, row = people_of("DUC 2007", corpus).scores, ["DUC 2007, 5 precedents"]
        with Database(str(file)).read() as connection:
            golds = {
                each.docset: load_gold_standard(connection, each.id, with_precedents=True)
                for each in having(connection, select_docsets(connection), ANNOTATIONS)
            }
        for tier in TIERS:
            found = pool.map(partial(_scores, tier), golds, golds.values())
            ours = {key: score for each in found for key, score in each.items()}
            row.append(interval(docset_correlations(theirs, ours)))
    shared.table(["data", *TIERS], [row])


if __name__ == "__main__":
    main()

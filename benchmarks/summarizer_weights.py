"""Fits the bundled `pi-best` on DUC 2006, DUC 2007 and REALSumm, and writes its weights.

A sentence's own score is its `model_score`. A DUC docset is learned whole, and also as a few of its
documents at a time with no topic statement, since that is what most people have.
"""

import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sqlalchemy import Connection

from benchmarks import shared
from corpusdb import Corpus
from corpusdb.db.database import Database
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.annotations import linked_scus
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.summarize import bundled
from corpusdb.pipeline.summarize.candidates import load_body
from corpusdb.pipeline.summarize.features import topic_of
from corpusdb.summarize import pi_best
from corpusdb.summarize.nested import make_plan

_FEW, _WORDS = 3, 150


def _lessons(connection: Connection, docset: StoredDocset) -> Iterator[dict[str, pi_best.Lesson]]:
    title, topic = topic_of(connection, docset.id)
    candidates, sentences = load_body(connection, docset, title)
    rows = {r["sentence_id"]: r for r in docset_rows(connection, "sentence_example", docset, [])}
    references = [each.text for each in load_reference_texts(connection, docset.id)]
    documents, linked = sorted({s.document for s in sentences}), linked_scus(connection, docset)
    few = [(documents[at : at + _FEW], "") for at in range(0, len(documents), 2 * _FEW)]
    for chosen, statement in [(documents, topic), *(few if len(documents) > _FEW else [])]:
        numbers = [n for n, each in enumerate(sentences) if each.document in chosen]
        ids = [candidates[n].ids[0] for n in numbers]
        scores, weights = (
            np.array([rows[key][name] for key in ids], float)
            for name in ("model_score", "weight_sum")
        )
        scus = [{scu.uid: scu.weight for scu in linked[key]} for key in ids]
        yield {
            name: pi_best.Lesson(
                bundled.described([sentences[n] for n in numbers], statement, embeds),
                *(_WORDS, scores / (np.nansum(scores) or 1), weights, scus, references),
            )
            for name, embeds in (("embedding", True), ("lexical", False))
        }


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    topics = defaultdict[str, list[list[pi_best.Lesson]]](list)
    with tempfile.TemporaryDirectory() as folder:
        (corpus := Corpus(file := Path(folder, "all.db"))).build(shared.DUC, shared.REALSUMM)
        corpus.autolabel(similarity="lexical")
        with Database(str(file)).read() as connection:
            docsets = needs.require_docsets(connection, (), (), needs.MODEL_LABELS)
            for docset in docsets:
                lessons = list(_lessons(connection, docset))
                for name in lessons[0]:
                    topics[name].append([each[name] for each in lessons])
    data: dict[str, object] = {"datasets": sorted({docset.dataset for docset in docsets})}
    plan = make_plan(len(docsets), 0)._replace(held_out=[None])
    for name, lessons_by_topic in topics.items():
        (fitted,) = pi_best.fit(lessons_by_topic, plan)
        data[name] = {key: round(weight, 6) for key, weight in fitted.weights.items()}
    bundled.FILE.write_text(json.dumps(data, indent=1) + "\n")


if __name__ == "__main__":
    main()

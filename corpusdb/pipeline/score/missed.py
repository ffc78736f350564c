"""`evaluate --missed`: the weightiest SCUs that each system left out, and where they are."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np
from sqlalchemy import Connection

from corpusdb.db.queries import Row
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims
from corpusdb.judges.spec import LEXICAL
from corpusdb.labelling.linker import Linker
from corpusdb.metrics.metric import Metric
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.entrants import Systems
from corpusdb.pipeline.score.system_scores import system_rows

_OF_SOURCE = ("sentence", "document", "position", "label_source")
COLUMNS = (
    *("system", "docset", "scu_uid", "weight", "scu_label", *_OF_SOURCE),
    *("found_by", "metric", "dataset"),
)


def missed_rows(runner: Runner, metric: Metric, systems: Systems, top: int) -> Iterator[Row]:
    """Yield each system's `top` missed SCUs. Of equal weights, those that others found go first."""
    docsets = list(next(iter(systems.values())))
    found = set()
    if metric.needs != "labels":
        found = {(s, d, row["scu_uid"]) for s, d, row in system_rows(runner, metric, systems, True)}
    with runner.database.read() as connection:
        for docset in docsets if metric.needs == "labels" else ():
            rows = docset_rows(connection, "contributor_source", docset, [])
            found |= {(r["peer"], docset, r["scu_uid"]) for r in rows if r["peer"] in systems}
        finders = Counter(each[1:] for each in found)
        scus: list[tuple[StoredDocset, Row]] = [
            (docset, row | {"found_by": finders[docset, row["scu_uid"]], "metric": metric.name})
            for docset in docsets
            for row in docset_rows(connection, "scu_weight", docset, ["scu_uid"])
        ]
        scus.sort(key=lambda each: (-each[1]["weight"], -each[1]["found_by"]))
        spec = metric.judge.spec if metric.judge else LEXICAL
        # As in `autolabel`, a slow judge leaves the links to its stand-in.
        if metric.judge and metric.judge.stand_in:
            spec = replace(spec, names=(metric.judge.stand_in,))
        sources = cache(partial(_sources, connection, Linker(make_judge(spec, []))))
        for system in systems:
            absent = [(d, row) for d, row in scus if (system, d, row["scu_uid"]) not in found]
            for docset, row in absent[:top]:
                source = sources(docset).get(row["scu_uid"], (None,) * len(_OF_SOURCE))
                yield row | {"system": system} | dict(zip(_OF_SOURCE, source, strict=True))


def _sources(
    connection: Connection, linker: Linker, docset: StoredDocset
) -> dict[int, tuple[object, ...]]:
    """Return each SCU's best sentence: by people's links, a model's stored ones, or the linker."""
    model = docset_rows(connection, "sentence_scu_auto", docset, ["probability", "sentence_id"])
    people = docset_rows(connection, "sentence_scu", docset, ["votes", "sentence_id"])
    rejected = docset_rows(
        connection, "sentence_pair", docset, [], "(label_source = 'corrected' OR verdicts_for > 0)"
    )
    judged = {(row["sentence_id"], row["scu_uid"]) for row in rejected}
    model = model or list(_linked(connection, linker, docset))
    return {
        row["scu_uid"]: (
            row["text"],
            row["document"],
            row["position"],
            row.get("label_source", "model"),
        )
        for row in (*(r for r in model if (r["sentence_id"], r["scu_uid"]) not in judged), *people)
    }


def _linked(connection: Connection, linker: Linker, docset: StoredDocset) -> Iterator[Row]:
    """Yield the links that `autolabel` would store, each SCU's likeliest last."""
    if not (sentences := load_sentences(connection, docset.id)):
        return
    claims = Claims(load_gold_standard(connection, docset.id).pyramid)
    rows = {
        row["sentence_id"]: row for row in docset_rows(connection, "sentence_label", docset, [])
    }
    texts, documents = [s.text for s in sentences], [s.document_id for s in sentences]
    table, least = linker.link(texts, documents, claims)
    for n, m in sorted(np.argwhere(table >= least).tolist(), key=lambda pair: table[*pair]):
        yield rows[sentences[n].id] | {
            "scu_uid": claims.pyramid.scus[m].uid,
            "label_source": "model",
        }

"""`evaluate --missed`: the weightiest SCUs that each system left out, and where they are."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from sqlalchemy import Connection

from corpusdb.db.queries import Row
from corpusdb.metrics.judges.choice import JudgeChoice
from corpusdb.metrics.metric import Metric
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.entrants import Systems
from corpusdb.pipeline.score.system_scores import system_rows

_OF_SOURCE = ("sentence", "document", "position", "label_source")
COLUMNS = (
    *("system", "docset", "scu_uid", "weight", "scu_label", *_OF_SOURCE),
    *("found_by", "metric", "dataset"),
)


def missed_rows(
    runner: Runner, metric: Metric, systems: Systems, top: int, choice: JudgeChoice
) -> Iterator[Row]:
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
        sources = cache(partial(_sources, connection, choice))
        for system in systems:
            absent = [(d, row) for d, row in scus if (system, d, row["scu_uid"]) not in found]
            for docset, row in absent[:top]:
                source = sources(docset).get(row["scu_uid"], (None,) * len(_OF_SOURCE))
                yield row | {"system": system} | dict(zip(_OF_SOURCE, source, strict=True))


def _sources(
    connection: Connection, choice: JudgeChoice, docset: StoredDocset
) -> dict[int, tuple[object, ...]]:
    """Return each SCU's best sentence: by people's links, a model's stored ones, or the judge."""
    model = docset_rows(connection, "sentence_scu_auto", docset, ["probability", "sentence_id"])
    people = docset_rows(connection, "sentence_scu", docset, ["votes", "sentence_id"])
    rejected = docset_rows(connection, "sentence_pair", docset, [], "label_source = 'corrected'")
    judged = {(row["sentence_id"], row["scu_uid"]) for row in rejected}
    model = model or list(_judged(connection, choice, docset))
    return {
        row["scu_uid"]: (
            row["text"],
            row["document"],
            row["position"],
            row.get("label_source", "model"),
        )
        for row in (*(r for r in model if (r["sentence_id"], r["scu_uid"]) not in judged), *people)
    }


def _judged(connection: Connection, choice: JudgeChoice, docset: StoredDocset) -> Iterator[Row]:
    pyramid = load_gold_standard(connection, docset.id).pyramid
    rows = docset_rows(connection, "sentence_label", docset, ["document", "position"])
    table = choice.maker(docset.docset)(pyramid).judge_sentences([row["text"] for row in rows])
    for scu, chances in zip(pyramid.scus, table.T, strict=True):
        if rows and chances.max() >= choice.coefficients(docset.docset).sentence_threshold:
            yield rows[chances.argmax()] | {"scu_uid": scu.uid, "label_source": "model"}

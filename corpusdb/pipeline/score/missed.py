"""Runs `evaluate --missed`, which lists the weightiest SCUs that each system left out."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from sqlalchemy import Connection

from corpusdb.db.queries import Row
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims, Judge
from corpusdb.judges.spec import LEXICAL
from corpusdb.labelling.linker import Linker
from corpusdb.metrics.metric import Metric
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.languages import other_languages
from corpusdb.pipeline.docset.metric_input import load_metric_input
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.entrants import Systems
from corpusdb.pipeline.score.system_scores import system_scores
from corpusdb.text.pieces import summary_sentences

_OF_SOURCE = ("sentence", "document", "position", "label_source")
COLUMNS = (
    *("system", "docset", "scu_uid", "weight", "scu_label", *_OF_SOURCE),
    *("found_by", "metric", "dataset", "probability"),
)
_SURELY_ABSENT = 0.15
"""An SCU is listed as missed only if the judge's probability is below this."""


def missed_rows(runner: Runner, metric: Metric, systems: Systems, top: int) -> Iterator[Row]:
    """Yield each system's `top` missed SCUs. Of equal weights, those that others found go first."""
    docsets = list(next(iter(systems.values())))
    if metric.judge:
        system_scores(runner, metric, systems)
    with runner.database.read() as connection:
        said = {docset: _said(connection, docset, metric, systems) for docset in docsets}
        scus: list[tuple[StoredDocset, Row]] = [
            (docset, row | {"found_by": sum(row["scu_uid"] in own.found for own in its.values())})
            for docset, its in said.items()
            for row in docset_rows(connection, "scu_weight", docset, ["scu_uid"])
        ]
        scus.sort(key=lambda each: (-each[1]["weight"], -each[1]["found_by"]))
        # As in `autolabel`, a slow judge leaves the links to its stand-in.
        spec = metric.judge.spec.stand_in() if metric.judge else LEXICAL
        others = other_languages(connection)
        sources = cache(partial(_sources, connection, Linker(make_judge(spec, []))))
        for system, own in systems.items():
            absent: Iterator[tuple[StoredDocset, Row]] = (
                (docset, row | {"probability": said[docset][system].absent[row["scu_uid"]]})
                for docset, row in scus
                if row["scu_uid"] in said[docset][system].absent
                and (
                    docset.id in others
                    or _is_lacking(metric.judge, own[docset].text, row["scu_label"])
                )
            )
            for docset, row in islice(absent, top):
                source = sources(docset).get(row["scu_uid"], (None,) * len(_OF_SOURCE))
                row |= {"system": system, "metric": metric.name}
                yield row | dict(zip(_OF_SOURCE, source, strict=True))


class _Said(NamedTuple):
    """The uids of a summary's SCUs, and the probability of each SCU that it surely lacks."""

    found: set[int]
    absent: dict[int, float | None]


def _said(
    connection: Connection, docset: StoredDocset, metric: Metric, systems: Systems
) -> dict[str, _Said]:
    """Return what people, or the metric's judge, say of each system's summary of a docset."""
    signature = None
    if metric.judge:
        gold = load_gold_standard(connection, docset.id, metric.reads_precedents)
        signature = metric.signature(load_metric_input(connection, docset, gold, metric))
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    for row in docset_rows(connection, "summary_scu", docset, []):
        rows[row["summary"]] += [row] * (row["model"] == signature)
    said = {}
    for system, own in systems.items():
        its = rows[own[docset].name]
        found = {row["scu_uid"] for row in its if row["is_present"]}
        others = {r["scu_uid"]: r["probability"] for r in its if r["scu_uid"] not in found}
        said[system] = _Said(found, {u: p for u, p in others.items() if (p or 0) < _SURELY_ABSENT})
    return said


def _is_lacking(judge: Judge | None, summary: str, label: str) -> bool:
    """Return whether a summary still lacks an SCU when the judge reads all of it.

    In scoring, the judge skips the SCUs that share few words with the summary.
    """
    skips = judge and judge.checks_support and not judge.decides_alone
    if not (judge and skips and (sentences := summary_sentences(summary))):
        return True
    return bool(expit(judge.read([(" ".join(sentences), label)])[0].entailment) < _SURELY_ABSENT)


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

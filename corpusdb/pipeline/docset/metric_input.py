"""Loads what a metric needs to score the summaries of one docset."""

from collections import defaultdict

from sqlalchemy import Connection, bindparam, select, text

from corpusdb.db import schema as db
from corpusdb.metrics.comparer import Comparer
from corpusdb.metrics.metric import Metric, MetricInput, SentenceLabels
from corpusdb.metrics.proposition_graph import ClausieOutput, PropositionGraph
from corpusdb.pipeline.docset.annotations import linked_scus
from corpusdb.pipeline.docset.clausie import load_clausie_output
from corpusdb.pipeline.docset.gold_standard import GoldStandard
from corpusdb.pipeline.docset.selection import StoredDocset, current_runs, docset_rows
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.pipeline.docset.work_warnings import outdated
from corpusdb.records import TargetPyramid

_WHERE = "WHERE dataset = :dataset AND docset = :docset AND signature = :signature"
_PROPOSITIONS = text(
    f"SELECT proposition_id, passage FROM passage_proposition {_WHERE} AND scu_uid IS NULL"
)
_SETTINGS = select(*db.docset.c["language", "word_limit"]).filter_by(id=bindparam("docset"))
_EDGES = text(f"SELECT proposition_id, scu_uid, similarity FROM proposition_edge {_WHERE}")


def load_metric_input(
    connection: Connection, docset: StoredDocset, gold: GoldStandard, metric: Metric
) -> MetricInput:
    """Return the input that all metrics share. `with_runs_read` adds what only some need."""
    if gold.is_outdated and metric.needs in ("pyramid", "labels"):
        raise outdated(docset.docset)
    rows = docset_rows(connection, "summary_text", docset, ["author"], "role = 'reference'")
    references = [row["text"] for row in rows if row["text"]]
    rows = docset_rows(connection, "scu_weight", docset, ["scu_uid"])
    weights = {row["scu_uid"]: row["weight"] for row in rows}
    precedents = gold.precedents or ()
    stored = connection.execute(_SETTINGS, {"docset": docset.id}).one()
    return MetricInput(
        docset.docset,
        references,
        gold.pyramid,
        weights,
        gold.maker,
        gold.has_imports,
        precedents,
        **stored._asdict(),
    )


def with_runs_read(
    connection: Connection, docset: StoredDocset, given: MetricInput, metric: Metric
) -> tuple[MetricInput, list[int]]:
    """Add the sentences, labels or similarities that `metric` needs, and return their runs too."""
    if metric.needs == "documents":
        return given._replace(sentences=load_sentences(connection, docset.id)), []
    if metric.needs == "labels":
        rows = docset_rows(connection, "sentence_label", docset, [], "label <> 'unjudged'")
        linked = linked_scus(connection, docset)
        uids = {r["sentence_id"]: [scu.uid for scu in linked[r["sentence_id"]]] for r in rows}
        labels = SentenceLabels(load_sentences(connection, docset.id), uids)
        return given._replace(labels=labels), current_runs(connection, docset, "label")
    if not metric.comparer:
        return given, []
    parsed, compared = metric.comparer.signatures(given.has_imports)
    best: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for key, uid, value in connection.execute(_EDGES, {**docset._asdict(), "signature": compared}):
        best[key][uid] = max(value, best[key].get(uid, 0))
    runs = list(
        connection.scalars(
            select(db.run_docset.c.run_id).filter_by(docset_id=docset.id, signature=compared)
        )
    )
    similarities: dict[str, list[dict[int, float]]] = {
        sentence: [] for run in runs for sentence in compared_sentences(connection, run, docset.id)
    }
    for key, sentence in sorted(
        connection.execute(_PROPOSITIONS, {**docset._asdict(), "signature": parsed})
    ):
        similarities.get(sentence, []).append(best[key])
    clausie = imports_for(connection, docset.id, given.pyramid, metric.comparer)
    return given._replace(graph=PropositionGraph(clausie, similarities)), runs


def compared_sentences(connection: Connection, run: int | None, docset: int) -> set[str]:
    """Return the sentences that a run of `similarities` has compared with a docset's SCUs."""
    done = select(db.passage_comparison.c.passage_id).filter_by(run_id=run, docset_id=docset)
    return set(connection.scalars(select(db.passage.c.text).where(db.passage.c.id.in_(done))))


def imports_for(
    connection: Connection, docset: int, pyramid: TargetPyramid, comparer: Comparer
) -> ClausieOutput:
    """Return the imported propositions that take the place of the parser's."""
    if not comparer.uses_imports:
        return ClausieOutput()
    return load_clausie_output(connection, docset, pyramid.scus)

"""Chooses the pairs of a sentence and an SCU that are most worth a person's look."""

from collections.abc import Iterator
from itertools import chain, groupby, zip_longest

from sqlalchemy import Connection, select, text

from corpusdb.db import queries
from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.export.report_labels import Sight
from corpusdb.text.stems import content_stems

_LEAST_PROBABILITY, _MOST_UNSURE = 0.1, 100
_JUDGED = text(
    "SELECT sentence_id, scu_uid FROM sentence_pair WHERE dataset = :dataset AND docset = :docset"
    " AND picks > 0 AND label_source IN ('annotated', 'imported')"
)
_Item = tuple[int, int, str, str]
"""A sentence's id, an SCU's uid, a kind and a reason."""


def queue(connection: Connection, docset: StoredDocset, sight: Sight) -> list[Row]:
    """Return the pairs of a docset that are worth judging, taking one of each kind in turn.

    The kinds are annotators' disagreements, unplaced contributors, inferred links, and the model's
    least sure pairs. Any other pairs that somebody has judged come last. A pair stays in the queue
    after its verdict. Neither the reasons nor the order give away a hidden answer.
    """
    sentences = docset_rows(connection, "sentence_label", docset, ["document", "position"])
    numbers = {row["sentence_id"]: number for number, row in enumerate(sentences)}
    kinds = (_disagreements, _unplaced, _inferred, _unsure)
    found = zip_longest(*(kind(connection, docset, sentences) for kind in kinds))
    judged = select(*db.verdict.c["sentence_id", "scu_uid"]).filter_by(docset_id=docset.id)
    others: list[_Item] = [
        (key, uid, "judged", "Somebody has judged it.")
        for key, uid in connection.execute(judged.order_by("sentence_id", "scu_uid"))
    ]
    items: dict[tuple[int, int], Row] = {}
    for key, uid, kind, reason in chain(filter(None, chain.from_iterable(found)), others):
        if sight.is_blind or (sight.hidden and kind not in ("model", "judged")):
            kind, reason = "other", ""
        items.setdefault(
            (key, uid), {"sentence": numbers[key], "uid": uid, "kind": kind, "reason": reason}
        )
    if sight.is_blind:
        return sorted(items.values(), key=lambda item: (item["sentence"], item["uid"]))
    return list(items.values())


def disputes(connection: Connection, docset: StoredDocset) -> list[Row]:
    """Return the pairs on which people's verdicts differ, the evenly split ones first."""
    sentences = docset_rows(connection, "sentence_label", docset, ["document", "position"])
    numbers = {row["sentence_id"]: number for number, row in enumerate(sentences)}
    its = db.verdict.c
    query = select(its.verdicts_for != its.verdicts_against, its.sentence_id, its.scu_uid)
    query = query.where(its.docset_id == docset.id, its.verdicts_for > 0, its.verdicts_against > 0)
    rows = sorted((bool(kind), numbers[key], uid) for kind, key, uid in connection.execute(query))
    return [
        {"sentence": number, "uid": uid, "kind": "majority" if kind else "tie", "reason": ""}
        for kind, number, uid in rows
    ]


def _disagreements(
    connection: Connection, docset: StoredDocset, sentences: list[Row]
) -> Iterator[_Item]:
    ids = {(row["document"], row["position"]): row["sentence_id"] for row in sentences}
    names = {"dataset": docset.dataset, "docset": docset.docset}
    with queries.run(connection, queries.resolve("disagreements"), names) as (_, rows):
        ranked = sorted(rows, key=lambda row: row["votes"] / row["against"])
    for row in ranked:
        reason = f"Annotators disagree: {row['votes']} for, {row['against']} against."
        yield ids[row["document"], row["position"]], row["scu_uid"], "disagreement", reason


def _unplaced(
    connection: Connection, docset: StoredDocset, sentences: list[Row]
) -> Iterator[_Item]:
    """Yield each unplaced contributor's SCU, with the sentence that is nearest to it in words."""
    labels = {
        r["scu_uid"]: r["scu_label"] for r in docset_rows(connection, "scu_weight", docset, [])
    }
    rows = docset_rows(connection, "contributor_source", docset, ["part_id"])
    stems = [content_stems(row["text"]) for row in sentences] if rows else []
    for _, group in groupby(rows, lambda row: row["contributor_id"]):
        parts = list(group)
        if (uid := parts[0]["scu_uid"]) not in labels or any(part["sentence_id"] for part in parts):
            continue
        wanted = content_stems(
            (said := " ... ".join(part["text"] for part in parts)) or labels[uid]
        )
        shares = [len(wanted & each) / (len(each) + len(wanted) + 9) for each in stems]
        if max(shares, default=0):
            quoted = f" as \u201c{said}\u201d" if said else ""
            reason = (
                f"Peer {parts[0]['peer']} has it{quoted}, unplaced. This is the nearest sentence."
            )
            yield sentences[shares.index(max(shares))]["sentence_id"], uid, "unplaced", reason


def _inferred(connection: Connection, docset: StoredDocset, _: list[Row]) -> Iterator[_Item]:
    order = ["document", "position", "scu_uid"]
    rows = docset_rows(connection, "scu_span", docset, order)
    stated = {(r["sentence_id"], r["scu_uid"]) for r in rows if r["label_source"] != "inferred"}
    for row in rows:
        if (pair := (row["sentence_id"], row["scu_uid"])) not in stated:
            yield (
                *pair,
                "inferred",
                "Annotators found it in a peer, and a model chose the sentence.",
            )


def _unsure(connection: Connection, docset: StoredDocset, _: list[Row]) -> Iterator[_Item]:
    """Yield the model's pairs that no annotator judged, the nearest to even odds first."""
    where, order = f"probability >= {_LEAST_PROBABILITY}", ["document", "position", "scu_uid"]
    rows = docset_rows(connection, "sentence_pair_auto", docset, order, where)
    judged = set(map(tuple, connection.execute(_JUDGED, docset._asdict())))
    rows = [row for row in rows if (row["sentence_id"], row["scu_uid"]) not in judged]
    for row in sorted(rows, key=lambda row: abs(row["probability"] - 0.5))[:_MOST_UNSURE]:
        reason = f"The model gives it a probability of {row['probability']:.2f}."
        yield row["sentence_id"], row["scu_uid"], "model", reason

"""Gathers one docset's data for the report's script. `report_labels.py` defines its spans."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.pipeline.docset.corrections import Pairs
from corpusdb.pipeline.docset.gold_standard import IS_IN_PYRAMID
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.export.report_labels import Sight, described, guesses, sentence_labels
from corpusdb.pipeline.export.report_systems import systems_data
from corpusdb.records import CONFIRMED
from corpusdb.resources import DEMO_DATASET

_EVERYTHING = Sight()


def docset_data(connection: Connection, docset: StoredDocset, sight: Sight = _EVERYTHING) -> Row:
    """Return a docset's topic, pyramid, documents and summaries."""
    statement = select(db.topic.c.title, db.topic.c.narrative).join(db.docset)
    topic = connection.execute(statement.where(db.docset.c.id == docset.id)).first()
    documents, numbers = _documents(connection, docset, sight)
    scus = docset_rows(connection, "scu_weight", docset, ["scu_uid"])
    confirmed = select(db.docset_scu.c.uid).filter_by(docset_id=docset.id).join(db.scu)
    taken_over = set(connection.scalars(confirmed.where(db.scu.c.comment.startswith(CONFIRMED))))
    origins = {row["scu_uid"]: "model" if row["model"] else "annotated" for row in scus}
    origins |= dict.fromkeys(taken_over, "corrected")
    contributors, references = _pyramid(connection, docset, origins)
    found = _peer_contributors(connection, docset, {row["scu_uid"] for row in scus})
    predicted = guesses(connection, docset, sight, numbers)
    return {
        "modelMade": any(row["model"] for row in scus),
        "isSample": docset.dataset == DEMO_DATASET,
        "modelLabelled": bool(predicted),
        "dataset": docset.dataset,
        "name": docset.docset,
        "title": topic and topic.title,
        "narrative": topic and topic.narrative,
        "scus": [
            {
                "uid": row["scu_uid"],
                "label": row["scu_label"],
                "weight": row["weight"],
                "origin": origins[row["scu_uid"]],
                "contributors": contributors[row["scu_uid"]],
                "predicted": predicted.get(row["scu_uid"], []),
            }
            for row in sorted(scus, key=lambda row: -row["weight"])
        ],
        "documents": documents,
        "summaries": list(_summaries(connection, docset, numbers, references, found, sight)),
        "systems": [] if sight.is_blind else systems_data(connection, docset, numbers),
    }


def _documents(
    connection: Connection, docset: StoredDocset, sight: Sight
) -> tuple[list[Row], dict[int, int]]:
    """Return the documents, and each sentence's number in the docset by its id."""
    labels, verdicts = (
        sentence_labels(connection, docset, sight),
        defaultdict[tuple[str, int], dict[int, Row]](dict),
    )
    for (document, position, uid), standing in Pairs(connection, docset).standings().items():
        if verdict := described(standing, sight):
            verdicts[document, position][uid] = verdict
    texts = {r["document"]: r for r in docset_rows(connection, "document_text", docset, [])}
    rows = docset_rows(connection, "sentence_label", docset, ["document", "position"])

    documents = []
    for name, group in groupby(rows, lambda row: row["document"]):
        sentences, end = [], 0
        for row in group:
            sentence = labels[row["sentence_id"]] | {
                "text": row["text"],
                "headline": row["is_headline"],
                "paragraph": int("\n" in texts[name]["text"][end : row["char_start"]]),
                "verdicts": verdicts[name, row["position"]],
            }
            sentences.append({field: value for field, value in sentence.items() if value})
            end = row["char_end"]
        documents.append({"name": name, "date": texts[name]["published"], "sentences": sentences})
    return documents, {row["sentence_id"]: number for number, row in enumerate(rows)}


def _pyramid(
    connection: Connection, docset: StoredDocset, origins: dict[int, str]
) -> tuple[defaultdict[int, list[Row]], dict[str, Row]]:
    """Return the contributors of each SCU, and the references with their spans, by author."""
    part, reference = db.contributor_part.c, db.pyramid_reference.c
    query = (
        select(db.contributor, part.char_start, part.char_end, part.pyramid_reference_id)
        .select_from(db.contributor.join(db.contributor_part))
        .join(db.docset_scu, db.docset_scu.c.scu_id == db.contributor.c.scu_id)
        .where(db.docset_scu.c.docset_id == docset.id, IS_IN_PYRAMID)
        .order_by(part.id)
    )
    parts = connection.execute(query).all()
    holders = select(db.pyramid_reference, db.pyramid.c.text).join(db.pyramid)
    holders = holders.where(reference.id.in_({row.pyramid_reference_id for row in parts}))
    references = {
        row.id: {"name": row.author, "start": row.char_start, "spans": []}
        | {"text": row.text[row.char_start : row.char_end]}
        for row in connection.execute(holders.order_by(reference.id))
    }
    contributors: defaultdict[int, list[Row]] = defaultdict(list)
    for _, group in groupby(parts, lambda row: row.id):
        author = None
        for row in group:
            if holder := references.get(row.pyramid_reference_id):
                author, start = author or holder["name"], holder["start"]
                span = row.char_start - start, row.char_end - start
                holder["spans"].append((*span, row.scu_uid, origins[row.scu_uid]))
        contributors[row.scu_uid].append({"author": author, "text": row.label})
    by_author: dict[str, Row] = {}
    # Where versions of the pyramid differ, the one that gives most of the SCUs is shown.
    for holder in sorted(references.values(), key=lambda holder: len(holder["spans"])):
        by_author[holder["name"]] = {"text": holder["text"], "spans": holder["spans"]}
    return contributors, by_author


def _summaries(
    connection: Connection,
    docset: StoredDocset,
    numbers: dict[int, int],
    references: dict[str, Row],
    contributors: defaultdict[int, list[Row]],
    sight: Sight,
) -> Iterator[Row]:
    """Yield the annotated summaries, the best first, and then the others."""
    sources: defaultdict[int, dict[tuple[int, int], list[int]]] = defaultdict(dict)
    for row in docset_rows(connection, "summary_source", docset, ["position"]):
        numbered = sources[row["annotation_id"]].setdefault(
            (row["peer_start"], row["peer_end"]), []
        )
        numbered += [numbers[row["sentence_id"]]] if row["sentence_id"] else []
    rows = docset_rows(connection, "summary_score", docset, ["peer", "annotator", "text"])
    shown = {row["peer"] for row in rows if row["annotation_id"] not in sight.hidden}
    for row in (row for row in rows if row["annotation_id"] in sight.hidden):
        row |= {"annotation_id": None, "modified_score": None, "is_spare": row["peer"] in shown}
        shown.add(row["peer"])
    rows = [
        row | {"peer": sight.name_of(row["peer"])} if row["role"] == "peer" else row
        for row in rows
        if not row.get("is_spare")
    ]
    rows.sort(key=lambda row: row["peer"] * sight.is_blind)
    for row in sorted(
        rows, key=lambda row: (not row["annotation_id"], -(row["modified_score"] or 0))
    ):
        summary: dict[str, Any] = {"name": row["peer"], "role": row["role"], "text": row["text"]}
        if key := row["annotation_id"]:
            summary |= {
                "annotator": row["annotator"],
                "score": row["modified_score"],
                "contributors": contributors[key],
                "sentences": [[*span, sorted(numbered)] for span, numbered in sources[key].items()],
            }
        elif row["role"] == "reference":
            summary |= references.get(row["peer"], {})
        yield summary


def _peer_contributors(
    connection: Connection, docset: StoredDocset, known: set[int]
) -> defaultdict[int, list[Row]]:
    rows = docset_rows(connection, "contributor_source", docset, ["part_id"])
    found: defaultdict[int, list[Row]] = defaultdict(list)
    for (annotation, uid, _), group in groupby(
        rows, lambda row: (row["annotation_id"], row["scu_uid"], row["contributor_id"])
    ):
        places = list(group)
        parts = {row["part_id"]: row for row in places}.values()
        spans = [
            (p["peer_start"], p["peer_end"], uid, "annotated")
            for p in parts
            if p["peer_end"] is not None
        ]
        contributor = {"uid": uid, "spans": spans, "text": " ... ".join(p["text"] for p in parts)}
        if not any(place["sentence_id"] for place in places):
            contributor["reason"] = places[0]["reason"]
        if uid in known:
            found[annotation].append(contributor)
    return found

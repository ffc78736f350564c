"""One docset as the report's script takes it.

A span is `[start, end, SCU uid]`, in characters, and then its source unless annotators gave it.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.pipeline.docset.gold_standard import IS_IN_PYRAMID
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows

_Span = tuple[int, int, int] | tuple[int, int, int, str]


def docset_data(connection: Connection, docset: StoredDocset) -> Row:
    """Return a docset's topic, pyramid, documents and summaries."""
    statement = select(db.topic.c.title, db.topic.c.narrative).join(db.docset)
    topic = connection.execute(statement.where(db.docset.c.id == docset.id)).first()
    documents, numbers = _documents(connection, docset)
    contributors, references = _pyramid(connection, docset)
    scus = docset_rows(connection, "scu_weight", docset, ["scu_uid"])
    found = _peer_contributors(connection, docset, {row["scu_uid"] for row in scus})
    predicted: defaultdict[int, list[tuple[int, float, list[_Span]]]] = defaultdict(list)
    for row in docset_rows(connection, "sentence_scu_auto", docset, ["document", "position"]):
        uid, at = row["scu_uid"], row["char_start"]
        # Links from before schema 0009 have none.
        span = (row["span_start"] or at) - at, (row["span_end"] or row["char_end"]) - at
        predicted[uid].append(
            (numbers[row["sentence_id"]], row["probability"], [(*span, uid, "model")])
        )
    return {
        "modelMade": any(row["model"] for row in scus),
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
                "modelMade": bool(row["model"]),
                "contributors": contributors[row["scu_uid"]],
                "predicted": sorted(predicted.get(row["scu_uid"], ()), key=lambda link: -link[1]),
            }
            for row in sorted(scus, key=lambda row: -row["weight"])
        ],
        "documents": documents,
        "summaries": list(_summaries(connection, docset, numbers, references, found)),
    }


def _documents(connection: Connection, docset: StoredDocset) -> tuple[list[Row], dict[int, int]]:
    """Return the documents, and each sentence's number in the docset by its id."""
    spans: defaultdict[tuple[int, int], set[_Span]] = defaultdict(set)
    for row in docset_rows(connection, "scu_span", docset, []):
        low, high = (row[key] - row["char_start"] for key in ("source_start", "source_end"))
        span = low, high, row["scu_uid"]
        spans[row["sentence_id"], span[2]].add(
            (*span, "inferred") if row["label_source"] == "inferred" else span
        )
    verdicts, links = _verdicts(connection, docset), defaultdict[int, list[_Span]](list)
    for row in docset_rows(connection, "sentence_scu", docset, ["scu_uid"]):
        key, uid = row["sentence_id"], row["scu_uid"]
        # Imported labels have no spans, so the whole sentence is shaded.
        own = sorted(spans[key, uid]) or [(0, len(row["text"]), uid)]
        if verdict := verdicts[key].get(uid):
            marked = [verdict["span"]] if verdict["span"] else [each[:2] for each in own]
            own = [(low, high, uid, "corrected") for low, high in marked]
        links[key] += own
    texts = {r["document"]: r for r in docset_rows(connection, "document_text", docset, [])}
    rows = docset_rows(connection, "sentence_label", docset, ["document", "position"])

    documents = []
    for name, group in groupby(rows, lambda row: row["document"]):
        sentences, end = [], 0
        for row in group:
            key = row["sentence_id"]
            sentence = {
                "text": row["text"],
                "label": row["label"] != "unjudged" and row["label"],
                "headline": row["is_headline"],
                "paragraph": int("\n" in texts[name]["text"][end : row["char_start"]]),
                "picks": row["picks"],
                "spans": sorted(links[key]),
                "origin": row["label_source"] != "annotated" and row["label_source"],
                "verdicts": verdicts[key],
            }
            sentences.append({field: value for field, value in sentence.items() if value})
            end = row["char_end"]
        documents.append({"name": name, "date": texts[name]["published"], "sentences": sentences})
    return documents, {row["sentence_id"]: number for number, row in enumerate(rows)}


def _verdicts(connection: Connection, docset: StoredDocset) -> defaultdict[int, dict[int, Row]]:
    """Return the current verdicts, by sentence id and then by SCU uid."""
    query = select(db.verdict, *db.correction.c["label", "annotator", "made_at", "note"]).join(
        db.correction
    )
    found: defaultdict[int, dict[int, Row]] = defaultdict(dict)
    for row in connection.execute(query.where(db.verdict.c.docset_id == docset.id)):
        found[row.sentence_id][row.scu_uid] = {
            "id": row.correction_id,
            "span": row.span_end and (row.span_start, row.span_end),
            **{name: getattr(row, name) for name in ("label", "annotator", "made_at", "note")},
        }
    return found


def _pyramid(
    connection: Connection, docset: StoredDocset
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
                holder["spans"].append((row.char_start - start, row.char_end - start, row.scu_uid))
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
) -> Iterator[Row]:
    """Yield the annotated summaries, the best first, and then the others."""
    sources: defaultdict[int, dict[tuple[int, int], list[int]]] = defaultdict(dict)
    for row in docset_rows(connection, "summary_source", docset, ["position"]):
        numbered = sources[row["annotation_id"]].setdefault(
            (row["peer_start"], row["peer_end"]), []
        )
        numbered += [numbers[row["sentence_id"]]] if row["sentence_id"] else []
    rows = docset_rows(connection, "summary_score", docset, ["peer", "annotator", "text"])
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
        spans = [(p["peer_start"], p["peer_end"], uid) for p in parts if p["peer_end"] is not None]
        contributor = {"uid": uid, "spans": spans, "text": " ... ".join(p["text"] for p in parts)}
        if not any(place["sentence_id"] for place in places):
            contributor["reason"] = places[0]["reason"]
        if uid in known:
            found[annotation].append(contributor)
    return found

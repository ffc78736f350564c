"""Gathers the traced claims and `auto` scores of a docset, for the report's Systems view."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from corpusdb.db.queries import Row
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows, natural


def systems_data(
    connection: Connection, docset: StoredDocset, numbers: Mapping[int, int]
) -> list[Row]:
    """Return each summary that was traced or scored by `auto`, the peers first.

    `numbers` has each source sentence's number in the docset, by its id.
    """
    claims = docset_rows(connection, "summary_claim", docset, ["claim_id"])
    is_auto = "metric = 'auto' AND role = 'peer'"
    scores = docset_rows(connection, "summary_metric", docset, ["score_id"], is_auto)
    if not claims and not scores:
        return []
    systems: dict[Any, dict[str, Any]] = {
        (row["role"], row["author"]): {"name": row["author"], "role": row["role"]}
        | {"text": row["text"], "claims": [], "scus": None}
        for row in docset_rows(connection, "summary_text", docset, [])
    }
    sources = _sources(connection, docset, numbers)
    for row in claims:
        shown = {name: row[name] for name in ("char_start", "char_end", "support", "status")}
        systems[row["role"], row["summary"]]["claims"].append(
            shown | {"sources": sources[row["claim_id"]]}
        )
    # Of several scores, the last is shown.
    latest = {row["summary"]: row for row in scores}
    for name, row in latest.items():
        systems["peer", name] |= {"score": row["score"], "scus": {}}
    for row in docset_rows(connection, "summary_scu", docset, ["scu_uid"], "model IS NOT NULL"):
        if latest.get(row["summary"], {}).get("signature") == row["model"]:
            own = systems["peer", row["summary"]]["scus"]
            own[row["scu_uid"]] = row["is_present"], row["probability"]
    judged = (each for each in systems.values() if each["claims"] or each["scus"])
    return sorted(judged, key=lambda each: (each["role"], natural(each["name"])))


def _sources(
    connection: Connection, docset: StoredDocset, numbers: Mapping[int, int]
) -> defaultdict[int, list[Row]]:
    """Return each claim's links, with spans in their sentences, or else its nearest sentence."""
    starts = {
        row["sentence_id"]: row["char_start"]
        for row in docset_rows(connection, "sentence_label", docset, [])
    }
    found: defaultdict[int, list[Row]] = defaultdict(list)
    for row in reversed(
        docset_rows(connection, "claim_source", docset, ["is_link", "probability"])
    ):
        if row["is_link"] or not found[row["claim_id"]]:
            start = starts[key := row["sentence_id"]]
            span = (
                [row[end] - start for end in ("span_start", "span_end")] if row["is_link"] else None
            )
            found[row["claim_id"]].append(
                {"sentence": numbers[key], "probability": row["probability"], "span": span}
            )
    return found

"""Gathers the sentence labels for the report, without those that an annotator may not see.

A span is `[start, end, SCU uid, origin]`, in characters. A model's link has its probability too.
Labels and links are given without people's verdicts, which the page applies itself.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, select

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.pipeline.docset.selection import StoredDocset, current_runs, docset_rows
from corpusdb.study.verdicts import Standing

Span = tuple[int, int, int, str]


class Sight(NamedTuple):
    """What the person who views the page may see. By default it is everything."""

    annotator: str | None = None
    """The verdicts on a pair are shown only once this person has given one."""
    hidden: frozenset[int] = frozenset()
    """The ids of the annotations that are not shown, nor any label that follows from them."""
    is_blind: bool = False
    """Whether to hide models' and imported labels, and any order that gives a summary away."""
    name_of: Callable[[str], str] = str
    """The name that a peer is shown under."""


def _of_runs(
    connection: Connection, query: Select[Any], docset: StoredDocset, runs: list[int]
) -> Sequence[Any]:
    """Return the rows that some runs stored for a docset, in the first table of a query."""
    if not runs:
        return []
    its = query.selected_columns
    return connection.execute(query.where(its.docset_id == docset.id, its.run_id.in_(runs))).all()


def sentence_labels(
    connection: Connection, docset: StoredDocset, sight: Sight
) -> defaultdict[int, Row]:
    """Return each sentence's label, picks and spans by its id."""
    runs, spans = (
        current_runs(connection, docset, "label"),
        defaultdict[tuple[int, int], set[Span]](set),
    )
    for row in docset_rows(connection, "scu_span", docset, []):
        low, high = (row[key] - row["char_start"] for key in ("source_start", "source_end"))
        if row["annotation_id"] not in sight.hidden:
            uid = row["scu_uid"]
            spans[row["sentence_id"], uid].add((low, high, uid, row["label_source"]))
    links = defaultdict[int, list[Span]](list)
    query = select(db.link, func.length(db.sentence.c.text).label("length")).join(db.sentence)
    for link in _of_runs(connection, query, docset, runs):
        # Imported labels have no spans, so the whole sentence is shaded.
        whole = [(0, link.length, link.scu_uid, "imported")] * (
            link.source == "imported" and not sight.is_blind
        )
        links[link.sentence_id] += spans[link.sentence_id, link.scu_uid] or whole
    picks = _of_runs(connection, select(db.pick), docset, runs) if sight.hidden else ()
    unseen = Counter(pick.sentence_id for pick in picks if pick.annotation_id in sight.hidden)
    labels: defaultdict[int, Row] = defaultdict(dict)
    for each in _of_runs(connection, select(db.judgement), docset, runs):
        key = each.sentence_id
        is_hidden = unseen[key] or (sight.is_blind and each.source == "imported")
        label = (
            (links[key] and "positive") if is_hidden else each.label != "unjudged" and each.label
        )
        labels[key] = {
            "label": label,
            "picks": each.picks - unseen[key],
            "spans": sorted(links[key]),
            "origin": label and each.source,
        }
    return labels


def described(standing: Standing, sight: Sight) -> Row | None:
    """Return what people say of a pair, if the reader may see it. A tie has no label."""
    authors = [answer.verdict.annotator for answer in standing.answers]
    if not authors or sight.annotator not in (None, *authors):
        return None
    fields, decisive = ("label", "annotator", "made_at", "note"), standing.decisive
    answers = [
        {name: getattr(answer.verdict, name) for name in fields} | {"settles": settles}
        for settles, given in ((False, standing.own), (True, standing.rulings))
        for answer in given.values()
    ]
    return {
        "label": decisive and decisive.verdict.label,
        "span": decisive and decisive.span,
        "answers": answers,
    }


def guesses(
    connection: Connection, docset: StoredDocset, sight: Sight, numbers: dict[int, int]
) -> defaultdict[int, list[tuple[int, tuple[*Span, float]]]]:
    """Return the model's links by SCU, the likeliest first: a sentence's number, and a span."""
    predicted: defaultdict[int, list[tuple[int, tuple[*Span, float]]]] = defaultdict(list)
    links = select(db.scu_prediction, db.sentence.c.char_start, db.sentence.c.char_end).join(
        db.sentence
    )
    runs = [] if sight.is_blind else current_runs(connection, docset, "autolabel")
    for row in sorted(
        _of_runs(connection, links.where(db.scu_prediction.c.is_link), docset, runs),
        key=lambda row: (-row.probability, numbers[row.sentence_id]),
    ):
        # Links from before schema 0009 have no span.
        span = (row.span_start or row.char_start, row.span_end or row.char_end)
        low, high = (at - row.char_start for at in span)
        predicted[row.scu_uid].append(
            (numbers[row.sentence_id], (low, high, row.scu_uid, "model", row.probability))
        )
    return predicted

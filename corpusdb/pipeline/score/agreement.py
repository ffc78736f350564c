"""Runs `agreement`, which measures how far annotators agree and lists where they differ."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations, groupby
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics.alpha import alpha
from corpusdb.pipeline.docset.corrections import Pairs
from corpusdb.pipeline.docset.selection import StoredDocset, natural, select_docsets
from corpusdb.pipeline.docset.shown_scus import match_uids
from corpusdb.pipeline.engine.results import Rows

COLUMNS = ("level", "annotators", "alpha", "low", "high", "items")
DISPUTE_COLUMNS = (
    *("level", "docset", "peer", "document", "position", "scu_uid", "yes", "no", "label"),
    *("settled_by", "scu_label", "text", "dataset"),
)


class Agreement(Rows):
    """The rows of `agreement`. Its `disputes` are the items on which people differ."""

    disputes: Rows


class Item(NamedTuple):
    """An SCU in a peer or in a source sentence, and each annotator's answer."""

    about: Row
    answers: dict[str, bool]


def agreement(
    connection: Connection,
    docsets: Collection[str],
    datasets: Collection[str],
    disputed: bool,
    resamples: int,
    seed: int,
) -> Agreement:
    """Return a row for each level and group of annotators or, if `disputed`, for each dispute."""
    if resamples < 1:
        raise CorpusError(f"--resamples is {resamples}; make it 1 or more")
    its, verdict = db.annotation.c, db.verdict.c
    twice = select(its.docset_id).group_by(its.docset_id, its.peer).having(func.count() > 1)
    judged = select(verdict.docset_id).where(verdict.verdicts_for + verdict.verdicts_against > 1)
    chosen, rows, disputes = select_docsets(connection, docsets, datasets), [], []
    for level, query, items_of in (("peer", twice, peer_items), ("link", judged, _link_items)):
        ids, counts = (
            set(connection.scalars(query)),
            defaultdict[tuple[str, ...], Counter[tuple[int, int]]](Counter),
        )
        for docset in (each for each in chosen if each.id in ids):
            for about, answers in items_of(connection, docset):
                names = sorted(answers, key=natural)
                for group in ((), *combinations(names, 2)):
                    said = [answers[name] for name in group or names]
                    counts[group][sum(said), len(said) - sum(said)] += 1
                if len(set(answers.values())) > 1:
                    yes, no = (
                        ", ".join(n for n in names if answers[n] == v) for v in (True, False)
                    )
                    place = {"level": level, "dataset": docset.dataset, "docset": docset.docset}
                    disputes.append(
                        dict.fromkeys(DISPUTE_COLUMNS) | place | about | {"yes": yes, "no": no}
                    )
        for group in sorted(counts, key=lambda names: list(map(natural, names))):
            found = alpha(counts[group].elements(), resamples, seed)
            rows.append(
                {"level": level, "annotators": ", ".join(group) or "all", **found._asdict()}
            )
    warnings = []
    if not rows:
        warnings.append(
            "no two people have annotated the same peer or judged the same pair; give `corpusdb"
            " review` an --annotator for each"
        )
    elif any(row["alpha"] is None for row in rows):
        warnings.append("where every answer is the same, alpha is not defined, and is left empty")
    result = Agreement(
        DISPUTE_COLUMNS if disputed else COLUMNS, disputes if disputed else rows, warnings
    )
    result.disputes = Rows(DISPUTE_COLUMNS, disputes)
    return result


def peer_items(connection: Connection, docset: StoredDocset) -> Iterator[Item]:
    """Yield each pair of a peer and an SCU that several people judged. Unmarked means no."""
    shown = Pairs(connection, docset).scus
    query = select(db.annotation).filter_by(docset_id=docset.id).order_by("peer", "id")
    annotations = connection.execute(query).all()
    offered = {}
    for pyramid in {row.pyramid_id for row in annotations}:
        scus = connection.execute(select(db.scu).filter_by(pyramid_id=pyramid))
        offered[pyramid] = set(match_uids({scu.uid: scu for scu in scus}, shown).values())
    its = db.contributor.c
    marks = (
        select(its.annotation_id, its.scu_uid).join(db.annotation).filter_by(docset_id=docset.id)
    )
    marked = set(map(tuple, connection.execute(marks.where(its.scu_id.is_not(None)))))
    for peer, rows in groupby(annotations, lambda row: row.peer):
        by_name, uses = {}, Counter[str]()
        for row in rows:
            uses[name := row.annotator or "unnamed"] += 1
            by_name[name if uses[name] == 1 else f"{name} ({uses[name]})"] = row
        for uid in sorted(shown):
            answers = {
                name: (row.id, uid) in marked
                for name, row in by_name.items()
                if uid in offered[row.pyramid_id]
            }
            if len(answers) > 1:
                about = {"peer": peer, "scu_uid": uid, "scu_label": shown[uid].label}
                yield Item(about, answers)


def _link_items(connection: Connection, docset: StoredDocset) -> Iterator[Item]:
    """Yield each pair on which several people gave their own verdict."""
    pairs = Pairs(connection, docset)
    for (document, position, uid), standing in sorted(pairs.standings().items()):
        if len(standing.own) > 1:
            decisive = standing.decisive
            about = {
                "document": document,
                "position": position,
                "scu_uid": uid,
                "label": decisive.verdict.label if decisive else "unjudged",
                "settled_by": decisive and ("adjudication" if standing.rulings else "majority"),
                "scu_label": pairs.scus[uid].label,
                "text": pairs.sentences(document)[position].text,
            }
            yield Item(about, {n: a.verdict.label == "positive" for n, a in standing.own.items()})

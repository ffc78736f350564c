"""Loads and stores the scores that one metric gave with one choice of settings."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.engine.runs import Key
from corpusdb.records import Match, Scored

_SCORE = db.metric_score


class Entry(NamedTuple):
    """A summary to score: a stored one by its author, or a file by its path."""

    name: str
    text: str
    summary_id: int | None = None

    @property
    def owner(self) -> int | str:
        """The key of this summary's stored score: the summary's id, or else the file's path."""
        return self.summary_id or self.name


def stored_entries(
    connection: Connection, docset: StoredDocset, only: Collection[str] = (), role: str = "peer"
) -> list[Entry]:
    """Return a docset's peers or its references. If `only` has any names, return just those."""
    query = select(*db.summary.c["author", "text", "id"]).filter_by(docset_id=docset.id, role=role)
    rows = connection.execute(query)
    return sorted(Entry._make(row) for row in rows if not only or row.author in only)


class StoredScores(NamedTuple):
    """A docset's scores by text, and the row's id and text for each summary or path."""

    by_text: dict[str, Scored]
    owners: dict[int | str, tuple[int, str]]

    def lacks(self, entry: Entry) -> bool:
        """Return whether a summary has no row, or one for another text."""
        return entry.owner not in self.owners or self.owners[entry.owner][1] != entry.text


def load_scores(connection: Connection, run: int | None, docset: int | None) -> StoredScores:
    """Return the scores that a run has stored for a docset."""
    is_ours = (_SCORE.c.run_id == run) & (_SCORE.c.docset_id == docset)
    matches: defaultdict[int, list[Match]] = defaultdict(list)
    for score_id, *fields in connection.execute(select(db.metric_scu).join(_SCORE).where(is_ours)):
        matches[score_id].append(Match(*fields))
    absent: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for key, uid, p in connection.execute(select(db.metric_absence).join(_SCORE).where(is_ours)):
        absent[key].append((uid, p))
    text = func.coalesce(db.summary.c.text, _SCORE.c.text).label("whole")
    rows = connection.execute(select(_SCORE, text).outerjoin(db.summary).where(is_ours)).all()
    return StoredScores(
        {
            r.whole: Scored(r.value, tuple(sorted(matches[r.id])), tuple(sorted(absent[r.id])))
            for r in rows
        },
        {row.summary_id or row.path: (row.id, row.whole) for row in rows},
    )


def store_scores(
    batch: Batch,
    key: Key,
    metric: str,
    entries: Sequence[Entry],
    scores: Mapping[str, Scored],
) -> None:
    """Queue the rows that are missing. A path whose text has changed loses its old one."""
    stored = load_scores(batch.connection, key["run_id"], key["docset_id"])
    new = {entry.owner: entry for entry in entries if stored.lacks(entry)}
    for ids in chunks([stored.owners[owner][0] for owner in new if owner in stored.owners]):
        batch.connection.execute(delete(_SCORE).where(_SCORE.c.id.in_(ids)))
    for name, text, summary_id in new.values():
        file = {"path": None if summary_id else name, "text": None if summary_id else text}
        row = {"summary_id": summary_id, **file, "metric": metric, "value": scores[text].score}
        score_id = batch.add(_SCORE, **key, **row)
        for match in scores[text].matches:
            batch.add_keyed(db.metric_scu, metric_score_id=score_id, **match._asdict())
        # Only the view `summary_scu` and `--missed` read these.
        for uid, p in scores[text].absent if metric == "auto" else ():
            batch.add_keyed(db.metric_absence, metric_score_id=score_id, scu_uid=uid, probability=p)

"""Finds the rows of an export whose labels a person has changed, or has changed back."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import cache

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.verdict_tables import Verdict, Written
from corpusdb.pipeline.docset.selection import Docsets, StoredDocset, current_runs, docset_rows
from corpusdb.records import Correction

_UNJUDGED = {"label": "unjudged", "label_source": None, "verdicts_for": 0, "verdicts_against": 0}


class EditedExport:
    """Compares the rows of an edited `export pairs` or `export corrections` with the corpus."""

    def __init__(self, connection: Connection, docsets: Docsets) -> None:
        self._connection, self._docsets, self._pairs = connection, docsets, cache(self._load_pairs)
        self._judged = cache(self._load_judged)
        query = select(*db.correction.c[Correction._fields]).order_by(db.correction.c.made_at)
        query = query.where(db.correction.c.origin.is_not(None), db.correction.c.status != "undone")
        self._given: defaultdict[object, list[Correction]] = defaultdict(list)
        for each in map(Correction._make, connection.execute(query)):
            is_pair = str(each.origin).startswith("{")
            self._given[_place(each) if is_pair else each.origin].append(each)

    def put_back(self, row: Correction, annotator: Callable[[], str]) -> list[Correction]:
        """Return the verdicts to undo, because a row of `export corrections` was changed back."""
        return [each for each in self._given.get(row.key, ()) if each.annotator == annotator()]

    def taken_back(self, row: Verdict, written: Written) -> list[Correction]:
        """Return the verdicts to undo, because a row of `export pairs` was changed back."""
        return [each for each in self._own(row, written) if each.label != row.label]

    def has_judged(self, row: Verdict) -> bool:
        """Return whether a row's annotator has ever given a verdict on its pair."""
        return _place(row) in self._judged(row.annotator)

    def _load_judged(self, annotator: str | None) -> set[tuple[object, ...]]:
        query = select(*db.correction.c[Correction._fields]).filter_by(annotator=annotator)
        return {_place(Correction._make(each)) for each in self._connection.execute(query)}

    def is_changed(self, row: Verdict, written: Written) -> bool:
        """Return whether a row of pairs has another label than it was exported with."""
        label = "unjudged" if row.label == "withdrawn" else row.label
        if written.label:
            return label != written.label
        docset = self._docsets.find(row[1:3], row.place)
        now = self._pairs(docset).get((row.document.lower(), row.position, row.scu_uid), _UNJUDGED)
        if own := self._own(row, written):
            return own[-1].label == row.label
        if all(now[name] == value for name, value in written.state.items()):
            return bool(label != now["label"])
        if not written.has_verdicts and now is not _UNJUDGED:
            return label != ("positive" if self._is_linked(docset, now) else "negative")
        if label != now["label"]:
            raise CorpusError(
                f"{row.place}: this pair has been judged since it was exported, and the file no"
                " longer tells whether you changed it; put its column `votes` back"
            )
        return False

    def _own(self, row: Verdict, written: Written) -> list[Correction]:
        """Return what the row's annotator has said through this very export of its pair."""
        return [
            each
            for each in self._given.get(_place(row), ())
            if (each.annotator, each.is_adjudication) == (row.annotator, row.is_adjudication)
            if all(written.state.get(n, v) == v for n, v in json.loads(str(each.origin)).items())
        ]

    def _load_pairs(self, docset: StoredDocset) -> dict[tuple[str, int, int], Row]:
        judged = "(label <> 'unjudged' OR verdicts_for > 0)"
        rows = docset_rows(self._connection, "sentence_pair", docset, [], judged)
        return {(row["document"].lower(), row["position"], row["scu_uid"]): row for row in rows}

    def _is_linked(self, docset: StoredDocset, pair: Row) -> bool:
        """Return whether annotations link a pair, whatever verdicts say."""
        link = select(db.link).filter_by(sentence_id=pair["sentence_id"], scu_uid=pair["scu_uid"])
        runs = db.link.c.run_id.in_(current_runs(self._connection, docset, "label"))
        return bool(
            self._connection.execute(link.filter_by(docset_id=docset.id).where(runs)).first()
        )


def _place(row: Verdict | Correction) -> tuple[object, ...]:
    return row.docset.lower(), row.document.lower(), row.position, row.scu_uid

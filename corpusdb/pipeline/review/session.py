"""Answers the requests from one annotator's page, and saves the changes under their name."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Select, and_, func, select

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.verdict_tables import Verdict
from corpusdb.judges.spec import JudgeSpec
from corpusdb.metrics.metric import Metric, MetricOptions, make_metric
from corpusdb.pipeline.docset.corrections import Pair
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows, select_docsets
from corpusdb.pipeline.docset.study_log import Annotators
from corpusdb.pipeline.engine.asking import StoredVerdicts
from corpusdb.pipeline.export.report_labels import Sight, described
from corpusdb.pipeline.label.correct import record
from corpusdb.pipeline.review import annotating, undoing
from corpusdb.pipeline.review.editing import Edit
from corpusdb.pipeline.review.relabelling import relabelling
from corpusdb.pipeline.review.sight import View
from corpusdb.pipeline.review.workbench import ConflictError, Workbench
from corpusdb.records import Correction
from corpusdb.report.overview import overview
from corpusdb.report.page import live_page
from corpusdb.study.drafts import Mark
from corpusdb.study.verdicts import Standing

CALLS = (
    *("overview", "search", "docset", "verdict", "undo"),
    *("begin", "mark", "finish", "discard", "reword", "merge", "split", "delete"),
)
"""The methods that the page may call. Their parameters are the fields of a request."""
_PAGE_DOCSETS, _SEARCHED_DOCSETS = 200, 20
Label = Literal["positive", "negative"]


class Settings(NamedTuple):
    """What `review` was started with."""

    docsets: Sequence[str] = ()
    datasets: Sequence[str] = ()
    judge: JudgeSpec = JudgeSpec()
    is_blind: bool = False
    adjudicates: bool = False


class _Shared(NamedTuple):
    """The judge, and the locks by which a server's annotators take turns at slow work."""

    metric: Callable[[], Metric]
    judging: threading.Lock
    relabelling: threading.Lock


def sessions(database: Database, annotators: Sequence[str], settings: Settings) -> list["Session"]:
    """Return a session for each annotator, or for the login name."""
    with database.read() as connection:
        select_docsets(connection, settings.docsets, settings.datasets)
        names = dict.fromkeys(map(Annotators(connection).named, annotators or [""]))
    if server := settings.judge.server:
        server.store = StoredVerdicts(database.another())
    metric = cache(lambda: make_metric("auto", MetricOptions(judge=settings.judge), []))
    shared = _Shared(metric, threading.Lock(), threading.Lock())
    return [Session(database.another(), name, settings, shared) for name in names]


class Session:
    """One annotator's review. Call its methods one at a time; other sessions may run alongside."""

    def __init__(
        self, database: Database, annotator: str, settings: Settings, shared: _Shared
    ) -> None:
        self.annotator = annotator
        self._database, self._settings, self._shared = database, settings, shared

    def page(self) -> str:
        """Return the page, which has the docsets' names and asks for the rest."""
        with self._database.read() as connection:
            names = [docset[:2] for docset in self._docsets(connection)]
        modes = {"isBlind": self._settings.is_blind, "adjudicates": self._settings.adjudicates}
        return live_page(names, {"annotator": self.annotator, "perPage": _PAGE_DOCSETS, **modes})

    def overview(self, page: int) -> Row:
        """Return the overview of one page of docsets, as HTML."""
        start, settings = max(page, 0) * _PAGE_DOCSETS, self._settings
        with self._database.read() as connection:
            docsets = self._docsets(connection)[start : start + _PAGE_DOCSETS]
            coverage, scores = (
                [row for docset in docsets for row in docset_rows(connection, view, docset, [])]
                for view in ("topic_coverage", "peer_score")
            )
            logged = select(db.study_entry.c.annotator).filter_by(action="finish").distinct()
            others = {*connection.scalars(logged)} - {self.annotator}
        scores = [row for row in scores if settings.adjudicates or row["annotator"] not in others]
        return {"html": overview(coverage, [] if settings.is_blind else scores)}

    def search(self, q: str) -> Row:
        """Return the first docsets in which some text has every word of a query."""
        words = re.findall(r"[a-z\d]+", re.sub(r"n['\u2019]t\b", "", q.lower()))[:20]

        def holding(query: Select[Any], column: Any) -> Select[Any]:
            return query.where(and_(True, *(func.lower(column).contains(word) for word in words)))

        member = db.docset_document.c
        searches = (
            holding(select(db.docset.c.id), db.docset.c.name),
            holding(select(db.docset.c.id).join(db.topic), db.topic.c.title),
            holding(select(member.docset_id), member.name),
            holding(select(db.docset_scu.c.docset_id).join(db.scu), db.scu.c.label),
            holding(select(db.summary.c.docset_id), db.summary.c.text),
            holding(select(member.docset_id).join(db.document), db.document.c.text),
        )
        with self._database.read() as connection:
            ids = {key for query in searches for key in connection.scalars(query.distinct())}
            found = [docset for docset in self._docsets(connection) if docset.id in ids]
            data = [self._view(connection, d).report() for d in islice(found, _SEARCHED_DOCSETS)]
        return {"docsets": data, "more": len(found) - len(data)}

    def docset(self, dataset: str, docset: str) -> Row:
        """Return a docset as the annotator may see it."""
        with self._database.read() as connection:
            return self._view(connection, self._find(connection, dataset, docset)).whole()

    def verdict(
        self,
        dataset: str,
        docset: str,
        document: str,
        position: int,
        uid: int,
        label: Label | Literal["withdrawn"],
        text: str,
        scu_label: str,
        seen: Label | None,
        note: str | None = None,
        words: str | None = None,
        start: int = 0,
    ) -> Row:
        """Record a verdict, unless the annotator's own is no longer the one that was `seen`."""
        pair, adjudicates = Pair(document, position, uid), self._settings.adjudicates
        said = Verdict(
            docset, dataset, docset, *pair, label, self.annotator, note, words, text, scu_label
        )
        said = said._replace(is_adjudication=adjudicates, start=start)

        def check(last: str | None) -> None:
            if last != seen:
                raise ConflictError("Your verdict")

        with self._database.write() as connection:
            now = record(connection, self._find(connection, dataset, docset), [said], check)
        sight = Sight(None if adjudicates else self.annotator)
        return {"verdict": described(now.get(pair, Standing()), sight)}

    def undo(self) -> Row:
        """Take back the annotator's last action in any of the docsets, and say what it was."""
        with self._database.read() as connection:
            docsets = self._docsets(connection)
            docset, _ = last = undoing.last_action(connection, docsets, self.annotator)
        with self._shared.relabelling, relabelling(self._database, docset) as connection:
            if undoing.last_action(connection, docsets, self.annotator) != last:
                raise ConflictError("Your work")
            view, undone = self._view(connection, docset), undoing.undo(connection, *last)
        place = {"dataset": docset.dataset, "docset": docset.docset}
        if isinstance(undone, Correction):
            pair = {"document": undone.document, "position": undone.position, "uid": undone.scu_uid}
            return place | pair | {"action": "verdict"}
        said = undone.content
        uid = said.get("scu", said.get("mark", [None]))[0]
        return place | {
            "action": undone.action,
            "uid": uid,
            "peer": "peer" in said and view.name_of(said["peer"]),
        }

    def begin(self, dataset: str, docset: str, peer: str, text: str | None = None) -> Row:
        """Start on a stored peer or, with a `text`, on a new one. The judge proposes its SCUs."""
        with self._database.read() as connection:
            view = self._view(connection, found := self._find(connection, dataset, docset))
        if text is not None:
            peer, text = annotating.typed_peer(peer, text, view.peers)
        elif (text := view.peers.get(peer := view.real_name(peer))) is None:
            raise ConflictError("That peer")
        proposals, note = list[Mark](), None
        try:
            if not self._settings.is_blind:
                with self._shared.judging:
                    metric = self._shared.metric()
                    with self._database.read() as connection:
                        propose = annotating.proposer(connection, found, metric)
                    proposals = propose(text)
        except CorpusError as error:
            # People can annotate what no judge can read.
            note = f"There are no proposals: {error}"
        with self._bench(dataset, docset) as bench:
            annotating.begin(bench, peer, text, proposals)
        return {"peer": view.name_of(peer), "note": note}

    def mark(
        self,
        dataset: str,
        docset: str,
        peer: str,
        uid: int,
        scu_label: str,
        verdict: Label,
        words: str | None = None,
        start: int = 0,
    ) -> Row:
        """Confirm or reject an SCU in the annotator's own draft, and return that."""
        with self._bench(dataset, docset) as bench:
            peer = self._real_name(bench, peer)
            annotating.mark(bench, peer, Mark(uid, scu_label, start, verdict=verdict), words)
            return {"draft": self._view(bench.connection, bench.docset).draft(peer)}

    def finish(self, dataset: str, docset: str, peer: str, version: str) -> None:
        """Make the annotator's own draft an annotation."""
        with self._bench(dataset, docset) as bench:
            annotating.finish(bench, self._real_name(bench, peer), version)

    def discard(self, dataset: str, docset: str, peer: str) -> None:
        """Take the annotator's own draft or annotation out of use."""
        with self._bench(dataset, docset) as bench:
            annotating.discard(bench, self._real_name(bench, peer))

    def reword(self, dataset: str, docset: str, version: str, uid: int, label: str) -> None:
        """Give an SCU a label."""
        with self._bench(dataset, docset) as bench:
            Edit(bench, version, uid).reword(label)

    def merge(self, dataset: str, docset: str, version: str, uid: int, other: int) -> None:
        """Have an SCU absorb another."""
        with self._bench(dataset, docset) as bench:
            Edit(bench, version, uid).merge(other)

    def split(
        self,
        dataset: str,
        docset: str,
        version: str,
        uid: int,
        labels: list[str],
        contributors: list[list[int]],
    ) -> None:
        """Make two SCUs of one."""
        with self._bench(dataset, docset) as bench:
            Edit(bench, version, uid).split(labels, contributors)

    def delete(self, dataset: str, docset: str, version: str, uid: int) -> None:
        """Take an SCU out."""
        with self._bench(dataset, docset) as bench:
            Edit(bench, version, uid).delete()

    @contextmanager
    def _bench(self, dataset: str, docset: str) -> Iterator[Workbench]:
        with self._database.held_open():
            with self._database.read() as connection:
                found = self._find(connection, dataset, docset)
            with self._shared.relabelling, relabelling(self._database, found) as connection:
                if self._find(connection, dataset, docset) != found:
                    raise ConflictError("The docset")
                yield Workbench(connection, found, self.annotator)

    def _view(self, connection: Connection, docset: StoredDocset) -> View:
        settings = self._settings
        return View(connection, docset, self.annotator, settings.is_blind, settings.adjudicates)

    def _real_name(self, bench: Workbench, peer: str) -> str:
        return self._view(bench.connection, bench.docset).real_name(peer)

    def _docsets(self, connection: Connection) -> list[StoredDocset]:
        return select_docsets(connection, self._settings.docsets, self._settings.datasets)

    def _find(self, connection: Connection, dataset: str, docset: str) -> StoredDocset:
        query = select(db.docset.c.id).filter_by(name=docset)
        key = connection.scalar(query.join(db.dataset).where(db.dataset.c.name == dataset))
        docsets, datasets = self._settings.docsets, self._settings.datasets
        if not key or docset not in (docsets or [docset]) or dataset not in (datasets or [dataset]):
            raise CorpusError(f"this review has no docset {docset}; load the page again")
        return StoredDocset(dataset, docset, key)

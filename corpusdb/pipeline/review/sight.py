"""Decides what an annotator may see. A colleague's answer is hidden until they give their own."""

from sqlalchemy import Connection, select

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.metrics.pyramid import ideal_weight
from corpusdb.pipeline.docset.pyramids import shown_pyramid
from corpusdb.pipeline.docset.selection import StoredDocset, natural
from corpusdb.pipeline.docset.study_log import load_study
from corpusdb.pipeline.docset.study_rows import IS_FROM_LOG
from corpusdb.pipeline.export.report_data import docset_data
from corpusdb.pipeline.export.report_labels import Sight
from corpusdb.pipeline.review.annotating import peers_of
from corpusdb.pipeline.review.queue import disputes, queue
from corpusdb.pipeline.review.workbench import shown_version
from corpusdb.pipeline.score.agreement import peer_items
from corpusdb.study.drafts import Draft, Version


class View:
    """A docset as an annotator may see it. One who `adjudicates` sees everybody's answers."""

    def __init__(
        self,
        connection: Connection,
        docset: StoredDocset,
        annotator: str,
        is_blind: bool,
        adjudicates: bool,
    ) -> None:
        self._connection, self._docset, self._annotator = connection, docset, annotator
        self._is_blind, self._adjudicates = is_blind, adjudicates
        self._study = load_study(connection, docset)
        self.peers = peers_of(connection, docset, self._study)
        """Each peer's text by its real name."""

    def name_of(self, peer: str) -> str:
        """Return the name that a peer is shown under. A blind one differs in each docset."""
        return checksum(self._docset[:2], peer)[:8] if self._is_blind else peer

    def real_name(self, shown: str) -> str:
        """Return the name of the peer that is shown under a name."""
        return next((peer for peer in self.peers if self.name_of(peer) == shown), shown)

    def report(self) -> Row:
        """Return the docset as the report has it, without what is hidden."""
        return docset_data(self._connection, self._docset, self._sight())

    def whole(self) -> Row:
        """Return the docset as `report` does, with the queue and all that can be edited."""
        connection, docset, sight = self._connection, self._docset, self._sight()
        version, shown = (
            shown_version(connection, docset, self._study),
            shown_pyramid(connection, docset.id),
        )
        weights = [scu.weight for scu in version.pyramid.scus] if version else []
        peers = [{"name": self.name_of(peer), "text": text} for peer, text in self.peers.items()]
        items = peer_items(connection, docset) if self._adjudicates else ()
        return docset_data(connection, docset, sight) | {
            "queue": disputes(connection, docset)
            if self._adjudicates
            else queue(connection, docset, sight),
            "peerDisputes": [
                {"peer": self.name_of(about["peer"]), "uid": about["scu_uid"], "answers": answers}
                for about, answers in items
                if len(set(answers.values())) > 1
            ],
            "peers": sorted(peers, key=lambda peer: natural(peer["name"])),
            "drafts": self._drafts(version) if version else [],
            "version": version and version.checksum,
            "isEditable": bool(version and version.is_editable),
            "isOutdated": bool(shown and shown.is_outdated),
            "idealWeight": version and ideal_weight(weights, version.pyramid.reference_count),
        }

    def draft(self, peer: str) -> Row | None:
        """Return the annotator's own draft of a peer, by its real name."""
        version = shown_version(self._connection, self._docset, self._study)
        draft = self._study.drafts.get((peer, self._annotator))
        return self._described(draft, version) if draft and version else None

    def _own(self) -> list[Draft]:
        return [each for each in self._study.drafts.values() if each.annotator == self._annotator]

    def _drafts(self, version: Version) -> list[Row]:
        return [self._described(draft, version) for draft in self._own()]

    def _described(self, draft: Draft, version: Version) -> Row:
        now, unsaid = draft.on(version), {"probability": None} if self._is_blind else {}
        return {
            "peer": self.name_of(draft.peer),
            "text": draft.text,
            "marks": [mark._asdict() | unsaid for mark in now.marks],
            "strays": [mark._asdict() | unsaid for mark in now.strays],
            "isFinished": draft.is_finished,
        }

    def _sight(self) -> Sight:
        if self._adjudicates:
            return Sight(is_blind=self._is_blind, name_of=self.name_of)
        query = select(*db.annotation.c["id", "peer", "annotator"], IS_FROM_LOG.label("is_logged"))
        rows = self._connection.execute(query.filter_by(docset_id=self._docset.id)).all()
        done = {row.peer for row in rows if row.annotator == self._annotator}
        begun = {draft.peer for draft in self._own()}
        # What files gave is the corpus under review, until one sets out to annotate it anew.
        hidden = (r for r in rows if self._is_blind or r.is_logged or r.peer in begun)
        ids = frozenset(row.id for row in hidden if row.peer not in done)
        return Sight(self._annotator, ids, self._is_blind, self.name_of)

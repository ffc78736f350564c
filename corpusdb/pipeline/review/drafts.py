"""The peers that people annotate in `review`. Only what they confirm becomes an annotation."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.db.batch import insert
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.values import one_line
from corpusdb.formats.readers.summaries import make_summary
from corpusdb.metrics.metric import Metric
from corpusdb.metrics.pyramid import ideal_weight, share_of
from corpusdb.pipeline.docset.corrections import of_docset
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.languages import readable
from corpusdb.pipeline.docset.metric_input import load_metric_input
from corpusdb.pipeline.docset.pyramids import shown_pyramid
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.source_files import REVIEWED_PEER
from corpusdb.pipeline.ingest.prepare import scored
from corpusdb.pipeline.label.correct import find_words
from corpusdb.pipeline.review.saving import ConflictError, ShownPyramid, save
from corpusdb.records import Annotation, Contributor, Part, PeerSummary, Pyramid, Summary
from corpusdb.text.words import squeeze


@dataclass(frozen=True, slots=True)
class Mark:
    """Some words of a peer and an SCU. It has a probability if the judge proposed it."""

    uid: int
    label: str
    start: int
    end: int
    probability: float | None = None
    verdict: str | None = None
    """`positive` or `negative`, once a person has said."""


@dataclass(frozen=True, slots=True)
class PeerDraft:
    """A peer with a mark for each SCU that it may have. `version` rises with each change."""

    peer: str
    annotator: str
    text: str
    marks: list[Mark] = field(default_factory=list)
    is_finished: bool = False
    version: int = 0

    def fitting(self, pyramid: Pyramid) -> list[Mark]:
        """Return the marks whose SCUs a pyramid has."""
        labels = {scu.uid: scu.label for scu in pyramid.scus}
        return [mark for mark in self.marks if labels.get(mark.uid) == mark.label]


def load_drafts(connection: Connection, docset: StoredDocset) -> list[PeerDraft]:
    rows = connection.execute(select(db.peer_draft).where(of_docset(db.peer_draft, docset)))
    return [
        PeerDraft(
            r.peer,
            r.annotator,
            r.text,
            [Mark(**m) for m in json.loads(r.marks)],
            r.is_finished,
            r.version,
        )
        for r in sorted(rows, key=lambda row: (row.peer, row.annotator))
    ]


def described(connection: Connection, docset: StoredDocset) -> list[Row]:
    """Return the drafts as the page takes them, each with its score by its confirmed SCUs."""
    if not (found := load_drafts(connection, docset)) or not shown_pyramid(connection, docset.id):
        return []
    pyramid = ShownPyramid(connection, docset).record
    weights, rows = {scu.uid: scu.weight for scu in pyramid.scus}, []
    ideal = ideal_weight(list(weights.values()), pyramid.reference_count)
    for draft in (replace(each, marks=each.fitting(pyramid)) for each in found):
        sums = {
            name: sum(weights[mark.uid] for mark in draft.marks if mark.verdict in counted)
            for name, counted in (("score", ["positive"]), ("proposed", ["positive", None]))
        }
        rows.append(asdict(draft) | {name: share_of(sums[name], ideal) for name in sums})
    return rows


def proposed(
    connection: Connection, docset: StoredDocset, metric: Metric, peer: str, text: str, who: str
) -> PeerDraft:
    """Return a new draft, with a mark for each SCU that the judge finds in it."""
    pyramid, peer = ShownPyramid(connection, docset).record, one_line(peer)
    if not peer or not (text := make_summary(peer, text).text):
        raise CorpusError("a peer needs a name and a text; fill in both")
    limits.check_name(peer)
    same = select(db.summary.c.text).filter_by(docset_id=docset.id, author=peer)
    if any(squeeze(stored) != squeeze(text) for stored in connection.scalars(same)):
        raise CorpusError(f"another summary is named {peer}; give this one a name of its own")
    remedy = "annotate its peers in DUCView, or in the JSONL form"
    readable(connection, [docset], "the judge that proposes SCUs", metric.languages, None, remedy)
    gold = load_gold_standard(connection, docset.id, metric.reads_precedents)
    (found,) = metric.scorer(load_metric_input(connection, docset, gold))([text])
    labels, matches = (
        {s.uid: s.label for s in pyramid.scus},
        sorted(found.matches, key=lambda m: m[2:]),
    )
    marks = [Mark(uid, labels[uid], low, high, p) for uid, p, low, high in matches if uid in labels]
    return PeerDraft(peer, who, text, marks)


def begin(connection: Connection, docset: StoredDocset, draft: PeerDraft) -> None:
    """Store a new draft."""
    theirs = select(db.annotation.c.id).filter_by(docset_id=docset.id, peer=draft.peer)
    others = [each for each in load_drafts(connection, docset) if each.peer == draft.peer]
    if connection.scalar(theirs.filter_by(annotator=draft.annotator)) or any(
        each.annotator == draft.annotator or each.text != draft.text for each in others
    ):
        raise CorpusError(f"{draft.peer} is being annotated already; open it, or give another name")
    store(connection, docset, draft)


def change(connection: Connection, docset: StoredDocset, asked: Mapping[str, Any]) -> None:
    """Give a verdict on one of a draft's SCUs, or finish the draft, or delete it."""
    wanted = asked["peer"], asked["annotator"], asked["version"]
    found = (
        d for d in load_drafts(connection, docset) if (d.peer, d.annotator, d.version) == wanted
    )
    if not (draft := next(found, None)):
        raise ConflictError("This annotation")
    if asked["action"] == "delete":
        _forget(connection, docset, draft)
        save(connection, docset, REVIEWED_PEER, (draft.peer, draft.annotator), {})
        return
    if asked["action"] == "finish":
        store(connection, docset, replace(draft, is_finished=True))
        return
    pyramid, uid, verdict = ShownPyramid(connection, docset).record, asked["uid"], asked["verdict"]
    labels, marks = (
        {s.uid: s.label for s in pyramid.scus},
        {m.uid: m for m in draft.fitting(pyramid)},
    )
    if labels.get(uid) != asked["scu_label"] or verdict not in ("positive", "negative", None):
        raise ConflictError("The pyramid")
    mark = replace(marks.get(uid, Mark(uid, labels[uid], 0, 0)), verdict=verdict)
    span = (
        find_words(asked["words"], draft.text, asked.get("start", 0))
        if asked.get("words")
        else None
    )
    if not span and (asked.get("words") or not mark.end):
        raise CorpusError("the peer does not have those words; select or copy them from it")
    marks[uid] = replace(mark, start=span[0], end=span[1]) if span else mark
    kept = [each for each in marks.values() if each.verdict == "positive" or each.probability]
    store(connection, docset, replace(draft, marks=kept))


def inherited(draft: PeerDraft, heirs: Mapping[int, int | None], pyramid: Pyramid) -> PeerDraft:
    """Return a draft for an edited pyramid. `heirs` has what became of each SCU that is gone."""
    labels, marks = {scu.uid: scu.label for scu in pyramid.scus}, dict[int, Mark]()
    for mark in sorted(draft.marks, key=lambda each: each.verdict != "positive"):
        if (uid := heirs.get(mark.uid, mark.uid)) is not None and uid in labels:
            marks.setdefault(uid, replace(mark, uid=uid, label=labels[uid]))
    return replace(draft, marks=sorted(marks.values(), key=lambda each: each.start))


def store(connection: Connection, docset: StoredDocset, draft: PeerDraft) -> None:
    """Save a draft and, once it is finished, its annotation."""
    _forget(connection, docset, draft)
    row = asdict(draft) | {"dataset": docset.dataset, "docset": docset.docset}
    row |= {"marks": json.dumps(row["marks"]), "version": draft.version + 1}
    insert(connection, db.peer_draft, **row)
    if not draft.is_finished:
        return
    pyramid, contributors = ShownPyramid(connection, docset), []
    for mark in (each for each in draft.fitting(pyramid.record) if each.verdict == "positive"):
        words, span = draft.text[mark.start : mark.end], (mark.start, mark.end)
        contributors.append(Contributor(mark.uid, words, None, (Part(words, *span, *span, True),)))
    annotation = Annotation(pyramid.record, draft.text, tuple(contributors))
    peer = PeerSummary(Summary(draft.peer, draft.text), draft.annotator, annotation)
    records = dict([scored(peer, annotation, pyramid.checksum)])
    save(connection, docset, REVIEWED_PEER, (draft.peer, draft.annotator), records)


def _forget(connection: Connection, docset: StoredDocset, draft: PeerDraft) -> None:
    its = delete(db.peer_draft).filter_by(peer=draft.peer, annotator=draft.annotator)
    connection.execute(its.where(of_docset(db.peer_draft, docset)))

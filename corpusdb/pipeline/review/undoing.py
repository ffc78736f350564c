"""Takes back an annotator's last action of any kind, unless a colleague's work rests on it."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.corrections import place_corrections
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.pyramids import shown_pyramid, store_generated
from corpusdb.pipeline.docset.reconcile import reconcile
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.pipeline.docset.study_log import add_entry, load_study, of_docset
from corpusdb.pipeline.docset.study_rows import is_made_of
from corpusdb.pipeline.label.correct import undo_verdicts
from corpusdb.records import Correction
from corpusdb.study.entries import ANNOTATING, EDITS, UNDO, Entry
from corpusdb.study.pyramid_edits import uids_left
from corpusdb.study.replay import Study

_VERDICT, _ENTRY = db.correction.c, db.study_entry.c


def last_action(
    connection: Connection, docsets: Iterable[StoredDocset], annotator: str
) -> tuple[StoredDocset, Correction | int]:
    """Return the docset of an annotator's last action there, and its verdict or its entry's id."""
    verdicts = select(*_VERDICT[Correction._fields]).filter_by(annotator=annotator, undoes=None)
    verdicts = verdicts.where(
        _VERDICT.key.not_in(select(_VERDICT.undoes).where(_VERDICT.undoes.is_not(None)))
    )
    entries = select(*_ENTRY["id", "dataset", "docset", "made_at"]).filter_by(annotator=annotator)
    entries = entries.where(
        _ENTRY.id.not_in(select(_ENTRY.undoes).where(_ENTRY.undoes.is_not(None)))
    )
    entries = entries.where(_ENTRY.action.in_([*ANNOTATING, *EDITS]))
    chosen = {docset[:2]: docset for docset in docsets}
    actions: list[tuple[str, int, StoredDocset, Correction | int]] = [
        (row.made_at, key, chosen[row.dataset, row.docset], key or Correction(*row))
        for query in (verdicts, entries)
        for row in connection.execute(query)
        for key in [row.id if query is entries else 0]
        if (row.dataset, row.docset) in chosen
    ]
    if not actions:
        raise CorpusError("you have done nothing here that could be undone")
    return max(actions, key=lambda action: action[:2])[2:]


def undo(
    connection: Connection, docset: StoredDocset, action: Correction | int
) -> Correction | Entry:
    """Log that an action is taken back, and return it."""
    if isinstance(action, Correction):
        undo_verdicts(connection, [action])
        return action
    study = load_study(connection, docset)
    entry = next(each for each in study.entries if each.id == action)
    if entry.action in EDITS and (others := _built_on(connection, docset, study, entry)):
        raise CorpusError(
            f"the later work of {first_few(sorted(others))} rests on your last edit of"
            f" {docset.docset}, so it stays; edit the SCU again instead"
        )
    if entry.action == "begin" and any(mark[-1] for mark in entry.content["marks"]):
        raise CorpusError("the rest of your work is from before the upgrade, and cannot be undone")
    add_entry(connection, docset, entry.annotator, UNDO, {}, entry.id)
    reconcile(connection, docset.id)
    _give_back(connection, docset)
    return entry


def _built_on(connection: Connection, docset: StoredDocset, study: Study, edit: Entry) -> set[str]:
    """Return the colleagues who have since edited, finished a peer, or judged the edit's SCUs."""
    uids = uids_left(edit)
    later = (each for each in study.entries if each.id > edit.id)
    names = {
        each.annotator
        for each in later
        if each.action in (*EDITS, "finish") or each.content.get("mark", [None])[0] in uids
    }
    verdicts = select(_VERDICT.annotator).where(of_docset(db.correction, docset))
    verdicts = verdicts.where(_VERDICT.made_at > edit.made_at, _VERDICT.scu_uid.in_(uids))
    return names.union(connection.scalars(verdicts.filter_by(status="current"))) - {edit.annotator}


def _give_back(connection: Connection, docset: StoredDocset) -> None:
    """Store a model's pyramid as generated again, once nobody's work holds it."""
    version, references = (
        load_study(connection, docset).version,
        load_reference_texts(connection, docset.id),
    )
    if (
        version
        and not shown_pyramid(connection, docset.id)
        and is_made_of(version.pyramid, references)
    ):
        store_generated(batch := Batch(connection), docset.id, references, version.pyramid)
        batch.flush()
        place_corrections(connection, docset.id)

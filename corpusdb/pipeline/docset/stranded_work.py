"""Moves people's verdicts and annotations to the right docset, after a docset is renamed."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Select, Table, exists, select, update

from corpusdb.db import schema as db
from corpusdb.matching.anchors import fingerprint
from corpusdb.pipeline.docset.corrections import settle_corrections
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.reconcile import reconcile
from corpusdb.pipeline.docset.selection import StoredDocset, select_docsets
from corpusdb.pipeline.docset.study_log import (
    LOGS,
    is_of_its_docset,
    load_entries,
    of_docset,
    stranded,
)
from corpusdb.records import Anchor
from corpusdb.study.entries import TAKE_UP


def settle_work(connection: Connection, new: Collection[int] = ()) -> None:
    """Move people's work from each docset that is gone to the docset that now has its texts.

    That docset must either have the same name and share a text, or have `new` files and at least
    half of the texts. An old docset that merely has the same article does not qualify. If there is
    no single best one, the work waits.
    """
    if gone := sorted({docset for log in LOGS for docset in stranded(connection, log)}):
        names = {docset.docset for docset in gone}
        heirs = [d for d in select_docsets(connection) if d.id in new or d.docset in names]
        holders: defaultdict[str, list[StoredDocset]] = defaultdict(list)
        for heir in heirs:
            for text in set(texts_of(connection, heir.id)):
                holders[text].append(heir)
        for docset in gone:
            known = _known_texts(connection, docset)
            shared = Counter(heir for text in known for heir in holders.get(text, ()))
            fits = {
                heir: (count, heir.docset == docset.docset)
                for heir, count in shared.items()
                if heir.docset == docset.docset or (heir.id in new and 2 * count >= len(known))
            }
            if len(best := [heir for heir in fits if fits[heir] == max(fits.values())]) == 1:
                _move(connection, docset, best[0])
    is_held = exists().where(db.pyramid.c.docset_id == db.docset.c.id, db.pyramid.c.is_held)
    for key in connection.scalars(_logged(db.study_entry).where(~is_held)).all():
        reconcile(connection, key)
    settle_corrections(connection)


def derive_again(connection: Connection) -> None:
    """Work out again all that follows from people's verdicts and edits, after an upgrade."""
    for log in LOGS:
        for key in connection.scalars(_logged(log)).all():
            reconcile(connection, key)


def _logged(log: Table) -> Select[Any]:
    """Return a query for the ids of the docsets that have rows in a log."""
    return select(db.docset.c.id).join(db.dataset).join(log, is_of_its_docset(log)).distinct()


def texts_of(connection: Connection, docset: int) -> list[str]:
    """Return the fingerprints of a docset's documents and references."""
    references = [fingerprint(each.text) for each in load_reference_texts(connection, docset)]
    return [*_documents(connection, docset).values(), *references]


def _documents(connection: Connection, docset: int) -> dict[str, str]:
    """Return each document's fingerprint by its name, as an anchor has it."""
    member = db.docset_document.c
    query = select(member.name, db.sentence.c.text).where(member.docset_id == docset)
    query = query.join(db.sentence, db.sentence.c.document_id == member.document_id)
    sentences = defaultdict[str, list[str]](list)
    for name, text in connection.execute(query.order_by(db.sentence.c.position)):
        sentences[name].append(text)
    return {name: fingerprint("".join(texts)) for name, texts in sentences.items()}


def _anchored(connection: Connection, docset: StoredDocset) -> set[tuple[str, str]]:
    """Return the name and fingerprint of each document that a docset's verdicts were given on."""
    query = select(*db.correction.c["document", "anchor"]).where(of_docset(db.correction, docset))
    return {(name, Anchor.parse(anchor).document) for name, anchor in connection.execute(query)}


def _known_texts(connection: Connection, docset: StoredDocset) -> set[str]:
    taken_up = load_entries(connection, docset, [TAKE_UP])[-1:]
    texts = {text for entry in taken_up for text in entry.content["texts"]}
    return texts | {text for _, text in _anchored(connection, docset)}


def _move(connection: Connection, docset: StoredDocset, heir: StoredDocset) -> None:
    if load_entries(connection, docset) and load_entries(connection, heir):
        # Two logs of edits cannot be told as one.
        return
    documents, verdicts = _documents(connection, heir.id), update(db.correction)
    names = {text: name for name, text in reversed(documents.items())}
    renamed = {
        name: names[text]
        for name, text in _anchored(connection, docset)
        if documents.get(name) != text and text in names
    }
    its = select(*db.correction.c["id", "document"]).where(of_docset(db.correction, docset))
    for key, name in connection.execute(its.where(db.correction.c.document.in_(renamed))).all():
        connection.execute(verdicts.filter_by(id=key).values(document=renamed[name]))
    for log in LOGS:
        place = {"dataset": heir.dataset, "docset": heir.docset}
        connection.execute(update(log).where(of_docset(log, docset)).values(place))

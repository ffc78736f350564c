"""Updates a docset to match its files and people's edits, whatever order they arrived in."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, exists, func, select, update

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.formats.parsing import names
from corpusdb.formats.readers.summaries import make_summary
from corpusdb.pipeline.docset.corrections import place_corrections
from corpusdb.pipeline.docset.kept_peers import IS_KEPT, give_way, kept_in
from corpusdb.pipeline.docset.languages import settle_language
from corpusdb.pipeline.docset.membership import link_documents
from corpusdb.pipeline.docset.pyramids import IS_GENERATED, add_pyramid, settle_generated, show_scus
from corpusdb.pipeline.docset.shown_scus import match_uids, show
from corpusdb.pipeline.docset.source_files import add_issues, file_path, is_given
from corpusdb.pipeline.docset.staleness import forget_models
from corpusdb.pipeline.docset.study_log import load_study, stored_docset
from corpusdb.pipeline.docset.study_rows import flag_outdated, store_study
from corpusdb.records import SCU, Issue, Pyramid, Summary
from corpusdb.study.replay import Study
from corpusdb.text.words import squeeze

_CONFLICT, _PYRAMID_DIFFERS = "conflict", "pyramid-differs"
_Finding = tuple[Row[Any], Issue]
# The columns that should tell one record of a docset from another.
_IDENTITY = {
    db.document: (db.document.c.name,),
    db.summary: (db.summary.c.author, db.summary.c.role),
    db.annotation: (db.annotation.c.peer, db.annotation.c.annotator),
    db.pyramid: (),
}


def reconcile(connection: Connection, docset: int) -> list[tuple[str, Issue]]:
    """Work out again all that depends on several of a docset's files, or on people's edits.

    That includes its documents, language, settings, and the version of its pyramid that the views
    show. Return the path and a warning for each file that conflicts with another.
    """
    link_documents(connection, docset)
    study = load_study(connection, stored_docset(connection, docset))
    held = store_study(connection, docset, study) if study.entries else None
    is_embedded = exists().where(db.annotation.c.pyramid_id == db.pyramid.c.id)
    unused = delete(db.pyramid).filter_by(docset_id=docset)
    connection.execute(
        unused.where(~is_given(db.pyramid), ~is_embedded, ~IS_GENERATED, ~db.pyramid.c.is_held)
    )
    given = {table: _given(connection, docset, table) for table in _IDENTITY}
    pyramids = _rank_pyramids(connection, docset, given, held, bool(held and study.is_edited))
    is_fixed = next(iter(pyramids), 0) in {held, *(row.id for row in given[db.pyramid])}
    findings = [*_conflicts(given), *_choose_scus(connection, docset, pyramids, is_fixed, study)]
    _settle_settings(connection, docset)
    _add_imported_scus(connection, docset)
    kept = kept_in(connection, docset)
    _add_embedded_summaries(
        connection, docset, list(filter(pyramids.get, pyramids)), given[db.summary], kept
    )
    for peer in kept:
        give_way(connection, peer)
    settle_language(connection, docset)
    settle_generated(connection, docset)
    flag_outdated(connection, docset, study)
    forget_models(connection, docset)
    place_corrections(connection, docset)

    files = select(db.source_file.c.id).filter_by(docset_id=docset)
    connection.execute(
        delete(db.ingest_issue)
        .where(db.ingest_issue.c.source_file_id.in_(files))
        .where(db.ingest_issue.c.kind.in_([_CONFLICT, _PYRAMID_DIFFERS]))
    )
    batch = Batch(connection)
    for row, issue in findings:
        add_issues(batch, row.file_id, [issue])
    batch.flush()
    return [(file_path(row), issue) for row, issue in findings]


def _given(connection: Connection, docset: int, table: Table) -> list[Row[Any]]:
    """Return each record that the docset's files give, once, with the first file that gives it."""
    file = db.source_file.c
    query = (
        select(table.c.id, file.id.label("file_id"), file.path, file.section, *_IDENTITY[table])
        .select_from(table.join(db.file_record).join(db.source_file))
        .where(file.docset_id == docset)
    )
    first: dict[int, Row[Any]] = {}
    rows = sorted(connection.execute(query), key=lambda row: (row.path, row.id))
    if table is db.pyramid:
        rows.sort(key=lambda row: bool(row.section))
    for row in rows:
        first.setdefault(row.id, row)
    return list(first.values())


def _conflicts(given: dict[Table, list[Row[Any]]]) -> Iterator[_Finding]:
    """Yield a warning for each record that has the same name as another."""
    for table, rows in given.items():
        first: dict[tuple[Any, ...], Row[Any]] = {}
        for row in rows:
            identity: list[object] = list(row[4:])
            # NIST gives each system its own number, so two that share one are worth a word.
            if identity and (named := names.summary_name(os.path.basename(row.path))):
                identity[0] = named.author
            other = first.setdefault(tuple(identity), row)
            if other is not row:
                message = (
                    f"gives another {table.name} under the same name as {file_path(other)};"
                    " both are kept. To keep one, give the other to `corpusdb remove --file`"
                )
                yield row, Issue("warning", _CONFLICT, message)


def _rank_pyramids(
    connection: Connection,
    docset: int,
    given: dict[Table, list[Row[Any]]],
    held: int | None,
    is_edited: bool,
) -> dict[int, Row[Any] | None]:
    """Return each version of the pyramid, with its file if it has one.

    The .pyr files come first, then one that was edited in the log, then the most embedded.
    """
    by_people = set(
        connection.scalars(select(db.pyramid.c.id).filter_by(docset_id=docset, model=None))
    )
    # Once people have made or edited one, a model's .pyr counts only where a .pan embeds it.
    counts = by_people or is_edited
    ranked: dict[int, Row[Any] | None] = {
        row.id: row for row in given[db.pyramid] if row.id in by_people or not counts
    }
    query = select(db.annotation.c.id, db.annotation.c.pyramid_id).filter_by(docset_id=docset)
    embedded = {row.id: row.pyramid_id for row in connection.execute(query.order_by("id"))}
    uses = Counter(embedded.values())
    if held and is_edited:
        ranked.setdefault(held, None)
    for row in sorted(given[db.annotation], key=lambda r: (bool(r.section), -uses[embedded[r.id]])):
        ranked.setdefault(embedded[row.id], row)
    # A line of JSONL never takes the place of a pyramid from DUCView's files.
    ranked = dict(sorted(ranked.items(), key=lambda item: bool(item[1] and item[1].section)))
    return ranked | {key: None for key in (held, *embedded.values()) if key and key not in ranked}


def _settle_settings(connection: Connection, docset: int) -> None:
    """Give a docset the greatest word limit and topic name that its files state, and a split."""
    file = db.source_file.c
    query = select(
        func.max(file.word_limit),
        func.max(file.topic_name),
        # A story that is in several splits stays out of training.
        func.coalesce(func.min(func.nullif(file.split, "train")), func.min(file.split)),
        func.count(file.version) < func.count(),
    )
    limit, topic, split, has_older = connection.execute(query.filter_by(docset_id=docset)).one()
    name = connection.scalars(select(db.docset.c.name).filter_by(id=docset)).one()
    # What the files of release 0.5.0 said is known only from the docset's own row.
    values = {} if has_older else {"word_limit": None, "topic_name": names.topic_of(name)}
    values |= {k: v for k, v in (("word_limit", limit), ("topic_name", topic)) if v}
    connection.execute(update(db.docset).filter_by(id=docset).values(split=split, **values))


def _choose_scus(
    connection: Connection,
    docset: int,
    pyramids: dict[int, Row[Any] | None],
    is_fixed: bool,
    study: Study,
) -> list[_Finding]:
    """Show the first pyramid's SCUs, and return warnings of the others.

    Unless it `is_fixed` by a file of its own, the others add the SCUs that it lacks.
    """
    versions: defaultdict[int, dict[int, Row[Any]]] = defaultdict(dict)
    for scu in connection.execute(select(db.scu).where(db.scu.c.pyramid_id.in_(pyramids))):
        versions[scu.pyramid_id][scu.uid] = scu
    chosen: dict[int, Row[Any]] = {}
    findings, uids = [], dict[int, int]()
    for pyramid, holder in pyramids.items():
        scus = versions[pyramid]
        matched = match_uids(scus, chosen)
        shown = {(s.uid, s.label, s.weight) for s in chosen.values()}
        held = {(matched.get(s.uid, s.uid), s.label, s.weight) for s in scus.values()}
        if holder and chosen and (differing := sorted({uid for uid, *_ in shown ^ held})):
            first = next(iter(pyramids.values()))
            shown_file = os.path.basename(file_path(first)) if first else "`corpusdb review`"
            message = (
                f"its pyramid differs from that of {shown_file} in SCU"
                f" {', '.join(map(str, differing))};"
                " each .pan is scored by its own, and the views show the other"
            )
            findings.append((holder, Issue("warning", _PYRAMID_DIFFERS, message)))
        for uid, scu in scus.items():
            # An SCU that is not shown must not pass for the one that has its uid.
            uids[scu.id] = matched.get(uid, -1 - abs(uid) if uid in chosen else uid)
            if uid not in matched and (heir := study.heirs.get(scu.label)) in chosen:
                uids[scu.id] = heir
        if not (chosen and is_fixed):
            chosen |= {
                uid: s for uid, s in scus.items() if uid not in matched and uid not in chosen
            }
    show(connection, docset, chosen, uids)
    return findings


def _add_imported_scus(connection: Connection, docset: int) -> None:
    """Give the SCUs that only imported labels name a pyramid with no text, anew each time."""
    scu = db.imported_scu.c
    stored = select(db.docset_scu.c.uid).filter_by(docset_id=docset)
    query = (
        select(scu.uid, scu.label, scu.weight)
        .select_from(db.imported_scu.join(db.imported_sentence).join(db.source_file))
        .where(db.source_file.c.docset_id == docset, scu.uid.not_in(stored))
        # Annotations bring the whole pyramid, and the views show them.
        .where(~exists().where(db.annotation.c.docset_id == docset))
    )
    rows = sorted(connection.execute(query.distinct()))
    if scus := {row.uid: SCU.weighing(*row) for row in rows}:
        heaviest = max(1, *(each.weight for each in scus.values()))
        batch = Batch(connection)
        pyramid = Pyramid("", (), heaviest, tuple(scus.values()))
        key, _ = add_pyramid(batch, docset, "imported", pyramid)
        batch.flush()
        show_scus(connection, docset, key)


def _add_embedded_summaries(
    connection: Connection,
    docset: int,
    pyramids: list[int],
    given: list[Row[Any]],
    kept: list[Row[Any]],
) -> None:
    """Take each summary that has no file of its own from a .pyr or .pan."""
    authors = {(row.author, row.role) for row in given}
    wanted: dict[str, tuple[Summary, str]] = {}
    for pyramid in pyramids:
        whole = connection.scalars(select(db.pyramid.c.text).filter_by(id=pyramid)).one()
        references = select(db.pyramid_reference).filter_by(pyramid_id=pyramid)
        for reference in connection.execute(references.order_by(db.pyramid_reference.c.author)):
            author, text = reference.author, whole[reference.char_start : reference.char_end]
            if (author, "reference") not in authors:
                authors.add((author, "reference"))
                summary = make_summary(author, text)
                wanted[checksum(summary, "reference")] = summary, "reference"
    peers = select(db.annotation.c.peer, db.annotation.c.text).filter_by(docset_id=docset)
    name = connection.scalars(select(db.docset.c.name).filter_by(id=docset)).one()
    for author, text in connection.execute(peers.order_by(db.annotation.c.id)):
        role = names.role_of(author) if names.is_nist_docset(name) else "peer"
        is_kept = any((row.author, squeeze(row.text)) == (author, squeeze(text)) for row in kept)
        if (author, role) not in authors and not is_kept:
            summary = make_summary(author, text)
            wanted.setdefault(checksum(summary, role), (summary, role))

    embedded = select(db.summary.c.id, db.summary.c.checksum).filter_by(docset_id=docset)
    for row in connection.execute(embedded.where(~is_given(db.summary), ~IS_KEPT)).all():
        if not wanted.pop(row.checksum, None):
            connection.execute(delete(db.summary).filter_by(id=row.id))
    batch = Batch(connection)
    for key, (summary, role) in wanted.items():
        add_summary(batch, docset, key, summary, role)
    batch.flush()


def add_summary(
    batch: Batch, docset: int | None, checksum: str, summary: Summary, role: str
) -> int:
    """Queue a summary's row, and return its id."""
    return batch.add(
        db.summary,
        docset_id=docset,
        checksum=checksum,
        role=role,
        author=summary.author,
        text=summary.text,
    )

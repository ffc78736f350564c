"""Turns imported labels into runs: Ottawa's own, and the labels of docsets with no annotations."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.database import Database
from corpusdb.matching.marks import MarkedDocument
from corpusdb.matching.records import Sentence
from corpusdb.pipeline.ledger import add_issues, file_path
from corpusdb.pipeline.load import load_sentences
from corpusdb.pipeline.runs import Run
from corpusdb.records import ORIGINS, Issue, MarkedSCU, MarkedSentence

_MARK, _FILE = db.imported_sentence.c, db.source_file.c
_IMPORTED = db.imported_sentence.join(db.source_file)
_UNMATCHED = "labels-unmatched"
_STRENGTH = ("unjudged", "negative", "positive")


@dataclass(slots=True)
class Imports:
    """The docsets that have imported labels, and those among them that were not up to date."""

    docsets: set[int] = field(default_factory=set)
    done: set[int] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


def apply_imports(database: Database, chosen: Sequence[int], annotated: Collection[int]) -> Imports:
    """Bring the runs of the chosen docsets' imported labels up to date."""
    with database.read() as connection:
        query = select(_FILE.docset_id, _MARK.origin).select_from(_IMPORTED).distinct()
        held = {tuple(row) for row in connection.execute(query)}
    runs: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for docset in chosen:
        origins = [origin for origin in ORIGINS if (docset, origin) in held]
        if origins and docset not in annotated:
            runs["label", origins[0]].append(docset)
        if "ottawa" in origins:
            runs["ottawa", "ottawa"].append(docset)

    result = Imports()
    for (step, origin), docsets in runs.items():
        run = Run(step, {"matcher": origin})
        with database.write() as connection:
            todo = run.start(connection, docsets)
        for docset in todo:
            with database.write() as connection:
                warnings = _apply(connection, run.add(connection, docset), docset, origin)
            result.warnings += [each for each in warnings if each not in result.warnings]
        with database.write() as connection:
            run.finish(connection)
        result.docsets.update(docsets)
        result.done.update(todo)
    return result


def _apply(
    connection: Connection, key: Mapping[str, int | None], docset: int, origin: str
) -> list[str]:
    documents = _documents(connection, docset)
    judged: dict[int, tuple[str, int]] = {}
    votes: Counter[tuple[int, int]] = Counter()
    lost: defaultdict[int, list[str]] = defaultdict(list)
    for file, mark in _marks(connection, docset, origin):
        hits = [hit for each in documents.get(mark.document_name, ()) for hit in each.find(mark)]
        if documents and not hits:
            lost[file].append(mark.document_name)
        for sentence, share in hits:
            # As with a peer, what shows less than three quarters of a sentence denies it nothing.
            is_whole = share >= 0.75
            label = mark.label if is_whole or mark.label == "positive" else "unjudged"
            before, picks = judged.get(sentence.id, (label, 0))
            judged[sentence.id] = max(before, label, key=_STRENGTH.index), max(picks, mark.picks)
            for scu in mark.scus:
                if scu.votes or is_whole:
                    votes[sentence.id, scu.uid] = max(votes[sentence.id, scu.uid], scu.votes)

    batch = Batch(connection)
    for sentence_id, (label, picks) in judged.items():
        batch.add_link(db.judgement, **key, sentence_id=sentence_id, label=label, picks=picks)
    for (sentence_id, uid), count in votes.items():
        table, more = (db.link, {"votes": count}) if count else (db.absence, {})
        batch.add_link(table, **key, sentence_id=sentence_id, scu_uid=uid, **more)
    warnings = list(_report(batch, docset, origin, lost))
    batch.flush()
    return warnings


def _documents(connection: Connection, docset: int) -> dict[str, list[MarkedDocument]]:
    """By the publisher's id, which two texts may share, and by the name that the views show."""
    sentences: defaultdict[int, list[Sentence]] = defaultdict(list)
    for sentence in load_sentences(connection, docset):
        sentences[sentence.document_id].append(sentence)
    member = db.docset_document.c
    query = (
        select(db.document.c.id, db.document.c.text, db.document.c.name, member.name)
        .join_from(db.document, db.docset_document)
        .where(member.docset_id == docset)
    )
    documents: defaultdict[str, list[MarkedDocument]] = defaultdict(list)
    for key, text, *names in connection.execute(query):
        for name in set(names):
            documents[name].append(MarkedDocument(text, sentences[key]))
    return documents


def _marks(
    connection: Connection, docset: int, origin: str
) -> Iterator[tuple[int, MarkedSentence]]:
    ours = (_FILE.docset_id == docset) & (_MARK.origin == origin)
    scus: defaultdict[int, list[MarkedSCU]] = defaultdict(list)
    query = select(db.imported_scu).select_from(_IMPORTED.join(db.imported_scu)).where(ours)
    for owner, *values in connection.execute(query):
        scus[owner].append(MarkedSCU._make(values))
    query = select(db.imported_sentence).select_from(_IMPORTED).where(ours).order_by(_MARK.id)
    for row in connection.execute(query).mappings().all():
        cells = {name: row[name] for name in MarkedSentence._fields if name != "scus"}
        yield row["source_file_id"], MarkedSentence(**cells, scus=tuple(scus[row["id"]]))


def _report(batch: Batch, docset: int, origin: str, lost: Mapping[int, list[str]]) -> Iterator[str]:
    """Record the labels that fit no sentence as warnings on their files."""
    connection, issue = batch.connection, db.ingest_issue.c
    files = select(_FILE.id).select_from(_IMPORTED).filter_by(docset_id=docset)
    earlier = issue.source_file_id.in_(files.where(_MARK.origin == origin))
    connection.execute(delete(db.ingest_issue).where(earlier, issue.kind == _UNMATCHED))
    for file, names in lost.items():
        row = connection.execute(select(db.source_file).filter_by(id=file)).one()
        message = (
            f"{len(names)} labelled sentences of {row.section} are not in its documents, the first"
            f" in {names[0]}; check that you hold the same documents"
        )
        add_issues(batch, file, [Issue("warning", _UNMATCHED, message)])
        yield f"{file_path(row)}: {message}"

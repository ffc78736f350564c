"""Puts labels from Ottawa's .scu files, or from an export without text, onto our sentences.

`matching/marks.py` finds the sentences, by hash or by letters. A label goes to each sentence that
shares at least half of its own text or of the label's. It is a negative only for a sentence of
which it covers three quarters. Several files for one docset are pooled, and a positive wins.

A docset that has annotations takes its labels from those. Any other takes them from an export, or
else from Ottawa. Ottawa's labels are always stored as a separate run too, for comparison.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.matching.marks import MarkedDocument
from corpusdb.matching.records import Sentence, shows_enough
from corpusdb.pipeline.docset.needs import ANNOTATIONS
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.pipeline.docset.source_files import add_issues, file_path
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.engine.steps import Step
from corpusdb.records import ORIGINS, Issue, MarkedSCU, MarkedSentence

_MARK, _FILE = db.imported_sentence.c, db.source_file.c
_IMPORTED = db.imported_sentence.join(db.source_file)
_UNMATCHED = "labels-unmatched"
_STRENGTH = ("unjudged", "negative", "positive")


class _Loaded(NamedTuple):
    documents: dict[str, list[MarkedDocument]]
    marks: list[tuple[int, MarkedSentence]]
    """Each imported label, after the id of its file."""


class _Matched(NamedTuple):
    judged: dict[int, tuple[str, int]]
    """Each sentence's label and picks, by its id."""
    votes: Counter[tuple[int, int]]
    """The votes for each pair of a sentence's id and an SCU's uid. A pair with 0 is negative."""
    lost: dict[int, list[str]]
    """By file, the document of each label that fits no sentence."""


class ImportStep(Step[_Loaded, _Matched]):
    """Puts the labels of one origin onto our sentences, as a run of `step`."""

    title = "Importing labels"
    run: Run

    def __init__(self, step: str, origin: str, warnings: list[str]) -> None:
        self.run, self._origin, self._warnings = Run(step, {"matcher": origin}), origin, warnings

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded:
        marks = list(_marks(connection, docset.id, self._origin))
        return _Loaded(_documents(connection, docset.id), marks)

    @staticmethod
    def compute(loaded: _Loaded) -> _Matched:
        judged, votes, lost = matched = _Matched({}, Counter(), {})
        for file, mark in loaded.marks:
            documents = loaded.documents.get(mark.document_name, ())
            hits = [hit for document in documents for hit in document.find(mark)]
            if loaded.documents and not hits:
                lost.setdefault(file, []).append(mark.document_name)
            for sentence, share in hits:
                can_deny = shows_enough(share, 1)
                label = mark.label if can_deny or mark.label == "positive" else "unjudged"
                before, picks = judged.get(sentence.id, (label, 0))
                judged[sentence.id] = (
                    max(before, label, key=_STRENGTH.index),
                    max(picks, mark.picks),
                )
                for scu in mark.scus:
                    if scu.votes or can_deny:
                        votes[sentence.id, scu.uid] = max(votes[sentence.id, scu.uid], scu.votes)
        return matched

    def store(self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: _Matched) -> None:
        key = self.run.add(batch.connection, docset.id)
        for sentence_id, (label, picks) in result.judged.items():
            batch.add_keyed(
                db.judgement,
                **key,
                sentence_id=sentence_id,
                label=label,
                picks=picks,
                source="imported",
            )
        for (sentence_id, uid), count in result.votes.items():
            table, more = (
                (db.link, {"votes": count, "source": "imported"}) if count else (db.absence, {})
            )
            batch.add_keyed(table, **key, sentence_id=sentence_id, scu_uid=uid, **more)
        self._warnings += _report(batch, docset.id, self._origin, result.lost)


def import_steps(
    connection: Connection, chosen: Sequence[StoredDocset], warnings: list[str]
) -> Iterator[tuple[ImportStep, list[StoredDocset]]]:
    """Yield each step that the chosen docsets' imported labels call for, with its docsets."""
    query = select(_FILE.docset_id, _MARK.origin).select_from(_IMPORTED).distinct()
    held, annotated = set(map(tuple, connection.execute(query))), ANNOTATIONS.holders(connection)
    runs: defaultdict[tuple[str, str], list[StoredDocset]] = defaultdict(list)
    for docset in chosen:
        origins = [origin for origin in ORIGINS if (docset.id, origin) in held]
        if origins and docset.id not in annotated:
            runs["label", origins[0]].append(docset)
        if "ottawa" in origins:
            runs["ottawa", "ottawa"].append(docset)
    return ((ImportStep(*kind, warnings), docsets) for kind, docsets in runs.items())


def _documents(connection: Connection, docset: int) -> dict[str, list[MarkedDocument]]:
    """Return a docset's documents by the publisher's id, and by the name that the views show."""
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

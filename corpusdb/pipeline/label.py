"""The label step: places each annotated peer's contributors in its docset's sentences."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, exists, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.matching.copeck import match_sentences
from corpusdb.matching.records import NO_DOCUMENTS, Labels, Peer, PeerPart, Placement, Sentence
from corpusdb.matching.span import match_spans
from corpusdb.pipeline.judge import judge
from corpusdb.pipeline.runs import Run
from corpusdb.pipeline.selection import select_docsets
from corpusdb.pipeline.workers import Progress, in_order

MATCHERS: dict[str, Callable[[Sequence[Sentence], Sequence[Peer]], Labels]] = {
    "span": match_spans,
    "copeck": match_sentences,
}
Task = tuple[list[Sentence], list[Peer]]


@dataclass(frozen=True, slots=True)
class LabelResult:
    """How many annotated docsets were labelled, and how many were up to date."""

    labelled: int
    unchanged: int


def check_matcher(matcher: str) -> None:
    """Refuse a matcher's name that is not known."""
    if matcher not in MATCHERS:
        raise CorpusError(f"no matcher is named {matcher!r}; choose {' or '.join(MATCHERS)}")


def label(
    database: Database, matcher: str, docsets: Collection[str], jobs: int, progress: Progress
) -> LabelResult:
    """Label the annotated docsets whose views do not already show this matcher."""
    check_matcher(matcher)
    run = Run("label", {"matcher": matcher})
    with database.write() as connection:
        is_annotated = exists().where(db.annotation.c.docset_id == db.docset.c.id)
        annotated = set(connection.scalars(select(db.docset.c.id).where(is_annotated)))
        chosen = [docset for docset in select_docsets(connection, docsets) if docset in annotated]
        todo = run.start(connection, chosen)

    def tasks() -> Iterator[Task]:
        for docset in todo:
            with database.read() as connection:
                task = load_sentences(connection, docset), load_peers(connection, docset)
            yield task

    results = in_order(partial(_match, matcher), tasks(), jobs)
    for done, (docset, labels) in enumerate(zip(todo, results, strict=True), 1):
        with database.write() as connection:
            _store(connection, run.add(connection, docset), labels)
        progress("Labelling docsets", done, len(todo))
    with database.write() as connection:
        run.finish(connection)
    return LabelResult(len(todo), len(chosen) - len(todo))


def load_sentences(connection: Connection, docset: int) -> list[Sentence]:
    """A docset's sentences, as a matcher takes them."""
    sentence = db.sentence.c
    query = (
        select(sentence.id, sentence.document_id, sentence.char_start, sentence.text)
        .add_columns(sentence.is_headline, db.docset_document.c.name)
        .join(db.docset_document, db.docset_document.c.document_id == sentence.document_id)
        .where(db.docset_document.c.docset_id == docset)
    )
    # Sorted here, since a server's collation would make the order depend on its locale.
    rows = sorted(connection.execute(query).all(), key=lambda row: (row[5], row[2]))
    return [Sentence._make(row[:5]) for row in rows]


def load_peers(connection: Connection, docset: int) -> list[Peer]:
    """A docset's annotated peers, as a matcher takes them."""
    contributor, part = db.contributor.c, db.contributor_part.c
    query = (
        select(contributor.annotation_id, contributor.scu_id, contributor.scu_uid)
        .add_columns(part.id, part.contributor_id, part.char_start, part.char_end, part.is_found)
        .select_from(db.contributor_part.join(db.contributor).join(db.annotation))
        .where(db.annotation.c.docset_id == docset)
        .order_by(part.id)
    )
    parts: defaultdict[int, list[PeerPart]] = defaultdict(list)
    for annotation, scu, uid, part_id, owner, start, end, is_found in connection.execute(query):
        span = (start, end) if is_found else None
        has_scu = scu is not None or uid != 0
        is_linkable = scu is not None or not has_scu
        parts[annotation].append(PeerPart(part_id, owner, span, has_scu, is_linkable))
    peers = select(db.annotation.c.id, db.annotation.c.text).filter_by(docset_id=docset)
    rows = connection.execute(peers.order_by(db.annotation.c.id))
    return [Peer(row.id, row.text, tuple(parts[row.id])) for row in rows]


def _match(matcher: str, task: Task) -> Labels:
    sentences, peers = task
    if not sentences:
        parts = (part for peer in peers for part in peer.parts)
        return Labels([Placement(part.id, reason=NO_DOCUMENTS) for part in parts], [])
    return MATCHERS[matcher](sentences, peers)


def _store(connection: Connection, key: dict[str, int | None], labels: Labels) -> None:
    batch = Batch(connection)
    for placement in labels.placements:
        batch.add(db.placement, **key, **placement._asdict())
    for pick in labels.picks:
        batch.add(db.pick, **key, **pick._asdict())
    batch.flush()
    judge(connection, key)

"""The label step: places each annotated peer's contributors in its docset's sentences."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.matching.contributors import count_scus
from corpusdb.matching.copeck import match_sentences
from corpusdb.matching.records import NO_DOCUMENTS, Labels, Peer, Placement, Sentence
from corpusdb.matching.span import match_spans
from corpusdb.pipeline.basis import with_annotations
from corpusdb.pipeline.imported import apply_imports
from corpusdb.pipeline.judge import judge
from corpusdb.pipeline.load import load_peers, load_references, load_sentences
from corpusdb.pipeline.runs import Run
from corpusdb.pipeline.selection import select_docsets
from corpusdb.pipeline.steps import Share, each_docset
from corpusdb.pipeline.workers import Progress, Workers

MATCHERS: dict[str, Callable[[Sequence[Sentence], Sequence[Peer]], Labels]] = {
    "span": match_spans,
    "copeck": match_sentences,
}
_Rows = list[dict[str, int | None]]


@dataclass(frozen=True, slots=True)
class LabelResult:
    """How many docsets were labelled, and how many were up to date."""

    labelled: int
    unchanged: int
    warnings: list[str] = field(default_factory=list)


def check_matcher(matcher: str) -> None:
    """Refuse a matcher's name that is not known."""
    if matcher not in MATCHERS:
        raise CorpusError(f"no matcher is named {matcher!r}; choose {' or '.join(MATCHERS)}")


def label(
    database: Database, matcher: str, docsets: Collection[str], workers: Workers, progress: Progress
) -> LabelResult:
    """Label the docsets that are not up to date: by this matcher, or else from imported labels."""
    check_matcher(matcher)
    run = Run("label", {"matcher": matcher})
    with database.write() as connection:
        annotated = with_annotations(connection)
        chosen = [docset.id for docset in select_docsets(connection, docsets)]
        todo = run.start(connection, [docset for docset in chosen if docset in annotated])

    def prepare(connection: Connection, docset: int) -> Share:
        def store(connection: Connection, result: tuple[Labels, _Rows]) -> None:
            _store(connection, run.add(connection, docset), *result)

        summaries = load_peers(connection, docset) + load_references(connection, docset)
        return Share(partial(_match, matcher, load_sentences(connection, docset), summaries), store)

    each_docset(database, workers, progress, "Labelling docsets", todo, prepare, run)
    imports = apply_imports(database, chosen, annotated)
    labelled = imports.done.union(todo)
    unchanged = (annotated.intersection(chosen) | imports.docsets) - labelled
    return LabelResult(len(labelled), len(unchanged), imports.warnings)


def _match(matcher: str, sentences: list[Sentence], peers: list[Peer]) -> tuple[Labels, _Rows]:
    labels = MATCHERS[matcher](sentences, peers)
    if not sentences:
        labels.placements[:] = [
            Placement(each.contributor_part_id, reason=NO_DOCUMENTS) for each in labels.placements
        ]
    return labels._replace(sources=[]), list(_summary_sentences(peers, labels))


def _summary_sentences(peers: Sequence[Peer], labels: Labels) -> Iterator[dict[str, int | None]]:
    for peer, sources in zip(peers, labels.sources, strict=True):
        counts = count_scus(peer, [source.span for source in sources])
        for position, ((start, end), ids) in enumerate(sources):
            for sentence_id in ids or (None,):
                yield {
                    "annotation_id": None if peer.is_reference else peer.id,
                    "pyramid_reference_id": peer.id if peer.is_reference else None,
                    "position": position,
                    "char_start": start,
                    "char_end": end,
                    "scu_count": counts[position],
                    "sentence_id": sentence_id,
                }


def _store(connection: Connection, key: dict[str, int | None], labels: Labels, rows: _Rows) -> None:
    batch = Batch(connection)
    for placement in labels.placements:
        batch.add(db.placement, **key, **placement._asdict())
    for pick in labels.picks:
        batch.add(db.pick, **key, **pick._asdict())
    for row in rows:
        batch.add(db.summary_sentence, **key, **row)
    batch.flush()
    judge(connection, key)

"""Finds each annotated peer's contributors in the source sentences, and stores the labels."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import CorpusError
from corpusdb.matching.contributors import count_scus
from corpusdb.matching.copeck import match_sentences
from corpusdb.matching.records import NO_DOCUMENTS, Labels, Peer, Placement, Sentence, shows_enough
from corpusdb.matching.span import match_spans
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.annotations import load_peers, load_pyramid_references
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.engine.steps import Step
from corpusdb.records import TargetPyramid
from corpusdb.text.words import split_words

MATCHERS: dict[str, Callable[[Sequence[Sentence], Sequence[Peer]], Labels]] = {
    "span": match_spans,
    "copeck": match_sentences,
}


_LINKS = text("""
    INSERT INTO link (run_id, docset_id, sentence_id, scu_uid, votes, source)
    SELECT run_id, docset_id, sentence_id, scu_uid, count(DISTINCT annotation_id),
        min(CASE method WHEN 'elimination' THEN 'inferred' ELSE 'annotated' END)
    FROM placement
    JOIN contributor_part ON contributor_part.id = placement.contributor_part_id
    JOIN contributor ON contributor.id = contributor_part.contributor_id
    WHERE run_id = :run_id AND docset_id = :docset_id AND reason IS NULL AND scu_id IS NOT NULL
        AND scu_uid IN (SELECT uid FROM docset_scu WHERE docset_id = :docset_id)
    GROUP BY run_id, docset_id, sentence_id, scu_uid
""")


# A negative needs a peer that showed enough of the sentence, and none of whose unplaced
# contributors could lie there.
_JUDGEMENTS = text("""
    INSERT INTO judgement (run_id, docset_id, sentence_id, label, picks, source)
    SELECT
        run_id,
        docset_id,
        sentence_id,
        CASE
            WHEN sentence_id IN (
                SELECT sentence_id FROM link WHERE run_id = :run_id AND docset_id = :docset_id
            ) THEN 'positive'
            WHEN count(CASE WHEN NOT in_doubt AND shows_enough THEN 1 END) > 0
                THEN 'negative'
            ELSE 'unjudged'
        END,
        count(*),
        coalesce((
            SELECT min(source) FROM link
            WHERE run_id = :run_id AND docset_id = :docset_id AND sentence_id = pick.sentence_id
        ), 'annotated')
    FROM pick
    WHERE run_id = :run_id AND docset_id = :docset_id
    GROUP BY run_id, docset_id, sentence_id
""")


class _Loaded(NamedTuple):
    matcher: str
    sentences: list[Sentence]
    summaries: list[Peer]
    pyramid: TargetPyramid | None
    """The pyramid, if some annotations have no spans, so that links have to be inferred."""


_Rows = dict[str, list[dict[str, Any]]]
"""The rows to insert, by the name of their table."""


class TraceStep(Step[_Loaded, _Rows]):
    """Stores placements and picks, and sums them up as links and sentence labels."""

    title = "Labelling docsets"
    needs = (needs.ANNOTATIONS,)
    run: Run

    def __init__(self, matcher: str) -> None:
        if matcher not in MATCHERS:
            raise CorpusError(f"no matcher is named {matcher!r}; choose {' or '.join(MATCHERS)}")
        self._matcher, self.run = matcher, Run("label", {"matcher": matcher})

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded:
        summaries = load_peers(connection, docset.id) + load_pyramid_references(
            connection, docset.id
        )
        infers = self._matcher == "span" and any(
            part.is_spanless for peer in summaries if not peer.is_reference for part in peer.parts
        )
        pyramid = load_gold_standard(connection, docset.id).pyramid if infers else None
        return _Loaded(self._matcher, load_sentences(connection, docset.id), summaries, pyramid)

    @staticmethod
    def compute(loaded: _Loaded) -> _Rows:
        matcher, sentences, summaries, pyramid = loaded
        if pyramid:
            # Here, since it loads NumPy and SciPy.
            from corpusdb.labelling.inferred_links import Inference

            labels = match_spans(sentences, summaries, Inference(pyramid))
        else:
            labels = MATCHERS[matcher](sentences, summaries)
        placements = labels.placements
        if not sentences:
            placements = [Placement(p.contributor_part_id, reason=NO_DOCUMENTS) for p in placements]
        picked = {pick.sentence_id for pick in labels.picks}
        words = {each.id: len(split_words(each.text)) for each in sentences if each.id in picked}
        return {
            "placement": [placement._asdict() for placement in placements],
            "pick": [
                {**p._asdict(), "shows_enough": shows_enough(p.words_shown, words[p.sentence_id])}
                for p in labels.picks
            ],
            "summary_sentence": list(_summary_sentences(summaries, labels)),
        }

    def store(self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: _Rows) -> None:
        key = self.run.add(batch.connection, docset.id)
        for name, rows in result.items():
            for row in rows:
                batch.add(db.metadata.tables[name], **key, **row)
        batch.flush()
        batch.connection.execute(_LINKS, key)
        batch.connection.execute(_JUDGEMENTS, key)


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

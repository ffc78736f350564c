"""Checks placing by elimination, on docsets whose real spans are known and then hidden."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.answers import Tally
from benchmarks.shared import Docset
from corpusdb.matching.records import Peer, Sentence
from corpusdb.matching.span import match_spans


def count_elimination(docsets: Sequence[Docset]) -> Tally:
    """Links of sentence and SCU: `marked` with spans, `inferred` without, and `right` in both."""
    tally: Tally = defaultdict(Counter)
    for docset in docsets:
        marked = _links(docset.sentences, docset.peers)
        inferred = _links(docset.sentences, list(map(_without_spans, docset.peers)))
        tally[docset.name].update(
            marked=len(marked), inferred=len(inferred), right=len(marked & inferred)
        )
    return tally


def _without_spans(peer: Peer) -> Peer:
    parts = (part._replace(span=None, is_spanless=True) for part in peer.parts if part.has_scu)
    return replace(peer, parts=tuple(parts))


def _links(sentences: Sequence[Sentence], peers: Sequence[Peer]) -> set[tuple[int, int]]:
    uids = {part.id: part.scu_uid for peer in peers for part in peer.parts if part.has_scu}
    return {
        (place.sentence_id, uids[place.contributor_part_id])
        for place in match_spans(sentences, peers).placements
        if place.sentence_id and place.contributor_part_id in uids
    }

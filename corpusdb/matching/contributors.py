"""Gives each contributor one peer sentence, by the rule of Copeck and Szpakowicz (2005)."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby

from corpusdb.matching.records import Peer, PeerPart
from corpusdb.records import Span


def contributor_sentences(
    peer: Peer, spans: Sequence[Span]
) -> Iterator[tuple[list[PeerPart], int | None]]:
    """Yield each contributor's parts, and the index of the span in which its first part ends."""
    for _, group in groupby(peer.parts, lambda part: part.contributor_id):
        parts = list(group)
        first = next((part.span for part in parts if part.span), None)
        begun = bisect_left(spans, (first[1],)) if first else 0
        yield parts, begun - 1 if begun else None


def count_scus(peer: Peer, spans: Sequence[Span]) -> Sequence[int | None]:
    """Return how many SCUs each sentence of a peer has, or Nones if a part has no span."""
    if any(part.is_spanless for part in peer.parts):
        return [None] * len(spans)
    uids: list[set[int]] = [set() for _ in spans]
    for parts, sentence in contributor_sentences(peer, spans):
        if sentence is not None and parts[0].has_scu:
            uids[sentence].add(parts[0].scu_uid)
    return list(map(len, uids))

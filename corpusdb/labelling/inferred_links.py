"""Infers where a peer expresses an SCU, when people said only that it does.

The peer is cut into pieces: one for each source sentence that it copies from, and one for each
sentence in its own words. The lexical judge rates each piece. Other peers that copy the same words
count for a piece if they have the SCU, and against it if they lack it. The best piece is linked to
its source sentence if it has one, shares a content word with the SCU, and reaches `LEAST_ODDS`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from corpusdb.judges.judge import Claims
from corpusdb.judges.regression.lexical import LexicalJudge
from corpusdb.judges.spec import LEXICAL
from corpusdb.matching.index import Copy
from corpusdb.matching.records import Peer, Placement, shows_enough
from corpusdb.matching.segments import Segment
from corpusdb.matching.tracing import Trace
from corpusdb.records import TargetPyramid
from corpusdb.text.stems import content_stems
from corpusdb.text.words import letter_offset

METHOD = "elimination"
FEATURES = ("intercept", "odds", "share", "lacking", "having", "rival", "recall")
# `python -m benchmarks.inferred_links` fits these on DUC 2006.
WEIGHTS = (-3.45, 0.29, 3.93, -1.5, 2.25, -0.17, 0.44)
LEAST_ODDS = 1.25
"""The log-odds that a link needs.

It is the lowest value that gave a precision above 0.9 on DUC 2006, both with the SCUs' contributors
and without.
"""


class Choice(NamedTuple):
    """The piece of a peer that is likeliest to express an SCU, and the evidence for it."""

    part_id: int
    scu_uid: int
    places: list[Placement]
    features: tuple[float, ...]


class _Piece(NamedTuple):
    """A stretch of a peer that comes from one source sentence, or a sentence with no source."""

    text: str
    segment: Segment | None = None
    source: Copy | None = None
    """The first of the source sentence's repeats."""
    letters: frozenset[int] = frozenset()
    """The positions of the source sentence's letters that the peer shows.

    They count from its end, since repeats differ in their datelines.
    """


class Inference:
    """Places the parts that have no span, where it is sure enough. `match_spans` calls it."""

    def __init__(self, pyramid: TargetPyramid) -> None:
        self._finder = LexicalJudge(LEXICAL).finder(Claims(pyramid))
        self._columns = {scu.uid: column for column, scu in enumerate(pyramid.scus)}
        self._stems = {scu.uid: list(map(content_stems, scu.statements)) for scu in pyramid.scus}

    def __call__(self, traced: Sequence[tuple[Peer, Trace]]) -> dict[int, list[Placement]]:
        sure = (c for c in self.choices(traced) if np.dot(c.features, WEIGHTS) >= LEAST_ODDS)
        return {choice.part_id: choice.places for choice in sure}

    def choices(self, traced: Sequence[tuple[Peer, Trace]]) -> Iterator[Choice]:
        """Yield a choice for each spanless part whose likeliest piece has a source."""
        pieces = [list(_pieces(trace)) for _, trace in traced]
        uids = [{part.scu_uid for part in peer.parts} for peer, _ in traced]
        showing: defaultdict[Copy | None, list[tuple[int, _Piece]]] = defaultdict(list)
        for number, its_pieces in enumerate(pieces):
            for piece in its_pieces:
                showing[piece.source].append((number, piece))
        for (peer, _), its_pieces in zip(traced, pieces, strict=True):
            parts = [p for p in peer.parts if p.is_spanless and p.scu_uid in self._columns]
            if not parts or not its_pieces:
                continue
            table = self._finder.log_odds([piece.text for piece in its_pieces])
            others = [_others(piece, showing[piece.source]) for piece in its_pieces]
            for part in parts:
                uid = part.scu_uid
                having = np.array([sum(uid in uids[n] for n in each) for each in others])
                lacking = np.array(list(map(len, others))) - having
                odds = table[:, self._columns[uid]].clip(-20, 20)
                # The peers that show the same words and lack the SCU speak against a piece.
                weighed = odds + 0.5 * np.log1p(having) - 1.5 * np.log1p(lacking)
                piece = its_pieces[best := int(weighed.argmax())]
                stems = content_stems(piece.text)
                recall = max(len(stems & each) / (len(each) or 1) for each in self._stems[uid])
                if piece.segment and recall:
                    share = weighed[best] - logsumexp(weighed)
                    rival = max(np.delete(odds, best), default=-6)
                    counts = np.log1p([lacking[best], having[best]])
                    features = 1, odds[best], np.exp(share), *counts, max(rival, -6), recall
                    yield Choice(part.id, uid, _places(part.id, piece.segment), features)


def _pieces(trace: Trace) -> Iterator[_Piece]:
    peer, covered = trace.peer, set[int]()
    for segment in trace.segments:
        if not segment.rivals:
            links, size = segment.blocks, segment.wording.size
            start = letter_offset(peer.folded, links[0].peer)
            end = letter_offset(peer.folded, links[-1].peer_end - 1) + 1
            letters = (n - size for link in links for n in range(link.source, link.source_end))
            covered.update(segment.words)
            yield _Piece(
                peer.text[start:end], segment, segment.wording.repeats[0], frozenset(letters)
            )
    for sentence in peer.sentences:
        if rest := [peer.words[n] for n in range(sentence.low, sentence.high) if n not in covered]:
            yield _Piece(" ".join(rest))


def _others(piece: _Piece, alike: Sequence[tuple[int, _Piece]]) -> set[int]:
    """Return the peers that show most of the source letters that `piece` shows, its own too."""
    shown = piece.letters
    return {n for n, each in alike if shown and shows_enough(len(shown & each.letters), len(shown))}


def _places(part: int, segment: Segment) -> list[Placement]:
    """Place a part at the stretch that a segment shows, in each repeat of the source sentence."""
    places, links, size = [], segment.blocks, segment.wording.size
    share = min(round(sum(link.length for link in links) / size, 4), 1.0)
    for copy in segment.copies:
        shift, sentence = copy.wording.size - size, copy.sentence
        low = max(min(link.source for link in links) + shift, 0)
        high = max(link.source_end for link in links) + shift
        if low < high:
            start = letter_offset(copy.folded, low) if low else 0
            is_last = high == copy.wording.size
            end = len(sentence.text) if is_last else letter_offset(copy.folded, high - 1) + 1
            places.append(
                Placement(
                    part, sentence.id, sentence.start + start, sentence.start + end, METHOD, share
                )
            )
    return places

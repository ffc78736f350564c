"""Places an SCU that has no span, by ruling out the sentences of the peers that lack it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from corpusdb.matching.index import Copy
from corpusdb.matching.records import Peer, Placement, shows_enough
from corpusdb.matching.tracing import Trace
from corpusdb.text.words import FUNCTION_WORDS

METHOD = "elimination"


class _Usage(NamedTuple):
    """The source sentences of one peer. Repeats of a sentence count as their first."""

    scu_uids: set[int]
    letters: dict[Copy, set[int]]
    """The letters shown of each, counted from its end, since repeats differ in their datelines."""
    is_whole: bool
    """Every content word of the peer is traced."""
    text: str
    """The peer's own letters."""

    def rules_out(self, copy: Copy, letters: set[int]) -> bool:
        shared = letters.intersection(self.letters.get(copy, ()))
        # A caption may repeat a sentence with a word more, and the peer be traced to that.
        return shows_enough(len(shared), len(letters)) or "".join(copy.wording.words) in self.text


def eliminate(traced: Sequence[tuple[Peer, Trace]]) -> dict[int, list[Placement]]:
    """The places, by part, of the spanless parts that one source sentence alone can account for."""
    if not any(part.is_spanless for peer, _ in traced for part in peer.parts):
        return {}
    usages = [_usage(peer, trace) for peer, trace in traced]
    found = {}
    for (peer, _), usage in zip(traced, usages, strict=True):
        for part in peer.parts if usage.is_whole else ():
            if part.is_spanless and (copy := _sole_sentence(usage, part.scu_uid, usages)):
                share = min(round(len(usage.letters[copy]) / copy.wording.size, 4), 1.0)
                found[part.id] = [
                    Placement(part.id, s.id, s.start, s.start + len(s.text), METHOD, share)
                    for s in (repeat.sentence for repeat in copy.wording.repeats)
                ]
    return found


def _sole_sentence(usage: _Usage, uid: int, usages: Sequence[_Usage]) -> Copy | None:
    lacking = [other for other in usages if uid not in other.scu_uids]
    left = [
        copy
        for copy, shown in usage.letters.items()
        if not any(other.rules_out(copy, shown) for other in lacking)
    ]
    return left[0] if len(left) == 1 else None


def _usage(peer: Peer, trace: Trace) -> _Usage:
    letters: dict[Copy, set[int]] = {}
    traced: set[int] = set()
    for segment in trace.segments:
        if not segment.rivals:
            size = segment.wording.size
            shown = letters.setdefault(segment.wording.repeats[0], set())
            for block in segment.blocks:
                shown.update(range(block.source - size, block.source_end - size))
                traced.update(range(block.peer, block.peer_end))
    words = zip(trace.peer.words, pairwise(trace.peer.bounds), strict=True)
    is_whole = all(w in FUNCTION_WORDS or traced.issuperset(range(*span)) for w, span in words)
    return _Usage({part.scu_uid for part in peer.parts}, letters, is_whole, trace.peer.letters)

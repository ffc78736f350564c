"""Picks the few source sentences that a peer sentence is worth aligning with."""

from collections.abc import Iterable, Sequence

from corpusdb.matching.index import SourceIndex, Wording

_SHORTEST_WINDOW = 3
_MOST_HOLDERS = 8
_SLACK = 3


def find_candidates(words: Sequence[str], index: SourceIndex) -> list[Wording]:
    """Return the wordings that hold every word of one of the longest runs of `words`.

    Order and gaps are ignored here, so a compressed sentence is found as easily as a whole one.
    """
    sets = list(filter(None, map(index.holders.__getitem__, words)))
    windows = []
    reach = 0
    for start, holders in enumerate(sets):
        end = start + 1
        while end < len(sets) and (narrower := holders & sets[end]):
            holders, end = narrower, end + 1
        if end > reach:
            reach = end
            windows.append((start, end, holders))
        if reach == len(sets):
            break

    chosen = 0
    longest = [0] * len(sets)
    for start, end, holders in sorted(windows, key=lambda window: window[0] - window[1]):
        length = end - start
        if length < min(_SHORTEST_WINDOW, len(sets)):
            break
        # A window that lies under much longer ones only straddles the seam between them.
        if min(longest[start:end]) > length + _SLACK:
            continue
        if holders.bit_count() > _MOST_HOLDERS:
            holders = _holding_in_order(holders, words, index) if len(windows) == 1 else 0
        if holders:
            chosen |= holders
            longest[start:end] = [max(length, known) for known in longest[start:end]]
    return list(index.members(chosen))


def _holding_in_order(holders: int, words: Sequence[str], index: SourceIndex) -> int:
    # A few are enough to align with; the search for rivals then sees the rest.
    phrase = f" {' '.join(words)} "
    verbatim = [w for w in index.members(holders) if phrase in f" {w.phrase} "]
    return sum(1 << wording.number for wording in verbatim[:_MOST_HOLDERS])


def find_continuations(
    words: Sequence[str], earlier: Iterable[Wording], later: Iterable[Wording], index: SourceIndex
) -> list[Wording]:
    """Return the sentences after `earlier` or before `later` whose edge is in `words`.

    A peer may copy too few words of a neighbouring sentence for `find_candidates` to find it.
    """
    phrase = f" {' '.join(words)} "
    edges = [(w, w.words[:2]) for each in earlier for w in index.neighbours(each, 1)]
    edges += [(w, w.words[-2:]) for each in later for w in index.neighbours(each, -1)]
    return [wording for wording, edge in edges if f" {' '.join(edge)} " in phrase]

"""Cuts a peer summary into sentences and words."""

import re
from dataclasses import dataclass

from corpusdb.matching.index import SourceIndex, Wording
from corpusdb.text.sentences import line_spans, split_line
from corpusdb.text.words import fold

# What tokenisers and SGML leave behind: -LRB- for a bracket, &AMP; or &QL; undecoded.
_DEBRIS = re.compile(r"-[LR][RSC]B-|&(?:amp|quot|apos|[lg]t|q[lcr]|[lu]r|ht) ?;", re.I)
_MARKS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "&amp;": "&", "&quot;": '"'}
_FULL_STOP = re.compile(r"[.!?]\W*\Z")


@dataclass(frozen=True, slots=True)
class PeerSentence:
    """Words `low` to `high` of the peer. `exact` is the source wording with just those words."""

    start: int
    end: int
    low: int
    high: int
    is_finished: bool
    exact: Wording | None


class PeerText:
    """A peer's text, with its words numbered from the start of the summary."""

    def __init__(self, text: str, index: SourceIndex) -> None:
        self.text = _DEBRIS.sub(lambda m: _MARKS.get(m[0].lower(), "").ljust(len(m[0])), text)
        self.folded = fold(self.text)
        self.words: list[str] = []
        self.sentences: list[PeerSentence] = []
        for line in line_spans(self.text):
            # Most lines are one source sentence, and need no splitting.
            if not self._add(*line, index, only_if_exact=True):
                for span in split_line(self.text, *line):
                    self._add(*span, index, only_if_exact=False)

    def _add(self, start: int, end: int, index: SourceIndex, only_if_exact: bool) -> bool:
        words = self.folded[start:end].split()
        exact = index.exact(words) if words else None
        if only_if_exact and not exact:
            return False
        low = len(self.words)
        self.words += words
        is_finished = bool(_FULL_STOP.search(self.text, max(start, end - 8), end))
        self.sentences.append(PeerSentence(start, end, low, len(self.words), is_finished, exact))
        return True

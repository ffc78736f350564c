"""Cuts a peer summary into sentences, words and letters."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from corpusdb.matching.blocks import LetterBlock, words_between
from corpusdb.matching.index import SourceIndex, Wording
from corpusdb.records import Span
from corpusdb.text.sentences import line_spans, split_line
from corpusdb.text.words import fold, word_bounds

# What tokenisers and SGML leave behind: -LRB- for a bracket, &AMP; or &QL; undecoded.
_DEBRIS = re.compile(r"-(?i:[LR][RSC]B)-|&(?i:amp|quot|apos|[lg]t|q[lcr]|[lu]r|ht) ?;")
_MARKS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "&amp;": "&", "&quot;": '"'}
_FULL_STOP = re.compile(r"[.!?]\W*\Z")


class PeerSentence(NamedTuple):
    """A sentence of a peer, from character `start` to `end` and from word `low` to `high`."""

    start: int
    end: int
    low: int
    high: int
    is_finished: bool
    verbatim: tuple[Wording, int] | None
    """The one wording that has these words unedited, and the word at which they start there."""


class PeerText:
    """A peer's text, with its words and letters numbered from the start of the summary."""

    def __init__(self, text: str, index: SourceIndex) -> None:
        self.text = _DEBRIS.sub(lambda m: _MARKS.get(m[0].lower(), "").ljust(len(m[0])), text)
        self.folded = fold(self.text)
        self.words: list[str] = []
        self.sentences: list[PeerSentence] = []
        for line in line_spans(self.text):
            words = self.folded[line[0] : line[1]].split()
            # Most lines come straight from one source sentence, and need no splitting.
            verbatim = index.verbatim(words)
            spans = [line] if verbatim else list(split_line(self.text, *line))
            for start, end in spans:
                if len(spans) > 1:
                    words = self.folded[start:end].split()
                    verbatim = index.verbatim(words)
                low = len(self.words)
                self.words += words
                is_finished = bool(_FULL_STOP.search(self.text, max(start, end - 8), end))
                self.sentences.append(
                    PeerSentence(start, end, low, len(self.words), is_finished, verbatim)
                )
        self.letters = "".join(self.words)
        self.bounds = word_bounds(self.words)

    def letter_span(self, numbers: range) -> Span:
        """Return the span, in letters, of some consecutive sentences."""
        first, last = self.sentences[numbers[0]], self.sentences[numbers[-1]]
        return self.bounds[first.low], self.bounds[last.high]

    def whole_words(self, blocks: Iterable[LetterBlock]) -> list[str]:
        """Return the words that `blocks` cover from end to end."""
        spans = (words_between(self.bounds, block.peer, block.peer_end) for block in blocks)
        return [word for span in spans for word in self.words[span]]

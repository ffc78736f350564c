"""Holds the propositions of a docset's sentences and their similarities to the SCUs, for PEAK."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpusdb.errors import CorpusError
from corpusdb.records import Proposition, Span
from corpusdb.text.layout import running_text
from corpusdb.text.pieces import summary_spans
from corpusdb.text.words import letters_of, single_spaced

# ClausIE was given other sentence breaks than ours, so its sentence may be several of ours.
_MOST_JOINED = 4


@dataclass(slots=True)
class ClausieOutput:
    """A docset's imported propositions, by a sentence's letters and by an SCU's uid."""

    sentences: dict[str, tuple[Proposition, ...]] = field(default_factory=dict)
    scus: dict[int, tuple[Proposition, ...]] = field(default_factory=dict)
    scus_differ: bool = False
    """Whether an imported file of SCU propositions does not fit the pyramid."""

    def of_sentence(self, sentence: str) -> tuple[Proposition, ...] | None:
        """Return the propositions of a sentence, or of the two that ClausIE took it for."""
        letters = letters_of(sentence)
        if letters in self.sentences:
            return self.sentences[letters]
        for first, found in self.sentences.items():
            if letters.startswith(first) and (rest := letters[len(first) :]) in self.sentences:
                return found + self.sentences[rest]
        return None

    def passages(self, summary: str) -> dict[Span, str]:
        """Return the sentences of a summary as `ap` takes them, each on one line, by span."""
        summary = running_text(summary)
        spans = self.join(summary, summary_spans(summary))
        return {span: single_spaced(summary[slice(*span)]) for span in spans}

    def join(self, text: str, spans: Sequence[Span]) -> Iterator[Span]:
        """Yield the spans of the sentences of `text`, joining those that ClausIE took for one."""
        at = 0
        while at < len(spans):
            lasts = range(at, min(at + _MOST_JOINED, len(spans))) if self.sentences else ()
            fits = (
                n for n in lasts if letters_of(text[spans[at][0] : spans[n][1]]) in self.sentences
            )
            last = next(fits, at)
            yield spans[at][0], spans[last][1]
            at = last + 1


class PropositionGraph(NamedTuple):
    """The best similarity to each SCU, by uid, of each proposition of each compared sentence."""

    clausie: ClausieOutput
    similarities: dict[str, list[dict[int, float]]]

    def propositions(self, summary: str) -> Iterator[tuple[Span, dict[int, float]]]:
        """Yield each proposition of a summary, as its sentence's span and its similarities."""
        for span, sentence in self.clausie.passages(summary).items():
            if sentence not in self.similarities:
                raise CorpusError("a docset changed while it was being read; run this again")
            yield from ((span, each) for each in self.similarities[sentence])

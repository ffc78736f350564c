"""Computes the features that `auto` takes from the annotations of a docset's other peers.

These compare a sentence and an SCU by shared stems, with idf from the precedents' sentences:

contributor: the greatest share that the sentence has of a peer's contributor to the SCU.
holder: the sentence's best cosine with a sentence in which people found the SCU.
lacking: the greatest share of the sentence that is in one sentence of a peer without the SCU.
contributors, lackers: about how many peers have a `contributor` or `lacking` share near 1.

These describe an SCU:

excess: how many more peers have it than the judge expects, over the variance of that count.
rate: the log-odds that a peer has it.
peers: the logarithm of the number of precedents.
"""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from rapidfuzz import fuzz
from scipy import sparse
from scipy.special import logit

from corpusdb.judges.judge import Array
from corpusdb.records import Precedent, Span, TargetPyramid
from corpusdb.text.layout import running_text
from corpusdb.text.pieces import summary_spans
from corpusdb.text.stems import content_stems
from corpusdb.text.words import letters_of, single_spaced

OF_SENTENCE = ("contributor", "contributors", "holder", "lacking", "lackers")
OF_SCU = ("excess", "rate", "peers")
_SAME_TEXT = 95
"""A summary with this percentage of a peer's letters counts as that peer.

Its annotation would give the answer away, so it is not used as a precedent.
"""
_NEAR_ONE = 4
_LEAST_SHOWN = 0.5


def holding(sentences: Sequence[Span], parts: Sequence[Span]) -> list[int]:
    """Return the numbers of the sentences that overlap any of a contributor's parts."""
    return [n for n, (a, b) in enumerate(sentences) if any(a < y and x < b for x, y in parts)]


class _Peer:
    """A precedent in sentences and contributors, each with its stems and its SCU's column."""

    def __init__(self, precedent: Precedent, columns: dict[int, int]) -> None:
        self.name, self.text = precedent.peer, running_text(precedent.text)
        self.letters = {letters_of(running_text(text)) for text in (self.text, *precedent.copies)}
        spans = summary_spans(self.text)
        self.sentences = [self.text[start:end] for start, end in spans]
        self.stems = list(map(content_stems, self.sentences))
        found = {columns[uid]: parts for uid, parts in precedent.found.items() if uid in columns}
        self.found = [column in found for column in range(len(columns))]
        self.contributors = {
            column: single_spaced(" ".join(self.text[start:end] for start, end in parts))
            for column, parts in found.items()
            if parts
        }
        self.contributor_stems = list(map(content_stems, self.contributors.values()))
        self.holders = [(row, n) for n, parts in found.items() for row in holding(spans, parts)]

    def wrote(self, letters: str) -> bool:
        return any(fuzz.ratio(letters, own, score_cutoff=_SAME_TEXT) for own in self.letters)


class Precedents:
    """The annotated peers that serve as evidence on one summary, which is not among them."""

    def __init__(self, peers: Sequence[_Peer]) -> None:
        self._peers, self.texts = peers, [peer.text for peer in peers]
        self._found = np.array([peer.found for peer in peers])
        self._starts = np.cumsum([0, *(len(peer.sentences) for peer in peers)])
        self._contributors = [(p, *each) for p in peers for each in p.contributors.items()]
        self._owners = np.array([column for _, column, _ in self._contributors], int)
        holders = [
            (start + row, column)
            for peer, start in zip(peers, self._starts, strict=False)
            for row, column in peer.holders
        ]
        self._holders, self._held = np.array(holders, int).reshape(-1, 2).T
        self._vouched = {(letters_of(p.sentences[n]), m) for p in peers for n, m in p.holders}

        texts = [*chain(*(p.stems for p in peers), *(p.contributor_stems for p in peers))]
        self._columns = {term: n for n, term in enumerate(sorted(set().union(*texts)))}
        terms, count = self._terms(texts), self._starts[-1]
        self._idf = np.log((count + 1) / (terms[:count].sum(axis=0) + 0.5))
        self._weights = terms.multiply(self._idf).T.tocsr()
        self._totals = np.maximum(terms @ self._idf, 1e-9)

    def of_sentences(self, sentences: Sequence[str]) -> dict[str, Array]:
        """Return the features `OF_SENTENCE` of each sentence and SCU."""
        shared, totals = self._shared(sentences)
        count, shape = self._starts[-1], (self._found.shape[1], len(sentences))
        shares = (shared / self._totals)[:, count:].T
        cosines = (shared / np.sqrt(totals * self._totals))[:, self._holders].T
        best, votes, holder = np.zeros((3, *shape))
        np.maximum.at(best, self._owners, shares)
        np.add.at(votes, self._owners, shares**_NEAR_ONE)
        np.maximum.at(holder, self._held, cosines)
        within = np.maximum.reduceat(shared[:, :count] / totals, self._starts[:-1], axis=1)
        lacking = (within[:, :, np.newaxis] * ~self._found).max(axis=1)
        lackers = within**_NEAR_ONE @ ~self._found
        values = best.T, np.log1p(votes.T), holder.T, lacking, np.log1p(lackers)
        return dict(zip(OF_SENTENCE, values, strict=True))

    def of_scus(self, by_text: Mapping[str, Array]) -> dict[str, Array]:
        """Return the features `OF_SCU`, given the judge's probabilities for each of `texts`."""
        expected = np.array([by_text[text] for text in self.texts])
        having, count = self._found.sum(axis=0), len(self._peers)
        excess = (having - expected.sum(axis=0)) / (1 + (expected * (1 - expected)).sum(axis=0))
        rate = logit((having + 0.5) / (count + 4))
        return {"excess": excess, "rate": rate, "peers": np.full(len(rate), np.log(count))}

    def vouch_for(self, sentence: str, column: int) -> bool:
        """Return whether people found the SCU of a column in this very sentence."""
        return (letters_of(sentence), column) in self._vouched

    def nearest(self, sentence: str, column: int) -> tuple[str, str] | None:
        """Return the contributor to an SCU that a sentence has most of, after its peer's name.

        Return None if the sentence has less than half of every contributor.
        """
        shares = (self._shared([sentence])[0][0] / self._totals)[self._starts[-1] :].round(6)
        shares *= self._owners == column
        peer, _, text = self._contributors[shares.argmax()]
        return (peer.name, text) if shares.max() >= _LEAST_SHOWN else None

    def _shared(self, sentences: Sequence[str]) -> tuple[Array, Array]:
        """Return the idf that each sentence shares with each stored text, and its total idf."""
        stems = list(map(content_stems, sentences))
        terms = self._terms(stems)
        unknown = (list(map(len, stems)) - terms.sum(axis=1)) * np.log(2 * self._starts[-1] + 2)
        totals = np.maximum(terms @ self._idf + unknown, 1e-9)
        return (terms @ self._weights).toarray(), totals[:, np.newaxis]

    def _terms(self, texts: Sequence[frozenset[str]]) -> sparse.csr_array:
        rows = [sorted(map(self._columns.__getitem__, t & self._columns.keys())) for t in texts]
        columns, starts = np.array([*chain(*rows)], int), np.cumsum([0, *map(len, rows)])
        shape = len(rows), len(self._columns)
        return sparse.csr_array((np.ones(len(columns)), columns, starts), shape)


class AnnotatedPeers:
    """All the precedents of a docset, from which `others` chooses those for one summary."""

    def __init__(self, pyramid: TargetPyramid, precedents: Sequence[Precedent]) -> None:
        columns = {scu.uid: column for column, scu in enumerate(pyramid.scus)}
        peers = (_Peer(precedent, columns) for precedent in precedents)
        self._peers = [peer for peer in peers if peer.sentences]
        self._last: tuple[list[_Peer], Precedents] | None = None

    def others(self, summary: str, most: int | None = None, turn: int = 0) -> Precedents | None:
        """Return the precedents for a summary, without its own annotation.

        Fitting may ask for only `most` of them, starting with number `turn`.
        """
        letters = letters_of(summary) if self._peers else ""
        peers = [peer for peer in self._peers if not peer.wrote(letters)]
        peers = (peers[turn:] + peers[:turn])[:most]
        if not any(peer.contributors for peer in peers):
            return None
        if not self._last or self._last[0] != peers:
            self._last = peers, Precedents(peers)
        return self._last[1]

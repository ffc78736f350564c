"""Implements the four baselines of Peyrard and Eckle-Kohler (2017), and the lead baseline.

Each can make a summary, and can score any summary by its own function.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise

import numpy as np
from scipy import sparse

from corpusdb.summarize.features import SourceSentence
from corpusdb.summarize.genetic import Evolution
from corpusdb.summarize.objectives import Coverage
from corpusdb.summarize.oracle import exact
from corpusdb.summarize.problem import Extract, Search, Solution, Summarizer, greedy
from corpusdb.summarize.terms import count_matrix, is_content, ngrams, tokens, unit_rows

# These are the settings of the library sumy, whose baselines the paper used.
_LONGEST_GAP, _LEAST_COSINE, _SETTLED = 3, 0.1, 0.1
# Gillick and Favre count only the bigrams that are in this many documents.
_LEAST_DOCUMENTS = 3
_ROWS_AT_ONCE = 512


class TfIdf:
    """Luhn's (1958) method, which is what sumy runs for the paper's TF*IDF baseline."""

    def __init__(self, sentences: Sequence[SourceSentence]) -> None:
        self._tokens = [tokens(sentence.text) for sentence in sentences]
        self._frequency = Counter(filter(is_content, chain(*self._tokens)))

    @cached_property
    def ratings(self) -> list[float]:
        """Each sentence's rating, by its best run of words that the documents repeat.

        A run's value is the square of its number of repeated words, over its length.
        """
        return list(map(self._rate, self._tokens))

    def _rate(self, words: list[str]) -> float:
        places = [place for place, token in enumerate(words) if self._frequency[token] > 1]
        runs = [places[:1]]
        for before, place in pairwise(places):
            if place - before - 1 > _LONGEST_GAP:
                runs.append([])
            runs[-1].append(place)
        return max((len(r) ** 2 / (r[-1] - r[0] + 1) for r in runs if len(r) > 1), default=0)

    def score(self, extract: Extract) -> float:
        """Return the sum of the frequencies of an extract's words."""
        return sum(self._frequency[token] for number in extract for token in self._tokens[number])

    def summarize(self, search: Search) -> Solution:
        extract = search.best_first(self.ratings)
        return Solution(extract, self.score(extract))


class LexRank:
    """LexRank (Erkan and Radev 2004), with a threshold and no damping, as in sumy."""

    def __init__(self, sentences: Sequence[SourceSentence]) -> None:
        counts, _ = count_matrix([ngrams(tokens(s.text, s.language), 1) for s in sentences])
        size = len(sentences)
        vectors = unit_rows(counts, np.log(size / (1 + counts.sign().sum(axis=0))))
        blocks = (vectors[low : low + _ROWS_AT_ONCE] for low in range(0, size, _ROWS_AT_ONCE))
        graph = sparse.vstack([block @ vectors.T > _LEAST_COSINE for block in blocks]).astype(float)
        degrees = np.maximum(graph.sum(axis=1), 1)
        self.ratings, change = np.full(size, 1 / size), math.inf
        while change > _SETTLED and graph.nnz:
            ratings = graph.T @ (self.ratings / degrees)
            ratings /= np.linalg.norm(ratings)
            self.ratings, change = ratings, float(np.linalg.norm(ratings - self.ratings))

    def score(self, extract: Extract) -> float:
        """Return the sum of the ranks of an extract's sentences."""
        return float(self.ratings[list(extract)].sum())

    def summarize(self, search: Search) -> Solution:
        extract = search.best_first(self.ratings)
        return Solution(extract, self.score(extract))


class ICSI:
    """The integer program of Gillick and Favre (2009), which covers the most valuable bigrams.

    A bigram is worth the number of documents that have it.
    """

    def __init__(self, sentences: Sequence[SourceSentence]) -> None:
        bigrams = [ngrams(tokens(sentence.text), 2) for sentence in sentences]
        holders: defaultdict[str, set[str]] = defaultdict(set)
        for sentence, held in zip(sentences, bigrams, strict=True):
            for bigram in held:
                holders[bigram].add(sentence.document)
        # Among a few documents, hardly any bigram would reach three of them.
        least = min(_LEAST_DOCUMENTS, math.ceil(len({s.document for s in sentences}) / 3))
        gains = {bigram: [len(documents)] for bigram, documents in holders.items()}
        common = {bigram: gain for bigram, gain in gains.items() if gain[0] >= least}
        self._coverage = Coverage(bigrams, common or gains)
        self._of_all = Coverage(bigrams, gains)

    def score(self, extract: Extract) -> float:
        """Return the sum of the document frequencies of an extract's distinct bigrams."""
        return self._coverage(extract)

    def summarize(self, search: Search) -> Solution:
        found = exact(self._coverage, search.budget, search.seconds, search.seed, search.pool)
        # Where the common bigrams run out before the words do, the rare ones fill the summary.
        extract = greedy(self._of_all, search.budget, search.pool, found.extract)
        extract = extract or search.budget.fill(search.pool)
        return found._replace(extract=extract, value=self.score(extract))


class JSGen:
    """A genetic search for the extract whose word distribution is nearest to the documents'.

    It follows Peyrard and Eckle-Kohler (2016).
    """

    def __init__(self, sentences: Sequence[SourceSentence]) -> None:
        counts, _ = count_matrix([ngrams(tokens(sentence.text), 1) for sentence in sentences])
        self._source = counts.sum(axis=0) / (counts.sum() or 1)
        bounds = pairwise(counts.indptr)
        self._words = [
            np.repeat(counts.indices[a:b], counts.data[a:b].astype(int)) for a, b in bounds
        ]

    def score(self, extract: Extract) -> float:
        """Return minus the Jensen-Shannon divergence from the documents' words, in bits."""
        words = np.concatenate([self._words[number] for number in extract]) if extract else ()
        if not len(words):
            return -1
        counts = np.bincount(words)
        (used,) = counts.nonzero()
        ours, source = counts[used] / len(words), self._source[used]
        mean = (ours + source) / 2
        # Each word that the summary lacks adds its own probability.
        unused = 1 - source.sum()
        return -float(ours @ np.log2(ours / mean) + source @ np.log2(source / mean) + unused) / 2

    def summarize(self, search: Search) -> Solution:
        return Evolution(self.score, search.budget, search.pool, search.seed).run()


class Lead:
    """The documents' first sentences, then their second ones, and so on."""

    def __init__(self, sentences: Sequence[SourceSentence]) -> None:
        self.ratings = [1 / (1 + sentence.position) for sentence in sentences]

    def score(self, extract: Extract) -> float:
        """Return the sum of the reciprocal positions of an extract's sentences."""
        return sum(self.ratings[number] for number in extract)

    def summarize(self, search: Search) -> Solution:
        # It skips no sentence, be it short, a repeat or too long for the room that is left.
        order = sorted(range(len(self.ratings)), key=lambda number: -self.ratings[number])
        lengths = accumulate(search.budget.lengths[number] for number in order)
        extract = tuple(sorted(order[: sum(each <= search.budget.limit for each in lengths)]))
        return Solution(extract, self.score(extract))


BASELINES: dict[str, Callable[[Sequence[SourceSentence]], Summarizer]] = {
    "tfidf": TfIdf,
    "lexrank": LexRank,
    "icsi": ICSI,
    "js-gen": JSGen,
}
"""The baselines that the paper compares with."""
UNLEARNED = {**BASELINES, "lead": Lead}

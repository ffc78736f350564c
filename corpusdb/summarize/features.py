"""Computes the sentence and pair features of Peyrard and Eckle-Kohler (2017).

No feature reads a pyramid, a reference or a label. Terms are Porter stems, and an n-gram that has
only stop words is left out.

length, sentence_position: a sentence's number of words, and its place in the body from 0.
title_overlap: its Jaccard coefficient with its headline, or else with the topic's title.
unigram_frequency, bigram_frequency: the sum of its n-grams' counts in the docset, per document.
unigram_tfidf, bigram_tfidf: that sum with each n-gram weighted by idf.
centrality: its PageRank in the graph of TF-IDF cosines, scaled to a mean of 1.
proposition_centrality: the sum of its propositions' PageRanks, in a graph of propositions.
unigram_overlap, bigram_overlap, trigram_overlap: the n-grams that two sentences share.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from corpusdb.records import ENGLISH
from corpusdb.summarize.problem import Extract
from corpusdb.summarize.terms import Array, Background, count_matrix, ngrams, tokens, unit_rows
from corpusdb.text.words import count_words, letters_of, split_words

SENTENCE_FEATURES = (
    *("length", "sentence_position", "title_overlap", "unigram_frequency", "bigram_frequency"),
    *("unigram_tfidf", "bigram_tfidf", "centrality", "proposition_centrality"),
)
PAIR_FEATURES = ("unigram_overlap", "bigram_overlap", "trigram_overlap")

_SHORTEST = 5
_DAMPING, _WALK_STEPS = 0.85, 60


class SourceSentence(NamedTuple):
    """A body sentence.

    `position` counts from 0, and `title` is its headline or the topic's title.
    """

    document: str
    position: int
    text: str
    title: str = ""
    propositions: tuple[str, ...] = ()
    language: str = ENGLISH


def eligible(texts: Sequence[str], language: str = ENGLISH) -> list[bool]:
    """Return whether a summarizer may take each sentence.

    It must have five words or more, unless no sentence has, and not copy an earlier sentence.
    """
    lengths = [count_words(text, language) for text in texts]
    least = _SHORTEST if max(lengths, default=0) >= _SHORTEST else 1
    first: dict[str, int] = {}
    return [
        length >= least and first.setdefault(letters_of(text), number) == number
        for number, (text, length) in enumerate(zip(texts, lengths, strict=True))
    ]


def eligible_numbers(texts: Sequence[str], language: str = ENGLISH) -> list[int]:
    """Return the numbers of the sentences that are `eligible`."""
    return [number for number, is_in in enumerate(eligible(texts, language)) if is_in]


def sentence_features(
    sentences: Sequence[SourceSentence], background: Background
) -> dict[str, Array]:
    """Return each feature's value for each sentence. No feature grows with the docset's size."""
    stems = [tokens(sentence.text) for sentence in sentences]
    titles = {title: set(ngrams(tokens(title), 1)) for title in {s.title for s in sentences}}
    found = {
        "length": np.array([len(split_words(s.text)) for s in sentences], float),
        "sentence_position": np.array([s.position for s in sentences], float),
        "title_overlap": np.array(
            [
                _jaccard(set(ngrams(t, 1)), titles[s.title])
                for s, t in zip(sentences, stems, strict=True)
            ]
        ),
        "centrality": pagerank(tfidf_vectors([s.text for s in sentences], background)),
    }
    documents = len({sentence.document for sentence in sentences})
    for n, name in ((1, "unigram"), (2, "bigram")):
        counts, terms = count_matrix([ngrams(each, n) for each in stems])
        frequency = counts.sum(axis=0) / documents
        found[f"{name}_frequency"] = counts.sign() @ frequency
        found[f"{name}_tfidf"] = counts.sign() @ (frequency * list(map(background.idf, terms)))

    owners = [number for number, s in enumerate(sentences) for _ in s.propositions]
    ranks = pagerank(tfidf_vectors([p for s in sentences for p in s.propositions], background))
    found["proposition_centrality"] = np.bincount(owners, ranks, len(sentences)).astype(float)
    return found


def _jaccard(one: set[str], other: set[str]) -> float:
    return len(one & other) / (len(one | other) or 1)


def tfidf_vectors(texts: Sequence[str], background: Background) -> sparse.csr_array:
    """Return a unit vector of each text's content stems."""
    counts, terms = count_matrix([ngrams(tokens(text), 1) for text in texts])
    return unit_rows(counts, list(map(background.idf, terms)))


def pagerank(vectors: sparse.csr_array) -> Array:
    """Return each row's PageRank in the graph of the rows' cosines, scaled to a mean of 1."""
    # The graph is never formed: a product with it is two products with the vectors.
    loops = vectors.multiply(vectors).sum(axis=1)

    def spread(values: Array) -> Array:
        return np.asarray(vectors @ (vectors.T @ values) - loops * values)

    ranks = np.ones(vectors.shape[0])
    degrees = spread(ranks)
    is_linked = degrees > 1e-9
    for _ in range(_WALK_STEPS if len(ranks) else 0):
        shares = np.divide(ranks, degrees, out=np.zeros(len(ranks)), where=is_linked)
        ranks = 1 - _DAMPING + _DAMPING * (spread(shares) + ranks[~is_linked].sum() / len(ranks))
    return ranks


class Overlaps:
    """The pair features: how many unigrams, bigrams and trigrams two sentences share."""

    def __init__(self, texts: Sequence[str]) -> None:
        stems = list(map(tokens, texts))
        self._has = [count_matrix([set(ngrams(t, n)) for t in stems])[0] for n in (1, 2, 3)]

    def sums(self, extract: Extract) -> dict[str, int]:
        """Return each pair feature, summed over the pairs of an extract's sentences."""
        holders = (np.bincount(has[list(extract)].indices) for has in self._has)
        return dict(zip(PAIR_FEATURES, (int(n @ (n - 1)) // 2 for n in holders), strict=True))

    def weighted(self, weights: Sequence[float], among: Sequence[int]) -> Array:
        """Return the weighted sum of the features, for each pair of some sentences."""
        total = np.zeros((len(among), len(among)))
        for has, weight in zip(self._has, weights, strict=True):
            rows = has[list(among)]
            total += weight * (rows @ rows.T).toarray()
        np.fill_diagonal(total, 0)
        return total


class Described(NamedTuple):
    """A docset's body sentences with their features, as `training_sentence` has them."""

    sentences: list[SourceSentence]
    features: dict[str, Array]
    topic: str = ""

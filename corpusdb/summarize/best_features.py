"""Computes the features of sentences and n-grams that only `pi-best` uses.

propositions, digit_share: a sentence's number of propositions, and its share of words with a digit.
proposition_support: the sum, over its propositions, of the squared cosine with the nearest
    proposition in another document, averaged over the other documents.
proposition_topic: the summed weight of its propositions' stems that are in the topic statement.
topic_similarity: its TF-IDF cosine with the topic statement.
embedding_support: its embedding's mean cosine with each other document's nearest sentence.
embedding_topic: its embedding's cosine with the topic statement.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from corpusdb.summarize.features import Described, SourceSentence, tfidf_vectors
from corpusdb.summarize.terms import (
    Array,
    Background,
    count_matrix,
    is_content,
    ngrams,
    tokens,
    unit_rows,
)

EMBEDDING_FEATURES = ("embedding_support", "embedding_topic")
EXTRA_FEATURES = (
    *("propositions", "proposition_support", "proposition_topic", "topic_similarity"),
    *("digit_share", *EMBEDDING_FEATURES),
)
Embed = Callable[[Sequence[str]], NDArray[np.float32]]

_LOGGED = ("length", "sentence_position")
_PER_WORD = ("centrality", "unigram_tfidf", *EXTRA_FEATURES[:3])
SENTENCE_INPUTS = (*_LOGGED, *_PER_WORD, *EXTRA_FEATURES[3:])
SENTENCE_TERMS = (
    "intercept",
    *SENTENCE_INPUTS,
    *map(" * ".join, combinations_with_replacement(SENTENCE_INPUTS, 2)),
)

_OF_HOLDERS = ("topic_similarity", *EMBEDDING_FEATURES)
_OF_ANY = ("intercept", "document_share", "log_count", "in_topic", *_OF_HOLDERS)
_GRAM_INPUTS = {
    "words": _OF_ANY,
    "bigrams": (*_OF_ANY, "topic_words", "speech", "content_words", "rarer_word"),
}
GRAM_TERMS = {
    kind: tuple(
        name + by for by in ("", " * document_share", " * log_documents") for name in inputs
    )
    for kind, inputs in _GRAM_INPUTS.items()
}
# References leave out who said what, and have no contractions.
_SPEECH = frozenset(("said", "says", "i", "you", "we", "s", "t"))


def extra_features(
    sentences: Sequence[SourceSentence], topic: str, background: Background, embed: Embed | None
) -> dict[str, Array]:
    """Return each of `EXTRA_FEATURES`. Without `embed`, the embedding features are left out."""
    texts, size, documents = [s.text for s in sentences], len(sentences), _documents(sentences)
    owners = np.array([n for n, s in enumerate(sentences) for _ in s.propositions], int)
    counts, terms = count_matrix(
        [set(ngrams(tokens(text), 1)) for s in sentences for text in s.propositions]
    )
    stems, asked = unit_rows(counts, np.ones(len(terms))), set(tokens(topic))
    nearest = (
        (stems @ stems[members].T).max(axis=1).toarray().ravel() ** 2 * ~members
        for members in _each(documents[owners])
    )
    vectors = tfidf_vectors([*texts, topic], background)
    found = {
        "propositions": np.bincount(owners, minlength=size),
        "proposition_support": np.bincount(owners, _mean_of_others(nearest, len(owners)), size),
        "proposition_topic": np.bincount(owners, stems @ np.isin(terms, list(asked)), size),
        "topic_similarity": (vectors[:size] @ vectors[[size]].T).toarray()[:, 0],
        "digit_share": [np.mean([any(map(str.isdigit, w)) for w in t.split()]) for t in texts],
    }
    if embed:
        meanings = embed(texts).astype(float)
        nearest = (
            (meanings @ meanings[members].T).max(axis=1) * ~members for members in _each(documents)
        )
        found["embedding_support"] = _mean_of_others(nearest, size)
        found["embedding_topic"] = meanings @ embed([topic])[0] if topic else np.zeros(size)
    return {name: np.asarray(values, float) for name, values in found.items()}


def _documents(sentences: Sequence[SourceSentence]) -> NDArray[np.intp]:
    return np.unique([sentence.document for sentence in sentences], return_inverse=True)[1]


def _each(documents: NDArray[np.intp]) -> Iterator[NDArray[np.bool_]]:
    return (documents == document for document in np.unique(documents))


def _mean_of_others(by_document: Iterator[Array], size: int) -> Array:
    total, count = np.zeros(size), 0
    for values in by_document:
        total, count = total + values, count + 1
    return total / max(count - 1, 1)


def _standard(values: Array) -> Array:
    """Standardize values within a docset, so that docsets of any size and subject compare."""
    return np.asarray(((values - values.mean()) / (values.std() + 1e-9)).clip(-4, 4))


def _feature(docset: Described, name: str) -> Array:
    return docset.features.get(name, np.zeros(len(docset.sentences)))


def sentence_rows(docset: Described) -> Array:
    """Return a row of `SENTENCE_TERMS` for each sentence."""
    lengths = np.maximum(docset.features["length"], 1)
    inputs = []
    for name in SENTENCE_INPUTS:
        values = _feature(docset, name) / (lengths if name in _PER_WORD else 1)
        inputs.append(_standard(np.log1p(np.abs(values)) if name in _LOGGED else values))
    products = (one * other for one, other in combinations_with_replacement(inputs, 2))
    return np.column_stack([np.ones(len(lengths)), *inputs, *products])


def grams_of(text: str, kind: str) -> set[str]:
    """Return a text's content `words`, or its `bigrams` with stop words kept as in ROUGE-2."""
    stems = tokens(text)
    return set(ngrams(stems, 1) if kind == "words" else map(" ".join, pairwise(stems)))


class Grams(NamedTuple):
    """Which sentences hold which n-grams, the n-grams, and a row of `GRAM_TERMS` for each."""

    holds: sparse.csr_array
    names: list[str]
    rows: Array


def gram_rows(docset: Described, kind: str) -> Grams:
    texts, documents = [s.text for s in docset.sentences], _documents(docset.sentences)
    in_document = sparse.csr_array((np.ones(len(texts)), (documents, np.arange(len(texts)))))
    holds, names = count_matrix([grams_of(text, kind) for text in texts])
    spread, count = (in_document @ holds).sign().sum(axis=0), holds.sum(axis=0)
    others, asked = (spread - 1) / in_document.shape[0], grams_of(docset.topic, kind)
    inputs = [np.ones(len(names)), others, np.log(count), [name in asked for name in names]]
    inputs += [holds.T @ _standard(_feature(docset, name)) / count for name in _OF_HOLDERS]

    if kind == "bigrams":
        has_word, words = count_matrix([grams_of(text, "words") for text in texts])
        share = dict(zip(words, (in_document @ has_word).sign().mean(axis=0), strict=True))
        pairs, asked = [name.split() for name in names], grams_of(docset.topic, "words")
        content = [list(filter(is_content, pair)) for pair in pairs]
        inputs += [
            [sum(word in asked for word in terms) for terms in content],
            [not _SPEECH.isdisjoint(pair) for pair in pairs],
            [len(terms) == 2 for terms in content],
            [min(map(share.__getitem__, terms), default=0) for terms in content],
        ]
    plain = np.column_stack(inputs)
    products = (plain * factor[:, None] for factor in (others, np.log(spread)))
    return Grams(holds, names, np.hstack([plain, *products]))

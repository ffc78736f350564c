"""Computes the features by which the regression judges compare a sentence with an SCU.

A sentence's features depend on it and the pyramid alone, never on the other texts being scored.

weight: the SCU's weight, relative to the number of references.
word_mass: the summed idf of the stems that both have. The SCUs are the documents for this idf.
word_recall: that sum, as a share of the idf of all the SCU's stems.
letter_recall: the recall of runs of four letters, weighted in the same way.
label_cosine, cosine_rank: the best cosine of a clause-sized window, with the pyramid's mean taken
    away, and the SCU's rank by cosine.
token_recall: how well each of the SCU's tokens aligns with one of the sentence's.
letter_gap, token_gap: how far the letter or token recall is below that of the sentence's best SCU.
crowding: how close the SCU is to its three nearest others.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusdb.judges.judge import Array
from corpusdb.records import TargetPyramid
from corpusdb.text.models.embedding import Embedding, unit
from corpusdb.text.pieces import windows
from corpusdb.text.similarity import load_embedding
from corpusdb.text.stems import content_stems, content_words
from corpusdb.text.words import single_spaced

LEXICAL = ("weight", "word_mass", "word_recall", "letter_recall", "letter_gap")
EMBEDDING = (
    *("weight", "word_mass", "letter_recall", "label_cosine", "cosine_rank"),
    *("token_recall", "token_gap", "crowding"),
)
# With few SCUs their mean is mostly their own meaning, so less of it is taken away.
_CENTRE_PRIOR = 5
_NEIGHBOURS = 3


class _Terms(NamedTuple):
    """The terms of some texts, in one list."""

    keys: NDArray[np.uint64]
    """A number that stands for each term. 0 stands for none."""
    sizes: list[int]
    """How many terms each text has."""

    @property
    def owners(self) -> NDArray[np.intp]:
        return np.arange(len(self.sizes)).repeat(self.sizes)


def _stems(numbers: Mapping[str, int], texts: Sequence[str]) -> _Terms:
    own = list(map(content_stems, texts))
    keys = np.fromiter(map(numbers.get, chain(*own), repeat(0)), np.uint64)
    return _Terms(keys, list(map(len, own)))


def _letter_runs(texts: Sequence[str]) -> _Terms:
    """Return each run of four letters in a content word, counting a space at either end."""
    lines = [f" {'  '.join(content_words(text))}  ".encode("utf-16-be") for text in texts]
    data = b"".join(lines) + "   ".encode("utf-16-be")
    is_letter = np.frombuffer(data, ">u2") != ord(" ")
    # Four letters of two bytes are read as one number, which is far quicker than cutting strings.
    keys = np.ndarray(len(is_letter) - 3, ">u8", data, strides=2)
    is_in_word = is_letter[1:-2] & (is_letter[2:-1] | ~is_letter[:-3])
    return _Terms(keys * is_in_word, [len(line) // 2 for line in lines])


class _Statements:
    """The labels and contributors of all SCUs, in one list."""

    def __init__(self, pyramid: TargetPyramid) -> None:
        by_scu = [scu.statements for scu in pyramid.scus]
        self.texts = list(chain.from_iterable(by_scu))
        self.sizes = np.array(list(map(len, by_scu)))
        self.labels = np.cumsum(self.sizes) - self.sizes
        self.owners = np.repeat(np.arange(len(by_scu)), self.sizes)

    def best(self, values: NDArray[np.floating]) -> Array:
        return np.asarray(np.maximum.reduceat(values, self.labels, axis=-1), float)

    def mean(self, values: NDArray[np.floating]) -> Array:
        return np.asarray(np.add.reduceat(values, self.labels, axis=-1) / self.sizes, float)

    def rarity(self, holders: NDArray[np.integer]) -> Array:
        """Return each term's idf, given how many SCUs have it. It is always below 1."""
        return np.asarray(1 - np.log(holders + 0.5) / np.log(len(self.sizes) + 1))


class _Overlap:
    """The idf of the terms that a text shares with each statement."""

    def __init__(
        self, statements: _Statements, terms_of: Callable[[Sequence[str]], _Terms]
    ) -> None:
        self._terms_of, terms = terms_of, terms_of(statements.texts)
        self._keys = np.unique(np.append(terms.keys, np.uint64(0)), return_counts=True)[0]
        held = self._held(terms).T
        # The first row stays 0, and starts every sum.
        held[0] = False
        holders = np.logical_or.reduceat(held, statements.labels, axis=1).sum(axis=1)
        self._weights = np.multiply(held, statements.rarity(holders)[:, None], order="C")
        self.totals = np.maximum(self._weights.sum(axis=0), 1e-9)

    def _held(self, terms: _Terms) -> NDArray[np.bool_]:
        found = self._keys.searchsorted(terms.keys, "right") - 1
        held = np.zeros((len(terms.sizes), len(self._keys)), bool)
        held[terms.owners, found * (self._keys[found] == terms.keys)] = held[:, 0] = True
        return held

    def shared(self, texts: Sequence[str]) -> Array:
        """Return the idf that each text (a row) shares with each statement."""
        rows = np.flatnonzero(self._held(self._terms_of(texts))) % len(self._keys)
        return np.add.reduceat(self._weights[rows], np.flatnonzero(rows == 0))


class _Meaning:
    """The features that need the embedding model."""

    def __init__(self, statements: _Statements, model: Embedding) -> None:
        self._statements, self._model = statements, model
        encoded = list(map(model.encode, statements.texts))
        vectors, scus = np.array([each.vector for each in encoded]), len(statements.sizes)
        # Without the topic's common direction, cosines tell one SCU from another.
        self._centre = vectors.mean(axis=0) * np.float32(scus / (scus + _CENTRE_PRIOR))
        self._vectors = unit(vectors - self._centre)
        between = statements.mean(self._vectors @ self._vectors.T)
        between[np.arange(len(between)), statements.owners] = 0
        nearest = np.sort(statements.mean(between.T), axis=1)[:, -_NEIGHBOURS:]
        self._crowding = nearest.sum(axis=1) / _NEIGHBOURS

        pairs = zip(statements.owners, encoded, strict=True)
        holders = Counter(token for _, token in {(n, t) for n, each in pairs for t in each.ids})
        self._tokens = np.concatenate([each.tokens for each in encoded])
        weights = [statements.rarity(np.array([holders[t] for t in each.ids])) for each in encoded]
        self._shares = np.concatenate([each / each.sum() for each in weights])
        self._starts = np.cumsum([0, *map(len, weights)])[:-1]

    def of(self, sentence: str, whole: bool) -> dict[str, Array]:
        statements, texts = self._statements, [sentence] if whole else windows(sentence)
        pieces = unit(self._model.vectors(texts) - self._centre)
        cosines = (pieces @ self._vectors.T).max(axis=0)
        aligned = (self._model.encode(sentence).tokens @ self._tokens.T).max(axis=0)
        recall = np.add.reduceat(aligned * self._shares, self._starts)
        mean_cosine, mean_recall = statements.mean(cosines), statements.mean(recall)
        return {
            "label_cosine": cosines[statements.labels].astype(float),
            "cosine_rank": np.log1p(np.searchsorted(np.sort(-mean_cosine), -mean_cosine)),
            "token_recall": statements.best(recall),
            "token_gap": mean_recall - mean_recall.max(),
            "crowding": self._crowding,
        }


class Features:
    """Computes the features of any sentence against the SCUs of one pyramid."""

    def __init__(self, pyramid: TargetPyramid, model: Embedding | None) -> None:
        self.names = EMBEDDING if model else LEXICAL
        self._statements = statements = _Statements(pyramid)
        stems = sorted(set(chain(*map(content_stems, statements.texts))))
        self._words = _Overlap(statements, partial(_stems, dict(zip(stems, count(1)))))
        self._letters = _Overlap(statements, _letter_runs)
        self._meaning = _Meaning(statements, model) if model else None
        weights = np.array([max(scu.weight, 1) for scu in pyramid.scus])
        self.weight: Array = np.log(weights / (pyramid.reference_count + 1))

    def of_sentence(self, sentence: str) -> Array:
        """Return a row for each SCU, with a column for each of `names`."""
        return np.asarray(self.of_sentences([sentence])[0])

    def of_sentences(self, sentences: Sequence[str], whole: bool = False) -> Array:
        """Return the features as an array of sentences by SCUs by `names`.

        If `whole`, each sentence is embedded only whole, and not also clause by clause.
        """
        statements, words = self._statements, self._words.shared(sentences)
        letters = statements.mean(self._letters.shared(sentences) / self._letters.totals)
        found = {
            "weight": np.broadcast_to(self.weight, letters.shape),
            "word_mass": statements.best(np.log1p(4 * words)),
            "word_recall": statements.best(words / self._words.totals),
            "letter_recall": letters,
            "letter_gap": letters - letters.max(axis=1, keepdims=True),
        }
        if self._meaning:
            meanings = [self._meaning.of(single_spaced(each), whole) for each in sentences]
            found |= {name: np.array([each[name] for each in meanings]) for name in meanings[0]}
        return np.stack([found[name] for name in self.names], axis=-1)

    def of_summary(self, summary: str) -> dict[str, Array]:
        """Return the features of a whole summary and each SCU, except `best_sentence`."""
        return {"summary_recall": self.summary_recall(summary), "weight": self.weight}

    def summary_recall(self, summary: str) -> Array:
        """Return the share of each SCU's words that a summary has anywhere."""
        shared = self._words.shared([summary])[0]
        return self._statements.mean(shared / self._words.totals)


def features_for(pyramid: TargetPyramid, tier: str) -> Features:
    """Return the sentence features that a tier uses."""
    return Features(pyramid, None if tier == "lexical" else load_embedding())

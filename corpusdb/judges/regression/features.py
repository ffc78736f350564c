"""What a sentence shares with each SCU of a pyramid: the features of `--metric auto`.

A sentence's features depend on it and the pyramid alone, never on the other texts being scored.

weight: the SCU's, relative to the number of references.
word_mass, word_recall: the idf of the shared stems, among the SCUs, and its share of the SCU's.
letter_recall: that share for runs of four letters.
label_cosine, cosine_rank: the best cosine of a clause-sized window, with the pyramid's mean taken
    away, and the SCU's rank by cosine.
token_recall: how well each of the SCU's tokens aligns with one of the sentence's.
letter_gap, token_gap: how far that recall is below the sentence's best SCU.
crowding: how close the SCU is to its three nearest others.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Set
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from corpusdb.judges.judge import Array
from corpusdb.records import TargetPyramid
from corpusdb.text.models.embedding import Embedding, unit
from corpusdb.text.pieces import windows
from corpusdb.text.similarity import content_stems, content_words, load_embedding

LEXICAL = ("weight", "word_mass", "word_recall", "letter_recall", "letter_gap")
EMBEDDING = (
    *("weight", "word_mass", "letter_recall", "label_cosine", "cosine_rank"),
    *("token_recall", "token_gap", "crowding"),
)
# With few SCUs their mean is mostly their own meaning, so less of it is taken away.
_CENTRE_PRIOR = 5
_NEIGHBOURS = 3


@lru_cache(maxsize=1 << 15)
def _word_grams(word: str) -> tuple[str, ...]:
    return tuple(f" {word} "[at : at + 4] for at in range(max(1, len(word) - 1)))


def _letter_grams(words: Iterable[str]) -> set[str]:
    return set(chain.from_iterable(map(_word_grams, words)))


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

    def rarity(self, terms: Sequence[Iterable[Hashable]]) -> dict[Hashable, float]:
        """Each term's idf among the SCUs, scaled to below 1 whatever the pyramid's size."""
        by_scu = (
            set().union(*terms[a : a + n]) for a, n in zip(self.labels, self.sizes, strict=True)
        )
        holders = Counter[Hashable](chain.from_iterable(by_scu))
        counts = np.array(list(holders.values()))
        values = 1 - np.log(counts + 0.5) / np.log(len(self.sizes) + 1)
        return dict(zip(holders, values.tolist(), strict=True))


class _Overlap:
    """The idf of the terms that a text shares with each statement."""

    def __init__(self, statements: _Statements, terms: Sequence[Set[str]]) -> None:
        rarity = statements.rarity(terms)
        self._terms = set[str]().union(*terms)
        self._rows = {term: row for row, term in enumerate(sorted(self._terms), 1)}
        # The first row stays 0, and starts every sum.
        self._weights = np.zeros((len(rarity) + 1, len(terms)))
        for column, held in enumerate(terms):
            self._weights[[self._rows[term] for term in held], column] = [*map(rarity.get, held)]
        self.totals = np.maximum(self._weights[1:].sum(axis=0), 1e-9)

    def shared(self, texts: Iterable[Iterable[str]]) -> Array:
        """Return a row for each text, which is given as its terms."""
        rows, starts, row_of = list[int](), list[int](), self._rows.__getitem__
        for terms in texts:
            starts.append(len(rows))
            rows += 0, *sorted(map(row_of, self._terms.intersection(terms)))
        return np.add.reduceat(self._weights[rows], starts)


class _Meaning:
    """The features that need the embedding model."""

    def __init__(self, statements: _Statements, model: Embedding) -> None:
        self._statements, self._model = statements, model
        encoded = list(map(model.encode, statements.texts))
        vectors, count = np.array([each.vector for each in encoded]), len(statements.sizes)
        # Without the topic's common direction, cosines tell one SCU from another.
        self._centre = vectors.mean(axis=0) * np.float32(count / (count + _CENTRE_PRIOR))
        self._vectors = unit(vectors - self._centre)
        between = statements.mean(self._vectors @ self._vectors.T)
        between[np.arange(len(between)), statements.owners] = 0
        nearest = np.sort(statements.mean(between.T), axis=1)[:, -_NEIGHBOURS:]
        self._crowding = nearest.sum(axis=1) / _NEIGHBOURS

        rarity = statements.rarity([each.ids for each in encoded])
        self._tokens = np.concatenate([each.tokens for each in encoded])
        weights = [np.array([rarity[token] for token in each.ids]) for each in encoded]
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
        self._words = _Overlap(statements, list(map(content_stems, statements.texts)))
        self._letters = _Overlap(
            statements, [_letter_grams(content_words(t)) for t in statements.texts]
        )
        self._meaning = _Meaning(statements, model) if model else None
        weights = np.array([max(scu.weight, 1) for scu in pyramid.scus])
        self.weight: Array = np.log(weights / (pyramid.reference_count + 1))

    def of_sentence(self, sentence: str) -> Array:
        """Return a row for each SCU, with a column for each of `names`."""
        return np.asarray(self.of_sentences([sentence])[0])

    def of_sentences(self, sentences: Sequence[str], whole: bool = False) -> Array:
        """Return such a table for each of one or more sentences. `whole` embeds no windows."""
        statements, split = self._statements, list(map(content_words, sentences))
        words = self._words.shared(map(content_stems, sentences))
        letters = statements.mean(
            self._letters.shared(chain(*map(_word_grams, each)) for each in split)
            / self._letters.totals
        )
        found = {
            "weight": np.broadcast_to(self.weight, letters.shape),
            "word_mass": statements.best(np.log1p(4 * words)),
            "word_recall": statements.best(words / self._words.totals),
            "letter_recall": letters,
            "letter_gap": letters - letters.max(axis=1, keepdims=True),
        }
        if self._meaning:
            meanings = [self._meaning.of(each, whole) for each in sentences]
            found |= {name: np.array([each[name] for each in meanings]) for name in meanings[0]}
        return np.stack([found[name] for name in self.names], axis=-1)

    def of_summary(self, summary: str) -> dict[str, Array]:
        """Return the features of a whole summary and each SCU, but for its best sentence."""
        return {"summary_recall": self.summary_recall(summary), "weight": self.weight}

    def summary_recall(self, summary: str) -> Array:
        """Return the share of each SCU's words that a summary has anywhere."""
        shared = self._words.shared([content_stems(summary)])[0]
        return self._statements.mean(shared / self._words.totals)


def features_for(pyramid: TargetPyramid, tier: str) -> Features:
    """Return the sentence features that a tier uses."""
    return Features(pyramid, None if tier == "lexical" else load_embedding())
